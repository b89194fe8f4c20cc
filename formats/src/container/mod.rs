//! The file that holds one shard of a table: a header, an index and checksummed blocks. It knows no game.
//!
//! `docs/format.md` specifies it.

mod checkpoint;
mod draft;
mod header;
mod interim;
mod shard;

pub use draft::{Draft, Section};
pub(crate) use header::MOST_SHARDS;
pub use header::{Header, SCRATCH, ShardId, is_scratch};
pub use interim::Interim;
pub use shard::{Access, Shard};

/// An index entry is a 48-bit end offset and a 32-bit checksum.
const ENTRY: usize = 10;

/// Extends the checksum of a block's bytes, so that it holds only at this place under this header.
fn seal(block_crc: u32, header_crc: u32, number: usize) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(block_crc);
    hasher.update(&header_crc.to_le_bytes());
    hasher.update(&(number as u64).to_le_bytes());
    hasher.finalize()
}
