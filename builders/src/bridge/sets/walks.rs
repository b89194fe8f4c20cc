//! A state of the subset construction, and the step from one state to the next.
//!
//! We have the classifier of a suit from *after* a seat plays one of its cards, and want the one from *before*. That
//! one reads a word with one card more, and cannot know which of the seat's cards goes. So it follows every choice at
//! once. Each choice is a *walk* through the old classifier, which stands at one of its edges: a node, or a class. On
//! one walk the card is still to come. At each of the seat's cards, a copy of that walk splits off and skips the card.
//!
//! # Example
//!
//! Seat 1 has two cards of a suit and seat 2 has one. Seat 1 discards one of them. Afterwards one node tells all:
//!
//! ```text
//! node 0:  the top card is seat 1's → class 0        the top card is seat 2's → class 1
//! ```
//!
//! Let seat 1 hold the ace and queen, so that the word is 1 2 1:
//!
//! | Read | Waiting | Played | Why |
//! |---|---|---|---|
//! | nothing | node 0 | | |
//! | 1, the ace | | node 0, class 0 | Either the ace goes and nothing has been read, or it stays and gives class 0 |
//! | 2, the king | | class 0, class 1 | With the ace gone, the king is the top card |
//!
//! Every walk now has its class, so the queen is never read. The word's new class is the set {0, 1}.
//!
//! [`Step`] finds the states after all five symbols side by side. Its plain twin, `after_symbol`, finds one.

use super::diagram::{MARK, NO_EDGES, Node, SYMBOLS};
use super::eight::{Eight, Work};
use crate::Cpu;
use setrograde_formats::bridge::{ABSENT, LEAF, Lengths};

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

/// A seat's play of some card of one suit.
#[derive(Clone, Copy)]
pub struct Play {
    /// The suit's lengths before the card is played.
    pub lengths: Lengths,
    pub seat: usize,
    pub zone: Zone,
    pub cpu: Cpu,
}

/// What is left to read of a word: the [`Lengths::key`] of its cards, above one bit for the mark.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Unread(u32);

impl Unread {
    /// Nothing more needs reading, since every walk has its class.
    pub const NOTHING: Unread = Unread(0);
    const MARK_BIT: u32 = 1;

    #[inline(always)]
    pub const fn new(key: u32, has_mark: bool) -> Unread {
        Unread(key << 1 | has_mark as u32)
    }

    /// One card of a seat. A key has the total at bit 16, and then four bits a seat.
    const fn card_of(seat: usize) -> Unread {
        Unread::new(1 << 16 | 1 << (12 - 4 * seat), false)
    }

    /// The [`Lengths::key`] of the cards.
    #[inline(always)]
    pub fn key(self) -> u32 {
        self.0 >> 1
    }

    /// How many of the cards a seat holds.
    #[inline(always)]
    pub fn cards(self, seat: usize) -> u32 {
        self.key() >> (12 - 4 * seat) & 15
    }

    /// Whether the mark is still to come.
    #[inline(always)]
    pub fn has_mark(self) -> bool {
        self.0 & Unread::MARK_BIT != 0
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }
}

/// Where the walks stand, part way down a word. The seat holds at most `N` cards of the suit.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Walks<const N: usize> {
    pub unread: Unread,
    /// The walk on which the card is still to come, or `ABSENT` if no later card can add a choice.
    pub waiting: u32,
    /// The walks on which it has been played: distinct and sorted, so nodes come first, then classes, then `ABSENT`.
    pub played: [u32; N],
}

impl<const N: usize> Walks<N> {
    /// Before the top card, with the old classifier at its root.
    pub fn start(lengths: Lengths, zone: Zone, root: u32) -> Walks<N> {
        Walks { unread: Unread::new(lengths.key(), zone != Zone::Any), waiting: root, played: [ABSENT; N] }
    }
}

/// The fields of the [`Walks`] that follow each symbol: a card of seat 0 to 3, then the mark. The last three places
/// of each array mean nothing, and neither does the place of a symbol that is not left to read.
pub struct Successors<const N: usize> {
    unread: [u32; 8],
    waiting: [u32; 8],
    played: [[u32; 8]; N],
    hashes: [u32; 8],
}

impl<const N: usize> Successors<N> {
    #[inline(always)]
    pub fn walks(&self, symbol: usize) -> Walks<N> {
        Walks {
            unread: Unread(self.unread[symbol]),
            waiting: self.waiting[symbol],
            played: std::array::from_fn(|walk| self.played[walk][symbol]),
        }
    }

    /// A hash of those walks, in the high half, which is the half that [`Slots`](super::slots::Slots) reads.
    #[inline(always)]
    pub fn hash(&self, symbol: usize) -> u64 {
        u64::from(self.hashes[symbol]) << 32
    }
}

// A *mask* below has all 32 bits set in the places where something holds, and none elsewhere. Since `ABSENT` has all
// its bits set too, `edges.or(mask)` drops the edges in those places.
const _: () = assert!(ABSENT == u32::MAX && SYMBOLS == 5);

/// The symbol at each place.
const SYMBOL_AT: [u32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// The mask of the places that are not a seat's.
const AT_MARK: [u32; 8] = [0, 0, 0, 0, !0, !0, !0, !0];
/// What reading each symbol takes from an [`Unread`].
const READ: [u32; 8] =
    [Unread::card_of(0).0, Unread::card_of(1).0, Unread::card_of(2).0, Unread::card_of(3).0, Unread::MARK_BIT, 0, 0, 0];

/// One place of a mask.
#[inline(always)]
fn mask_if(truth: bool) -> u32 {
    u32::from(truth).wrapping_neg()
}

/// The mask of the edges that are a class or absent. Both have the top bit.
#[inline(always)]
fn is_no_node<E: Eight>(edges: E) -> E {
    edges.spread_sign(E::all(LEAF.ilog2()))
}

/// The mask of the places whose set has the edge. `sets[i]` is member `i` of each place's set.
#[inline(always)]
fn contains<E: Eight>(sets: &[E], edges: E) -> E {
    let mut found = E::all(0);
    for members in sets {
        found = found.or(members.equal(edges));
    }
    found
}

/// Adds an edge to the sorted set of each place, unless it is absent or there already. The set must have room.
#[inline(always)]
fn insert<E: Eight>(sets: &mut [E], edges: E) {
    // One pass of an insertion sort: each member keeps the lesser of two, and hands on the greater.
    let mut carried = edges.or(contains(sets, edges));
    for members in sets {
        let greater = carried.greatest(*members);
        *members = carried.least(*members);
        carried = greater;
    }
}

/// A hash of the walks at each place. The odd factors are arbitrary.
#[inline(always)]
fn hash<E: Eight>(unread: E, waiting: E, played: &[E]) -> E {
    let mut sum = unread.times(E::all(0xc2b2_ae35)).plus(waiting.times(E::all(0x9e37_79b1)));
    let mut factor: u32 = 0x27d4_eb2f;
    for members in played {
        sum = sum.plus(members.times(E::all(factor)));
        factor = factor.wrapping_mul(0x85eb_ca6b);
    }
    sum.xor(sum.shift_right(E::all(16)))
}

/// The step from one state to its [`Successors`]. No branch depends on a symbol, since none could be predicted.
pub struct Step<'a, const N: usize> {
    pub walks: &'a Walks<N>,
    /// The old classifier, as [`with_a_node`] gives it.
    pub after: &'a [Node],
    pub play: &'a Play,
}

/// A step reads a node even for an edge that is a class, so a classifier with no nodes gets one that nothing leads to.
pub fn with_a_node(nodes: &[Node]) -> &[Node] {
    if nodes.is_empty() { &[NO_EDGES] } else { nodes }
}

impl<const N: usize> Step<'_, N> {
    /// The node at an edge, or any node if the edge is a class or absent.
    #[inline(always)]
    fn node(&self, edge: u32) -> &Node {
        &self.after[(edge as usize).min(self.after.len() - 1)]
    }

    /// Where each seat's card leads from an edge. A class stays as it is, and so does the edge at the mark's place.
    #[inline(always)]
    fn follow<E: Eight>(&self, edge: u32) -> E {
        let &[first, second, third, fourth, ..] = self.node(edge);
        let edge = E::all(edge);
        let stays = is_no_node(edge).or(E::new(AT_MARK));
        stays.select(edge, E::twice(&[first, second, third, fourth]))
    }

    /// Where the mark leads from an edge. A class, and a node with no edge for the mark, step over it.
    #[inline(always)]
    fn past_mark(&self, edge: u32) -> u32 {
        let onward = self.node(edge)[MARK] | mask_if(edge >= LEAF);
        std::hint::select_unpredictable(onward == ABSENT, edge, onward)
    }
}

impl<const N: usize> Work for Step<'_, N> {
    type Output = Successors<N>;

    /// The numbered parts are those of `after_symbol`.
    #[inline(always)]
    fn on<E: Eight>(&self) -> Successors<N> {
        let Step { walks, play, .. } = *self;
        let at_player = E::new(SYMBOL_AT).equal(E::all(play.seat as u32));
        let at_mark = E::new(AT_MARK);
        let is_above = play.zone == Zone::Above;
        let unread = E::all(walks.unread.bits()).minus(E::new(READ));

        // 1. The walks whose card has gone read the symbol.
        let mut played = [E::all(ABSENT); N];
        for walk in 0..N {
            // Most states have few walks, and the absent ones come last.
            if walk >= 2 && walks.played[walk] == ABSENT {
                break;
            }
            // Each earlier walk took one place, so one more is room enough. But a long loop is not unrolled, and its sets stay in
            // registers only if their number is fixed.
            let room = if N <= 4 { walk + 1 } else { N };
            let edges = self.follow(walks.played[walk]);
            insert(&mut played[..room], edges);
        }

        // Once no walk is waiting, none ever is again, so this branch is easy to predict.
        let mut waiting = E::all(ABSENT);
        if walks.waiting != ABSENT {
            // 2. If this is a card that the seat may play, a walk splits off on which it does.
            let past_mark = self.past_mark(walks.waiting);
            let out_of_zone = mask_if(walks.unread.has_mark() != is_above);
            insert(&mut played, E::all(past_mark | out_of_zone).or(at_player.not()));

            // 3. The waiting walk reads the symbol, unless that leaves the seat no card to play.
            let is_last_card = E::all(mask_if(walks.unread.cards(play.seat) == 1));
            let after_card = self.follow::<E>(walks.waiting).or(at_player.and(is_last_card));
            let after_mark = E::all(past_mark | mask_if(is_above));
            waiting = at_mark.select(after_mark, after_card);

            // 4. A waiting walk that has its class need wait no longer, if that class is sure to be a choice.
            let mark_is_past = unread.and(E::all(Unread::MARK_BIT)).equal(E::all(0));
            let is_sure = mark_is_past.or(contains(&played, waiting));
            let ends = is_sure.and(is_no_node(waiting));
            insert(&mut played, waiting.or(ends.not()));
            waiting = waiting.or(ends);
        }

        // 5. With no walk waiting, the mark no longer matters. With none at a node either, nothing does.
        let all_have_classes = is_no_node(played[0]);
        let forgotten = waiting.equal(E::all(ABSENT)).and(E::all(Unread::MARK_BIT).or(all_have_classes));
        let unread = forgotten.not_and(unread);

        Successors {
            unread: unread.numbers(),
            waiting: waiting.numbers(),
            played: played.map(E::numbers),
            hashes: hash(unread, waiting, &played).numbers(),
        }
    }
}

/// The plain twin of [`Step`]: the state after one symbol.
#[cfg(test)]
fn after_symbol<const N: usize>(walks: &Walks<N>, after: &[Node], play: &Play, symbol: usize) -> Walks<N> {
    let is_node = |edge: u32| edge < LEAF;
    let follow = |edge: u32, symbol: usize| match after.get(edge as usize) {
        Some(node) if symbol != MARK || node[MARK] != ABSENT => node[symbol],
        _ => edge,
    };
    let mut key = walks.unread.key();
    let mut has_mark = walks.unread.has_mark();
    if symbol == MARK {
        has_mark = false;
    } else {
        key = Lengths::from_digits(key as u16).without(symbol).key();
    }

    // 1. The old mark is nothing to a walk whose card has gone: either that card took its place, or it is past.
    let mut played = std::collections::BTreeSet::new();
    for edge in walks.played {
        played.insert(if symbol == MARK { edge } else { follow(edge, symbol) });
    }

    // 2. The card is read as the mark. If it does not win, the old classifier has no mark here, and steps over it.
    let is_in_zone = match play.zone {
        Zone::Any => true,
        Zone::Above => walks.unread.has_mark(),
        Zone::Below => !walks.unread.has_mark(),
    };
    if symbol == play.seat && is_in_zone {
        played.insert(follow(walks.waiting, MARK));
    }

    // 3. The seat's chance ends with its last card, or at the mark if it must beat that.
    let is_last_card = symbol == play.seat && walks.unread.cards(play.seat) == 1;
    let is_too_low = symbol == MARK && play.zone == Zone::Above;
    let mut waiting = if is_last_card || is_too_low { ABSENT } else { follow(walks.waiting, symbol) };

    // 4. While the mark is ahead, the seat may turn out to have no card on the right side of it.
    if !is_node(waiting) && (!has_mark || played.contains(&waiting)) {
        played.insert(waiting);
        waiting = ABSENT;
    }

    // 5.
    let unread = if waiting != ABSENT {
        Unread::new(key, has_mark)
    } else if played.iter().any(|&edge| is_node(edge)) {
        Unread::new(key, false)
    } else {
        Unread::NOTHING
    };

    played.remove(&ABSENT);
    let mut sorted = [ABSENT; N];
    sorted[..played.len()].copy_from_slice(&Vec::from_iter(played));
    Walks { unread, waiting, played: sorted }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cpu;
    use crate::bridge::sets::eight;
    use proptest::collection::vec;
    use proptest::prelude::*;

    #[test]
    fn the_example_ends_in_the_set_of_both_classes() {
        let mut node = NO_EDGES;
        node[1] = LEAF;
        node[2] = LEAF | 1;
        let play = Play { lengths: Lengths::new([0, 2, 1, 0]), seat: 1, zone: Zone::Any, cpu: Cpu::detect() };
        let read =
            |walks: &Walks<2>, seat| eight::run(play.cpu, &Step { walks, after: &[node], play: &play }).walks(seat);

        let after_ace = read(&Walks::start(play.lengths, play.zone, 0), 1);
        let two_cards = Unread::new(Lengths::new([0, 1, 1, 0]).key(), false);
        assert_eq!(after_ace, Walks { unread: two_cards, waiting: ABSENT, played: [0, LEAF] });
        let after_king = read(&after_ace, 2);
        assert_eq!(after_king, Walks { unread: Unread::NOTHING, waiting: ABSENT, played: [LEAF, LEAF | 1] });
    }

    const NODES: u32 = 40;

    /// Any graph will do for a step, which looks only one edge ahead.
    fn any_node() -> impl Strategy<Value = Node> {
        let edge = || prop_oneof![12 => 0..NODES, 1 => LEAF..LEAF + 6];
        (vec(edge(), 4), proptest::option::of(edge())).prop_map(|(seats, mark)| {
            let mut node = NO_EDGES;
            node[..MARK].copy_from_slice(&seats);
            node[MARK] = mark.unwrap_or(ABSENT);
            node
        })
    }

    /// Reads a random word in which the seat has `N` cards. At each step, compares every symbol that could come next.
    fn compare_along_a_word<const N: usize>(after: &[Node], seat: usize, zone: Zone, random: &mut fastrand::Rng) {
        let mut held = [0; 4];
        held[seat] = N as u8;
        for _ in 0..random.usize(..=13 - N) {
            held[(seat + random.usize(1..4)) % 4] += 1;
        }
        let play = Play { lengths: Lengths::new(held), seat, zone, cpu: Cpu::detect() };
        let mut walks = Walks::<N>::start(play.lengths, zone, 0);
        while walks.unread != Unread::NOTHING {
            let step = Step { walks: &walks, after, play: &play };
            let mut symbols: Vec<usize> = (0..4).filter(|&seat| walks.unread.cards(seat) > 0).collect();
            symbols.extend(walks.unread.has_mark().then_some(MARK));
            for &symbol in &symbols {
                let plain = after_symbol(&walks, after, &play, symbol);
                // Equal states must hash alike, whichever symbol and instructions led to them.
                let all = |number: u32| [number; 8];
                let plain_hash = hash(all(plain.unread.bits()), all(plain.waiting), &plain.played.map(all))[0];
                for cpu in [Cpu::detect(), Cpu::PORTABLE] {
                    let successors = eight::run(cpu, &step);
                    assert_eq!(successors.walks(symbol), plain, "symbol {symbol} after {walks:?}");
                    assert_eq!(successors.hashes[symbol], plain_hash);
                }
            }
            let Some(symbol) = random.choice(symbols) else { return };
            walks = after_symbol(&walks, after, &play, symbol);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(500))]

        #[test]
        fn a_step_agrees_with_its_plain_twin(
            after in vec(any_node(), NODES as usize),
            seat in 0..4usize,
            zone in prop_oneof![Just(Zone::Any), Just(Zone::Above), Just(Zone::Below)],
            seed: u64,
        ) {
            let random = &mut fastrand::Rng::with_seed(seed);
            compare_along_a_word::<1>(&after, seat, zone, random);
            compare_along_a_word::<2>(&after, seat, zone, random);
            compare_along_a_word::<3>(&after, seat, zone, random);
            compare_along_a_word::<4>(&after, seat, zone, random);
            compare_along_a_word::<5>(&after, seat, zone, random);
            compare_along_a_word::<6>(&after, seat, zone, random);
            compare_along_a_word::<8>(&after, seat, zone, random);
            compare_along_a_word::<13>(&after, seat, zone, random);
        }
    }
}
