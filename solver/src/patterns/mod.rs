//! The transposition table: for each shape, a list of [patterns](pattern) of top cards and the bounds that they prove.
//!
//! A hash table with linear probing finds a shape's list, and the lists share an [arena]. One pattern answers for many
//! layouts. Suppose that the leader's side was found to take 2 tricks in the first of these, and that three cards mattered:
//!
//! ```text
//! card          A K Q   6 5 4 3 2
//! its seat      2 1 2   1 0 0 3 3      stored: at least 2 tricks
//!               2 1 2   3 0 3 1 0      fits, so it takes 1 or 2 without a search
//!               2 3 2   1 0 0 3 1      does not fit, but the lead that succeeded is tried first
//! ```

mod arena;
mod pattern;

use crate::answer::Answer;
use crate::layout::Layout;
use crate::search::NO_CARD;
use arena::{Arena, LARGEST_SIZE_CLASS};
use pattern::{Pattern, SpreadTricks};

/// The hash table's first size. It doubles whenever it is half full.
const FIRST_SLOTS: usize = 1 << 10;
/// With more, a list's start would not fit in its 32 bits.
const MOST_BYTES: usize = 16 << 30;
/// No layout that is searched has this shape.
const EMPTY: u64 = 0;

/// One shape's patterns, with the most recently used last.
#[derive(Clone, Copy, Default)]
struct List {
    shape: u64,
    /// Where its block starts in the arena.
    start: u32,
    length: u16,
    /// Its block has room for `1 << size_class` patterns.
    size_class: u8,
    /// The number of the bit of the lead that last succeeded. Bit 0 is no card.
    lead: u8,
}

/// What is remembered of a question.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    Known(Answer),
    /// `hint` is a lead to try first. It need not be one of the leader's cards.
    Unknown {
        hint: u64,
    },
}

pub struct Patterns {
    /// The hash table. Its size is a power of two.
    slots: Vec<List>,
    used_slots: usize,
    most_slots: usize,
    arena: Arena,
}

impl Patterns {
    /// All is forgotten whenever it would pass so many bytes.
    pub fn new(bytes: usize) -> Patterns {
        // The slots may have two eighths, and another while they are moved. The patterns have the other five.
        let bytes = bytes.min(MOST_BYTES);
        Patterns {
            slots: vec![List::default(); FIRST_SLOTS],
            used_slots: 0,
            most_slots: bytes / 4 / size_of::<List>(),
            arena: Arena::new(bytes / 8 * 5),
        }
    }

    pub fn clear(&mut self) {
        if self.used_slots > 0 {
            self.slots.truncate(FIRST_SLOTS);
            self.slots.fill(List::default());
            self.used_slots = 0;
            self.arena.clear();
        }
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<List>() * self.slots.capacity() + self.arena.bytes()
    }

    /// The first slot to try for a shape, by Fibonacci hashing.
    #[inline(always)]
    fn home_slot(&self, shape: u64) -> usize {
        let unused_bits = (self.slots.len() - 1).leading_zeros();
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

    /// Asks for what [`find`](Self::find) will read first.
    #[inline(always)]
    pub fn prefetch(&self, layout: &Layout) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch reads nothing and cannot fault, at any address, and every x86-64 has SSE.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.slots.as_ptr().wrapping_add(self.home_slot(layout.shape)).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = layout;
    }

    /// Whether the leader's side takes `need` tricks, if a pattern says.
    #[inline(always)]
    pub fn find(&mut self, layout: &Layout, need: i32) -> Lookup {
        let list = self.slots[self.slot(layout.shape)];
        let planes = layout.planes();
        let need = SpreadTricks::new(need);
        let patterns = &mut self.arena.patterns[list.start as usize..][..list.length.into()];
        for index in (0..patterns.len()).rev() {
            if let Some(answer) = patterns[index].answer(planes, need) {
                // What was of use once is likely to be again soon.
                patterns.swap(index, patterns.len() - 1);
                return Lookup::Known(answer);
            }
        }
        Lookup::Unknown { hint: 1 << (list.lead & 63) }
    }

    /// Remembers an answer, and the lead that succeeded unless that is [`NO_CARD`].
    #[inline(always)]
    pub fn store(&mut self, layout: &Layout, need: i32, answer: Answer, lead: u64) {
        let pattern = Pattern::new(layout.planes(), need, answer);
        let mut slot = self.slot(layout.shape);
        let list = &self.slots[slot];
        if list.shape == EMPTY || list.length == 1 << list.size_class {
            slot = self.make_room(layout.shape, slot);
        }
        let list = &mut self.slots[slot];
        self.arena.patterns[list.start as usize + usize::from(list.length)] = pattern;
        list.length += 1;
        if lead != NO_CARD {
            list.lead = lead.trailing_zeros() as u8;
        }
    }

    /// Gives a shape whose slot is empty, or whose list is full, room for one more pattern. Returns its slot, which may
    /// have moved.
    #[inline(never)]
    fn make_room(&mut self, shape: u64, mut slot: usize) -> usize {
        if self.slots[slot].shape == EMPTY && 2 * self.used_slots >= self.slots.len() {
            self.double_slots();
            slot = self.slot(shape);
        }
        let old = self.slots[slot];
        let old_start = old.start as usize;
        let old_end = old_start + usize::from(old.length);

        if old.size_class == LARGEST_SIZE_CLASS {
            // The older half is forgotten.
            self.arena.patterns.copy_within(old_start.midpoint(old_end)..old_end, old_start);
            self.slots[slot].length /= 2;
            return slot;
        }

        let size_class = old.size_class + 1;
        let Some(start) = self.arena.allocate(size_class) else {
            self.clear();
            return self.make_room(shape, self.slot(shape));
        };
        self.arena.patterns.copy_within(old_start..old_end, start as usize);
        if old.shape == EMPTY {
            self.used_slots += 1;
        } else {
            self.arena.release(old.start, old.size_class);
        }
        self.slots[slot] = List { shape, start, size_class, ..old };
        slot
    }

    /// Doubles the hash table, or forgets everything if it may not grow.
    fn double_slots(&mut self) {
        let count = 2 * self.slots.len();
        if count > self.most_slots {
            return self.clear();
        }
        let lists: Vec<List> = self.slots.drain(..).filter(|list| list.shape != EMPTY).collect();
        self.slots.reserve_exact(count);
        self.slots.resize(count, List::default());
        for list in lists {
            let slot = self.slot(list.shape);
            self.slots[slot] = list;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{PlainCard, PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;

    /// Stores an answer in which every card matters, and checks that it is found.
    fn store_exactly(patterns: &mut Patterns, plain: &PlainLayout) -> Result<Answer, TestCaseError> {
        let answer = Answer { holds: true, ranks: ranks_of(plain.suits.each_ref().map(Vec::len)) };
        patterns.store(&plain.layout(), 1, answer, NO_CARD);
        prop_assert_eq!(patterns.find(&plain.layout(), 1), Lookup::Known(answer));
        Ok(answer)
    }

    #[test]
    fn the_worked_example() {
        let layout = |seats| PlainLayout::parse(seats).layout();
        let answer = Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) };
        let lead = PlainCard { suit: 0, place: 5 }.bit();
        let mut patterns = Patterns::new(1 << 20);
        patterns.store(&layout("21210033 - - -"), 2, answer, lead);
        assert_eq!(patterns.find(&layout("21230310 - - -"), 1), Lookup::Known(answer));
        assert_eq!(patterns.find(&layout("21230310 - - -"), 2), Lookup::Known(answer));
        assert_eq!(patterns.find(&layout("23210031 - - -"), 2), Lookup::Unknown { hint: lead });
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
                prop_assert_eq!(patterns.find(&plain.layout(), 1), Lookup::Known(answer));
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
        fn the_longest_list_keeps_its_newer_half(first in layouts(13..=13), seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let longest = 1 << LARGEST_SIZE_CLASS;
            let all: Vec<_> = (0..=longest).map(|_| first.shuffled_under([0; 4], &mut random)).collect();
            let mut patterns = Patterns::new(1 << 20);
            for plain in &all {
                store_exactly(&mut patterns, plain)?;
            }
            for (index, plain) in all.iter().enumerate() {
                let is_known = matches!(patterns.find(&plain.layout(), 1), Lookup::Known(_));
                prop_assert_eq!(is_known, index >= longest / 2);
            }
        }
    }
}
