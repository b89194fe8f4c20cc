//! "This seat plays some card of this suit", done backwards on a classifier by a subset construction.

use super::diagram::{Diagram, LEFT, MARK, Node, node_at, past_mark, root};
use super::slots::{Slots, mix, mix_all};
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
}

/// Where the walks of the classifier after the play stand, part way down a word from before it.
#[derive(Clone, Copy)]
struct Walks<const N: usize> {
    left: Lengths,
    mark_ahead: bool,
    /// The walk on which the card is still to come.
    waiting: u32,
    /// The walks on which it has been played: sorted, distinct, and filled up with `ABSENT`.
    played: [u32; N],
}

/// Adds an edge to a sorted set that has room, without a branch.
#[inline(always)]
fn insert<const N: usize>(set: &mut [u32; N], edge: u32) {
    let mut carried = if set.iter().fold(false, |found, &member| found | (member == edge)) { ABSENT } else { edge };
    for member in set {
        (*member, carried) = (carried.min(*member), carried.max(*member));
    }
}

/// Makes the classifier from before a play. Each of its classes is the set of old classes that the seat can choose.
#[derive(Default)]
pub struct Subsets {
    seen: Slots,
    /// For each state met: the edge that it became, then its key.
    states: Vec<u32>,
    pub diagram: Diagram,
    /// For each class, its number of members and then those members.
    pub sets: Vec<u32>,
    pub classes: u32,
}

impl Subsets {
    pub fn run(&mut self, after: &[Node], play: Play) {
        self.seen.reset(4 * after.len() + 16);
        self.diagram.reset(2 * after.len() + 8);
        self.states.clear();
        self.sets.clear();
        self.classes = 0;
        match play.lengths.of(play.seat) {
            1 => self.start::<1>(after, &play),
            2 => self.start::<2>(after, &play),
            3 => self.start::<3>(after, &play),
            4 => self.start::<4>(after, &play),
            5..=8 => self.start::<8>(after, &play),
            _ => self.start::<13>(after, &play),
        };
    }

    fn start<const N: usize>(&mut self, after: &[Node], play: &Play) -> u32 {
        let mark_ahead = play.zone != Zone::Any;
        self.edge(after, play, Walks { left: play.lengths, mark_ahead, waiting: root(after), played: [ABSENT; N] })
    }

    #[inline(always)]
    fn edge<const N: usize>(&mut self, after: &[Node], play: &Play, mut walks: Walks<N>) -> u32 {
        // A waiting walk that has its class will give that class, wherever the card comes.
        let is_sure = !walks.mark_ahead || walks.played.contains(&walks.waiting);
        if walks.waiting >= LEAF && is_sure {
            insert(&mut walks.played, std::mem::replace(&mut walks.waiting, ABSENT));
        }
        walks.mark_ahead &= walks.waiting != ABSENT;
        let is_class = walks.waiting == ABSENT && walks.played[0] >= LEAF;
        let head = [if is_class { 0 } else { walks.left.key() << 1 | u32::from(walks.mark_ahead) }, walks.waiting];
        let hash = mix_all(mix(0, u64::from(head[0]) << 32 | u64::from(head[1])), &walks.played);
        let is = |known: usize| {
            let key = &self.states[known * (N + 3)..][..N + 3];
            key[1..3] == head && key[3..] == walks.played
        };
        match self.seen.find(hash, is) {
            Ok(known) => self.states[known as usize * (N + 3)],
            Err(_) => {
                let place = self.states.len();
                self.states.extend([0, head[0], head[1]]);
                self.states.extend(walks.played);
                self.states[place] =
                    if is_class { self.class(&walks.played) } else { self.expand(after, play, &walks) };
                self.states[place]
            }
        }
    }

    fn class(&mut self, played: &[u32]) -> u32 {
        let members = &played[..played.partition_point(|&edge| edge != ABSENT)];
        self.sets.push(members.len() as u32);
        self.sets.extend(members.iter().map(|edge| edge & !LEAF));
        self.classes += 1;
        LEAF | (self.classes - 1)
    }

    fn expand<const N: usize>(&mut self, after: &[Node], play: &Play, walks: &Walks<N>) -> u32 {
        let (waiting, played) = (node_at(after, walks.waiting), walks.played.map(|edge| node_at(after, edge)));
        let mut node = [ABSENT; 6];
        node[LEFT] = walks.left.key();
        for seat in SEAT_ORDER {
            if walks.left.of(seat) == 0 {
                continue;
            }
            let mut next =
                Walks { left: walks.left.without(seat), waiting: waiting[seat], played: [ABSENT; N], ..*walks };
            next.played[0] = played[0][seat];
            played[1..].iter().for_each(|node| insert(&mut next.played, node[seat]));
            if seat == play.seat {
                if walks.mark_ahead == (play.zone == Zone::Above) {
                    insert(&mut next.played, past_mark(&waiting, walks.waiting));
                }
                if next.left.of(seat) == 0 {
                    next.waiting = ABSENT;
                }
            }
            node[seat] = self.edge(after, play, next);
        }
        if walks.mark_ahead {
            let waiting = if play.zone == Zone::Above { ABSENT } else { past_mark(&waiting, walks.waiting) };
            node[MARK] = self.edge(after, play, Walks { mark_ahead: false, waiting, ..*walks });
        }
        self.diagram.add(node)
    }
}
