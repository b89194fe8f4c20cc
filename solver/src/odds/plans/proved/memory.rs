//! What is known of the positions at the starts of tricks.

use super::view::View;
use crate::odds::Blind;
use crate::odds::front::{Beam, Front};
use crate::odds::set::Set;
use crate::search::Search;
use rustc_hash::FxHashMap;

/// How many searches of a position are kept.
const MOST_REMEMBERED: usize = 8;

/// A search on some layouts.
struct Searched {
    layouts: Set,
    front: Front,
    beam: Beam,
}

pub struct Memory {
    /// The layouts that have been solved double dummy, and those of them that are lost.
    solved: Set,
    lost: Set,
    /// The oldest first.
    searches: Vec<Searched>,
}

/// Adds the layouts that differ from one only in which of each suit's small cards West has.
fn insert_class(class: &mut Set, layout: usize, small_cards: &[usize]) {
    let Some((&small, others)) = small_cards.split_first() else { return class.insert(layout) };
    let subsets = std::iter::successors(Some(small), |&subset| subset.checked_sub(1).map(|less| less & small));
    for wests in subsets.filter(|subset| subset.count_ones() == (layout & small).count_ones()) {
        insert_class(class, layout & !small | wests, others);
    }
}

impl Memory {
    fn new(cards: usize) -> Memory {
        Memory { solved: Set::none(cards), lost: Set::none(cards), searches: Vec::new() }
    }

    /// Those of some layouts in which even one who sees everything fails. They are solved a class at a time.
    pub fn lost_double_dummy(&mut self, search: &mut Search, view: &View, layouts: &Set) -> Set {
        let declarer_leads = view.is_declarers(0);
        let leaders_need = if declarer_leads { view.need } else { view.root.layout.tricks + 1 - view.need };
        for layout in (layouts.clone() - &self.solved).iter() {
            if !self.solved.contains(layout) {
                let answer = search.takes(&view.in_layout(layout), leaders_need);
                let mut small_cards = [0; 4];
                small_cards.iter_mut().zip(view.small_cards(answer.ranks)).for_each(|(cards, small)| *cards = small);
                insert_class(&mut self.solved, layout, &small_cards);
                if answer.holds != declarer_leads {
                    insert_class(&mut self.lost, layout, &small_cards);
                }
            }
        }
        layouts.clone() & &self.lost
    }

    /// The front for some layouts, if an earlier search gives it.
    pub fn front(&self, layouts: &Set, beam: Beam) -> Option<Front> {
        for searched in self.searches.iter().rev().filter(|searched| layouts.is_within(&searched.layouts)) {
            let others = searched.layouts.clone() - layouts;
            let is_real = searched.front.is_exact || matches!(searched.beam, Beam::Cautious(_));
            if is_real && searched.front.matches(&others) {
                return Some(Front::losing(Set::none(layouts.cards())));
            } else if searched.front.is_exact || searched.beam == beam {
                return Some(searched.front.clone().forgiving(&others));
            }
        }
        None
    }

    fn remember(&mut self, layouts: Set, front: Front, beam: Beam) {
        if self.searches.len() == MOST_REMEMBERED {
            self.searches.remove(0);
        }
        self.searches.reserve_exact(1);
        self.searches.push(Searched { layouts, front, beam });
    }

    fn heap_bytes(&self) -> usize {
        let searches = self.searches.iter().map(|searched| searched.layouts.heap_bytes() + searched.front.heap_bytes());
        2 * self.solved.heap_bytes() + self.searches.capacity() * size_of::<Searched>() + searches.sum::<usize>()
    }
}

/// A position at the start of a trick.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    hands: [u64; 4],
    west: u8,
    need: u8,
}

impl Key {
    fn of(view: &View) -> Key {
        Key { hands: view.root.layout.hands, west: view.west as u8, need: view.need as u8 }
    }
}

/// What one search leaves for the next.
#[derive(Default)]
pub struct Memories {
    /// By the tricks that are left.
    positions: [FxHashMap<Key, Memory>; Blind::MOST_TRICKS as usize],
    /// About what those take.
    bytes: [usize; Blind::MOST_TRICKS as usize],
}

impl Memories {
    pub fn bytes(&self) -> usize {
        self.bytes.iter().sum()
    }

    /// Forgets until it has no more than so many bytes. The shortest endings go first, as they are the quickest to solve again.
    pub fn shrink_to(&mut self, most_bytes: usize) {
        for tricks in 0..self.positions.len() {
            if self.bytes() > most_bytes {
                self.positions[tricks] = FxHashMap::default();
                self.bytes[tricks] = 0;
            }
        }
    }

    /// `view` is after the first trick, or later.
    pub fn recall(&mut self, view: &View) -> &mut Memory {
        let tricks = view.root.layout.tricks as usize;
        self.positions[tricks].entry(Key::of(view)).or_insert_with(|| {
            let memory = Memory::new(2 * tricks);
            // A hash table has spare room, and more while it grows.
            self.bytes[tricks] += 2 * size_of::<(Key, Memory)>() + memory.heap_bytes();
            memory
        })
    }

    pub fn remember(&mut self, view: &View, layouts: Set, front: Front, beam: Beam) {
        let tricks = view.root.layout.tricks as usize;
        if let Some(memory) = self.positions[tricks].get_mut(&Key::of(view)) {
            self.bytes[tricks] -= memory.heap_bytes();
            memory.remember(layouts, front, beam);
            self.bytes[tricks] += memory.heap_bytes();
        }
    }
}
