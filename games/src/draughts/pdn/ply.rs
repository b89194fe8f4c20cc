//! A move of a game, with its number.

use crate::draughts::{Clock, Move, Position, Situation};
use std::fmt;

/// Such as `12.`, or `12...` for the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// The number.
    pub number: u32,
    /// Whether it is the second move of that number.
    pub is_reply: bool,
}

impl MoveNumber {
    /// Of the first move from a position, where nothing says otherwise. PDN numbers by the side that starts the game.
    pub fn first(position: &Position) -> MoveNumber {
        MoveNumber { number: 1, is_reply: position.mover() != Position::opening(position.variant()).mover() }
    }

    /// Of the move after it.
    pub fn next(self) -> MoveNumber {
        MoveNumber { number: self.number.saturating_add(self.is_reply.into()), is_reply: !self.is_reply }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.is_reply { "..." } else { "." })
    }
}

/// One side's move in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The position before it. That is the one after the ply before, unless a new one was set up between them.
    pub position: Position,
    /// The clock before it.
    pub clock: Clock,
    /// The move.
    pub played: Move,
    /// Its number, as the file has it.
    pub number: MoveNumber,
}

impl Ply {
    /// Legal moves that follow each other from a position, numbered from 1.
    pub fn line(start: impl Into<Situation>, moves: &[Move]) -> Vec<Ply> {
        let mut situation = start.into();
        let mut number = MoveNumber::first(&situation.position);
        let play = |&played: &Move| {
            let ply = Ply::new(situation, played, number);
            situation = ply.after();
            number = number.next();
            ply
        };
        moves.iter().map(play).collect()
    }

    pub(super) fn new(Situation { position, clock }: Situation, played: Move, number: MoveNumber) -> Ply {
        Ply { position, clock, played, number }
    }

    /// The position and the clock before it.
    pub fn before(&self) -> Situation {
        self.position.with_clock(self.clock)
    }

    /// Those after it.
    pub fn after(&self) -> Situation {
        self.before().play_unchecked(&self.played)
    }

    /// The move without its number.
    pub fn notation(&self) -> String {
        self.position.notation(&self.played)
    }
}

impl fmt::Display for Ply {
    /// Such as `40... 16-12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.notation())
    }
}
