//! The transposition table: for each shape, a list of [patterns](pattern) of top cards and the bounds that they prove.
//!
//! A hash table with linear probing finds a shape's [list](lists), and the lists share an [arena]. One pattern answers for many
//! layouts. Suppose that the leader's side was found to take 2 tricks in the first of these, and that three cards mattered:
//!
//! ```text
//! card          A K Q   6 5 4 3 2
//! its seat      2 1 2   1 0 0 3 3      stored: at least 2 tricks
//!               2 1 2   3 0 3 1 0      fits, so it takes 1 or 2 without a search
//!               2 3 2   1 0 0 3 1      does not fit
//! ```

mod arena;
mod lists;
mod pattern;

use crate::answer::Answer;
use crate::layout::Layout;
use lists::{Full, List, Lists};
use pattern::{Pattern, SpreadTricks};

/// The hash table's first size. It doubles whenever it is half full.
const FIRST_SLOTS: usize = 1 << 10;
/// With more, a list's start would not fit in its 32 bits.
const MOST_BYTES: u64 = 16 << 30;
const UNWIELDY_PATTERNS: usize = 1 << 20;
/// No layout that is searched has this shape.
const EMPTY: u64 = 0;

#[derive(Clone, Copy, Default)]
struct Slot {
    shape: u64,
    list: List,
}

pub struct Patterns {
    /// The hash table. Its size is a power of two.
    slots: Vec<Slot>,
    used_slots: usize,
    most_slots: usize,
    lists: Lists,
}

impl Patterns {
    /// All is forgotten whenever it would pass so many bytes.
    pub fn new(bytes: usize) -> Patterns {
        // The slots may have two eighths, and another while they are moved. The patterns have the other five.
        let bytes = (bytes as u64).min(MOST_BYTES) as usize;
        Patterns {
            slots: vec![Slot::default(); FIRST_SLOTS],
            used_slots: 0,
            most_slots: bytes / 4 / size_of::<Slot>(),
            lists: Lists::new(bytes / 8 * 5),
        }
    }

    pub fn clear(&mut self) {
        if self.used_slots > 0 {
            self.slots.truncate(FIRST_SLOTS);
            self.slots.fill(Slot::default());
            self.used_slots = 0;
            self.lists.clear();
        }
    }

    /// Whether it has outgrown the processor's caches by so much that an empty one is quicker for another deal.
    pub fn is_unwieldy(&self) -> bool {
        self.lists.room() > UNWIELDY_PATTERNS
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Slot>() * self.slots.capacity() + self.lists.bytes()
    }

    /// The first slot to try for a shape, by Fibonacci hashing.
    #[inline(always)]
    fn home_slot(&self, shape: u64) -> usize {
        let unused_bits = (self.slots.len() as u64 - 1).leading_zeros();
        (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> unused_bits) as usize
    }

    /// The slot that has a shape's list, or the empty one where it would go.
    #[inline(always)]
    fn slot(&self, shape: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = self.home_slot(shape);
        while self.slots[slot].shape != shape && self.slots[slot].shape != EMPTY {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Whether the leader's side takes `need` tricks, if a pattern says.
    #[inline(always)]
    pub fn find(&mut self, layout: &Layout, need: i32) -> Option<Answer> {
        let list = self.slots[self.slot(layout.shape)].list;
        self.lists.find(list, layout.planes(), SpreadTricks::new(need))
    }

    /// Remembers an answer.
    #[inline(always)]
    pub fn store(&mut self, layout: &Layout, need: i32, answer: Answer) {
        let pattern = Pattern::new(layout.planes(), need, answer);
        // An empty memory has room for any one pattern.
        while self.try_store(layout.shape, pattern).is_err() {
            self.clear();
        }
    }

    #[inline(always)]
    fn try_store(&mut self, shape: u64, pattern: Pattern) -> Result<(), Full> {
        let mut slot = self.slot(shape);
        if self.slots[slot].shape == EMPTY {
            if 2 * self.used_slots >= self.slots.len() {
                self.double_slots()?;
                slot = self.slot(shape);
            }
            self.used_slots += 1;
        }
        let list = self.lists.add(self.slots[slot].list, pattern)?;
        self.slots[slot] = Slot { shape, list };
        Ok(())
    }

    #[inline(never)]
    fn double_slots(&mut self) -> Result<(), Full> {
        let count = 2 * self.slots.len();
        if count > self.most_slots {
            return Err(Full);
        }
        let used: Vec<Slot> = self.slots.drain(..).filter(|slot| slot.shape != EMPTY).collect();
        self.slots.reserve_exact(count);
        self.slots.resize(count, Slot::default());
        for moved in used {
            let slot = self.slot(moved.shape);
            self.slots[slot] = moved;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;

    /// Stores an answer in which every card matters, and checks that it is found.
    fn store_exactly(patterns: &mut Patterns, plain: &PlainLayout) -> Result<Answer, TestCaseError> {
        let answer = Answer { holds: true, ranks: ranks_of(plain.suits.each_ref().map(Vec::len)) };
        patterns.store(&plain.layout(), 1, answer);
        prop_assert_eq!(patterns.find(&plain.layout(), 1), Some(answer));
        Ok(answer)
    }

    #[test]
    fn the_worked_example() {
        let layout = |seats| PlainLayout::parse(seats).layout();
        let answer = Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) };
        let mut patterns = Patterns::new(1 << 20);
        patterns.store(&layout("21210033 - - -"), 2, answer);
        assert_eq!(patterns.find(&layout("21230310 - - -"), 1), Some(answer));
        assert_eq!(patterns.find(&layout("21230310 - - -"), 2), Some(answer));
        assert_eq!(patterns.find(&layout("23210031 - - -"), 2), None);
    }

    proptest! {
        // Each case is large, and slow to shrink.
        #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

        #[test]
        fn nothing_is_lost_while_there_is_memory(all in prop::collection::vec(layouts(1..=6), 2000)) {
            let mut patterns = Patterns::new(1 << 20);
            let answers: Result<Vec<Answer>, _> = all.iter().map(|plain| store_exactly(&mut patterns, plain)).collect();
            prop_assert!(patterns.slots.len() > FIRST_SLOTS);
            for (plain, answer) in all.iter().zip(answers?) {
                prop_assert_eq!(patterns.find(&plain.layout(), 1), Some(answer));
            }
        }

        #[test]
        fn the_memory_limit_is_kept(all in prop::collection::vec(layouts(1..=6), 2000), bytes in 65_536..131_072usize) {
            let mut patterns = Patterns::new(bytes);
            for plain in &all {
                store_exactly(&mut patterns, plain)?;
                prop_assert!(patterns.bytes() <= bytes);
            }
        }

        #[test]
        fn a_list_that_forks_keeps_every_pattern(first in layouts(13..=13), seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut patterns = Patterns::new(1 << 20);
            let mut stored = Vec::new();
            for _ in 0..3000 {
                let plain = first.shuffled_under([0; 4], &mut random);
                let depths = std::array::from_fn(|_| random.usize(..6));
                patterns.store(&plain.layout(), 1, Answer { holds: true, ranks: ranks_of(depths) });
                stored.push(plain.shuffled_under(depths, &mut random));
            }
            for plain in &stored {
                prop_assert!(patterns.find(&plain.layout(), 1).is_some());
            }
        }
    }
}
