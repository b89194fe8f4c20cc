//! Which card to try first. A card's score is the sum of a few weights, each looked up by something that a player
//! would notice. `examples/fit.rs` fits the weights to the cost of searching. They change the time, never an answer.

use crate::layout::{LANES, Layout, Trick, bottoms, highest, lowest, sequence};

/// How many weights there are. A power of two lets an index be masked, not checked.
pub const COUNT: usize = 1 << 16;
pub type Weights = [i8; COUNT];
pub static FITTED: Weights = {
    let (bytes, mut weights, mut at) = (include_bytes!("order.weights"), [0; COUNT], 0);
    while at < bytes.len() {
        (weights[at], at) = (bytes[at] as i8, at + 1);
    }
    weights
};

/// Numbers the weights: each feature is a few small digits, and has a range of its own.
struct Features<F> {
    start: usize,
    each: F,
}

impl<F: FnMut(usize)> Features<F> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, digits: [(usize, usize); N]) {
        let (number, range) =
            digits.into_iter().fold((0, 1), |(n, range), (digit, base)| (n * base + digit, range * base));
        debug_assert!(digits.iter().all(|(digit, base)| digit < base) && self.start + range <= COUNT);
        (self.each)((self.start + number) % COUNT);
        self.start += range;
    }
}

/// Where the weights of following cards start, after those of leads.
const FOLLOWS: usize = 13_312;

#[inline(always)]
fn flag(is: bool) -> (usize, usize) {
    (usize::from(is), 2)
}

#[inline(always)]
fn capped(count: i32, most: i32) -> (usize, usize) {
    (count.min(most) as usize, most as usize + 1)
}

/// What the features of all four seats' cards share.
pub struct View<'a> {
    pub layout: &'a Layout,
    pub need: i32,
    trumps: u64,
    /// In the low byte of each lane: the holders of the top four cards, and the lengths up to three.
    tops: u64,
    lengths: u64,
    /// How near each side is to its goal.
    race: (usize, usize),
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(layout: &'a Layout, trumps: u64, need: i32) -> View<'a> {
        const NIBBLES: u64 = 0x1111 * LANES;
        let ([odd, far], shape) = (layout.planes(), layout.shape);
        let short = (shape | (((shape >> 2 | shape >> 3) & NIBBLES) * 3)) & (3 * NIBBLES);
        let holders = |card: u32| (odd >> (14 - card) & LANES | far >> (13 - card) & LANES << 1) << (6 - 2 * card);
        View {
            layout,
            need,
            trumps: if shape & trumps == 0 { 0 } else { trumps },
            tops: holders(0) | holders(1) | holders(2) | holders(3),
            lengths: short | short >> 6,
            race: (4 * (need - 1).min(3) as usize + (layout.tricks - need).min(3) as usize, 16),
        }
    }

    #[inline(always)]
    fn tops(&self, shift: u32, cards: u32) -> (usize, usize) {
        ((self.tops >> shift & 255) as usize >> (8 - 2 * cards), 1 << (2 * cards))
    }

    #[inline(always)]
    fn lengths(&self, shift: u32) -> (usize, usize) {
        ((self.lengths >> shift & 255) as usize, 256)
    }

    /// No-trump, a side suit, or trumps.
    #[inline(always)]
    fn kind(&self, shift: u32) -> (usize, usize) {
        (usize::from(self.trumps != 0) << usize::from(shift == 48), 3)
    }

    /// The best card that a seat can put on a suit, or zero if it must discard.
    #[inline(always)]
    fn threat(&self, seat: usize, led: u64) -> u64 {
        let hand = self.layout.hands[seat];
        highest(if hand & led != 0 { hand & led } else { hand & self.trumps })
    }

    /// Shows `each` the lowest card of every sequence in the suits of some legal cards, with the sum of `weigh` over its weights.
    #[inline(always)]
    pub fn score<const SEAT: usize>(
        &self,
        trick: &Trick,
        mut cards: u64,
        mut weigh: impl FnMut(u64, usize) -> i32,
        mut each: impl FnMut(u64, i32),
    ) {
        while cards != 0 {
            let shift = cards.trailing_zeros() & 48;
            let holding = self.layout.hands[SEAT] & 0xffff << shift;
            match SEAT {
                0 => self.leads(holding, shift, &mut weigh, &mut each),
                _ => self.follows::<SEAT>(trick, holding, shift, &mut weigh, &mut each),
            }
            cards &= !holding;
        }
    }

    #[inline(always)]
    fn leads(
        &self,
        holding: u64,
        shift: u32,
        weigh: &mut impl FnMut(u64, usize) -> i32,
        each: &mut impl FnMut(u64, i32),
    ) {
        let (layout, lane, kind) = (self.layout, 0xffff << shift, self.kind(shift));
        let (left, partner, right) = (self.threat(1, lane), self.threat(2, lane), self.threat(3, lane));
        let ruffs = [left, partner, right].iter().fold(0, |ruffs, &card| 2 * ruffs + usize::from(card & !lane != 0));
        let (length, ace) = (|seat| layout.length(seat, shift), self.tops(shift, 1));
        let choices = |seat: usize| capped(bottoms(layout.hands[seat] & lane).count_ones() as i32, 3);
        let mut of_suit = 0;
        let mut features = Features { start: 0, each: |index| of_suit += weigh(holding, index) };
        features.add([kind, self.lengths(48), flag(ace.0 % 2 == 0)]);
        features.add([kind, choices(1), choices(3), flag(layout.tricks > 6), flag(ace.0 % 2 == 0)]);
        features.add([kind, capped(length(0) - 1, 5), capped(length(2), 5), capped(length(1).max(length(3)), 5)]);
        let (start, mut cards) = (features.start, bottoms(holding));
        while cards != 0 {
            let card = lowest(cards);
            cards ^= card;
            let (is_high, is_low) = (flag(cards == 0), flag(card == lowest(holding)));
            let fate = (if ace.0 == 0 && cards != 0 { 4 } else { ace.0 }, 5);
            let mut score = of_suit;
            let mut features = Features { start, each: |index| score += weigh(card, index) };
            features.add([kind, self.tops(shift, 4), is_high, is_low]);
            features.add([kind, self.lengths(shift), fate]);
            features.add([(ruffs, 8), fate, self.tops(48, 2)]);
            features.add([kind, self.race, fate, flag(ruffs & 5 != 0), flag(ruffs & 2 != 0)]);
            let beats = [card > left, card > right, card > partner, partner > left, partner > right];
            let beats = (beats.iter().fold(0, |all, &beats| 2 * all + usize::from(beats)), 32);
            let is_alone = flag(sequence(holding, card) == card);
            features.add([kind, beats, is_high, is_low, is_alone]);
            debug_assert!(features.start <= FOLLOWS);
            each(card, score);
        }
    }

    #[inline(always)]
    fn follows<const SEAT: usize>(
        &self,
        trick: &Trick,
        holding: u64,
        shift: u32,
        weigh: &mut impl FnMut(u64, usize) -> i32,
        each: &mut impl FnMut(u64, i32),
    ) {
        let (layout, is_void) = (self.layout, holding & trick.led == 0);
        let next = if SEAT < 3 { self.threat(SEAT + 1, trick.led) } else { 0 };
        let partner = match SEAT {
            1 => self.threat(3, trick.led),
            _ if trick.winner == SEAT - 2 => trick.best,
            _ => 0,
        };
        let danger = trick.best.max(next);
        // Following in no-trump, a side suit or trumps; discarding in no-trump or with trumps; ruffing.
        let case = (6 * (SEAT - 1) + 3 * usize::from(is_void) + self.kind(shift).0, 18);
        let (is_safe, is_ours) = (flag(partner >= danger), flag(partner >= trick.best));
        let (length, mut cards) = (|seat| layout.length(seat & 3, shift), bottoms(holding));
        let mut of_suit = 0;
        let mut features = Features { start: FOLLOWS, each: |index| of_suit += weigh(holding, index) };
        let longest = capped(length(SEAT + 1).max(length(SEAT + 3)), 5);
        features.add([
            case,
            capped(length(SEAT) - 1, 5),
            capped(length(SEAT + 2), 4),
            longest,
            flag(self.tops(shift, 1).0 % 2 == 0),
        ]);
        let (start, mut below) = (features.start, 0);
        while cards != 0 {
            let card = lowest(cards);
            cards ^= card;
            let strength = card & (trick.led | self.trumps);
            let (beats, holds) = (strength > trick.best, strength > danger);
            // The lowest loser, another loser, the cheapest card that beats the table, another winner.
            let role = (2 * usize::from(beats) + usize::from(if beats { below > trick.best } else { below != 0 }), 4);
            let mut score = of_suit;
            let mut features = Features { start, each: |index| score += weigh(card, index) };
            let threat = [flag(next > trick.best), flag(next & !trick.led != 0)];
            features.add([
                case,
                role,
                flag(holds),
                flag(holds && below > danger),
                flag(cards == 0),
                is_safe,
                is_ours,
                threat[0],
                threat[1],
            ]);
            features.add([case, role, self.tops(shift, 3), flag(cards == 0)]);
            features.add([case, role, self.lengths(shift)]);
            features.add([case, role, self.race, flag(holds), is_safe]);
            each(card, score);
            below = card;
        }
    }
}
