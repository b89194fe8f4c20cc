//! A block of outcomes with distances. It is cut into *plots* of 32 rows by 64 columns, and a probe decodes only the start of one.
//!
//! Each stored cell is guessed from the cells to its left, above it, and above left. What is written is how it differs:
//!
//! ```text
//! the row above    5  5  5  7  7      Where the row above stays level, the guess is the cell to the left.
//! this row         6  6  .  7  9      Where it changes, the guess is the cell above.
//! the guess           6     7  7      A cell that is not stored is taken to be as the one above.
//! what is written     =     = +2
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | [`scale`] | From the bits of 64 outcomes to a number for each, and back |
//! | [`symbols`] | The guess, and the symbols that correct it |
//! | [`model`], [`ans`] | How often each symbol occurs in a block, and the coder that uses that |
//! | [`mod@write`], [`read`] | A whole block |
//!
//! `docs/format.md` specifies the bytes.

mod ans;
mod model;
mod read;
mod scale;
mod symbols;
#[cfg(test)]
mod tests;
mod write;

pub use read::unpack_distances;
pub use scale::{OutcomeBits, outcome_bits};
pub use write::pack_distances;

use super::{FaceTables, Outcome, Patch, Wdl};
use crate::cache::Weigh;
use crate::error::Result;
use setrograde_games::draughts::Pieces;

/// The rows of a plot. Its columns are those of one word.
const PLOT_ROWS: usize = 32;
/// A row of a plot is four *quarters*, and one whose stored cells are all as those above is not written.
const QUARTER: usize = 16;

/// A number for each cell of a plot, row by row, after two rows of the block's background.
type Numbers = [i16; FIRST_CELL + 64 * PLOT_ROWS];
const FIRST_CELL: usize = 2 * 64;

/// The cells of some quarters of a row.
#[inline(always)]
fn cells_of(quarters: usize) -> u64 {
    let first_cells = (quarters as u64 * 0x2000_4000_8001) & 0x1_0001_0001_0001;
    first_cells * 0xffff
}

/// The tables of one game and one metric with distances. Where a file is not mapped, its blocks are kept as they are stored.
pub type DistanceTables = FaceTables<Vec<u8>>;

impl DistanceTables {
    /// What a table stores for a position's [`sides`](setrograde_games::draughts::Position::sides). **Where the mover
    /// must capture, this is not the position's outcome.**
    pub fn stored_ignoring_captures(&self, sides: [Pieces; 2], waits: bool) -> Result<Outcome> {
        self.with_bytes(sides, waits, read::outcome)
    }
}

/// A whole block, for a scan.
pub struct Unpacked(Vec<OutcomeBits>);

impl Weigh for Unpacked {
    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl FaceTables<Unpacked> {
    /// As [`DistanceTables::stored_ignoring_captures`], but it unpacks the whole block, and keeps it.
    #[inline]
    pub fn scanned_ignoring_captures(&self, sides: [Pieces; 2], waits: bool) -> Result<Outcome> {
        let load = |bytes: &[u8], patch: &Patch| unpack_distances(bytes, patch).map(Unpacked);
        self.with_block(sides, waits, load, |block, [_, columns], [row, column]| {
            let bit = |word: &u64| (word >> (column % 64) & 1) as u16;
            let [wins, holds, plies @ ..] = &block.0[(row * columns + column) / 64];
            let plies = plies.iter().fold(0, |plies, word| 2 * plies + bit(word));
            Ok(Outcome { wdl: Wdl::ALL[usize::from(bit(wins) + bit(holds))], plies })
        })
    }
}
