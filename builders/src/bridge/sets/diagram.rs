//! Classifiers inside a trick, where the card now winning stays in its suit's word as a fifth symbol: the mark.

use super::pairs::Pairs;
use super::slots::{Slots, mix};
use setrograde_formats::bridge::{ABSENT, Classifier, LEAF, Lengths, SEAT_ORDER};

/// The place of the mark's edge in a node. It is absent where the mark is past or makes no difference, and such a node
/// steps over the mark. So a classifier with no such edge serves words with and without a mark.
pub const MARK: usize = 4;
/// How many symbols a word can have: the four seats, and the mark.
pub const SYMBOLS: usize = 5;
/// The place of the [`Lengths::key`] left at a node.
pub const LEFT: usize = 5;

/// An edge for each symbol, and then the lengths left. An edge is a node's number, a class with [`LEAF`], or [`ABSENT`].
pub type Node = [u32; 6];
/// A node to fill in.
pub const NO_EDGES: Node = [ABSENT; 6];

/// The edge of each seat. They are found in [`SEAT_ORDER`], with no loop, so that each has branches of its own to predict.
#[inline(always)]
pub fn by_seat(mut edge: impl FnMut(usize) -> u32) -> [u32; 4] {
    let mut edges = [ABSENT; 4];
    edges[SEAT_ORDER[0]] = edge(SEAT_ORDER[0]);
    edges[SEAT_ORDER[1]] = edge(SEAT_ORDER[1]);
    edges[SEAT_ORDER[2]] = edge(SEAT_ORDER[2]);
    edges[SEAT_ORDER[3]] = edge(SEAT_ORDER[3]);
    edges
}

/// The node at an edge. A class leads to itself whatever follows.
#[inline(always)]
fn node_at(nodes: &[Node], edge: u32) -> Node {
    nodes.get(edge as usize).copied().unwrap_or([edge, edge, edge, edge, ABSENT, 0])
}

/// Where the mark leads from `edge`, whose node is `node`.
#[inline(always)]
fn past_mark(node: &Node, edge: u32) -> u32 {
    if node[MARK] == ABSENT { edge } else { node[MARK] }
}

/// The products are independent, so this takes little longer than one. The odd factors are arbitrary.
#[inline(always)]
fn hash(node: &Node) -> u64 {
    let pair = |at: usize| u64::from(node[at]) << 32 | u64::from(node[at + 1]);
    let seats =
        pair(0).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ pair(2).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    mix(seats, pair(MARK))
}

/// A classifier being made, children first, and kept minimal.
#[derive(Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    unique: Slots,
}

impl Diagram {
    fn reset(&mut self, expected: usize) {
        self.nodes.clear();
        self.unique.reset(expected);
    }

    /// The edge that stands for a node with these edges.
    #[inline(always)]
    fn add(&mut self, node: Node) -> u32 {
        // A node whose edges all lead to one class is that class.
        let least = node[0].min(node[1]).min(node[2]).min(node[3]).min(node[MARK]);
        // One more than an absent edge is 0.
        let past_most = node[..SYMBOLS].iter().fold(0, |most, edge| edge.wrapping_add(1).max(most));
        if (least >= LEAF) & (past_most == least.wrapping_add(1)) {
            return least;
        }
        // A node at which the mark changes nothing is the node past the mark.
        if self.nodes.get(node[MARK] as usize).is_some_and(|past| past[..MARK] == node[..MARK]) {
            return node[MARK];
        }
        self.unique.find(hash(&node), |known| self.nodes[known] == node).unwrap_or_else(|new| {
            self.nodes.push(node);
            new
        })
    }

    /// Makes the classifier that gives `map[class]` for each class of `source`.
    pub fn merge(&mut self, source: &[Node], map: &[u32], edges: &mut Vec<u32>) {
        self.reset(2 * source.len());
        // One table for classes, nodes and absence saves a branch on every edge.
        edges.clear();
        edges.push(ABSENT);
        edges.extend(map.iter().map(|class| LEAF | class));
        let first_node = map.len() as u32;
        for node in source {
            let mut node = *node;
            for edge in &mut node[..SYMBOLS] {
                let place = if *edge < LEAF { *edge + first_node } else { *edge };
                *edge = edges[(place.wrapping_add(1) & !LEAF) as usize];
            }
            edges.push(self.add(node));
        }
    }
}

/// Makes the classifier whose classes are the pairs of classes of two others.
#[derive(Default)]
pub struct Product {
    /// For an edge of each factor, the edge of their product that stands for both.
    met: Pairs,
    pub nodes: Vec<Node>,
    /// For each new class, its class in each factor.
    pub classes: [Vec<u32>; 2],
}

impl Product {
    pub fn run(&mut self, factors: [&[Node]; 2]) {
        self.met.reset(6 * (factors[0].len() + factors[1].len()));
        self.nodes.clear();
        self.classes.iter_mut().for_each(Vec::clear);
        self.add(&factors, root(factors[0]), root(factors[1]));
    }

    /// The edge for one of each factor, if both have it.
    #[inline(always)]
    fn edge(&mut self, factors: &[&[Node]; 2], first: u32, second: u32) -> u32 {
        if (first == ABSENT) | (second == ABSENT) {
            return ABSENT;
        }
        match self.met.get([first, second]) {
            Some(known) => known,
            None => self.add(factors, first, second),
        }
    }

    /// Adds the class or the node of a new pair. Different pairs from minimal factors never behave alike, so the product is
    /// minimal as it comes.
    fn add(&mut self, factors: &[&[Node]; 2], first: u32, second: u32) -> u32 {
        let both_are_classes = first & second >= LEAF;
        let edge = if both_are_classes {
            self.classes[0].push(first & !LEAF);
            self.classes[1].push(second & !LEAF);
            LEAF | (self.classes[0].len() as u32 - 1)
        } else {
            let a = node_at(factors[0], first);
            let b = node_at(factors[1], second);
            let [of_0, of_1, of_2, of_3] = by_seat(
                #[inline(always)]
                |seat| self.edge(factors, a[seat], b[seat]),
            );
            let either_reads_mark = a[MARK] & b[MARK] != ABSENT;
            let mark = if either_reads_mark {
                self.edge(factors, past_mark(&a, first), past_mark(&b, second))
            } else {
                ABSENT
            };
            self.nodes.push([of_0, of_1, of_2, of_3, mark, a[LEFT] | b[LEFT]]);
            self.nodes.len() as u32 - 1
        };
        self.met.add([first, second], edge);
        edge
    }
}

/// The edge at which every walk starts: the last node, or class 0 if there is none.
pub fn root(nodes: &[Node]) -> u32 {
    nodes.len().checked_sub(1).map_or(LEAF, |root| root as u32)
}

/// Reads a stored classifier of the next trick, whose leader is this trick's winner, in this trick's seats.
#[derive(Default)]
pub struct Rotation {
    /// What each stored class, then each stored node, became.
    edges: Vec<u32>,
    pub nodes: Vec<Node>,
    /// The stored class of each new one.
    pub classes: Vec<u32>,
}

impl Rotation {
    pub fn run(&mut self, stored: &Classifier, winner: usize) {
        self.edges.clear();
        self.edges.resize(stored.classes as usize + stored.nodes.len(), ABSENT);
        self.nodes.clear();
        self.classes.clear();
        self.edge(stored, winner, stored.root(), stored.lengths.led_by(4 - winner));
    }

    #[inline(always)]
    fn edge(&mut self, stored: &Classifier, winner: usize, edge: u32, left: Lengths) -> u32 {
        let place = if edge >= LEAF { edge & !LEAF } else { stored.classes + edge } as usize;
        if self.edges[place] == ABSENT {
            self.edges[place] = self.add(stored, winner, edge, left);
        }
        self.edges[place]
    }

    /// Adds the node or the class of a stored edge that is new.
    fn add(&mut self, stored: &Classifier, winner: usize, edge: u32, left: Lengths) -> u32 {
        let Some(old) = stored.nodes.get(edge as usize) else {
            self.classes.push(edge & !LEAF);
            return LEAF | (self.classes.len() as u32 - 1);
        };
        let [of_0, of_1, of_2, of_3] = by_seat(
            #[inline(always)]
            |seat| match left.of(seat) {
                0 => ABSENT,
                _ => self.edge(stored, winner, old[(seat + 4 - winner) % 4], left.without(seat)),
            },
        );
        self.nodes.push([of_0, of_1, of_2, of_3, ABSENT, left.key()]);
        self.nodes.len() as u32 - 1
    }
}
