//! The exact needs of a material count, which later tiles are solved or proved from. Only scratch has them.

use super::EXACT_BITS;
use crate::bytes::{Cursor, put_string};
use crate::compression::{Packer, unpack};
use crate::error::{Malformed, Result, ensure};

/// A block of scratch.
#[derive(Clone, Copy)]
pub struct ScratchBlock<'a> {
    /// The block of the finished table: some [`Layers`](super::Layers).
    pub lasting: &'a [u8],
    /// What [`pack_exact`] gave, if the table has a material rule.
    pub exact: &'a [u8],
}

impl<'a> ScratchBlock<'a> {
    /// The stored form.
    pub fn write(self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, self.lasting);
        out.extend(self.exact);
        out
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(block: &'a [u8]) -> Result<ScratchBlock<'a>, Malformed> {
        let mut cursor = Cursor(block);
        Ok(ScratchBlock { lasting: cursor.string()?, exact: cursor.0 })
    }
}

/// Packs a block's [`EXACT_BITS`] planes, which follow each other.
///
/// # Errors
/// If memory runs out.
pub fn pack_exact(planes: impl Iterator<Item = u64>) -> Result<Vec<u8>> {
    Packer::new(1)?.pack(&[planes.map(u64::to_le_bytes).collect::<Vec<_>>().as_flattened()])
}

/// The planes of a block with so many words in each.
///
/// # Errors
/// If the bytes are not those.
pub fn unpack_exact(packed: &[u8], words: usize) -> Result<Vec<u64>, Malformed> {
    let length = 8 * EXACT_BITS * words;
    let [bytes] = unpack(packed, length)?;
    ensure(bytes.len() == length, "its needs are cut short")?;
    Ok(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
}
