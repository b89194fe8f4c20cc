//! The card that last succeeded for the second, third or fourth hand.

use super::hash;
use crate::lanes::{LANES, lane, lowest, shift};
use crate::layout::{Layout, Trick};
use std::hint::select_unpredictable;

const INDEX_BITS: u32 = 14;
/// The bits of an entry that hold the number of a card's bit. The other ten are its tag.
const CARD_MASK: u16 = 0x3f;

/// Where a reply is kept.
#[derive(Clone, Copy)]
pub struct Slot {
    index: usize,
    /// More bits of the hash, to tell choices apart.
    tag: u16,
}

pub struct Replies {
    entries: Box<[u16; 1 << INDEX_BITS]>,
    pub salt: u64,
}

/// One who follows suit goes by the layout of that suit, and the card that is winning.
#[inline(always)]
fn key_to_follow(layout: &Layout, trick: &Trick, seat: usize) -> u64 {
    let planes = layout.planes();
    let table = (4 * u64::from(trick.best.trailing_zeros()) + trick.winner as u64) * 4 + seat as u64;
    // The key has four parts, each in a lane of its own.
    (planes.odd & trick.led)
        | (planes.far & trick.led).rotate_left(16)
        | (layout.shape & trick.led).rotate_left(32)
        | (table << shift(trick.led)).rotate_left(48)
}

/// One who is void goes by his own lengths, and the suit led.
#[inline(always)]
fn key_to_discard(layout: &Layout, trick: &Trick, seat: usize) -> u64 {
    let own_lengths = (layout.shape >> (4 * seat)) & (15 * LANES);
    own_lengths | (u64::from(shift(trick.led)) + seat as u64) << 4
}

/// One who may ruff goes also by the layout of the trumps, and by who would win the trick without him.
#[inline(always)]
fn key_to_ruff(layout: &Layout, trick: &Trick, seat: usize, trumps: u64) -> u64 {
    let planes = layout.planes();
    let prospects = trick.prospects(layout, seat, trumps);
    let table = 8 * u64::from((trick.best & trumps).trailing_zeros())
        + 4 * u64::from(prospects.partner >= trick.best.max(prospects.next))
        + 2 * u64::from(prospects.partner >= trick.best)
        + u64::from(prospects.next & !trick.led != 0);
    hash((planes.odd & trumps) | (planes.far & trumps) >> 16 | (layout.shape & trumps) >> 32 | table)
}

impl Replies {
    pub fn new() -> Replies {
        Replies { entries: Box::new([0; 1 << INDEX_BITS]), salt: 0 }
    }

    #[inline(always)]
    pub fn slot(&self, layout: &Layout, trick: &Trick, seat: usize, trumps: u64) -> Slot {
        let hand = layout.hands[seat];
        let key = if hand & trick.led != 0 {
            key_to_follow(layout, trick, seat)
        } else if hand & trumps == 0 {
            key_to_discard(layout, trick, seat)
        } else {
            key_to_discard(layout, trick, seat) ^ key_to_ruff(layout, trick, seat, trumps)
        };
        let hash = hash(key ^ self.salt);
        Slot { index: (hash >> (64 - INDEX_BITS)) as usize, tag: (hash >> 32) as u16 & !CARD_MASK }
    }

    /// One of the `choices`, if one is remembered. `strong` has the lanes that can win the trick: of any other, only the
    /// suit is remembered, and its lowest card is given.
    #[inline(always)]
    pub fn get(&self, slot: Slot, choices: u64, strong: u64) -> Option<u64> {
        let entry = self.entries[slot.index] ^ slot.tag;
        let card = 1 << (entry & CARD_MASK);
        let card = select_unpredictable(card & strong != 0, choices & card, lowest(choices & lane(card)));
        (entry <= CARD_MASK && card != 0).then_some(card)
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, card: u64) {
        self.entries[slot.index] = slot.tag | card.trailing_zeros() as u16;
    }
}
