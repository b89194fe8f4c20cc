//! Values and distances in checkers and its variants.

use crate::{Error, Result};
pub use setrograde_formats::draughts::{Metric, Outcome, Wdl};
use setrograde_formats::draughts::{Slice, Tables};
pub use setrograde_games::draughts::{Colour, Move, Pieces, Position, Variant};
use std::cmp::Reverse;

/// A legal move, and what it leads to for the side that makes it. The distance counts the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The move.
    pub played: Move,
    /// The outcome with best play after it.
    pub outcome: Outcome,
}

/// Probes the tables of one draughts game in a [`Tablebase`](crate::Tablebase).
///
/// A position is covered if the table of its material is built. Endless play is a draw, and rules that count moves
/// are ignored.
#[derive(Clone, Copy)]
pub struct Draughts<'a>(pub(crate) &'a Tables);

impl<'a> Draughts<'a> {
    /// Win, draw or loss, for the side to move.
    ///
    /// # Errors
    /// If it is of another game or not covered, or a table is missing or damaged.
    #[inline]
    pub fn value(self, position: &Position) -> Result<Wdl> {
        self.outcome(position, Metric::Wdl).map(|outcome| outcome.wdl)
    }

    /// The value, with its distance by a metric.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    #[inline]
    pub fn outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if position.variant() == self.0.variant() && !position.must_capture() {
            return self.quiet_outcome(position, metric);
        }
        self.check_covered(position, metric)?;
        self.best_capture(position, metric)
    }

    /// Every legal move, best first. By [`Metric::Wdl`], a move that keeps a win may make no progress towards it.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(self, position: &Position, metric: Metric) -> Result<Vec<ScoredMove>> {
        self.check_covered(position, metric)?;
        let score = |played| Ok(ScoredMove { played, outcome: self.score(position, &played, metric)? });
        let mut moves = position.moves().into_iter().map(score).collect::<Result<Vec<_>>>()?;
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
        let (mut position, mut line, mut bound) = (*position, Vec::new(), u16::MAX);
        while let Some(best) = self.moves(&position, metric)?.first().filter(|best| best.outcome.wdl != Wdl::Draw) {
            // Wrong distances must not lead round in a circle.
            if best.outcome.plies >= bound {
                let (id, block) = self.0.locate(metric, position.sides())?;
                return Err(Error::damaged(&self.0.directory().file(&id), Some(block), "its distances do not fall"));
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

    /// The files under the probe, for tools that look at slices and blocks.
    pub fn tables(self) -> &'a Tables {
        self.0
    }

    /// Captures could answer some positions that lie outside the tables, but then coverage would be a matter of luck.
    #[inline]
    fn check_covered(self, position: &Position, metric: Metric) -> Result<()> {
        if position.variant() != self.0.variant() {
            return Err(other_game(position.variant(), self.0.variant()));
        }
        let slice = Slice::of([position.pieces(position.mover()), position.pieces(!position.mover())]);
        if slice.mover.pieces() == 0 || slice.opponent.pieces() == 0 {
            return Ok(());
        }
        self.0.open(metric, slice).map(drop)
    }

    #[inline]
    fn covered_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if position.must_capture() {
            return self.best_capture(position, metric);
        }
        self.quiet_outcome(position, metric)
    }

    #[inline]
    fn quiet_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        match position.sides() {
            [ours, theirs] if ours.all() == 0 || theirs.all() == 0 => Ok(game_over(position)),
            sides => self.0.stored_ignoring_captures(metric, sides),
        }
    }

    /// Tables leave captures out. The search for them ends, since each removes a piece.
    fn best_capture(self, position: &Position, metric: Metric) -> Result<Outcome> {
        let unbeatable = Outcome { wdl: Wdl::Win, plies: u16::from(metric != Metric::Wdl) };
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
        let Outcome { wdl, plies } = self.covered_outcome(&position.play_unchecked(played), after)?;
        Ok(Outcome { wdl: -wdl, plies: plies + u16::from(metric != Metric::Wdl && wdl != Wdl::Draw) })
    }
}

/// The outcome where one side has no pieces: that side has lost, unless the game is giveaway.
fn game_over(position: &Position) -> Outcome {
    let is_beaten = position.pieces(position.mover()).all() == 0;
    Outcome { wdl: if is_beaten == position.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }, plies: 0 }
}

#[cold]
fn other_game(asked: Variant, held: Variant) -> Error {
    Error::input(format!("the position is of {}, and these are the tables of {}", asked.name(), held.name()))
}
