//! A decision diagram that reads a suit from the top, and stops when the lower cards cannot matter.

use super::Lengths;
use crate::bytes::{Cursor, put_number};
use crate::error::{Malformed, ensure};

/// An edge with this bit ends the walk, and its other bits are the class. Any other edge is a node's number.
pub const LEAF: u32 = 1 << 31;
/// The edge for a seat that has no card left.
pub const ABSENT: u32 = u32::MAX;
/// The order in which a node's edges are visited. Classes are numbered as this order first meets them.
pub const SEAT_ORDER: [usize; 4] = [0, 2, 1, 3];

const NEW_NODE: u64 = 0;
const NEW_CLASS: u64 = 1;

/// Sorts the words of one suit into classes.
///
/// Each node is reached with one set of lengths left, and comes after the nodes that it leads to; so the last is the
/// root. With no nodes, every word is of class 0.
#[derive(Clone, Copy, Debug)]
pub struct Classifier<'a> {
    /// The suit's lengths.
    pub lengths: Lengths,
    /// For each node, an edge for each seat that may hold the next card.
    pub nodes: &'a [[u32; 4]],
    /// How many classes there are.
    pub classes: u32,
}

impl Classifier<'_> {
    /// The edge at which every walk starts.
    #[inline]
    pub fn root(&self) -> u32 {
        self.nodes.len().checked_sub(1).map_or(LEAF, |root| root as u32)
    }

    /// The class of a word of these lengths.
    #[inline]
    pub fn class(&self, mut word: impl Iterator<Item = usize>) -> usize {
        let mut edge = self.root();
        while let Some(node) = self.nodes.get(edge as usize)
            && let Some(seat) = word.next()
        {
            edge = node[seat & 3];
        }
        (edge & !LEAF) as usize
    }

    /// How many words each class has.
    pub fn sizes(&self) -> Vec<u32> {
        if self.nodes.is_empty() {
            return vec![self.lengths.words()];
        }
        let mut sizes = vec![0; self.classes as usize];
        // For each node: the paths to it, the lengths left, and the words of those lengths.
        let mut reached = vec![(0, self.lengths, 0); self.nodes.len()];
        reached[self.root() as usize] = (1, self.lengths, self.lengths.words());
        for (number, node) in self.nodes.iter().enumerate().rev() {
            let (paths, left, words) = reached[number];
            for (seat, &edge) in node.iter().enumerate().filter(|(_, edge)| **edge != ABSENT) {
                let words = words * u32::from(left.of(seat)) / u32::from(left.total());
                match reached.get_mut(edge as usize) {
                    Some(next) => *next = (next.0 + paths, left.without(seat), words),
                    None => sizes[(edge & !LEAF) as usize] += paths * words,
                }
            }
        }
        sizes
    }

    /// For each class, the holders of the top cards in each way of reaching it. The cards below are the players' "x".
    pub fn patterns(&self) -> Vec<Vec<Vec<u8>>> {
        let mut patterns = vec![Vec::new(); self.classes as usize];
        let mut stack = vec![(self.root(), Vec::new())];
        while let Some((edge, top)) = stack.pop() {
            match self.nodes.get(edge as usize) {
                Some(node) => stack.extend((0..4).rev().map(|seat| (node[seat], [&top[..], &[seat as u8]].concat()))),
                None if edge != ABSENT => patterns[(edge & !LEAF) as usize].push(top),
                None => {}
            }
        }
        patterns
    }
}

/// Writes and reads classifiers: a number for each edge, depth first.
#[derive(Default)]
pub(super) struct Coder {
    /// The nodes finished so far, for each set of lengths left. An edge can lead only to one list.
    finished: Vec<Vec<u32>>,
    strides: [usize; 4],
    classes: u32,
    /// When writing, each finished node's place in its list.
    places: Vec<u32>,
}

impl Coder {
    fn start(&mut self, lengths: Lengths) {
        let mut lists = 1;
        for seat in 0..4 {
            self.strides[seat] = lists;
            lists *= usize::from(lengths.of(seat)) + 1;
        }
        self.finished.resize_with(lists.max(self.finished.len()), Vec::new);
        self.finished[..lists].iter_mut().for_each(Vec::clear);
        self.classes = 0;
    }

    pub fn write(&mut self, classifier: &Classifier, out: &mut Vec<u8>) {
        self.start(classifier.lengths);
        self.places.clear();
        self.places.resize(classifier.nodes.len(), ABSENT);
        self.write_node(classifier.nodes, classifier.root(), 0, out);
    }

    fn write_node(&mut self, nodes: &[[u32; 4]], node: u32, list: usize, out: &mut Vec<u8>) {
        for seat in SEAT_ORDER {
            let edge = nodes[node as usize][seat];
            let list = list + self.strides[seat];
            match self.places.get(edge as usize) {
                _ if edge == ABSENT => {}
                Some(&ABSENT) => {
                    put_number(out, NEW_NODE);
                    self.write_node(nodes, edge, list, out);
                }
                Some(&place) => put_number(out, 3 + 2 * (self.finished[list].len() as u64 - 1 - u64::from(place))),
                None if edge == LEAF | self.classes => {
                    put_number(out, NEW_CLASS);
                    self.classes += 1;
                }
                None => put_number(out, 2 + 2 * u64::from(edge & !LEAF)),
            }
        }
        self.places[node as usize] = self.finished[list].len() as u32;
        self.finished[list].push(node);
    }

    /// Appends a classifier's nodes, and returns its number of classes.
    pub fn read(&mut self, lengths: Lengths, from: &mut Cursor, nodes: &mut Vec<[u32; 4]>) -> Result<u32, Malformed> {
        self.start(lengths);
        self.read_node(lengths, 0, from, nodes.len(), nodes)?;
        Ok(self.classes)
    }

    fn read_node(
        &mut self,
        left: Lengths,
        list: usize,
        from: &mut Cursor,
        first: usize,
        nodes: &mut Vec<[u32; 4]>,
    ) -> Result<u32, Malformed> {
        ensure(left.total() > 0, "a classifier reads past the end of its suit")?;
        let mut node = [ABSENT; 4];
        for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
            let list = list + self.strides[seat];
            node[seat] = match from.number()? {
                NEW_NODE => self.read_node(left.without(seat), list, from, first, nodes)?,
                NEW_CLASS => {
                    self.classes += 1;
                    LEAF | (self.classes - 1)
                }
                code if code % 2 == 0 => {
                    ensure(code / 2 <= u64::from(self.classes), "a classifier names an unknown class")?;
                    LEAF | (code as u32 / 2 - 1)
                }
                code => {
                    let earlier = self.finished[list].iter().rev().nth((code / 2 - 1) as usize);
                    *earlier.ok_or(Malformed("a classifier names an unknown node"))?
                }
            };
        }
        let number = (nodes.len() - first) as u32;
        nodes.push(node);
        self.finished[list].push(number);
        Ok(number)
    }
}
