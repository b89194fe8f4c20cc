//! The worst or the best layout of a [class](super::classes), for the leader's side.
//!
//! It starts from the layout in which one side has all the highest loose cards, which is seldom beaten. Each other class
//! need only be shown to go no further, which is much easier than to find its value.

use super::classes::Class;
use crate::root::Root;
use crate::search::Search;
use std::collections::VecDeque;

/// With more classes waiting, the smallest come first. That bounds the memory.
const MOST_WAITING: usize = 4096;
/// A class costs as much as so many cards tried, even if the search needs none.
const NODES_A_CLASS: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Fewest,
    Most,
}

impl End {
    /// The order in which the seats take the highest loose cards.
    fn seats(self) -> [usize; 4] {
        match self {
            End::Fewest => [1, 3, 0, 2],
            End::Most => [0, 2, 1, 3],
        }
    }
}

/// The search for one end.
pub struct Hunt {
    end: End,
    /// The play so far, in the furthest layout that has been found.
    pub furthest: Root,
    /// The tricks of the leader's side there.
    pub tricks: i32,
    /// The classes that may go further. The largest come first, since they differ in the highest cards.
    waiting: VecDeque<Class>,
    /// How much work it has had, in cards tried.
    nodes: u64,
}

impl Hunt {
    pub fn new(search: &mut Search, all: Class, play: &Root, end: End) -> Hunt {
        let furthest = play.in_layout(all.example(end.seats()));
        let nodes_before = search.nodes;
        let tricks = search.value(&furthest, 0..=play.layout.tricks, furthest.estimate()).tricks;
        Hunt { end, furthest, tricks, waiting: VecDeque::from([all]), nodes: search.nodes - nodes_before }
    }

    /// Whether no layout goes further.
    pub fn is_proved(&self) -> bool {
        self.waiting.is_empty()
    }

    fn step(&mut self, search: &mut Search) {
        let next = if self.waiting.len() > MOST_WAITING { self.waiting.pop_back() } else { self.waiting.pop_front() };
        let Some(class) = next else { return };
        let nodes_before = search.nodes;
        let example = class.example(self.end.seats());
        let root = self.furthest.in_layout(example);
        let is_most = self.end == End::Most;
        let ranks = loop {
            let answer = search.takes(&root, self.tricks + i32::from(is_most));
            if answer.holds != is_most {
                break answer.ranks;
            }
            self.furthest = root;
            self.tricks += if is_most { 1 } else { -1 };
        };
        class.narrow(example, ranks, &mut self.waiting);
        self.nodes += search.nodes - nodes_before + NODES_A_CLASS;
    }
}

/// Shares some work evenly among those of the hunts that are not over.
pub fn pursue(search: &mut Search, hunts: &mut [Hunt], most_nodes: u64) {
    while !search.is_stopped() && hunts.iter().map(|hunt| hunt.nodes).sum::<u64>() < most_nodes {
        let open = hunts.iter_mut().filter(|hunt| !hunt.is_proved());
        let Some(hunt) = open.min_by_key(|hunt| hunt.nodes) else { return };
        hunt.step(search);
    }
}
