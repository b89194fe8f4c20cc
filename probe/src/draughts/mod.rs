//! Values and distances in checkers and its variants.

mod batch;
mod graph;
mod preload;
mod reads;
mod referee;
mod scanner;
mod search;
mod stored;

use crate::{Error, Result};
pub use referee::{Margin, Proved, Referee, RuledMove, Verdict};
pub use scanner::Scanner;
use search::{MOST_NODES, Search};
use setrograde_formats::draughts::{Material, Slice, TableId, Tables};
pub use setrograde_formats::draughts::{Metric, Outcome, Wdl};
use setrograde_formats::following_replacements;
pub use setrograde_games::draughts::{Clock, Colour, DrawRule, Move, Pieces, Position, Situation, Variant};
use std::cmp::Reverse;
pub use stored::Draughts;
use stored::{Kind, game_over};

/// A legal move, and what it leads to for the side that makes it. The distance counts the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The move.
    pub played: Move,
    /// The outcome with best play after it.
    pub outcome: Outcome,
}

/// What the tables of one metric cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Every position of up to so many pieces is covered.
    pub pieces: u8,
    /// No position of more pieces is.
    pub most_pieces: u8,
    /// Nor is one with more on a side.
    pub most_a_side: u8,
}

/// What [`Draughts::preload`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preload {
    /// What the tables store, as they store it. It is quick to load, and a probe still searches captures and threats.
    Stored,
    /// The value of every position, in two bits each. It takes many times as long to load, and a probe is one read.
    WithCaptures,
}

impl<'a> Draughts<'a> {
    /// The same tables, with probes that give [`Error::NotInMemory`] rather than read a file.
    #[must_use]
    pub fn without_waiting(self) -> Draughts<'a> {
        Draughts { waits: false, ..self }
    }

    /// The same tables, for going through whole slices. A probe of a distance then unpacks its block and keeps it, within the
    /// memory limit. That takes as long as some 50 other probes, and makes the next ones in the block far quicker.
    #[must_use]
    pub fn scanning(self) -> Draughts<'a> {
        Draughts { scans: true, ..self }
    }

    /// What the tables of a metric cover, to judge by the headers of their files.
    ///
    /// # Errors
    /// If a folder cannot be listed, or the tables are of an earlier format.
    pub fn coverage(self, metric: Metric) -> Result<Coverage> {
        let mut present = self.tables.present()?;
        present.retain(|id| id.metric() == metric);
        let sides = |pieces| Material::in_game(self.tables.variant(), pieces);
        let is_whole = |&pieces: &u8| {
            let movers = (1..pieces).flat_map(sides);
            let mut slices =
                movers.flat_map(|mover| sides(pieces - mover.pieces()).map(move |opponent| Slice { mover, opponent }));
            slices.all(|slice| present.contains(&TableId::new(self.tables.variant(), metric, slice)))
        };
        let most = |count: fn(Slice) -> u8| present.iter().map(|id| count(id.first())).max().unwrap_or(0);
        let pieces = (2..=24).take_while(is_whole).last().unwrap_or(0);
        Ok(Coverage { pieces, most_pieces: most(Slice::pieces), most_a_side: most(|slice| slice.mover.pieces()) })
    }

    /// Win, draw or loss, for the side to move.
    ///
    /// # Errors
    /// If it is of another game or not covered, or a table is missing or damaged.
    #[inline]
    pub fn value(self, position: &Position) -> Result<Wdl> {
        self.counts.count(self.uncounted_value(position))
    }

    /// The value of a position in which neither side has a capture. That is one read, with no search. Of any other
    /// position it gives `None` at once, whatever tables there are; and so it does of one that tables leave out to fit a size.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    #[inline]
    pub fn calm_value(self, position: &Position) -> Result<Option<Wdl>> {
        if !position.is_calm() {
            return Ok(None);
        }
        let stored = self.check_game(position).and_then(|()| self.stored(position, Kind::Calm));
        stored.transpose().map(|stored| self.counts.count(stored)).transpose()
    }

    /// The value, with its distance by a metric.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    #[inline]
    pub fn outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if metric == Metric::Wdl {
            return self.value(position).map(|wdl| Outcome { wdl, plies: 0 });
        }
        self.counts.count(self.check_covered(position, metric).and_then(|()| self.covered_outcome(position, metric)))
    }

    /// Every legal move, best first. By [`Metric::Wdl`], a move that keeps a win may make no progress towards it.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(self, position: &Position, metric: Metric) -> Result<Vec<ScoredMove>> {
        let score = |played| Ok(ScoredMove { played, outcome: self.score(position, &played, metric)? });
        let moves =
            self.check_covered(position, metric).and_then(|()| position.moves().into_iter().map(score).collect());
        let mut moves: Vec<ScoredMove> = self.counts.count(moves)?;
        moves.sort_by_key(|scored| Reverse(scored.outcome));
        Ok(moves)
    }

    /// Best play by both sides to the end of the game, by [`Metric::Dtw`] or [`Metric::Dtc`]. A draw has no line.
    ///
    /// # Errors
    /// As [`value`](Self::value), and for [`Metric::Wdl`], by which a line need never end.
    pub fn best_line(self, position: &Position, metric: Metric) -> Result<Vec<Move>> {
        if metric == Metric::Wdl {
            return Err(Error::input("a best line needs distances: use the metric dtw or dtc"));
        }
        let mut position = *position;
        let mut line = Vec::new();
        let mut bound = u16::MAX;
        while let Some(best) = self.moves(&position, metric)?.first().filter(|best| best.outcome.wdl != Wdl::Draw) {
            // Wrong distances must not lead round in a circle.
            if best.outcome.plies >= bound {
                let (id, block) = self.tables.locate(metric, position.sides())?;
                return Err(Error::damaged(
                    &self.tables.directory().file(&id),
                    Some(block),
                    "its distances do not fall",
                ));
            }
            bound = if best.played.converts() { u16::MAX } else { best.outcome.plies };
            line.push(best.played);
            position = position.play_unchecked(&best.played);
        }
        Ok(line)
    }

    /// The metric that says most of a position, of those that cover it.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn best_metric(self, position: &Position) -> Result<Metric> {
        for metric in [Metric::Dtw, Metric::Dtc] {
            match self.check_covered(position, metric) {
                Err(Error::NotCovered(_)) => {}
                result => return result.map(|()| metric),
            }
        }
        self.check_covered(position, Metric::Wdl).map(|()| Metric::Wdl)
    }

    /// A position's value and how many stored values it took, for benchmarks and tests. `most_nodes` takes the place of the
    /// usual limit on the depth-first search, past which a second method takes over.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn value_and_reads(self, position: &Position, most_nodes: Option<u32>) -> Result<(Wdl, u32)> {
        let search = Search::new(self, most_nodes.unwrap_or(MOST_NODES));
        search.value(position).map(|value| (value, search.reads.get()))
    }

    /// The files under the probe, for tools that look at slices and blocks.
    pub fn tables(self) -> &'a Tables {
        self.tables
    }

    #[inline]
    fn covered_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if metric == Metric::Wdl {
            Search::new(self, MOST_NODES).value(position).map(|wdl| Outcome { wdl, plies: 0 })
        } else if position.must_capture() {
            self.best_capture(position, metric)
        } else if position.is_over() {
            Ok(Outcome { wdl: game_over(position), plies: 0 })
        } else if self.scans {
            let distances = self.tables.scanned_distances(metric);
            following_replacements(|| distances.scanned_ignoring_captures(position.sides(), self.waits))
        } else {
            let distances = self.tables.distances(metric);
            following_replacements(|| distances.stored_ignoring_captures(position.sides(), self.waits))
        }
    }

    /// Tables of distances leave captures out too. The search for them ends, since each removes a piece.
    fn best_capture(self, position: &Position, metric: Metric) -> Result<Outcome> {
        let unbeatable = Outcome { wdl: Wdl::Win, plies: 1 };
        let mut best = Ok(Outcome { wdl: Wdl::Loss, plies: 0 });
        position.for_each_route(|capture| {
            if let Ok(so_far) = best
                && so_far != unbeatable
            {
                best = self.score(position, capture, metric).map(|score| score.max(so_far));
            }
        });
        best
    }

    #[inline]
    fn score(self, position: &Position, played: &Move, metric: Metric) -> Result<Outcome> {
        let after = if metric == Metric::Dtc && played.converts() { Metric::Wdl } else { metric };
        let outcome = self.covered_outcome(&position.play_unchecked(played), after)?.a_ply_earlier();
        Ok(if metric == Metric::Wdl { Outcome { plies: 0, ..outcome } } else { outcome })
    }
}
