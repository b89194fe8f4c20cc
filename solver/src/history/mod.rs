//! What was tried when a player last had a choice like this one. It is quicker to look that up than to
//! [score](crate::order) the cards, and a player who always chooses alike meets the same positions again.
//!
//! Both caches are direct-mapped. A wrong entry costs only time.

mod leads;
mod replies;

pub use leads::Leads;
pub use replies::Replies;

/// Each cache adds a salt to its keys. To change that by so much leaves the old entries unused, and is quicker than to clear them.
pub const SALT_STEP: u64 = 0xd1b5_4a32_d192_ed03;

/// Its high bits serve as an index, and its middle ones as a tag.
#[inline(always)]
fn hash(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
