//! What the proof search remembers of the positions that it has visited.

use super::bounds::Bounds;
use super::guess::Cost;
use rustc_hash::FxHashMap;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Colour, Pieces, Position, Variant};

/// A position of a known variant, in 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    black: u64,
    white: u64,
    /// The top bit, which is no square, is set if White is to move.
    kings: u64,
}

impl Key {
    #[inline]
    pub fn of(position: &Position) -> Key {
        let black = position.pieces(Colour::Black);
        let white = position.pieces(Colour::White);
        let kings = black.kings | white.kings | (position.mover() as u64) << 63;
        Key { black: black.all(), white: white.all(), kings }
    }

    pub fn position(self, variant: Variant) -> Result<Position> {
        let side = |all: u64| Pieces { men: all & !self.kings, kings: all & self.kings };
        Ok(Position::new(variant, self.mover(), side(self.black), side(self.white))?)
    }

    pub fn mover(self) -> Colour {
        if self.kings >> 63 == 0 { Colour::Black } else { Colour::White }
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

/// A hash table of nodes, within a limit on memory.
pub struct Nodes {
    pub table: FxHashMap<Key, Node>,
    most: usize,
}

impl Nodes {
    pub fn new(memory: usize) -> Nodes {
        // A slot has a byte beside its entry, and while the table grows it holds the old half-sized one too.
        let slots = (memory / 3 * 2 / (size_of::<(Key, Node)>() + 1)).max(1 << 8);
        // Its slots are a power of two, and it grows when seven eighths are in use.
        Nodes { table: FxHashMap::default(), most: (1 << slots.ilog2()) / 8 * 7 }
    }

    pub fn is_full(&self) -> bool {
        self.table.len() >= self.most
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
        self.table.values().for_each(|node| counts[rank(node)] += 1);
        if counts[PROVED] > self.most / 2 {
            return false;
        }
        let fits = |&lowest: &usize| counts[lowest..].iter().sum::<usize>() <= self.most / 4;
        let lowest = (0..PROVED).find(fits).unwrap_or(PROVED);
        // To delete in place would leave marks that make the table grow.
        let kept: Vec<(Key, Node)> = self.table.drain().filter(|(_, node)| rank(node) >= lowest).collect();
        self.table.extend(kept);
        true
    }
}
