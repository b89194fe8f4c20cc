//! The tables of any [`Game`](setrograde_games::finite::Game): a byte for each entry, in zstd blocks.

mod snapshot;
mod tables;
mod values;

pub(crate) use snapshot::MAGIC as SNAPSHOT_MAGIC;
pub use snapshot::Snapshot;
pub use tables::{Tables, table_name};
pub use values::{BLOCK, ILLEGAL, Tally, pack};
