//! A table of wins, draws and losses: calm positions alone, laid out for a quick probe.
//!
//! A slice is a matrix, with a row for each placement of the mover and a column for each of the opponent. It is cut into
//! [`Panel`]s of at most [`SIDE`] by [`SIDE`] cells. A panel is stored as *lines*, which are its rows or its columns, and
//! may put the cells of every line in an order of its own, with like cells side by side. One line, or a few, make a *span*
//! of coded runs. Take this panel, where a dot is a position that is not calm:
//!
//! ```text
//! place   0 1 2 3 4 5      in the order 0 2 5 1 3 4      runs, from the background of draws
//! line 0  D W D W . D                   D D D W W .      3 draws, then wins
//! line 1  D . D D D .                   D D . . D D      none: the span is empty
//! line 2  . L D L L D                   . D D L L L      3 draws, then losses
//! ```
//!
//! A probe reads its place's rank in the order and its span's offset, both at once, and then decodes the span as far as
//! that rank. So it waits for memory twice. `docs/format.md` specifies the bytes.

mod code;
mod panel;
mod read;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod write;

pub use code::{Code, SymbolCounts};
pub use panel::{ALIGNMENT, Panel, Panels, SIDE, Strips};
pub use read::{Lookup, UnpackedPanel};
pub use summary::Summary;
pub use tables::ValueTables;
pub use write::{Changes, Lines, order_bytes};

use super::Placements;
use super::masks::Masks;
use setrograde_games::draughts::Rules;
use std::ops::Range;

pub use crate::pages::PAGE;

/// A decoder reads a word at a time, so this many zeros end the file.
pub const END_PADDING: usize = 8;

/// Sets the bits of the calm positions in a panel, whose rows have `width` words each. Its columns must start at a
/// multiple of [`SIDE`].
#[inline(always)]
pub fn mark_calm(
    rules: &Rules,
    lists: [&Placements; 2],
    bands: [usize; 2],
    area: &[Range<usize>; 2],
    bits: &mut [u64],
) {
    mark::<true>(rules, lists, bands, area, bits);
}

/// As [`mark_calm`], for the positions in which the mover need not capture.
#[inline(always)]
pub fn mark_quiet(
    rules: &Rules,
    lists: [&Placements; 2],
    bands: [usize; 2],
    area: &[Range<usize>; 2],
    bits: &mut [u64],
) {
    mark::<false>(rules, lists, bands, area, bits);
}

#[inline(always)]
fn mark<const CALM: bool>(
    rules: &Rules,
    lists: [&Placements; 2],
    bands: [usize; 2],
    area: &[Range<usize>; 2],
    bits: &mut [u64],
) {
    let [rows, columns] = area;
    let width = columns.len().div_ceil(64);
    let groups = columns.start / Masks::GROUP..columns.end.div_ceil(Masks::GROUP);
    let masks: Vec<Masks> = groups.map(|group| Masks::new(rules, lists[1], bands[1], group)).collect();
    let movers = lists[0].iter_from(super::Place { band: bands[0], offset: rows.start }).take(rows.len());
    for (row, mover) in bits.chunks_mut(width).zip(movers) {
        for (words, masks) in row.chunks_mut(Masks::WORDS).zip(&masks) {
            let mover_cannot_capture = masks.stored(rules, mover, true);
            let opponent_cannot_capture = if CALM { masks.stored(rules, mover, false) } else { [u64::MAX; _] };
            for (word, calm) in words.iter_mut().enumerate() {
                *calm = mover_cannot_capture[word] & opponent_cannot_capture[word];
            }
        }
    }
}
