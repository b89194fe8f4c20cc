//! The nodes of a [`Diagram`](super::diagram::Diagram) that read one suit, with their two hash tables.
//!
//! The *unique table* finds a node from its contents, so that none is made twice. The *computed table* has the results
//! of recent operations, and may lose them. Both compare whole keys: nothing is trusted to a hash.

use setrograde_formats::bridge::Lengths;

/// A set of endings: a constant, or a node. A node has its suit in the top two bits, then a set bit, then its number in
/// the suit's layer. So sets sort by the first suit that they read, after the constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

const SUIT_SHIFT: u32 = 30;
const IS_NODE: u32 = 1 << 29;

impl Set {
    /// No set: the edge of a seat with no card left, or of a node that does not care where the card now winning lies.
    pub const ABSENT: Set = Set(0);
    pub const EMPTY: Set = Set(1);
    pub const ALL: Set = Set(2);

    #[inline(always)]
    pub fn constant(is_all: bool) -> Set {
        if is_all { Set::ALL } else { Set::EMPTY }
    }

    /// Whether both are nodes, and not the same one.
    #[inline(always)]
    pub fn differs_as_node_from(self, other: Set) -> bool {
        (self.0 & other.0 & IS_NODE != 0) & (self != other)
    }

    /// The suit that a node reads.
    #[inline(always)]
    pub fn suit(self) -> usize {
        (self.0 >> SUIT_SHIFT) as usize
    }

    /// Whether it reads only suits below this one.
    #[inline(always)]
    pub fn is_below(self, suit: usize) -> bool {
        self.0 < (suit as u32) << SUIT_SHIFT | IS_NODE
    }

    /// Whether it reads this suit, given that it reads no higher one.
    #[inline(always)]
    pub fn reads(self, suit: usize) -> bool {
        !self.is_below(suit)
    }

    /// Itself, unless it is absent.
    #[inline(always)]
    pub fn or(self, other: Set) -> Set {
        if self == Set::ABSENT { other } else { self }
    }
}

/// Asks who holds the highest card that is not yet read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node {
    pub by_holder: [Set; 4],
    /// Taken if the next card is the one now winning the trick, which no seat holds.
    pub past_winning: Set,
    /// The cards of the suit that are not yet read.
    pub left: Lengths,
}

impl Node {
    /// The high half of a sum of products with odd constants.
    #[inline(always)]
    fn hash(&self) -> u32 {
        let [a, b, c, d] = self.by_holder.map(|edge| edge.0);
        let term = |low: u32, high: u32, factor: u64| (u64::from(high) << 32 | u64::from(low)).wrapping_mul(factor);
        let sum = term(a, b, 0x9e37_79b9_7f4a_7c15).wrapping_add(term(c, d, 0xc2b2_ae3d_27d4_eb4f)).wrapping_add(term(
            self.past_winning.0,
            self.left.key(),
            0xd6e8_feb8_6659_fd93,
        ));
        (sum >> 32) as u32
    }

    /// The set that its edges lead to, if they all lead to one.
    #[inline(always)]
    pub fn only_edge(&self) -> Option<Set> {
        // An absent edge has no bit set.
        let only = self.by_holder.iter().fold(self.past_winning.0, |bits, edge| bits | edge.0);
        let fits = |edge: Set| (edge.0 == only) | (edge == Set::ABSENT);
        self.by_holder.into_iter().fold(fits(self.past_winning), |all, edge| all & fits(edge)).then_some(Set(only))
    }
}

/// A key of the computed table. No operation has an absent first operand, so the default matches none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Operation {
    pub operands: [Set; 2],
    /// 0 for a union, 1 for an intersection, and 16 or more for a play.
    pub kind: u32,
}

/// A slot of the unique table, which is free while its set is absent.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    set: Set,
}

/// A layer that is cleared gets between these numbers of slots.
const FEWEST_SLOTS: usize = 1 << 10;
const MOST_FRESH_SLOTS: usize = 1 << 14;
/// Slots of the unique table for each place of the computed one. Most results are never asked for again.
const SLOTS_A_RESULT: usize = 4;

pub struct Layer {
    nodes: Vec<Node>,
    /// With linear probing, and at most half full. The lengths of both tables are powers of two.
    unique: Vec<Slot>,
    /// Each operation has one place.
    computed: Vec<(Operation, Set)>,
}

impl Default for Layer {
    fn default() -> Layer {
        let mut layer = Layer { nodes: Vec::new(), unique: Vec::new(), computed: Vec::new() };
        layer.clear();
        layer
    }
}

impl Layer {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there is no number for another node.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.nodes.len() == IS_NODE as usize
    }

    /// Forgets every node. The tables keep room for about as many again, up to a size that is quick to wipe.
    pub fn clear(&mut self) {
        let slots = (2 * self.nodes.len()).next_power_of_two().clamp(FEWEST_SLOTS, MOST_FRESH_SLOTS);
        self.nodes.clear();
        self.unique.clear();
        self.unique.resize(slots, Slot::default());
        self.computed.clear();
        self.computed.resize(slots / SLOTS_A_RESULT, Default::default());
    }

    #[inline(always)]
    pub fn node(&self, set: Set) -> &Node {
        &self.nodes[(set.0 % IS_NODE) as usize]
    }

    /// The set of a node of this layer's suit, which is added if it is new. The answer is wrong once the layer is full.
    #[inline(always)]
    pub fn intern(&mut self, suit: usize, node: Node) -> Set {
        let hash = node.hash();
        let mask = self.unique.len() - 1;
        let mut place = hash as usize & mask;
        while self.unique[place].set != Set::ABSENT {
            let slot = self.unique[place];
            if slot.hash == hash && *self.node(slot.set) == node {
                return slot.set;
            }
            place = (place + 1) & mask;
        }
        if self.is_full() {
            return Set::EMPTY;
        }
        let set = Set((suit as u32) << SUIT_SHIFT | IS_NODE | self.nodes.len() as u32);
        self.nodes.push(node);
        self.unique[place] = Slot { hash, set };
        if 2 * self.nodes.len() > mask {
            self.grow();
        }
        set
    }

    /// Doubles both tables.
    #[cold]
    fn grow(&mut self) {
        let slots = 2 * self.unique.len();
        let old = std::mem::replace(&mut self.unique, vec![Slot::default(); slots]);
        for slot in old.into_iter().filter(|slot| slot.set != Set::ABSENT) {
            let mut place = slot.hash as usize & (slots - 1);
            while self.unique[place].set != Set::ABSENT {
                place = (place + 1) & (slots - 1);
            }
            self.unique[place] = slot;
        }
        // An operation's new place is its old one in one half or the other.
        self.computed.extend_from_within(..);
    }

    #[inline(always)]
    fn place_of(&self, Operation { operands: [a, b], kind }: Operation) -> usize {
        // Nodes that were made together are worked on together, so their results are kept close together.
        let start = kind.wrapping_mul(0x9e37_79b1) >> 8;
        start.wrapping_add(a.0).wrapping_add(b.0.wrapping_mul(1029)) as usize & (self.computed.len() - 1)
    }

    #[inline(always)]
    pub fn recall(&self, operation: Operation) -> Option<Set> {
        let (known, result) = self.computed[self.place_of(operation)];
        (known == operation).then_some(result)
    }

    #[inline(always)]
    pub fn remember(&mut self, operation: Operation, result: Set) {
        let place = self.place_of(operation);
        self.computed[place] = (operation, result);
    }
}
