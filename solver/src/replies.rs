//! The card that last succeeded in following suit, for each layout of the suit led. It mostly succeeds again.

use crate::layout::{Layout, Trick, shift};

const BITS: u32 = 14;

/// A place, and twelve more bits of the hash to tell layouts apart.
#[derive(Clone, Copy)]
pub struct Slot(usize, u16);

pub struct Replies(Box<[u16; 1 << BITS]>);

impl Replies {
    pub fn new() -> Replies {
        Replies(Box::new([0; 1 << BITS]))
    }

    #[inline(always)]
    pub fn slot(layout: &Layout, trick: &Trick, seat: usize) -> Slot {
        let ([odd, far], led) = (layout.planes(), trick.led);
        let suit = odd & led | (far & led).rotate_left(16) | (layout.shape & led).rotate_left(32);
        let table = (4 * u64::from(trick.best.trailing_zeros()) + trick.winner as u64) * 4 + seat as u64;
        let key = suit | (table << shift(led)).rotate_left(48);
        let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Slot((hash >> (64 - BITS)) as usize, (hash >> 32) as u16 & !15)
    }

    /// A card of the suit led, or a bit that is no card.
    #[inline(always)]
    pub fn get(&self, Slot(place, tag): Slot, trick: &Trick) -> u64 {
        let entry = self.0[place] ^ tag;
        u64::from(entry < 16) << (shift(trick.led) + u32::from(entry & 15))
    }

    #[inline(always)]
    pub fn set(&mut self, Slot(place, tag): Slot, card: u64) {
        self.0[place] = tag | card.trailing_zeros() as u16 & 15;
    }
}
