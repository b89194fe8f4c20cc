//! How many positions are won and lost in each number of plies.

use super::Draughts;
use crate::requests::DistanceRequest;
use crate::sheet::{Cell, Sheet};
use setrograde_formats::Needs;
use setrograde_formats::draughts::{Bin, Slice};
use setrograde_probe::draughts::{self as probe, Metric};
use setrograde_probe::{Error, Result};

const COLUMNS: [&str; 7] = ["men", "kings", "opp_men", "opp_kings", "plies", "wins", "losses"];

impl Draughts {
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

        let mut sheet = Sheet::new(&COLUMNS);
        for slice @ Slice { mover, opponent } in slices {
            let histogram = tables.tables().histogram(metric, slice)?;
            let material = [mover.men, mover.kings, opponent.men, opponent.kings].map(u64::from);
            for (plies, bin) in (0..).zip(histogram.bins()).filter(|&(_, bin)| *bin != Bin::default()) {
                let counts = material.into_iter().chain([plies, bin.wins, bin.losses]);
                sheet.rows.push(counts.map(|count| Cell::Count(count.into())).collect());
            }
        }
        Ok(sheet)
    }
}
