//! The values of every ending of one shape.

use super::{Classifier, Shape, Word};

/// A classifier for each suit, and a grid with a cell for each choice of four classes. A cell is a set of endings,
/// and holds the tricks that the leader's side takes in all of them.
///
/// The cells that differ only in the longest suit's class form a row, and equal rows are kept once.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    /// The shape.
    pub shape: Shape,
    /// In the order of the shape's suits.
    pub classifiers: [Classifier<'a>; 4],
    /// The row for each choice of the other three classes, the second suit's changing fastest. Rows are numbered by
    /// first use.
    pub row_of: &'a [u32],
    /// The rows, one after another.
    pub rows: &'a [u8],
}

impl Solution<'_> {
    /// How many classes each suit has.
    #[inline]
    pub fn dimensions(&self) -> [usize; 4] {
        self.classifiers.map(|classifier| classifier.classes as usize)
    }

    /// How many cells there are.
    pub fn sets(&self) -> u64 {
        self.row_of.len() as u64 * u64::from(self.classifiers[0].classes)
    }

    /// The value in one cell, if there is such a cell.
    #[inline]
    pub fn cell(&self, [a, b, c, d]: [usize; 4]) -> Option<u8> {
        let size = self.dimensions();
        let row = *self.row_of.get((d * size[2] + c) * size[1] + b)?;
        self.rows.get(row as usize * size[0] + a).copied()
    }

    /// The value of the ending with these words, if they are of this shape.
    #[inline]
    pub fn leader_tricks(&self, words: [Word; 4]) -> Option<u8> {
        self.cell(std::array::from_fn(|suit| self.classifiers[suit].class(words[suit])))
    }

    /// The classes of every cell.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 4]> + use<> {
        let [a, b, c, d] = self.dimensions();
        (0..a * b * c * d).map(move |cell| [cell % a, cell / a % b, cell / (a * b) % c, cell / (a * b * c)])
    }
}
