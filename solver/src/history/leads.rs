//! The order in which leads were last tried, with the one that succeeded first.
//!
//! Spot cards differ from one layout to the next, so a lead is kept as a *code* of four bits: its suit, and which of the
//! leader's sequences there it is. The highest, the second and the lowest have one.

use super::hash;
use crate::lanes::{ACES, LANES, highest, lane, lane_at, lowest, shift};
use crate::layout::Layout;
use std::hint::select_unpredictable;

const INDEX_BITS: u32 = 13;
const CODE_BITS: u32 = 4;
/// An entry has room for all twelve codes, from its lowest bits. The rest is its tag.
const CODES: u64 = (1 << (12 * CODE_BITS)) - 1;
/// The lowest bit of each.
const CODE_STARTS: u64 = CODES / 15;

const HIGHEST: u64 = 1;
const SECOND: u64 = 2;
const LOWEST: u64 = 3;

/// The code of one of the leader's `choices`, or zero.
#[inline(always)]
fn code(card: u64, choices: u64) -> u64 {
    let suit = choices & lane(card);
    let higher = (suit & card.wrapping_neg()).count_ones() - 1;
    let role = match higher {
        0 => HIGHEST,
        _ if card == lowest(suit) => LOWEST,
        1 => SECOND,
        _ => return 0,
    };
    u64::from(shift(card) / 4) + role
}

/// The lead that the lowest code of a list stands for, or zero.
#[inline(always)]
fn card(codes: u64, choices: u64) -> u64 {
    let suit = choices & lane_at(4 * (codes & 0b1100) as u32);
    let role = codes & 0b11;
    let high = highest(select_unpredictable(role == SECOND, suit ^ highest(suit), suit));
    select_unpredictable(role == LOWEST, lowest(suit), high)
}

/// One leader's list, as it is gone through.
pub struct List {
    index: usize,
    tag: u64,
    choices: u64,
    codes: u64,
    /// Those that have not been given yet.
    rest: u64,
}

impl List {
    /// The next of the leads that is still `untried`.
    #[inline(always)]
    pub fn next(&mut self, untried: u64) -> Option<u64> {
        while self.rest != 0 {
            let card = card(self.rest, self.choices);
            self.rest >>= CODE_BITS;
            if card & untried != 0 {
                return Some(card);
            }
        }
        None
    }

    /// Adds a lead that it has not given. No code is there twice, so there is room.
    #[inline(always)]
    pub fn push(&mut self, card: u64) {
        let length = (u64::BITS - self.codes.leading_zeros()).next_multiple_of(CODE_BITS);
        self.codes |= (code(card, self.choices) << length) & CODES;
    }

    /// Moves one of its leads to the front.
    #[inline(always)]
    pub fn prefer(&mut self, card: u64) {
        let code = code(card, self.choices);
        // Taking one from each code borrows first at the place that matches.
        let differences = self.codes ^ (code * CODE_STARTS);
        let matches = differences.wrapping_sub(CODE_STARTS) & !differences & (8 * CODE_STARTS);
        let up_to_match = matches ^ matches.wrapping_sub(1);
        if code != 0 {
            self.codes = (self.codes & !up_to_match) | ((self.codes << CODE_BITS | code) & up_to_match & CODES);
        }
    }
}

pub struct Leads {
    entries: Box<[u64; 1 << INDEX_BITS]>,
    pub salt: u64,
}

impl Leads {
    pub fn new() -> Leads {
        Leads { entries: Box::new([0; 1 << INDEX_BITS]), salt: 0 }
    }

    /// The leader goes by his side's lengths, the opponents' voids, and who has each suit's top card.
    #[inline(always)]
    pub fn get(&self, layout: &Layout, choices: u64) -> List {
        let own_lengths = layout.shape & (0x0f0f * LANES);
        // Adding 15 carries out of each length but zero.
        let opponents_suits = (((layout.shape >> 4) & (0x0f0f * LANES)) + 0x0f0f * LANES) & (0x1010 * LANES);
        let top_cards = (layout.planes().odd & ACES) | (layout.hands[0] & ACES) << 1;
        let hash = hash((own_lengths | opponents_suits | top_cards) ^ self.salt);
        let index = (hash >> (64 - INDEX_BITS)) as usize;
        let tag = (hash << INDEX_BITS) & !CODES;
        let entry = self.entries[index] ^ tag;
        let codes = select_unpredictable(entry <= CODES, entry, 0);
        List { index, tag, choices, codes, rest: codes }
    }

    #[inline(always)]
    pub fn set(&mut self, list: &List) {
        self.entries[list.index] = list.tag | list.codes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{bottoms, each_card};
    use crate::plain::{layouts, seeded};
    use proptest::prelude::*;
    use proptest::sample::Index;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn leads_come_back_in_order_with_the_success_first(plain in layouts(1..=13), seed: u64, success: Index) {
            let layout = plain.layout();
            let choices = bottoms(layout.hands[0]);
            let mut tried: Vec<u64> = each_card(choices).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut tried);
            let mut leads = Leads::new();
            let mut list = leads.get(&layout, choices);
            tried.iter().for_each(|&card| list.push(card));
            let success = success.index(tried.len());
            list.prefer(tried[success]);
            leads.set(&list);

            tried[..=success].rotate_right(1);
            tried.retain(|&card| {
                let suit: Vec<u64> = each_card(choices & lane(card)).collect();
                card == suit[0] || suit.iter().rev().take(2).any(|&high| high == card)
            });
            let mut list = leads.get(&layout, choices);
            prop_assert_eq!(Vec::from_iter(std::iter::from_fn(|| list.next(choices))), tried);
        }
    }
}
