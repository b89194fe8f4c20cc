//! A state of the subset construction, and the five that follow it, which are found side by side without a branch.

use super::diagram::{MARK, Node};
use super::eight::{Eight, Work};
use super::play::{Play, Zone};
use setrograde_formats::bridge::{ABSENT, LEAF};
use std::array::from_fn;

/// Where the walks of the classifier after a play stand, part way down a word from before it.
#[derive(Clone, Copy)]
pub struct Walks<T, const N: usize> {
    /// Twice the key of the lengths left, plus 1 if the mark is ahead. It is 0 once every walk has its class.
    pub head: T,
    /// The walk on which the card is still to come.
    pub waiting: T,
    /// The walks on which it has been played: sorted, distinct, and filled up with `ABSENT`.
    pub played: [T; N],
}

/// What a card of each seat, and then the mark, counts for in a head.
const SYMBOLS: [u32; 8] = [0x2_2000, 0x2_0200, 0x2_0020, 0x2_0002, 1, 0, 0, 0];
const PLACES: [u32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
const PAST_SEATS: [u32; 8] = [0, 0, 0, 0, !0, !0, !0, !0];

impl<const N: usize> Walks<u32, N> {
    /// How many cards a seat has left.
    #[inline(always)]
    pub fn cards(&self, seat: usize) -> u32 {
        self.head >> (13 - 4 * seat) & 15
    }
}

/// The state after each symbol, at the place of its edge in a node, and its hash.
pub struct Next<const N: usize> {
    pub walks: Walks<[u32; 8], N>,
    pub hash: [u32; 8],
}

impl<const N: usize> Next<N> {
    #[inline(always)]
    pub fn get(&self, symbol: usize) -> Walks<u32, N> {
        let Walks { head, waiting, played } = &self.walks;
        Walks { head: head[symbol], waiting: waiting[symbol], played: from_fn(|walk| played[walk][symbol]) }
    }
}

#[inline(always)]
fn all_if(truth: bool) -> u32 {
    u32::from(truth).wrapping_neg()
}

#[inline(always)]
fn is_no_node<E: Eight>(edges: E) -> E {
    edges.spread_sign(E::all(LEAF.ilog2()))
}

#[inline(always)]
fn contains<E: Eight>(sets: &[E], edges: E) -> E {
    let mut found = E::all(0);
    for set in sets {
        found = found.or(set.equal(edges));
    }
    found
}

/// Adds an edge to each sorted set, which must have room.
#[inline(always)]
fn insert<E: Eight>(sets: &mut [E], edges: E) {
    let mut carried = edges.or(contains(sets, edges));
    for set in sets {
        (*set, carried) = (carried.least(*set), carried.greatest(*set));
    }
}

/// The step from one state to the next five.
pub struct Step<'a, const N: usize> {
    pub walks: &'a Walks<u32, N>,
    /// It must have a node, even if nothing leads there.
    pub after: &'a [Node],
    pub play: &'a Play,
}

impl<const N: usize> Step<'_, N> {
    /// The node at an edge, or any node if it is a class.
    #[inline(always)]
    fn node(&self, edge: u32) -> &Node {
        &self.after[(edge as usize).min(self.after.len() - 1)]
    }

    /// Where each seat's card leads from an edge. A class leads to itself, and the mark moves nothing.
    #[inline(always)]
    fn follow<E: Eight>(&self, edge: u32) -> E {
        let (&[a, b, c, d, ..], edge) = (self.node(edge), E::all(edge));
        let stays = is_no_node(edge).or(E::new(PAST_SEATS));
        stays.and(edge).or(stays.not_and(E::twice(&[a, b, c, d])))
    }
}

impl<const N: usize> Work for Step<'_, N> {
    type Output = Next<N>;

    #[inline(always)]
    fn on<E: Eight>(&self) -> Next<N> {
        let (&Step { walks, play, .. }, none) = (self, E::all(ABSENT));
        let mut played = [none; N];
        for walk in 0..N {
            // Each earlier walk took one place, so one more is room enough.
            let edges = self.follow(walks.played[walk]);
            insert(&mut played[..walk + 1], edges);
        }
        let mark = self.node(walks.waiting)[MARK] | all_if(walks.waiting >= LEAF);
        let past_mark = std::hint::select_unpredictable(mark == ABSENT, walks.waiting, mark);
        let (is_ahead, is_above) = (walks.head & 1 == 1, play.zone == Zone::Above);
        let (is_player, is_mark) = (E::new(PLACES).equal(E::all(play.seat as u32)), E::new(PAST_SEATS));
        insert(&mut played, E::all(past_mark | all_if(is_ahead != is_above)).or(is_player.xor(none)));
        let waiting = self.follow::<E>(walks.waiting).or(is_player.and(E::all(all_if(walks.cards(play.seat) == 1))));
        let waiting = is_mark.not_and(waiting).or(is_mark.and(E::all(past_mark | all_if(is_above))));
        let head = E::all(walks.head).minus(E::new(SYMBOLS));

        // A waiting walk that has its class will give that class, wherever the card comes.
        let is_sure = head.and(E::all(1)).equal(E::all(0)).or(contains(&played, waiting));
        let ends = is_sure.and(is_no_node(waiting));
        insert(&mut played, waiting.or(ends.xor(none)));
        let waiting = waiting.or(ends);
        let head = waiting.equal(none).and(E::all(1).or(is_no_node(played[0]))).not_and(head);

        let (mut hash, mut factor) = (head.plus(waiting.times(E::all(0x9e37_79b1))), 0x27d4_eb2fu32);
        for set in played {
            (hash, factor) = (hash.plus(set.times(E::all(factor))), factor.wrapping_mul(0x85eb_ca6b));
        }
        let hash = hash.xor(hash.shift_right(E::all(15))).times(E::all(0xc2b2_ae35));
        Next {
            walks: Walks { head: head.numbers(), waiting: waiting.numbers(), played: played.map(E::numbers) },
            hash: hash.xor(hash.shift_right(E::all(16))).numbers(),
        }
    }
}
