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

pub use crate::pages::PAGE;

/// A decoder reads a word at a time, so this many zeros end the file.
pub const END_PADDING: usize = 8;
