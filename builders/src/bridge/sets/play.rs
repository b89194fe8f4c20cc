//! "This seat plays some card of this suit", done backwards on a classifier by a subset construction.
//!
//! Each state of [`Walks`] that can be reached becomes a node of the new classifier, or a class once every walk has
//! ended. [`walks`](super::walks) has an example.

use super::diagram::{MARK, Node, by_seat, root};
use super::eight;
use super::slots::Slots;
use super::walks::{Play, Step, Successors, Unread, Walks, with_a_node};
use setrograde_formats::bridge::{ABSENT, LEAF};

// The numbers that `Subsets::states` has for each state: the edge that it became, and then the fields of its `Walks`.
const EDGE: usize = 0;
const UNREAD: usize = 1;
const WAITING: usize = 2;
const PLAYED: usize = 3;

/// Makes the classifier from before a play. Each of its classes is the set of old classes that the seat can choose.
#[derive(Default)]
pub struct Subsets {
    seen: Slots,
    /// The states met. They are plain numbers, so that one buffer serves [`Walks`] of every capacity.
    states: Vec<u32>,
    /// Not quite minimal, since a merge of classes follows anyway.
    pub nodes: Vec<Node>,
    /// For each class, its number of members and then those members. [`Members`] reads it.
    pub sets: Vec<u32>,
    pub classes: u32,
}

/// Gives the members of each class in turn.
#[derive(Clone)]
pub struct Members<'a> {
    /// It starts with what is left of some [`Subsets::sets`].
    pub sets: &'a [u32],
    pub classes: usize,
}

impl<'a> Iterator for Members<'a> {
    type Item = &'a [u32];

    #[inline]
    fn next(&mut self) -> Option<&'a [u32]> {
        self.classes = self.classes.checked_sub(1)?;
        let (members, rest) = self.sets[1..].split_at(self.sets[0] as usize);
        self.sets = rest;
        Some(members)
    }
}

impl Subsets {
    /// Sets `nodes`, `sets` and `classes`, from the classifier after the play.
    pub fn run(&mut self, after: &[Node], play: Play) {
        self.seen.reset(8 * after.len() + 16);
        self.nodes.clear();
        self.states.clear();
        self.sets.clear();
        self.classes = 0;
        // A step costs the square of its capacity, so short holdings, which are the common ones, each have their own.
        match play.lengths.of(play.seat) {
            1 => self.start::<1>(after, &play),
            2 => self.start::<2>(after, &play),
            3 => self.start::<3>(after, &play),
            4 => self.start::<4>(after, &play),
            5 => self.start::<5>(after, &play),
            6 => self.start::<6>(after, &play),
            7..=8 => self.start::<8>(after, &play),
            _ => self.start::<13>(after, &play),
        }
    }

    fn start<const N: usize>(&mut self, after: &[Node], play: &Play) {
        let walks = Walks::<N>::start(play.lengths, play.zone, root(after));
        self.add_node(with_a_node(after), play, &walks);
    }

    /// The edge to the state after one symbol. If the state is new, so is the node or class.
    #[inline(always)]
    fn edge<const N: usize>(&mut self, after: &[Node], play: &Play, next: &Successors<N>, symbol: usize) -> u32 {
        let walks = next.walks(symbol);
        let stride = PLAYED + N;
        let found = self.seen.find(
            next.hash(symbol),
            #[inline(always)]
            |known: usize| {
                // The differences are gathered first, so that there is one branch and not one for each field.
                let state = &self.states[known * stride..][..stride];
                let mut differences = (state[UNREAD] ^ walks.unread.bits()) | (state[WAITING] ^ walks.waiting);
                for (known, edge) in state[PLAYED..].iter().zip(walks.played) {
                    differences |= known ^ edge;
                }
                differences == 0
            },
        );
        if let Ok(known) = found {
            return self.states[known as usize * stride + EDGE];
        }
        #[cfg(test)]
        super::walk_counts::note_state(&walks.played);
        let start = self.states.len();
        self.states.extend([ABSENT, walks.unread.bits(), walks.waiting]);
        self.states.extend(walks.played);
        let edge = match walks.unread {
            Unread::NOTHING => self.add_class(&walks.played),
            _ => self.add_node(after, play, &walks),
        };
        self.states[start + EDGE] = edge;
        edge
    }

    fn add_class<const N: usize>(&mut self, played: &[u32; N]) -> u32 {
        let members = played.iter().filter(|&&edge| edge != ABSENT).count();
        let end = self.sets.len() + 1 + members;
        self.sets.push(members as u32);
        // To copy all `N` and cut off the absent ones is quicker than a loop of unknown length.
        self.sets.extend(played.iter().map(|edge| edge & !LEAF));
        self.sets.truncate(end);
        self.classes += 1;
        LEAF | (self.classes - 1)
    }

    /// Adds the node of a state, after all that it leads to.
    fn add_node<const N: usize>(&mut self, after: &[Node], play: &Play, walks: &Walks<N>) -> u32 {
        let next = eight::run(play.cpu, &Step { walks, after, play });
        let [of_0, of_1, of_2, of_3] = by_seat(
            #[inline(always)]
            |seat| match walks.unread.cards(seat) {
                0 => ABSENT,
                _ => self.edge(after, play, &next, seat),
            },
        );
        let mark = if walks.unread.has_mark() { self.edge(after, play, &next, MARK) } else { ABSENT };
        self.nodes.push([of_0, of_1, of_2, of_3, mark, walks.unread.key()]);
        self.nodes.len() as u32 - 1
    }
}
