//! Classifiers inside a trick, where the card now winning stays in its suit's word as a fifth symbol: the mark.

use super::slots::{Slots, mix_all};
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
        if least >= LEAF && node[..SYMBOLS].iter().fold(true, |same, &edge| same & ((edge == least) | (edge == ABSENT)))
        {
            return least;
        }
        // A node at which the mark changes nothing is the node past the mark.
        if self.nodes.get(node[MARK] as usize).is_some_and(|past| past[..MARK] == node[..MARK]) {
            return node[MARK];
        }
        self.unique.find(mix_all(0, &node), |known| self.nodes[known] == node).unwrap_or_else(|new| {
            self.nodes.push(node);
            new
        })
    }

    /// Makes the classifier that gives `map[class]` for each class of `source`.
    pub fn merge(&mut self, source: &[Node], map: &[u32], edges: &mut Vec<u32>) {
        self.reset(source.len());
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

/// An edge of each factor, and the edge of their product that stands for both.
struct Met {
    pair: [u32; 2],
    edge: u32,
}

/// Makes the classifier whose classes are the pairs of classes of two others.
#[derive(Default)]
pub struct Product {
    seen: Slots,
    pairs: Vec<Met>,
    pub nodes: Vec<Node>,
    /// For each new class, its class in each factor.
    pub classes: [Vec<u32>; 2],
}

impl Product {
    pub fn run(&mut self, factors: [&[Node]; 2]) {
        self.seen.reset(2 * (factors[0].len() + factors[1].len()));
        self.pairs.clear();
        self.nodes.clear();
        self.classes.iter_mut().for_each(Vec::clear);
        let roots = factors.map(root);
        self.edge(factors, roots, mix_all(0, &roots));
    }

    #[inline(always)]
    fn edge(&mut self, factors: [&[Node]; 2], pair: [u32; 2], hash: u64) -> u32 {
        if let Ok(known) = self.seen.find(hash, |known| self.pairs[known].pair == pair) {
            return self.pairs[known as usize].edge;
        }
        let class = LEAF | self.classes[0].len() as u32;
        self.pairs.push(Met { pair, edge: class });
        let both_are_classes = pair[0] & pair[1] >= LEAF;
        if !both_are_classes {
            return self.expand(factors, pair);
        }
        self.classes[0].push(pair[0] & !LEAF);
        self.classes[1].push(pair[1] & !LEAF);
        class
    }

    /// Adds the node of the last pair met. Different pairs from minimal factors never behave alike, so the product is
    /// minimal as it comes.
    fn expand(&mut self, factors: [&[Node]; 2], pair: [u32; 2]) -> u32 {
        let number = self.pairs.len() - 1;
        let a = node_at(factors[0], pair[0]);
        let b = node_at(factors[1], pair[1]);
        let mut node = NO_EDGES;
        node[LEFT] = a[LEFT] | b[LEFT];
        let hashes = [0, 1, 2, 3].map(|seat| mix_all(0, &[a[seat], b[seat]]));
        hashes.iter().for_each(|&hash| self.seen.prefetch(hash));
        for seat in SEAT_ORDER {
            if a[seat] != ABSENT && b[seat] != ABSENT {
                node[seat] = self.edge(factors, [a[seat], b[seat]], hashes[seat]);
            }
        }
        let either_reads_mark = a[MARK] & b[MARK] != ABSENT;
        if either_reads_mark {
            let past = [past_mark(&a, pair[0]), past_mark(&b, pair[1])];
            node[MARK] = self.edge(factors, past, mix_all(0, &past));
        }
        self.pairs[number].edge = self.nodes.len() as u32;
        self.nodes.push(node);
        self.pairs[number].edge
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

    fn edge(&mut self, stored: &Classifier, winner: usize, edge: u32, left: Lengths) -> u32 {
        let place = if edge >= LEAF { edge & !LEAF } else { stored.classes + edge } as usize;
        if self.edges[place] == ABSENT {
            self.edges[place] = if let Some(old) = stored.nodes.get(edge as usize) {
                let mut node = NO_EDGES;
                node[LEFT] = left.key();
                for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
                    node[seat] = self.edge(stored, winner, old[(seat + 4 - winner) % 4], left.without(seat));
                }
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            } else {
                self.classes.push(edge & !LEAF);
                LEAF | (self.classes.len() as u32 - 1)
            };
        }
        self.edges[place]
    }
}
