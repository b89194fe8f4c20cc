//! The two sides, and the pieces of one.

use super::{Board, Streak};
use std::ops::Not;

/// A side. Black starts on the low numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    /// `Black` or `White`.
    pub const fn name(self) -> &'static str {
        ["Black", "White"][self as usize]
    }
}

impl Not for Colour {
    type Output = Colour;
    #[inline]
    fn not(self) -> Colour {
        if self == Colour::Black { Colour::White } else { Colour::Black }
    }
}

/// One side's pieces, as sets of a [`Board`]'s squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Pieces {
    pub men: u64,
    pub kings: u64,
    /// Only Frisian has one.
    pub streak: Streak,
}

impl Pieces {
    /// With no streak.
    #[inline]
    pub const fn new(men: u64, kings: u64) -> Pieces {
        Pieces { men, kings, streak: Streak::NONE }
    }

    /// Men and kings.
    #[inline]
    pub const fn all(self) -> u64 {
        self.men | self.kings
    }

    /// As the other player sees them.
    #[inline]
    pub const fn turned(self, board: Board) -> Pieces {
        Pieces { men: board.turn(self.men), kings: board.turn(self.kings), streak: self.streak.turned(board) }
    }

    /// Less any that their owner lifts from these squares, which ends a streak.
    #[inline]
    pub const fn without(self, set: u64) -> Pieces {
        Pieces::new(self.men & !set, self.kings & !set)
    }

    /// Less any that are captured on these squares. A streak lasts while its king and a man do.
    #[inline]
    pub const fn after_losing(self, set: u64) -> Pieces {
        let left = self.without(set);
        let lasts = self.streak.moves() > 0 && left.men != 0 && left.kings & self.streak.king() != 0;
        if lasts { Pieces { streak: self.streak, ..left } } else { left }
    }

    /// With a man or a king on these squares.
    #[inline]
    pub const fn with(self, set: u64, is_king: bool) -> Pieces {
        if is_king { Pieces { kings: self.kings | set, ..self } } else { Pieces { men: self.men | set, ..self } }
    }
}
