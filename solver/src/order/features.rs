//! The features of a card, and which weight each looks up. Any change here needs the weights fitted again.

use super::View;
use super::digit::{Digit, capped, flag, flags};
use crate::lanes::{self, TRUMP_SHIFT, bottoms, lane_at, lowest, sequence};
use crate::layout::{Prospects, Trick};

/// How many weights there are. A power of two lets an index be masked, not checked.
pub const COUNT: usize = 1 << 16;

/// Where the weights of following cards start, after those of leads.
const FOLLOWS: usize = 13_312;

/// Numbers the weights. A feature is a few digits, read as one number, and has a range of weights to itself.
struct Features<F> {
    /// Where the next feature's range starts.
    start: usize,
    /// It is shown each feature's weight.
    each: F,
}

impl<F: FnMut(usize)> Features<F> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, digits: [Digit; N]) {
        let mut number = 0;
        let mut range = 1;
        for digit in digits {
            debug_assert!(digit.value < digit.base);
            number = number * digit.base + digit.value;
            range *= digit.base;
        }
        debug_assert!(self.start + range <= COUNT);
        (self.each)((self.start + number) % COUNT);
        self.start += range;
    }
}

impl View<'_> {
    /// Shows `each` the lowest card of every sequence in the suits of some legal cards, with its score; but only the lowest
    /// discard of a suit. A score is the sum of the card's [habits](super::habits) and of `weigh` over its weights, which is told
    /// the cards that a weight counts for, and the weight's number.
    #[inline(always)]
    pub fn score<const SEAT: usize>(
        &self,
        trick: &Trick,
        mut cards: u64,
        mut weigh: impl FnMut(u64, usize) -> i32,
        mut each: impl FnMut(u64, i32),
    ) {
        while cards != 0 {
            let shift = lanes::shift(cards);
            let holding = self.layout.hands[SEAT] & lane_at(shift);
            match SEAT {
                0 => self.leads(holding, shift, &mut weigh, &mut each),
                _ => self.follows::<SEAT>(trick, holding, shift, &mut weigh, &mut each),
            }
            cards &= !holding;
        }
    }

    /// Scores the leads from one suit.
    #[inline(always)]
    fn leads(
        &self,
        holding: u64,
        shift: u32,
        weigh: &mut impl FnMut(u64, usize) -> i32,
        each: &mut impl FnMut(u64, i32),
    ) {
        let layout = self.layout;
        let lane = lane_at(shift);
        let kind = self.kind(shift);
        let top_seat = self.tops(shift, 1).value;
        let top_is_ours = flag(top_seat % 2 == 0);
        let length = |seat| layout.length(seat, shift);
        let choices = |seat: usize| capped(bottoms(layout.hands[seat] & lane).count_ones() as i32, 3);

        let left = layout.threat(1, lane, self.trumps);
        let partner = layout.threat(2, lane, self.trumps);
        let right = layout.threat(3, lane, self.trumps);
        let is_ruff = |card: u64| card & !lane != 0;
        let ruffs = flags([is_ruff(left), is_ruff(partner), is_ruff(right)]);
        let they_ruff = flag(ruffs.value & 0b101 != 0);
        let partner_ruffs = flag(ruffs.value & 0b010 != 0);

        let habits = self.habits();
        let mut of_suit = habits.lead_to_partners_void * i32::from(length(2) == 0)
            + habits.lead_to_opponents_void * i32::from(length(1).min(length(3)) == 0)
            + habits.lead_opponents_length * (length(1) + length(3));
        let mut features = Features { start: 0, each: |index| of_suit += weigh(holding, index) };
        features.add([kind, self.lengths(TRUMP_SHIFT), top_is_ours]);
        features.add([kind, choices(1), choices(3), flag(layout.tricks > 6), top_is_ours]);
        features.add([kind, capped(length(0) - 1, 5), capped(length(2), 5), capped(length(1).max(length(3)), 5)]);
        let start = features.start;

        let mut cards = bottoms(holding);
        while cards != 0 {
            let card = lowest(cards);
            cards ^= card;
            let is_high = flag(cards == 0);
            let is_low = flag(card == lowest(holding));
            let is_alone = flag(sequence(holding, card) == card);
            // The seat with the suit's top card, or 4 where the leader has it and leads a lower one.
            let fate = Digit::new(if top_seat == 0 && cards != 0 { 4 } else { top_seat }, 5);
            let beats = flags([card > left, card > right, card > partner, partner > left, partner > right]);

            let mut score = of_suit
                + habits.lead_that_wins * i32::from(card > left.max(right))
                + habits.lead_lowest * i32::from(card == lowest(holding));
            let mut features = Features { start, each: |index| score += weigh(card, index) };
            features.add([kind, self.tops(shift, 4), is_high, is_low]);
            features.add([kind, self.lengths(shift), fate]);
            features.add([ruffs, fate, self.tops(TRUMP_SHIFT, 2)]);
            features.add([kind, self.race, fate, they_ruff, partner_ruffs]);
            features.add([kind, beats, is_high, is_low, is_alone]);
            debug_assert!(features.start <= FOLLOWS);
            each(card, score);
        }
    }

    /// Scores the cards that a later seat may play from one suit.
    #[inline(always)]
    fn follows<const SEAT: usize>(
        &self,
        trick: &Trick,
        holding: u64,
        shift: u32,
        weigh: &mut impl FnMut(u64, usize) -> i32,
        each: &mut impl FnMut(u64, i32),
    ) {
        let Prospects { next, partner } = trick.prospects(self.layout, SEAT, self.trumps);
        let danger = trick.best.max(next);
        let is_safe = flag(partner >= danger);
        let is_ours = flag(partner >= trick.best);
        let next_beats = flag(next > trick.best);
        let next_ruffs = flag(next & !trick.led != 0);

        // For each seat: following in no-trump, a side suit or trumps; discarding in no-trump or with trumps; ruffing.
        let is_void = holding & trick.led == 0;
        let case = Digit::new(6 * (SEAT - 1) + 3 * usize::from(is_void) + self.kind(shift).value, 18);

        let length = |seat| self.layout.length(seat & 3, shift);
        let own_length = capped(length(SEAT) - 1, 5);
        let partners_length = capped(length(SEAT + 2), 4);
        let opponents_length = capped(length(SEAT + 1).max(length(SEAT + 3)), 5);
        let top_is_leaders = flag(self.tops(shift, 1).value % 2 == 0);
        let habits = self.habits();
        let is_discard = holding & (trick.led | self.trumps) == 0;
        let as_discard = habits.discard_own_length * length(SEAT)
            + habits.discard_partners_length * length(SEAT + 2)
            + habits.discard_opponents_length * (length(SEAT + 1) + length(SEAT + 3))
            + habits.discard_suit * (shift / 16) as i32;
        let mut of_suit = if is_discard { as_discard } else { 0 };
        let mut features = Features { start: FOLLOWS, each: |index| of_suit += weigh(holding, index) };
        features.add([case, own_length, partners_length, opponents_length, top_is_leaders]);
        let start = features.start;

        let mut cards = bottoms(holding);
        // The card that was scored before this one.
        let mut below = 0;
        while cards != 0 {
            let card = lowest(cards);
            cards ^= card;
            let strength = card & (trick.led | self.trumps);
            let beats = strength > trick.best;
            // The lowest loser, another loser, the cheapest card that beats the table, another winner.
            let role = flags([beats, if beats { below > trick.best } else { below != 0 }]);
            let holds = flag(strength > danger);
            let lower_holds = flag(strength > danger && below > danger);
            let is_high = flag(cards == 0);

            let rank = (card.trailing_zeros() - shift) as i32;
            let as_discard = habits.discard + habits.discard_rank * rank;
            let as_follow = habits.follow_highest * i32::from(!is_void && cards == 0);
            let mut score = of_suit + if is_discard { as_discard } else { as_follow };
            let mut features = Features { start, each: |index| score += weigh(card, index) };
            features.add([case, role, holds, lower_holds, is_high, is_safe, is_ours, next_beats, next_ruffs]);
            features.add([case, role, self.tops(shift, 3), is_high]);
            features.add([case, role, self.lengths(shift)]);
            features.add([case, role, self.race, holds, is_safe]);
            each(card, score);
            below = card;
            // A higher discard is seldom right, so those are not worth scoring.
            if is_discard {
                break;
            }
        }
    }
}
