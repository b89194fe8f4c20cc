//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

use crate::Result;
use crate::draughts::{Draughts, Position, Wdl};

pub use crate::draughts::search::MOST_NODES;

/// Which form of a draughts table to read, where both are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// What is preloaded, from either form; and else the engine form.
    Quickest,
    /// The packed form, and what was preloaded from it.
    Packed,
    /// The engine form, and what was preloaded from it.
    Engine,
}

/// The same tables, read in this way.
pub fn reading(tables: Draughts, reading: Reading) -> Draughts {
    Draughts { reading, ..tables }
}

/// A position's value, and how many stored values it took, with this limit on the depth-first search.
///
/// # Errors
/// As [`Draughts::value`].
pub fn value_and_reads(tables: Draughts, position: &Position, most_nodes: u32) -> Result<(Wdl, u32)> {
    let search = crate::draughts::search::Search::new(tables, most_nodes);
    search.value(position).map(|value| (value, search.reads.get()))
}
