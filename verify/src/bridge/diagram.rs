//! Functions of a whole ending, as one reduced decision diagram over its cards.
//!
//! A walk reads suit 3 from the top card down, then suits 2, 1 and 0, and asks of each card who holds it. Equal
//! functions are the same node, so comparing two numbers compares every ending of a shape. The builder has no such
//! diagram: it keeps each suit apart.

use rustc_hash::FxHashMap;
use setrograde_formats::bridge::Lengths;

/// A node, or below [`CONSTANTS`] that number of tricks.
pub type Function = u32;
const CONSTANTS: u32 = 16;
/// The edge of a seat with no card left, or of a node that does not care where the card now winning lies.
pub const NONE: Function = u32::MAX;
/// The edge taken at the place of the card now winning the trick.
const WINNING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    /// The suit plus 1; 0 for a constant.
    level: u32,
    left: Lengths,
    edges: [Function; 5],
}

/// A seat's choice among its cards of one suit.
#[derive(Clone, Copy)]
pub struct Choice {
    pub suit: usize,
    pub seat: usize,
}

#[derive(Default)]
pub struct Diagram {
    /// Each with its least and greatest value.
    nodes: Vec<(Node, [u8; 2])>,
    numbers: FxHashMap<Node, Function>,
    bests: FxHashMap<(Function, Function, bool), Function>,
    plays: FxHashMap<(Function, Function, u32), Function>,
}

impl Diagram {
    /// Forgets every function.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.numbers.clear();
        self.bests.clear();
        self.plays.clear();
        let constant = Node { level: 0, left: Lengths::default(), edges: [NONE; 5] };
        self.nodes.extend((0..CONSTANTS as u8).map(|tricks| (constant, [tricks; 2])));
    }

    /// How much it remembers.
    pub fn entries(&self) -> usize {
        self.nodes.len() + self.bests.len() + self.plays.len()
    }

    #[inline]
    fn node(&self, function: Function) -> &Node {
        &self.nodes[function as usize].0
    }

    /// What is left of a function once a card of the suit at this level is known.
    #[inline]
    fn after(&self, function: Function, level: u32, edge: usize) -> Function {
        let node = self.node(function);
        if node.level == level && node.edges[edge] != NONE { node.edges[edge] } else { function }
    }

    /// The function that reads one card of a suit, with an edge for each seat that has one left.
    pub fn read_card(&mut self, suit: usize, left: Lengths, [a, b, c, d]: [Function; 4]) -> Function {
        self.make(Node { level: suit as u32 + 1, left, edges: [a, b, c, d, NONE] })
    }

    fn make(&mut self, node: Node) -> Function {
        let present = || node.edges.into_iter().filter(|&edge| edge != NONE);
        let first = present().next().unwrap_or(0);
        if self.node(first).level < node.level && present().all(|edge| edge == first) {
            return first;
        }
        if let Some((past, _)) = self.nodes.get(node.edges[WINNING] as usize)
            && (past.level, &past.edges[..4]) == (node.level, &node.edges[..4])
        {
            return node.edges[WINNING];
        }
        let nodes = &mut self.nodes;
        *self.numbers.entry(node).or_insert_with(|| {
            let ranges = present().map(|edge| nodes[edge as usize].1);
            let range = ranges.fold([u8::MAX, 0], |[least, most], [low, high]| [least.min(low), most.max(high)]);
            nodes.push((node, range));
            nodes.len() as Function - 1
        })
    }

    /// The node that reads the first card that either function reads, with `combine` of what is then left of them.
    #[inline]
    fn both(
        &mut self,
        a: Function,
        b: Function,
        combine: impl Fn(&mut Self, Function, Function) -> Function,
    ) -> Function {
        let (first, second) = (*self.node(a), *self.node(b));
        let mut node = if first.level >= second.level { first } else { second };
        let cares = |of: &Node, edge: usize| of.level == node.level && of.edges[edge] != NONE;
        let cares: [bool; 5] = std::array::from_fn(|edge| cares(&first, edge) || cares(&second, edge));
        for edge in (0..5).filter(|&edge| cares[edge]) {
            node.edges[edge] = combine(self, self.after(a, node.level, edge), self.after(b, node.level, edge));
        }
        self.make(node)
    }

    /// In each ending, the better of two values for a seat.
    pub fn best(&mut self, a: Function, b: Function, seat: usize) -> Function {
        let (wants_most, [low_a, high_a], [low_b, high_b]) =
            (seat % 2 == 0, self.nodes[a as usize].1, self.nodes[b as usize].1);
        if a == b || low_a >= high_b {
            return if wants_most { a } else { b };
        } else if low_b >= high_a {
            return if wants_most { b } else { a };
        }
        let key = (a.min(b), a.max(b), wants_most);
        if let Some(&known) = self.bests.get(&key) {
            return known;
        }
        let best = self.both(a, b, |diagram, a, b| diagram.best(a, b, seat));
        self.bests.insert(key, best);
        best
    }

    /// The value before a seat plays its best card of a suit with these lengths, from the value `then`.
    ///
    /// If a card of this suit is winning the trick, `then` is for a card that beats it, and `otherwise` for one that
    /// does not. If none is, `otherwise` is [`NONE`].
    pub fn play(&mut self, then: Function, otherwise: Function, choice: Choice, left: Lengths) -> Function {
        let (level, contested) = (choice.suit as u32 + 1, otherwise != NONE);
        let top = self.node(then).level.max(if contested { self.node(otherwise).level } else { 0 });
        if top < level && (!contested || then == otherwise) {
            return then;
        }
        let key = (then, otherwise, left.key() << 4 | (4 * choice.suit + choice.seat) as u32);
        if let Some(&known) = self.plays.get(&key) {
            return known;
        }
        let before = if top > level {
            self.both(then, if contested { otherwise } else { then }, |diagram, then, otherwise| {
                diagram.play(then, if contested { otherwise } else { NONE }, choice, left)
            })
        } else {
            let mut edges = [NONE; 5];
            for holder in (0..4).filter(|&holder| left.of(holder) > 0) {
                let rest = left.without(holder);
                let lower = (rest.of(choice.seat) > 0).then(|| {
                    let otherwise = if contested { self.after(otherwise, level, holder) } else { NONE };
                    self.play(self.after(then, level, holder), otherwise, choice, rest)
                });
                let this = (holder == choice.seat).then(|| self.after(then, level, WINNING));
                let cards = this.into_iter().chain(lower);
                edges[holder] = cards.reduce(|a, b| self.best(a, b, choice.seat)).unwrap_or(NONE);
            }
            if contested {
                edges[WINNING] = self.play(self.after(otherwise, level, WINNING), NONE, choice, left);
            }
            self.make(Node { level, left, edges })
        };
        self.plays.insert(key, before);
        before
    }

    /// The holders of each suit in an ending where two functions differ, if they do, and their values there.
    pub fn witness(&self, mut pair: [Function; 2], suits: [Lengths; 4]) -> ([Vec<usize>; 4], [u8; 2]) {
        let mut holders: [Vec<usize>; 4] = Default::default();
        for (suit, mut left) in suits.into_iter().enumerate().rev() {
            let next = |pair: [Function; 2], holder| pair.map(|function| self.after(function, suit as u32 + 1, holder));
            let differs = |[a, b]: [Function; 2]| a != b;
            while let Some(holder) =
                (0..4).filter(|&holder| left.of(holder) > 0).max_by_key(|&holder| differs(next(pair, holder)))
            {
                holders[suit].push(holder);
                (pair, left) = (next(pair, holder), left.without(holder));
            }
        }
        (holders, pair.map(|function| function as u8))
    }
}
