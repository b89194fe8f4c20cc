//! The tables that a search stops at, if it has any, and the captures that lead into them.

use super::bounds::Bounds;
use super::progress::Stage;
use setrograde_probe::draughts::{Colour, Draughts, Position, Wdl};
use setrograde_probe::{Error, Result};

/// Captures are followed to the tables from so many pieces above them. From further off they seldom get there.
const REACH_OF_CAPTURES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Endings<'a> {
    pub tables: Option<Draughts<'a>>,
    /// They have no position of more pieces, and may lack some of fewer.
    pub most_pieces: u32,
    /// Within it, the tables may refute its winner's win but must not prove it.
    pub stage: Option<Stage>,
}

impl Endings<'_> {
    /// A position's value, if the tables cover it.
    #[inline]
    pub fn value(&self, position: &Position) -> Result<Option<Wdl>> {
        match self.tables.filter(|_| pieces(position) <= self.most_pieces).map(|tables| tables.value(position)) {
            None | Some(Err(Error::NotCovered(_))) => Ok(None),
            Some(value) => value.map(Some),
        }
    }

    /// The value, if a proof may end on it.
    #[inline]
    pub fn final_value(&self, position: &Position) -> Result<Option<Wdl>> {
        let is_no_progress =
            |value: Wdl| self.stage.is_some_and(|stage| stage.is_won(position, value) && stage.holds(position));
        Ok(self.value(position)?.filter(|&value| !is_no_progress(value)))
    }

    /// What is known of a position from the tables, at once or after forced captures.
    #[inline]
    pub fn bounds(&self, position: &Position) -> Result<Bounds> {
        match self.final_value(position)? {
            Some(value) => Ok(Bounds::exactly(value)),
            None if position.must_capture() && pieces(position) <= self.most_pieces + REACH_OF_CAPTURES => {
                self.bounds_after_captures(position)
            }
            None => Ok(Bounds::UNKNOWN),
        }
    }

    fn bounds_after_captures(&self, position: &Position) -> Result<Bounds> {
        let mut best = Ok(Bounds::exactly(Wdl::Loss));
        position.for_each_route(|played| {
            if let Ok(so_far @ Bounds { at_least: Wdl::Loss | Wdl::Draw, .. }) = best {
                best = self.bounds(&position.play_unchecked(played)).map(|reply| so_far.or(-reply));
            }
        });
        best
    }
}

#[inline]
pub fn pieces(position: &Position) -> u32 {
    (position.pieces(Colour::Black).all() | position.pieces(Colour::White).all()).count_ones()
}

/// The value for a side that has no move.
pub fn without_a_move(position: &Position) -> Wdl {
    if position.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }
}
