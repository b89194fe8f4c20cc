//! The value of a position, or bounds on it.

use super::bounds::{Bounds, Claim};
use super::endings::Endings;
use super::geometry::Geometry;
use super::guess::Guesser;
use super::limits::{Clock, Limits};
use super::nodes::Nodes;
use super::progress::Stage;
use super::prover::Prover;
use super::ruling::{Ruling, unless_stopped};
use crate::Options;
use setrograde_probe::draughts::{self, Draughts, Margin, Metric, Move, Position, Situation, Variant, Wdl};
use setrograde_probe::{Error, Result, Tablebase};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What is proved of a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The position.
    pub position: Position,
    /// The counts of the draw rules there.
    pub clock: draughts::Clock,
    /// Its value is no worse than this.
    pub at_least: Wdl,
    /// Nor is it better than this.
    pub at_most: Wdl,
    /// Whether those two are under the rules that count moves. They are not if the limits or the tables leave the rules out.
    pub is_checked: bool,
    /// The value without those rules, if that is proved.
    pub unlimited: Option<Wdl>,
    /// The rule that is nearest to deciding. Above the tables, the plies that it needs are those of the proof.
    pub margin: Option<Margin>,
    /// A move that is proved to get `at_least`. Among several, it is a guess. There is none if the game is over.
    pub best: Option<Move>,
    /// Moves that keep the value, starting with `best`, or none if it is unsettled. That of a win or a loss goes to the end
    /// of the game, if the rules are checked or the tables have distances. It need not be the shortest win, nor the longest defence.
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
    pub(super) nodes: Nodes,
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

    /// Proves what it can of a position, which may have a clock, within some limits. The answer does not depend on earlier calls.
    ///
    /// # Errors
    /// If a table that it needs is damaged or missing.
    pub fn solve(&mut self, situation: impl Into<Situation>, limits: Limits) -> Result<Solution> {
        self.forget();
        self.solve_further(&situation.into(), limits)
    }

    /// Only the least and the most that the value can be. That spares the work of a line, which in the tables is nearly all.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn bounds(&mut self, situation: impl Into<Situation>, limits: Limits) -> Result<RangeInclusive<Wdl>> {
        let situation = situation.into();
        self.forget();
        self.prepare(situation.position.variant())?;
        let Bounds { at_least, at_most } = self.settle(&situation, &Claim::ALL, limits)?;
        Ok(at_least..=at_most)
    }

    /// Searches for some claims, and gives what then holds under the rules.
    pub(super) fn settle(&mut self, situation: &Situation, claims: &[Claim], limits: Limits) -> Result<Bounds> {
        let unlimited = self.prover(None).settle(&situation.position, claims, &mut Clock::start(limits))?;
        Ok(self.rule_on(situation, unlimited, limits)?.bounds)
    }

    /// As [`solve`](Self::solve), with what it has learnt so far.
    pub(super) fn solve_further(&mut self, situation: &Situation, limits: Limits) -> Result<Solution> {
        let position = &situation.position;
        self.prepare(position.variant())?;
        let mut clock = Clock::start(limits);
        let in_tables = self.endings().value(position)?;
        let unlimited = match in_tables {
            Some(value) => Bounds::exactly(value),
            None => self.prover(None).settle(position, &Claim::ALL, &mut clock)?,
        };
        let Ruling { bounds, is_checked } = self.rule_on(situation, unlimited, limits)?;
        let is_decided = unlimited.value().is_some_and(|value| value != Wdl::Draw);
        let refereed = if is_checked && is_decided && bounds.value().is_some() {
            unless_stopped(self.ask_referee(limits, None, |referee| {
                let mut line = referee.line(situation)?;
                if line.is_empty() {
                    line.extend(referee.best_move(situation)?);
                }
                Ok((referee.margin(situation)?, line))
            }))?
        } else {
            None
        };
        let (margin, best, mut line) = match (refereed, in_tables) {
            (Some((margin, line)), _) => (margin, line.first().copied(), line),
            (None, Some(value)) => {
                let line = self.line_in_tables(position, value, &mut clock)?;
                (None, line.first().copied(), line)
            }
            (None, None) => {
                (None, self.prover(None).best_move(position, &position.moves())?, self.line_of_proof(position)?)
            }
        };
        if bounds.value().is_none() {
            line.clear();
        }
        Ok(Solution {
            position: *position,
            clock: situation.clock,
            at_least: bounds.at_least,
            at_most: bounds.at_most,
            is_checked,
            unlimited: unlimited.value(),
            margin,
            best,
            line,
            nodes: clock.nodes,
        })
    }

    fn line_of_proof(&mut self, position: &Position) -> Result<Vec<Move>> {
        let mut line = self.prover(None).line(position)?;
        let end = line.iter().fold(*position, |position, played| position.play_unchecked(played));
        line.extend(self.line_by_distances(&end)?.into_iter().flatten());
        Ok(line)
    }

    /// Forgets what it has learnt, and frees that memory.
    pub fn forget(&mut self) {
        self.nodes.clear();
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
