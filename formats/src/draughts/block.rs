//! One block of a table, as it is read.

use crate::{Error, Malformed, Result, Shard};
use std::borrow::Cow;

/// The bytes of one block, and whom to blame if they make no sense.
pub struct Block<'a> {
    /// They have passed their checksum.
    pub bytes: Cow<'a, [u8]>,
    shard: &'a Shard,
    number: usize,
}

impl<'a> Block<'a> {
    pub(super) fn of(shard: &'a Shard, number: usize) -> Result<Block<'a>> {
        Ok(Block { bytes: shard.block(number)?, shard, number })
    }

    /// For `map_err`.
    pub fn blame(&self) -> impl Fn(Malformed) -> Error {
        self.shard.blame(Some(self.number))
    }
}
