//! The form of a `sets` shard that is read in place: a perfect hash finds a shape's record, which leads to its four
//! classifiers and its grid. `docs/format.md` specifies it.

mod read;
mod restore;
mod short;
mod widen;
mod write;

pub(super) use read::{Reader, Record};
pub(super) use widen::InPlace;
pub use write::FlatWriter;

use crate::bytes::Cursor;
use crate::error::Malformed;

/// It follows the tally, where a packed shard has the key of its first shape. No shape has this key.
const MARK: [u8; 8] = [0xff; 8];
/// Zeros come first. They serve as the table of every short suit with one class.
const RECORDS: usize = 256;
const RECORD: usize = 32;
/// Where a record has its grid, or the references to that.
const GRID: usize = 24;
/// A reference is an offset in fours of bytes. Above that, two bits say whether numbers there have 1, 2 or 4 bytes.
const OFFSET_BITS: u32 = 30;
/// In the first dimension: the grid is in the record.
const INLINE: u32 = 1 << 31;

/// The sizes of a shard's perfect hash.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hash {
    buckets: u32,
    slots: u32,
}

impl Hash {
    /// From the rest of a summary after the tally, if that is of this form.
    pub fn read(mut rest: Cursor) -> Result<Option<Hash>, Malformed> {
        if rest.array() != Ok(MARK) {
            return Ok(None);
        }
        Ok(Some(Hash { buckets: u32::from_le_bytes(rest.array()?), slots: u32::from_le_bytes(rest.array()?) }))
    }

    #[inline(always)]
    fn spread(key: u64, seed: u64, count: u32) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = key.wrapping_add(seed).wrapping_mul(ODD);
        ((((mixed ^ mixed >> 32).wrapping_mul(ODD) >> 32) * u64::from(count)) >> 32) as usize
    }

    #[inline(always)]
    fn bucket(self, key: u64) -> usize {
        Self::spread(key, 0, self.buckets)
    }

    #[inline(always)]
    fn slot(self, key: u64, seed: u16) -> usize {
        Self::spread(key, (u64::from(seed) + 1) << 24, self.slots)
    }

    /// Where the buckets' seeds start.
    #[inline(always)]
    fn seeds(self) -> usize {
        RECORDS + RECORD * self.slots as usize
    }
}
