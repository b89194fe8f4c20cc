//! One remembered answer, in 16 bytes: who holds the cards that matter, and the bounds that this proves.
//!
//! A pattern is the layout's two [`Planes`], cut down to the ranks that matter. The bits that this frees hold the rest.
//! Here is one lane, where the top three cards matter and seats 2, 1 and 2 hold them:
//!
//! ```text
//! bit      15   14 13 12   11   10 .. 2    1  0
//! odd       .    0  1  0    1    .  .  .   .  .      the lowest set bit marks where the ranks end
//! far       .    1  0  1    .    .  .  .   b  b      two bits of a bound
//! ```
//!
//! Lanes 0 and 1 of `far` hold the fewest tricks that the leader's side takes, and lanes 2 and 3 the most.

use crate::answer::Answer;
use crate::lanes::{ACES, LANES};
use crate::layout::Planes;

/// The bits of `far` that hold the lower bound.
const LOWER_BOUND: u64 = 0x0003_0003;
/// The upper bound is the same, two lanes up.
const UPPER_SHIFT: u32 = 32;
const UPPER_BOUND: u64 = LOWER_BOUND << UPPER_SHIFT;
/// Bit 15 of every lane.
const ABOVE_ACES: u64 = ACES << 1;

/// A number of tricks, spread over the bits of [`LOWER_BOUND`]. Numbers keep their order there, so bounds are compared
/// where they lie.
#[derive(Clone, Copy)]
pub struct SpreadTricks(u64);

impl SpreadTricks {
    #[inline(always)]
    pub fn new(tricks: i32) -> SpreadTricks {
        let low_bits = tricks as u64 & 0b0011;
        let high_bits = tricks as u64 & 0b1100;
        SpreadTricks(low_bits | (high_bits << 14))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pattern {
    odd: u64,
    far: u64,
}

impl Pattern {
    /// From a layout's answer to whether the leader's side takes `need` tricks.
    #[inline(always)]
    pub fn new(planes: Planes, need: i32, answer: Answer) -> Pattern {
        let bounds = if answer.holds {
            // At least `need`, and at most 15.
            SpreadTricks::new(need).0 | UPPER_BOUND
        } else {
            // At least none, and fewer than `need`.
            SpreadTricks::new(need - 1).0 << UPPER_SHIFT
        };
        let end_marks = ((answer.ranks | ABOVE_ACES) >> 1) & !answer.ranks;
        Pattern { odd: (planes.odd & answer.ranks) | end_marks, far: (planes.far & answer.ranks) | bounds }
    }

    /// In each lane, the bits above the end mark: the ranks that matter, and bit 15. Taking one from a lane flips its
    /// mark and everything below.
    #[inline(always)]
    fn above_marks(self) -> u64 {
        !(self.odd ^ (self.odd - LANES))
    }

    /// The cards that matter.
    #[inline(always)]
    pub fn ranks(self) -> u64 {
        self.above_marks() & !ABOVE_ACES
    }

    /// Who holds the card with this bit, if that matters.
    #[inline(always)]
    pub fn seat(self, bit: u8) -> Option<usize> {
        let matters = (self.ranks() >> bit) & 1 == 1;
        matters.then_some(Planes { odd: self.odd, far: self.far }.seat(bit))
    }

    /// Whether the leader's side takes `need` tricks, if a layout of the same shape fits the pattern and the bounds say.
    #[inline(always)]
    pub fn answer(self, planes: Planes, need: SpreadTricks) -> Option<Answer> {
        let differences = (self.odd ^ planes.odd) | (self.far ^ planes.far);
        if differences & self.above_marks() != 0 {
            return None;
        }
        let holds = self.far & LOWER_BOUND >= need.0;
        let fails = self.far & UPPER_BOUND < need.0 << UPPER_SHIFT;
        (holds || fails).then_some(Answer { holds, ranks: self.ranks() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;
    use proptest::sample::Index;

    /// The twin of [`Pattern`].
    struct PlainPattern {
        /// For each suit, the seats of the cards that matter.
        tops: [Vec<usize>; 4],
        fewest_tricks: i32,
        most_tricks: i32,
    }

    impl PlainPattern {
        fn new(layout: &PlainLayout, need: i32, holds: bool, depths: [usize; 4]) -> PlainPattern {
            PlainPattern {
                tops: std::array::from_fn(|suit| layout.suits[suit][..depths[suit]].to_vec()),
                fewest_tricks: if holds { need } else { 0 },
                most_tricks: if holds { 13 } else { need - 1 },
            }
        }

        fn answer(&self, layout: &PlainLayout, need: i32) -> Option<Answer> {
            let fits = (0..4).all(|suit| layout.suits[suit].starts_with(&self.tops[suit]));
            let holds = self.fewest_tricks >= need;
            let fails = self.most_tricks < need;
            let ranks = ranks_of(self.tops.each_ref().map(Vec::len));
            (fits && (holds || fails)).then_some(Answer { holds, ranks })
        }
    }

    #[test]
    fn the_worked_example() {
        let planes = PlainLayout::parse("21210033 - - -").layout().planes();
        let pattern = Pattern::new(planes, 2, Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) });
        assert_eq!(pattern.odd as u16, 0b0010_1000_0000_0000);
        assert_eq!(pattern.far as u16, 0b0101_0000_0000_0010);
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_pattern_agrees_with_its_twin(
            stored in layouts(1..=13),
            stored_need in 1..=13,
            holds: bool,
            picks: [Index; 4],
            loose_suit in 0..8usize,
            seed: u64,
        ) {
            let depths = std::array::from_fn(|suit| picks[suit].index(stored.suits[suit].len() + 1));
            let answer = Answer { holds, ranks: ranks_of(depths) };
            let pattern = Pattern::new(stored.layout().planes(), stored_need, answer);
            let twin = PlainPattern::new(&stored, stored_need, holds, depths);

            // In half of the cases, the last card that matters in one suit may change hands too.
            let kept = std::array::from_fn(|suit| depths[suit].saturating_sub(usize::from(suit == loose_suit)));
            let asked = stored.shuffled_under(kept, &mut fastrand::Rng::with_seed(seed));
            for need in 1..=13 {
                let answer = pattern.answer(asked.layout().planes(), SpreadTricks::new(need));
                prop_assert_eq!(answer, twin.answer(&asked, need));
            }
        }
    }
}
