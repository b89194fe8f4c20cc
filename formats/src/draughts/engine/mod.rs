//! The engine form of a table of wins, draws and losses: calm positions alone, laid out for a quick probe.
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
#[cfg(test)]
mod tests;
mod write;

pub use code::{Code, SymbolCounts};
pub use panel::{Panel, SIDE, Strips};
pub use read::{EngineTables, Lookup, UnpackedPanel};
pub use summary::{SliceSummary, Summary};
pub use write::{Changes, Lines, order_bytes};

use super::masks::Masks;
use super::{Metric, Placements, Slice, TableId, Tables, Wdl};
use crate::error::Result;
use setrograde_games::draughts::{Pieces, Rules};
use std::ops::Range;

pub use crate::pages::PAGE;

/// What stands in the name of a table of this form, where a packed one has its metric.
const FORM: &str = "engine";
/// A decoder reads a word at a time, so this many zeros end the file.
pub const END_PADDING: usize = 8;
/// Panels start on a line of the processor's cache.
pub const ALIGNMENT: usize = 64;

/// The name of a table's engine form, such as `checkers/engine-1m2k-0m3k`.
pub fn name(id: TableId) -> String {
    format!("{}/{FORM}-{}", id.variant().name(), id.first())
}

/// The table whose engine form has this name.
pub fn named(name: &str) -> Option<TableId> {
    let (game, contents) = name.split_once('/')?;
    let slice = contents.strip_prefix(FORM)?;
    TableId::named(&format!("{game}/{}{slice}", Metric::Wdl.name()))
}

/// The table of this name, or the one whose engine form has it.
pub fn table_in_any_form(name: &str) -> Option<TableId> {
    TableId::named(name).or_else(|| named(name))
}

/// The engine form of some tables.
#[inline(always)]
pub fn of(tables: &Tables) -> &EngineTables {
    &tables.engine
}

/// As [`Tables::preload`], from the engine form. `value` gives that of each pair of sides that is a position.
///
/// # Errors
/// As [`Tables::preload`].
pub fn preload_by_probing(
    tables: &Tables,
    slice: Slice,
    value: &dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>,
) -> Result<()> {
    tables.preload_by_probing(slice, value)
}

/// Whether a preloaded slice came from the engine form.
#[inline(always)]
pub fn is_source_of(matrix: &super::Matrix) -> bool {
    matrix.is_from_probes
}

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
    let [rows, columns] = area;
    let width = columns.len().div_ceil(64);
    let groups = columns.start / Masks::GROUP..columns.end.div_ceil(Masks::GROUP);
    let masks: Vec<Masks> = groups.map(|group| Masks::new(rules, lists[1], bands[1], group)).collect();
    let movers = lists[0].iter_from(super::Place { band: bands[0], offset: rows.start }).take(rows.len());
    for (row, mover) in bits.chunks_mut(width).zip(movers) {
        for (words, masks) in row.chunks_mut(Masks::WORDS).zip(&masks) {
            let mover_cannot_capture = masks.stored(rules, mover, true);
            let opponent_cannot_capture = masks.stored(rules, mover, false);
            for (word, calm) in words.iter_mut().enumerate() {
                *calm = mover_cannot_capture[word] & opponent_cannot_capture[word];
            }
        }
    }
}
