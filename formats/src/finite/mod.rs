//! The tables of any [`Game`](setrograde_games::finite::Game), in zstd blocks: a value for each entry, and in a file of
//! their own the distances, if they are built.

pub(crate) mod distances;
mod snapshot;
mod tables;
mod values;

pub use distances::{Bin, Histogram, MOST_PLIES, NO_PLIES, pack_distances, unpack_distances};
pub use snapshot::Snapshot;
pub use tables::{Tables, distances_name, table_name};
pub use values::{BLOCK, ILLEGAL, Tally, pack};
