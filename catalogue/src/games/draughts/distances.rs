//! How many positions are won and lost in each number of plies.

use super::Draughts;
use crate::requests::DistanceRequest;
use crate::sheet::{Cell, Sheet};
use rayon::prelude::*;
use setrograde_formats::Needs;
use setrograde_formats::draughts::{Face, LONGEST, Slice};
use setrograde_probe::draughts::{self as probe, Metric, Wdl};
use setrograde_probe::{Error, Result};

const COLUMNS: [&str; 7] = ["men", "kings", "opp_men", "opp_kings", "plies", "wins", "losses"];

/// The positions at one distance.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bin {
    wins: u64,
    losses: u64,
}

/// A bin for each number of plies.
struct Histogram(Vec<Bin>);

impl Histogram {
    fn new() -> Histogram {
        Histogram(vec![Bin::default(); usize::from(LONGEST) + 1])
    }

    fn at(&mut self, plies: usize) -> &mut Bin {
        // A capture into the longest ending would be a ply longer still.
        self.0.resize(self.0.len().max(plies + 1), Bin::default());
        &mut self.0[plies]
    }

    fn and(mut self, other: Histogram) -> Result<Histogram> {
        for (plies, bin) in other.0.into_iter().enumerate() {
            self.at(plies).wins += bin.wins;
            self.at(plies).losses += bin.losses;
        }
        Ok(self)
    }
}

impl Draughts {
    /// It probes every position, since those with a capture are not stored. One face's blocks fit the cache.
    fn of_face(&self, tables: probe::Draughts, metric: Metric, face: Face) -> Result<Histogram> {
        let [movers, opponents] = tables.tables().lists().of_slice(face.slice)?;
        let opponents: Vec<_> = opponents.iter(face.bands[1]).collect();
        let mut histogram = Histogram::new();
        for ours in movers.iter(face.bands[0]) {
            // Each list has the board from its own side.
            let taken = ours.turned(self.variant.board()).all();
            for &theirs in opponents.iter().filter(|theirs| theirs.all() & taken == 0) {
                let outcome = tables.outcome(&self.position([ours, theirs])?, metric)?;
                let bin = histogram.at(outcome.plies.into());
                bin.wins += u64::from(outcome.wdl == Wdl::Win);
                bin.losses += u64::from(outcome.wdl == Wdl::Loss);
            }
        }
        Ok(histogram)
    }

    fn of_slice(&self, tables: probe::Draughts, metric: Metric, slice: Slice) -> Result<Histogram> {
        // A slice that is not covered may be too large even to list.
        tables.tables().tally(metric, slice)?;
        let [ours, theirs] = tables.tables().lists().of_slice(slice)?.map(|list| list.bands());
        let faces =
            (0..ours * theirs).into_par_iter().map(|face| Face { slice, bands: [face / theirs, face % theirs] });
        faces.map(|face| self.of_face(tables, metric, face)).try_reduce(Histogram::new, Histogram::and)
    }

    /// A row for each slice and distance that has a position.
    pub(super) fn histograms(&self, tables: probe::Draughts, request: &DistanceRequest) -> Result<Sheet> {
        let present = tables.tables().present()?;
        let has = |metric| present.iter().any(|id| id.metric() == metric);
        let metric =
            request.metric.unwrap_or(if has(Metric::Dtc) && !has(Metric::Dtw) { Metric::Dtc } else { Metric::Dtw });
        if metric == Metric::Wdl {
            return Err(Error::input("wdl has no distances: use --metric dtw or dtc"));
        }
        let mut slices: Vec<Slice> = match request.only {
            Some(part) => vec![self.slice(part)?],
            None => present.iter().filter(|id| id.metric() == metric).flat_map(|id| id.slices()).collect(),
        };
        if slices.is_empty() {
            let game = self.variant.name();
            return Err(Error::NotCovered(Needs::Build { game, options: &["pieces"], sizes: [4, 0], metric }));
        }
        slices.sort_by_key(|slice| (slice.pieces(), slice.mover.number(), slice.opponent.number()));
        let histograms = slices.par_iter().map(|&slice| self.of_slice(tables, metric, slice));
        let histograms: Vec<Histogram> = histograms.collect::<Result<_>>()?;

        let mut sheet = Sheet::new(&COLUMNS);
        for (Slice { mover, opponent }, Histogram(bins)) in slices.into_iter().zip(histograms) {
            let material = [mover.men, mover.kings, opponent.men, opponent.kings].map(u64::from);
            for (plies, bin) in (0..).zip(bins).filter(|(_, bin)| *bin != Bin::default()) {
                let counts = material.into_iter().chain([plies, bin.wins, bin.losses]);
                sheet.rows.push(counts.map(|count| Cell::Count(count.into())).collect());
            }
        }
        Ok(sheet)
    }
}
