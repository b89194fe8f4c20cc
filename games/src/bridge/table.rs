//! The 20-cell table of a deal.

use super::{Seat, Strain};

/// The tricks that declarer's side takes, by [`Strain`] and then by declarer's [`Seat`]. Declarer's left-hand opponent
/// leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TrickTable(pub [[u8; 4]; 5]);

impl TrickTable {
    /// One cell.
    pub fn tricks(&self, strain: Strain, declarer: Seat) -> u8 {
        self.0[strain as usize][declarer as usize]
    }

    /// All 20: spades by North, East, South and West first, and no-trump last.
    pub fn cells(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
