//! Sets of endings, as one reduced decision diagram over their cards.
//!
//! A walk reads suit 3 from the top card down, then suits 2, 1 and 0, and asks of each card who holds it. Equal sets
//! are the same node, so comparing two numbers compares every ending of a shape. The builder has no such diagram: it
//! keeps each suit apart.

use super::layer::{Layer, Node, Operation, Set};
use setrograde_formats::bridge::Lengths;
use std::array::from_fn;

/// More nodes than this in a suit, between shapes, find few more repeats and leave the processor's cache.
const MOST_NODES: usize = 4_000;

/// A seat's choice among its cards of one suit: from the top, the [`Lengths::digits`] of the cards that are not yet read,
/// two bits for the suit, and two for the seat. It is also the play's [`Operation::kind`].
#[derive(Clone, Copy)]
pub struct Choice(u32);

impl Choice {
    #[inline]
    pub fn new(left: Lengths, suit: usize, seat: usize) -> Choice {
        Choice(u32::from(left.digits()) << 4 | (4 * suit + seat) as u32)
    }

    #[inline(always)]
    fn left(self) -> Lengths {
        Lengths::from_digits((self.0 >> 4) as u16)
    }

    #[inline(always)]
    fn suit(self) -> usize {
        self.0 as usize / 4 % 4
    }

    #[inline(always)]
    fn seat(self) -> usize {
        self.0 as usize % 4
    }

    /// Once a card of this seat is read.
    #[inline(always)]
    fn without(self, holder: usize) -> Choice {
        Choice(self.0 - (0x1000 << 4 >> (4 * holder)))
    }

    /// Whether the ranks of the suit make any difference, to these arguments of [`Diagram::play`].
    #[inline(always)]
    fn matters(self, then: Set, otherwise: Set) -> bool {
        !then.is_below(self.suit()) | ((otherwise != Set::ABSENT) & (otherwise != then))
    }
}

/// Some seats, as a bit for each.
struct Seats(u32);

impl Seats {
    #[inline(always)]
    fn such_that(is_in: impl Fn(usize) -> bool) -> Seats {
        Seats((0..4).fold(0, |bits, seat| bits | u32::from(is_in(seat)) << seat))
    }
}

impl Iterator for Seats {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let seat = std::num::NonZero::new(self.0)?.trailing_zeros() as usize % 4;
        self.0 &= self.0 - 1;
        Some(seat)
    }
}

/// [`Diagram::best`], where the sets are equal or one is a constant. An absent `a` stays so.
#[inline(always)]
fn plain_best(a: Set, b: Set, seat: usize) -> Set {
    if (a == ideal(seat + 1)) | (b == ideal(seat)) { b } else { a }
}

/// The set that a seat would like every choice to lead to. The leader's side wants an ending to be in the set.
#[inline]
pub fn ideal(seat: usize) -> Set {
    if seat % 2 == 0 { Set::ALL } else { Set::EMPTY }
}

#[derive(Default)]
pub struct Diagram {
    /// The nodes of each suit. They lead only to nodes of that suit and of lower ones.
    layers: [Layer; 4],
}

impl Diagram {
    /// If a suit has too many nodes, forgets its sets and those that may lead to them. Returns whether it did.
    pub fn trim(&mut self) -> bool {
        let Some(full) = (0..4).find(|&suit| self.layers[suit].len() > MOST_NODES) else { return false };
        self.layers[full..].iter_mut().for_each(Layer::clear);
        true
    }

    /// Whether a suit has run out of numbers for its nodes. If so, the sets made since the last trim mean nothing.
    pub fn has_overflowed(&self) -> bool {
        self.layers.iter().any(Layer::is_full)
    }

    /// What is left of a set once a seat is known to hold the next card of a suit. It must read no higher suit.
    #[inline(always)]
    fn by_holder(&self, set: Set, suit: usize) -> [Set; 4] {
        if set.reads(suit) { self.layers[suit].node(set).by_holder } else { [set; 4] }
    }

    /// As [`by_holder`](Self::by_holder), where the next card is the one now winning. Absent if the set does not care.
    #[inline(always)]
    fn past_winning(&self, set: Set, suit: usize) -> Set {
        if set.reads(suit) { self.layers[suit].node(set).past_winning } else { Set::ABSENT }
    }

    /// The set that reads one card of a suit, with an edge for each seat that has one left.
    #[inline(always)]
    pub fn read_card(&mut self, suit: usize, left: Lengths, by_holder: [Set; 4]) -> Set {
        self.make(suit, Node { by_holder, past_winning: Set::ABSENT, left })
    }

    #[inline(always)]
    fn make(&mut self, suit: usize, node: Node) -> Set {
        // If no more of the suit matters, it is skipped.
        if let Some(only) = node.only_edge()
            && only.is_below(suit)
        {
            return only;
        }
        // If the place of the card now winning makes no difference, it is not asked for.
        let layer = &mut self.layers[suit];
        if node.past_winning.reads(suit) && layer.node(node.past_winning).by_holder == node.by_holder {
            return node.past_winning;
        }
        layer.intern(suit, node)
    }

    /// The set when a seat picks the better of two: their union for the leader's side, their intersection for the other.
    #[inline(always)]
    pub fn best(&mut self, a: Set, b: Set, seat: usize) -> Set {
        if a.differs_as_node_from(b) { self.best_of_nodes(a, b, seat % 2) } else { plain_best(a, b, seat) }
    }

    #[inline(always)]
    fn best_of_nodes(&mut self, a: Set, b: Set, side: usize) -> Set {
        let high = a.max(b);
        let low = a.min(b);
        let known = self.layers[high.suit()].recall(Operation { operands: [high, low], kind: side as u32 });
        known.unwrap_or_else(|| self.make_best(high, low, side))
    }

    #[inline(never)]
    fn make_best(&mut self, high: Set, low: Set, side: usize) -> Set {
        let suit = high.suit();
        let of_high = *self.layers[suit].node(high);
        let of_low = self.by_holder(low, suit);
        let mut node = of_high;
        // Most edges need no recursion. All four are tried at once, since no branch on them could be predicted.
        node.by_holder = from_fn(|holder| plain_best(of_high.by_holder[holder], of_low[holder], side));
        for holder in Seats::such_that(|holder| of_high.by_holder[holder].differs_as_node_from(of_low[holder])) {
            node.by_holder[holder] = self.best_of_nodes(of_high.by_holder[holder], of_low[holder], side);
        }
        let past_low = self.past_winning(low, suit);
        if (of_high.past_winning != Set::ABSENT) | (past_low != Set::ABSENT) {
            node.past_winning = self.best(of_high.past_winning.or(high), past_low.or(low), side);
        }
        // Often one set holds the other, which saves a look in the unique table.
        let is = |by_holder: [Set; 4], past: Set| node.by_holder == by_holder && node.past_winning == past;
        let best = if is(of_high.by_holder, of_high.past_winning) {
            high
        } else if low.reads(suit) && is(of_low, past_low) {
            low
        } else {
            self.make(suit, node)
        };
        self.layers[suit].remember(Operation { operands: [high, low], kind: side as u32 }, best);
        best
    }

    /// The set from before a seat plays its best card of a suit, from the set `then`.
    ///
    /// If a card of this suit is winning the trick, `then` is for a card that beats it, and `otherwise` for one that
    /// does not. If none is, `otherwise` is [`Set::ABSENT`].
    #[inline(always)]
    pub fn play(&mut self, then: Set, otherwise: Set, choice: Choice) -> Set {
        if choice.matters(then, otherwise) { self.play_that_matters(then, otherwise, choice) } else { then }
    }

    #[inline(always)]
    fn play_that_matters(&mut self, then: Set, otherwise: Set, choice: Choice) -> Set {
        let suit = then.max(otherwise).suit().max(choice.suit());
        let operation = Operation { operands: [then, otherwise], kind: choice.0 };
        match self.layers[suit].recall(operation) {
            Some(known) => known,
            None if suit > choice.suit() => self.pass_on(then, otherwise, choice),
            None => self.pick_card(then, otherwise, choice),
        }
    }

    /// A play in sets that first read a higher suit. It goes on along each edge.
    #[inline(never)]
    fn pass_on(&mut self, then: Set, otherwise: Set, choice: Choice) -> Set {
        let top = then.max(otherwise);
        let suit = top.suit();
        let mut node = *self.layers[suit].node(top);
        let is_held = node.by_holder.map(|edge| edge != Set::ABSENT);
        let of_then = self.by_holder(then, suit);
        let of_otherwise = self.by_holder(otherwise, suit);
        node.by_holder = from_fn(|holder| if is_held[holder] { of_then[holder] } else { Set::ABSENT });
        for holder in Seats::such_that(|holder| is_held[holder] & choice.matters(of_then[holder], of_otherwise[holder]))
        {
            node.by_holder[holder] = self.play_that_matters(of_then[holder], of_otherwise[holder], choice);
        }
        // If the card now winning is of this suit, the play cannot beat it, and there is no `otherwise`.
        if node.past_winning != Set::ABSENT {
            node.past_winning = self.play(node.past_winning, Set::ABSENT, choice);
        }
        let before = self.make(suit, node);
        self.layers[suit].remember(Operation { operands: [then, otherwise], kind: choice.0 }, before);
        before
    }

    /// A play in sets that read no higher suit than its own.
    #[inline(never)]
    fn pick_card(&mut self, then: Set, otherwise: Set, choice: Choice) -> Set {
        let suit = choice.suit();
        let seat = choice.seat();
        let left = choice.left();
        let of_then = self.by_holder(then, suit);
        let of_otherwise = self.by_holder(otherwise, suit);
        // First suppose that the seat plays a card below the one that is read, if it has one.
        let has_lower = from_fn::<_, 4, _>(|holder| left.of(holder) > u8::from(holder == seat));
        let mut by_holder = from_fn(|holder| if has_lower[holder] { of_then[holder] } else { Set::ABSENT });
        for holder in
            Seats::such_that(|holder| has_lower[holder] & choice.matters(of_then[holder], of_otherwise[holder]))
        {
            by_holder[holder] = self.play_that_matters(of_then[holder], of_otherwise[holder], choice.without(holder));
        }
        // If it holds that card it may play it instead, and the card then takes the place of the winning one.
        let this = self.past_winning(then, suit).or(then);
        by_holder[seat] = self.best(this, by_holder[seat].or(this), seat);
        // Below the card now winning, no card beats it.
        let past_winning = match otherwise {
            Set::ABSENT => Set::ABSENT,
            _ => self.play(self.past_winning(otherwise, suit).or(otherwise), Set::ABSENT, choice),
        };
        let before = self.make(suit, Node { by_holder, past_winning, left });
        self.layers[suit].remember(Operation { operands: [then, otherwise], kind: choice.0 }, before);
        before
    }

    /// The holders of each suit in an ending that is in just one of two different sets.
    pub fn witness(&self, mut pair: [Set; 2], suits: [Lengths; 4]) -> [Vec<usize>; 4] {
        let mut holders: [Vec<usize>; 4] = Default::default();
        for (suit, mut left) in suits.into_iter().enumerate().rev() {
            let next = |pair: [Set; 2], holder: usize| pair.map(|set| self.by_holder(set, suit)[holder]);
            let differs = |[a, b]: [Set; 2]| a != b;
            while let Some(holder) =
                (0..4).filter(|&holder| left.of(holder) > 0).max_by_key(|&holder| differs(next(pair, holder)))
            {
                holders[suit].push(holder);
                pair = next(pair, holder);
                left = left.without(holder);
            }
        }
        holders
    }

    /// Whether a set has the ending with these holders of each suit.
    pub fn contains(&self, mut set: Set, holders: &[Vec<usize>; 4]) -> bool {
        for (suit, holders) in holders.iter().enumerate().rev() {
            set = holders.iter().fold(set, |set, &holder| self.by_holder(set, suit)[holder]);
        }
        set == Set::ALL
    }
}
