//! How a variant numbers, names and draws its squares.

use super::{Numbering, Variant};
use crate::input::InputError;

impl Variant {
    /// Between a square as it is numbered and as it is kept, both counted from 0. A mirrored board is kept flipped.
    pub(super) fn renumber(self, square: usize) -> usize {
        let width = self.board().width();
        let flipped = || square / width * width + width - 1 - square % width;
        match self.rules().numbering {
            Numbering::Mirrored => flipped(),
            Numbering::FromWhite => self.board().size() - 1 - flipped(),
            Numbering::Numbers | Numbering::Algebraic => square,
        }
    }

    /// From bit n − 1 for square n, to a set of the board's squares.
    #[inline]
    pub(super) fn squares_of(self, bitboard: u64) -> u64 {
        let mirror = |set| super::squares(set).fold(0, |set, square| set | 1 << self.renumber(square));
        self.board().with_gaps(if self.rules().numbering.is_mirrored() { mirror(bitboard) } else { bitboard })
    }

    /// From a set of the board's squares, to bit n − 1 for square n.
    pub fn bitboard(self, set: u64) -> u64 {
        super::squares(set & self.board().all()).fold(0, |all, bit| all | 1 << self.renumber(self.board().square(bit)))
    }

    /// The row from the top and the column from the left of a bit number, in a diagram with Black at the top.
    pub fn coordinates(self, bit: usize) -> (usize, usize) {
        let square = self.board().square(bit);
        let width = self.board().width();
        let row = square / width;
        let column = if self.board().is_orthogonal() { square % width } else { 2 * (square % width) + 1 - row % 2 };
        (row, if self.rules().numbering.is_mirrored() { 2 * width - 1 - column } else { column })
    }

    /// The name of a bit number's square, such as `18` or `d4`.
    pub fn square_name(self, bit: usize) -> String {
        let (row, column) = self.coordinates(bit);
        match self.rules().numbering {
            Numbering::Algebraic => format!("{}{}", (b'a' + column as u8) as char, 8usize.saturating_sub(row)),
            _ => (self.renumber(self.board().square(bit)) + 1).to_string(),
        }
    }

    #[cold]
    pub(super) fn used_twice(self, bit: usize) -> InputError {
        InputError::new(format!("square {} is used twice: put one piece on it", self.square_name(bit)))
    }
}
