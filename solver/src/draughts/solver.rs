//! The value of a position, or bounds on it.

use super::bounds::{Bounds, Claim};
use super::endings::Endings;
use super::geometry::Geometry;
use super::guess::Guesser;
use super::limits::{Clock, Limits};
use super::nodes::Nodes;
use super::progress::Stage;
use super::prover::Prover;
use crate::Options;
use setrograde_probe::draughts::{Draughts, Metric, Move, Position, Variant, Wdl};
use setrograde_probe::{Error, Result, Tablebase};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What is proved of a position, for the side to move. Endless play is a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The position.
    pub position: Position,
    /// Its value is no worse than this.
    pub at_least: Wdl,
    /// Nor is it better than this.
    pub at_most: Wdl,
    /// A move that is proved to get `at_least`. Among several, it is a guess. There is none if the game is over.
    pub best: Option<Move>,
    /// Moves that keep the value, starting with `best`, or none if it is unsettled. With distances in the tables, that of a
    /// win or a loss goes to the end of the game. It need not be the shortest win, nor the longest defence.
    pub line: Vec<Move>,
    /// The positions that the search visited.
    pub nodes: u64,
}

impl Solution {
    /// The value, if the bounds meet.
    pub fn value(&self) -> Option<Wdl> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}

/// Searches draughts positions of any variant, on one thread. Of its [`Options`] it uses the tables and the memory limit.
pub struct Solver {
    tables: Option<Arc<Tablebase>>,
    pub(super) memory: usize,
    /// All that follows is of this variant.
    variant: Option<Variant>,
    most_pieces: u32,
    pub(super) geometry: Box<Geometry>,
    nodes: Nodes,
    /// The stage that the nodes are for, if they are for one.
    stage: Option<Stage>,
}

impl Solver {
    /// This touches no file.
    pub fn new(options: &Options) -> Solver {
        Solver {
            tables: options.tables.clone(),
            memory: options.memory,
            variant: None,
            most_pieces: 0,
            geometry: Geometry::new(Variant::English).into(),
            // The rest is for the search that chooses a move to play.
            nodes: Nodes::new(options.memory / 16 * 15),
            stage: None,
        }
    }

    /// Proves what it can of a position within some limits. The answer does not depend on earlier calls.
    ///
    /// # Errors
    /// If a table that it needs is damaged or missing.
    pub fn solve(&mut self, position: &Position, limits: Limits) -> Result<Solution> {
        self.forget();
        self.solve_further(position, limits)
    }

    /// Only the least and the most that the value can be. That spares the work of a line, which in the tables is nearly all.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn bounds(&mut self, position: &Position, limits: Limits) -> Result<RangeInclusive<Wdl>> {
        self.forget();
        self.prepare(position.variant())?;
        let Bounds { at_least, at_most } =
            self.prover(None).settle(position, &Claim::ALL, &mut Clock::start(limits))?;
        Ok(at_least..=at_most)
    }

    /// As [`solve`](Self::solve), with what it has learnt so far.
    pub(super) fn solve_further(&mut self, position: &Position, limits: Limits) -> Result<Solution> {
        self.prepare(position.variant())?;
        let mut clock = Clock::start(limits);
        let (bounds, best, line) = match self.endings().value(position)? {
            Some(value) => {
                let line = self.line_in_tables(position, value, &mut clock)?;
                (Bounds::exactly(value), line.first().copied(), line)
            }
            None => {
                let mut prover = self.prover(None);
                let bounds = prover.settle(position, &Claim::ALL, &mut clock)?;
                let best = prover.best_move(position, &position.moves())?;
                let mut line = prover.line(position)?;
                let end = line.iter().fold(*position, |position, played| position.play_unchecked(played));
                line.extend(self.line_by_distances(&end)?.into_iter().flatten());
                (bounds, best, line)
            }
        };
        let Bounds { at_least, at_most } = bounds;
        Ok(Solution { position: *position, at_least, at_most, best, line, nodes: clock.nodes })
    }

    /// Forgets what it has learnt, and frees that memory.
    pub fn forget(&mut self) {
        self.nodes.table = Default::default();
    }

    /// Gets ready for positions of a variant.
    pub(super) fn prepare(&mut self, variant: Variant) -> Result<()> {
        if self.variant != Some(variant) {
            let coverage = self.tables.as_ref().map(|tables| tables.draughts(variant).coverage(Metric::Wdl));
            self.most_pieces = coverage.transpose()?.map_or(0, |coverage| coverage.most_pieces.into());
            *self.geometry = Geometry::new(variant);
            self.variant = Some(variant);
            self.forget();
        }
        Ok(())
    }

    pub(super) fn endings(&self) -> Endings<'_> {
        Endings { tables: tables_of(&self.tables, self.variant), most_pieces: self.most_pieces, stage: None }
    }

    /// The search, with what it has learnt so far if that was for the same stage.
    pub(super) fn prover(&mut self, stage: Option<Stage>) -> Prover<'_> {
        let is_clogged = self.nodes.is_full() && !self.nodes.make_room();
        if std::mem::replace(&mut self.stage, stage) != stage || is_clogged {
            self.forget();
        }
        let endings = Endings { tables: tables_of(&self.tables, self.variant), most_pieces: self.most_pieces, stage };
        let guesser = Guesser { geometry: &self.geometry, table_pieces: self.most_pieces, stage };
        Prover { nodes: &mut self.nodes, endings, guesser }
    }

    /// Best play to the end, if the tables have the position's distance.
    pub(super) fn line_by_distances(&self, position: &Position) -> Result<Option<Vec<Move>>> {
        let Some(tables) = self.endings().tables else { return Ok(None) };
        match tables.best_metric(position) {
            Ok(Metric::Wdl) | Err(Error::NotCovered(_)) => Ok(None),
            metric => tables.best_line(position, metric?).map(Some),
        }
    }

    /// The moves that keep the value of a position in the tables: by distances, if there are any, only the best.
    pub(super) fn best_in_tables(&self, position: &Position) -> Result<(Vec<Move>, Metric)> {
        let Some(tables) = self.endings().tables else { return Ok((Vec::new(), Metric::Wdl)) };
        let metric = tables.best_metric(position)?;
        let scored = tables.moves(position, metric)?;
        let best = scored.iter().take_while(|other| other.outcome == scored[0].outcome);
        Ok((best.map(|scored| scored.played).collect(), metric))
    }

    /// A line from a position in the tables. It is empty only if the game is over.
    fn line_in_tables(&mut self, position: &Position, value: Wdl, clock: &mut Clock) -> Result<Vec<Move>> {
        if let Some(line) = self.line_by_distances(position)?.filter(|line| !line.is_empty()) {
            return Ok(line);
        }
        let (mut moves, _) = self.best_in_tables(position)?;
        if value == Wdl::Win {
            return self.make_progress(position, moves, &[], clock);
        }
        moves.truncate(1);
        Ok(moves)
    }

    /// A forced way out of the stage of a won position. If none is found in time, it is the most promising of the
    /// `winning` moves, and one that leads to no position `seen` before if there is such.
    pub(super) fn make_progress(
        &mut self,
        position: &Position,
        mut winning: Vec<Move>,
        seen: &[Position],
        clock: &mut Clock,
    ) -> Result<Vec<Move>> {
        let winner = position.mover();
        let mut prover = self.prover(Some(Stage::of(position, winner)));
        if prover.settle(position, &[Claim::win_for(winner)], clock)?.at_least == Wdl::Win {
            return prover.line(position);
        }
        let is_new = |played: &Move| !seen.contains(&position.play_unchecked(played));
        if winning.iter().any(is_new) {
            winning.retain(is_new);
        }
        Ok(prover.best_move(position, &winning)?.into_iter().collect())
    }
}

fn tables_of(tablebase: &Option<Arc<Tablebase>>, variant: Option<Variant>) -> Option<Draughts<'_>> {
    Some(tablebase.as_ref()?.draughts(variant?))
}
