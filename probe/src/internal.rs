//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

use crate::Result;
use crate::draughts::{Draughts, Metric, Position, Wdl};
use setrograde_formats::ShardId;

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

/// The file and block that a probe of a position reads, or would if it were calm.
///
/// # Errors
/// As [`Draughts::value`].
pub fn locate(tables: Draughts, position: &Position, metric: Metric) -> Result<(ShardId, usize)> {
    tables.locate(position, metric)
}

/// A position's value, and how many stored values it took, with this limit on the depth-first search.
///
/// # Errors
/// As [`Draughts::value`].
pub fn value_and_reads(tables: Draughts, position: &Position, most_nodes: u32) -> Result<(Wdl, u32)> {
    let search = crate::draughts::search::Search::new(tables, most_nodes);
    search.value(position).map(|value| (value, search.reads.get()))
}
