//! One shape's patterns: a short list, which becomes a tree of lists as it grows.
//!
//! A full list *forks* on one card. Patterns in which that card matters are filed under the seat that holds it, and the
//! rest apart. A layout then need be compared with only two branches of the five:
//!
//! ```text
//! card        A K Q
//! patterns    2 1 2      forked on the king:     seat 1:   2 1 2,  0 1
//!             0 1                                seat 3:   2 3
//!             2 3                                any seat: 2
//!             2
//! ```

use super::arena::{Arena, LARGEST_SIZE_CLASS};
use super::pattern::{Pattern, SpreadTricks};
use crate::answer::Answer;
use crate::lanes::each_card;
use crate::layout::Planes;

/// In a fork, the branch after those of the four seats.
const ANY_SEAT: usize = 4;
/// Bit 0 is no card.
const NOT_FORKED: u8 = 0;

/// Patterns with the most recently used last, or else a fork.
#[derive(Clone, Copy, Default)]
pub struct List {
    /// Where its block starts in the arena, or the number of its fork.
    start: u32,
    length: u8,
    /// Its block has room for `1 << size_class` patterns. It has no block while this is 0.
    size_class: u8,
    /// The number of the bit of the card that it forks on.
    card: u8,
}

impl List {
    fn block(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    #[inline(always)]
    fn has_room(self) -> bool {
        self.size_class > 0 && u32::from(self.length) < 1 << self.size_class
    }
}

type Fork = [List; 5];

/// The memory limit is reached.
pub struct Full;

/// The memory of all shapes' lists.
pub struct Lists {
    arena: Arena,
    forks: Vec<Fork>,
    most_forks: usize,
}

impl Lists {
    pub fn new(bytes: usize) -> Lists {
        // A fork stands for dozens of patterns. Its vector may have twice the room that it uses.
        let for_forks = bytes / 8;
        Lists { arena: Arena::new(bytes - for_forks), forks: Vec::new(), most_forks: for_forks / size_of::<Fork>() / 2 }
    }

    pub fn clear(&mut self) {
        self.arena.clear();
        self.forks.clear();
    }

    /// How many patterns the blocks have room for.
    pub fn room(&self) -> usize {
        self.arena.patterns.len()
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes() + size_of::<Fork>() * self.forks.capacity()
    }

    /// Whether the leader's side takes `need` tricks, if one of a list's patterns says.
    #[inline(always)]
    pub fn find(&mut self, list: List, planes: Planes, need: SpreadTricks) -> Option<Answer> {
        if list.card == NOT_FORKED { self.scan(list, planes, need) } else { self.descend(list, planes, need) }
    }

    #[inline(always)]
    fn scan(&mut self, list: List, planes: Planes, need: SpreadTricks) -> Option<Answer> {
        let patterns = &mut self.arena.patterns[list.block()];
        for index in (0..patterns.len()).rev() {
            if let Some(answer) = patterns[index].answer(planes, need) {
                // What was of use once is likely to be again soon.
                patterns.swap(index, patterns.len() - 1);
                return Some(answer);
            }
        }
        None
    }

    #[inline(never)]
    fn descend(&mut self, mut list: List, planes: Planes, need: SpreadTricks) -> Option<Answer> {
        while list.card != NOT_FORKED {
            let fork = &self.forks[list.start as usize];
            let for_any_seat = fork[ANY_SEAT];
            list = fork[planes.seat(list.card)];
            // The wider patterns come first, since their answers serve more layouts.
            if let Some(answer) = self.find(for_any_seat, planes, need) {
                return Some(answer);
            }
        }
        self.scan(list, planes, need)
    }

    /// The list with one more pattern. Those that it covers stay, since to find and drop them costs as much as it saves.
    #[inline(always)]
    pub fn add(&mut self, mut list: List, pattern: Pattern) -> Result<List, Full> {
        if !list.has_room() {
            return self.add_to_full(list, pattern);
        }
        self.arena.patterns[list.block().end] = pattern;
        list.length += 1;
        Ok(list)
    }

    #[inline(never)]
    fn add_to_full(&mut self, list: List, pattern: Pattern) -> Result<List, Full> {
        if list.card != NOT_FORKED {
            let branch = pattern.seat(list.card).unwrap_or(ANY_SEAT);
            self.forks[list.start as usize][branch] = self.add(self.forks[list.start as usize][branch], pattern)?;
            return Ok(list);
        }
        let roomier = if list.size_class < LARGEST_SIZE_CLASS { self.doubled(list)? } else { self.forked(list)? };
        self.add(roomier, pattern)
    }

    fn doubled(&mut self, list: List) -> Result<List, Full> {
        let size_class = list.size_class + 1;
        let start = self.arena.allocate(size_class).ok_or(Full)?;
        self.arena.patterns.copy_within(list.block(), start as usize);
        if list.size_class > 0 {
            self.arena.release(list.start, list.size_class);
        }
        Ok(List { start, size_class, ..list })
    }

    fn forked(&mut self, list: List) -> Result<List, Full> {
        let Some(card) = best_fork(&self.arena.patterns[list.block()]) else {
            // No card tells them apart, so most are repeats. The older half is forgotten.
            let block = list.block();
            self.arena.patterns.copy_within(block.start.midpoint(block.end)..block.end, block.start);
            return Ok(List { length: list.length / 2, ..list });
        };
        if self.forks.len() >= self.most_forks {
            return Err(Full);
        }
        let fork = List { start: self.forks.len() as u32, length: 0, size_class: 0, card };
        self.forks.push(Fork::default());
        for index in list.block() {
            self.add_to_full(fork, self.arena.patterns[index])?;
        }
        self.arena.release(list.start, list.size_class);
        Ok(fork)
    }
}

/// The card whose fork leaves the fewest patterns to compare, for layouts like the patterns' own.
fn best_fork(patterns: &[Pattern]) -> Option<u8> {
    let cards = patterns.iter().fold(0, |cards, pattern| cards | pattern.ranks());
    let mut best = None;
    let mut most_spared = 0.0;
    for card in each_card(cards).map(|card| card.trailing_zeros() as u8) {
        let mut counts = [0; 5];
        for pattern in patterns {
            counts[pattern.seat(card).unwrap_or(ANY_SEAT)] += 1;
        }
        // A layout is spared the branches of the other three seats.
        let filed = (patterns.len() - counts[ANY_SEAT]) as f32;
        let spared = filed - counts[..ANY_SEAT].iter().map(|count| count * count).sum::<usize>() as f32 / filed;
        if spared > most_spared {
            most_spared = spared;
            best = Some(card);
        }
    }
    best
}
