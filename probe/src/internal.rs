//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

use crate::Result;
use crate::draughts::{Draughts, Position, Wdl};

pub use crate::draughts::search::MOST_NODES;

/// A position's value, and how many stored values it took, with this limit on the depth-first search.
///
/// # Errors
/// As [`Draughts::value`].
pub fn value_and_reads(tables: Draughts, position: &Position, most_nodes: u32) -> Result<(Wdl, u32)> {
    let search = crate::draughts::search::Search::new(tables, most_nodes);
    search.value(position).map(|value| (value, search.reads.get()))
}
