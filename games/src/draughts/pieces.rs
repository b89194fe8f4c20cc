//! The two sides, and the pieces of one.

use super::Board;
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
}

impl Pieces {
    /// Men and kings.
    #[inline]
    pub const fn all(self) -> u64 {
        self.men | self.kings
    }

    /// As the other player sees them.
    #[inline]
    pub const fn turned(self, board: Board) -> Pieces {
        Pieces { men: board.turn(self.men), kings: board.turn(self.kings) }
    }

    /// Less any on these squares.
    #[inline]
    pub const fn without(self, set: u64) -> Pieces {
        Pieces { men: self.men & !set, kings: self.kings & !set }
    }

    /// With a man or a king on these squares.
    #[inline]
    pub const fn with(self, set: u64, is_king: bool) -> Pieces {
        if is_king { Pieces { kings: self.kings | set, ..self } } else { Pieces { men: self.men | set, ..self } }
    }
}
