//! "This seat plays some card of this suit", done backwards on a classifier by a subset construction.

use super::diagram::{LEFT, MARK, Node, root};
use super::eight;
use super::slots::Slots;
use super::walks::{Next, Step, Walks};
use crate::Cpu;
use setrograde_formats::bridge::{ABSENT, LEAF, Lengths, SEAT_ORDER};

/// Which cards of the suit the seat chooses from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Zone {
    /// The suit has no mark yet. If the card wins, it becomes the mark.
    Any,
    /// Those that beat the mark, and so become it.
    Above,
    /// Those that leave the mark where it is.
    Below,
}

#[derive(Clone, Copy)]
pub struct Play {
    /// The suit's lengths before the card is played.
    pub lengths: Lengths,
    pub seat: usize,
    pub zone: Zone,
    pub cpu: Cpu,
}

/// Makes the classifier from before a play. Each of its classes is the set of old classes that the seat can choose.
#[derive(Default)]
pub struct Subsets {
    seen: Slots,
    /// For each state met: the edge that it became, then its key.
    states: Vec<u32>,
    /// Not quite minimal, since a merge of classes follows anyway.
    pub nodes: Vec<Node>,
    /// For each class, its number of members and then those members.
    pub sets: Vec<u32>,
    pub classes: u32,
}

impl Subsets {
    pub fn run(&mut self, after: &[Node], play: Play) {
        self.seen.reset(4 * after.len() + 16);
        self.nodes.clear();
        self.states.clear();
        self.sets.clear();
        self.classes = 0;
        match play.lengths.of(play.seat) {
            1 => self.start::<1>(after, &play),
            2 => self.start::<2>(after, &play),
            3 => self.start::<3>(after, &play),
            4 => self.start::<4>(after, &play),
            5..=6 => self.start::<6>(after, &play),
            7..=8 => self.start::<8>(after, &play),
            _ => self.start::<13>(after, &play),
        };
    }

    fn start<const N: usize>(&mut self, after: &[Node], play: &Play) -> u32 {
        let head = play.lengths.key() << 1 | u32::from(play.zone != Zone::Any);
        let walks = Walks { head, waiting: root(after), played: [ABSENT; N] };
        self.expand(if after.is_empty() { &[[ABSENT; 6]] } else { after }, play, &walks)
    }

    #[inline(always)]
    fn edge<const N: usize>(&mut self, after: &[Node], play: &Play, next: &Next<N>, symbol: usize) -> u32 {
        let walks = next.get(symbol);
        let is = |known: usize| {
            let key = &self.states[known * (N + 3)..][..N + 3];
            let differ = key[1] ^ walks.head | key[2] ^ walks.waiting;
            key[3..].iter().zip(walks.played).fold(differ, |differ, (known, edge)| differ | known ^ edge) == 0
        };
        match self.seen.find(u64::from(next.hash[symbol]) << 32, is) {
            Ok(known) => self.states[known as usize * (N + 3)],
            Err(_) => {
                let place = self.states.len();
                self.states.extend([0, walks.head, walks.waiting]);
                self.states.extend(walks.played);
                let edge = if walks.head == 0 { self.class(&walks.played) } else { self.expand(after, play, &walks) };
                self.states[place] = edge;
                edge
            }
        }
    }

    fn class<const N: usize>(&mut self, played: &[u32; N]) -> u32 {
        let (start, members) = (self.sets.len(), played.iter().filter(|&&edge| edge != ABSENT).count());
        self.sets.push(members as u32);
        self.sets.extend(played.iter().map(|edge| edge & !LEAF));
        self.sets.truncate(start + 1 + members);
        self.classes += 1;
        LEAF | (self.classes - 1)
    }

    fn expand<const N: usize>(&mut self, after: &[Node], play: &Play, walks: &Walks<u32, N>) -> u32 {
        let next = eight::run(play.cpu, &Step { walks, after, play });
        next.hash[..LEFT].iter().for_each(|&hash| self.seen.prefetch(u64::from(hash) << 32));
        let mut node = [ABSENT; 6];
        node[LEFT] = walks.head >> 1;
        for seat in SEAT_ORDER {
            if walks.cards(seat) > 0 {
                node[seat] = self.edge(after, play, &next, seat);
            }
        }
        if walks.head & 1 == 1 {
            node[MARK] = self.edge(after, play, &next, MARK);
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }
}
