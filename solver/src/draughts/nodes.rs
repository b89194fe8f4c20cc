//! What the proof search remembers of the positions that it has visited.

use super::bounds::{Bounds, Claim};
use super::guess::Cost;
use super::history::History;
use setrograde_formats::{prefetch, room_in_huge_pages};
use setrograde_games::draughts::Streak;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Colour, Pieces, Position, Variant};
use std::ops::{Index, IndexMut};

/// A position of a known variant, in 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Each side's squares, with any streak from [`STREAK_SHIFT`] up.
    black: u64,
    white: u64,
    /// If White is to move, every bit that neither side has is set too.
    kings: u64,
}

/// A board that has streaks ends before this bit.
const STREAK_SHIFT: u32 = 56;

impl Key {
    #[inline]
    pub fn of(position: &Position) -> Key {
        let sides = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
        let [black, white] = sides.map(|side| side.all() | u64::from(side.streak.byte()) << STREAK_SHIFT);
        let turn = !(black | white) & (position.mover() as u64).wrapping_neg();
        Key { black, white, kings: sides[0].kings | sides[1].kings | turn }
    }

    pub fn position(self, variant: Variant) -> Result<Position> {
        let board = variant.board().all();
        let side = |all: u64| Pieces {
            men: all & board & !self.kings,
            kings: all & board & self.kings,
            streak: Streak::from_byte(((all & !board) >> STREAK_SHIFT) as u8),
        };
        Ok(Position::new(variant, self.mover(), side(self.black), side(self.white))?)
    }

    pub fn mover(self) -> Colour {
        if self.kings & !(self.black | self.white) == 0 { Colour::Black } else { Colour::White }
    }

    #[inline]
    pub fn hash(self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        [self.black, self.white, self.kings].into_iter().fold(0, mix)
    }
}

/// A position that has been visited.
#[derive(Clone, Copy)]
pub struct Node {
    /// These are proved, and true on every path.
    pub bounds: Bounds,
    /// Of a win or a loss, the longest line of its proof. It falls with every move of that proof.
    pub plies: u16,
    /// What each claim is thought to cost, or 0 before it is tried. They guide the search, and prove nothing.
    pub costs: [Cost; 4],
    /// While it is on the search's stack of assumptions, its place there.
    pub assumed: Option<u32>,
    pub visits: u32,
}

impl Node {
    pub const NEW: Node = Node { bounds: Bounds::UNKNOWN, plies: 0, costs: [0; 4], assumed: None, visits: 0 };
}

/// A hash table of nodes, within a limit on memory. Nodes are numbered as they come, so those of one part of a search lie together.
pub struct Nodes {
    entries: Vec<(Key, Node)>,
    /// They are a power of two, and at most half are in use. Each is 0, or has a node's number plus 1 in the bits that could
    /// number a slot, and a part of its hash in the rest. So a search for a new position seldom reads an entry.
    slots: Vec<u32>,
    most: usize,
    pub history: History,
}

impl Nodes {
    const FIRST_SLOTS: usize = 1 << 8;
    /// From so many entries on, room is asked for all that there may be. Memory is used only as they come.
    const LARGE: usize = 1 << 14;

    pub fn new(memory: usize) -> Nodes {
        // An entry has at most four slots.
        let most = (memory / (size_of::<(Key, Node)>() + 4 * size_of::<u32>())).clamp(Self::FIRST_SLOTS, 1 << 30);
        Nodes { entries: Vec::new(), slots: vec![0; Self::FIRST_SLOTS], most, history: History::default() }
    }

    /// Forgets them all, and frees their memory.
    pub fn clear(&mut self) {
        self.entries = Vec::new();
        self.history = History::default();
        self.slots = vec![0; Self::FIRST_SLOTS];
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.most
    }

    /// The position of a node.
    pub fn key(&self, number: usize) -> Key {
        self.entries[number].0
    }

    /// The first slot to try for a key, and the part of its hash that a slot keeps.
    #[inline]
    fn home(&self, key: Key) -> (usize, u32) {
        let hash = key.hash();
        let mask = self.slots.len() - 1;
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
    }

    /// Asks the processor for what [`find`](Self::find) reads first.
    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.slots, self.home(key).0);
    }

    /// Asks it for what that reads next, as a rule.
    #[inline]
    pub fn prefetch_node(&self, key: Key) {
        let (slot, tag) = self.home(key);
        let number = (self.slots[slot] ^ tag) as usize;
        let entry = if number <= self.entries.len() { number.saturating_sub(1) } else { 0 };
        prefetch(&self.entries, entry);
        prefetch(&self.entries, entry + 1);
    }

    /// The number of a position's node. It holds until room is made.
    #[inline]
    pub fn find(&self, key: Key) -> Option<usize> {
        let (mut slot, tag) = self.home(key);
        while self.slots[slot] != 0 {
            let number = ((self.slots[slot] ^ tag) as usize).wrapping_sub(1);
            if self.entries.get(number).is_some_and(|entry| entry.0 == key) {
                return Some(number);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        None
    }

    #[inline]
    pub fn get(&self, position: &Position) -> Option<&Node> {
        self.find(Key::of(position)).map(|number| &self[number])
    }

    /// Adds a position that has no node, and gives its number.
    pub fn add(&mut self, key: Key, node: Node) -> usize {
        let number = self.entries.len();
        if number == Self::LARGE
            && self.entries.capacity() < self.most
            && let Some(mut entries) = room_in_huge_pages(self.most)
        {
            entries.append(&mut self.entries);
            self.entries = entries;
        }
        self.entries.push((key, node));
        if 2 * self.entries.len() > self.slots.len() {
            self.make_slots(2 * self.slots.len());
        } else {
            self.fill_slot(number);
        }
        number
    }

    #[inline]
    fn fill_slot(&mut self, number: usize) {
        let (mut slot, tag) = self.home(self.key(number));
        while self.slots[slot] != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = tag | (number as u32 + 1);
    }

    /// Makes so many slots afresh, for the entries that there are.
    #[cold]
    fn make_slots(&mut self, count: usize) {
        const AHEAD: usize = 16;
        // The old ones go first, so that the two are never in memory together.
        self.slots = Vec::new();
        self.slots = room_in_huge_pages(count).unwrap_or_default();
        self.slots.resize(count, 0);
        for number in 0..self.entries.len() {
            self.prefetch(self.key((number + AHEAD).min(self.entries.len() - 1)));
            self.fill_slot(number);
        }
    }

    /// Stops assuming anything of a node, and records the claim that was `proved` of it, if any.
    pub fn end_assumption(&mut self, number: usize, proved: Option<Claim>) {
        let (key, node) = &mut self.entries[number];
        node.assumed = None;
        if let Some(claim) = proved {
            node.bounds = node.bounds.and(claim.bounds(key.mover()));
        }
    }

    /// Forgets the nodes that were least work, until a quarter are left. Proved bounds are all kept, since the lines of a
    /// proof need them. Returns false, and forgets nothing, if those alone take up half of the room.
    pub fn make_room(&mut self) -> bool {
        // Proved nodes have the last rank, and the others one for each power of two.
        const PROVED: usize = 33;
        let rank = |node: &Node| match node.bounds {
            Bounds::UNKNOWN => (u32::BITS - node.visits.leading_zeros()) as usize,
            _ => PROVED,
        };
        let mut counts = [0; PROVED + 1];
        self.entries.iter().for_each(|(_, node)| counts[rank(node)] += 1);
        if counts[PROVED] > self.most / 2 {
            return false;
        }
        let fits = |&lowest: &usize| counts[lowest..].iter().sum::<usize>() <= self.most / 4;
        let lowest = (0..PROVED).find(fits).unwrap_or(PROVED);
        self.entries.retain(|(_, node)| rank(node) >= lowest);
        self.make_slots(self.slots.len());
        true
    }
}

impl Index<usize> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, number: usize) -> &Node {
        &self.entries[number].1
    }
}

impl IndexMut<usize> for Nodes {
    #[inline]
    fn index_mut(&mut self, number: usize) -> &mut Node {
        &mut self.entries[number].1
    }
}
