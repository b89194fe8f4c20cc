//! The card that last succeeded in following suit, for each layout of the suit led. It mostly succeeds again.
//! Discards have no such cache, and leads only the hint of their shape: one by the hand's pattern saves no time.

use crate::lanes::shift;
use crate::layout::{Layout, Trick};

const INDEX_BITS: u32 = 14;
/// The bits of an entry that hold a card's place in its lane. The other twelve are its tag.
const CARD_MASK: u16 = 0xf;

/// Where a reply is kept.
#[derive(Clone, Copy)]
pub struct Slot {
    index: usize,
    /// More bits of the hash, to tell layouts apart.
    tag: u16,
}

/// A direct-mapped cache. A wrong entry costs only time.
pub struct Replies(Box<[u16; 1 << INDEX_BITS]>);

impl Replies {
    pub fn new() -> Replies {
        Replies(Box::new([0; 1 << INDEX_BITS]))
    }

    #[inline(always)]
    pub fn slot(layout: &Layout, trick: &Trick, seat: usize) -> Slot {
        let planes = layout.planes();
        let table = (4 * u64::from(trick.best.trailing_zeros()) + trick.winner as u64) * 4 + seat as u64;
        // The key has four parts, each in a lane of its own.
        let key = (planes.odd & trick.led)
            | (planes.far & trick.led).rotate_left(16)
            | (layout.shape & trick.led).rotate_left(32)
            | (table << shift(trick.led)).rotate_left(48);
        let hash = (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Slot { index: (hash >> (64 - INDEX_BITS)) as usize, tag: (hash >> 32) as u16 & !CARD_MASK }
    }

    /// A bit of the lane led, which need not be a card of the hand; or zero.
    #[inline(always)]
    pub fn get(&self, slot: Slot, trick: &Trick) -> u64 {
        let entry = self.0[slot.index] ^ slot.tag;
        let tag_matches = entry <= CARD_MASK;
        u64::from(tag_matches) << (shift(trick.led) + u32::from(entry & CARD_MASK))
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, card: u64) {
        self.0[slot.index] = slot.tag | (card.trailing_zeros() as u16 & CARD_MASK);
    }
}
