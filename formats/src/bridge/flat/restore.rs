//! From the form that is read in place back to the very [`Solution`] that it was made from.

use super::short::SHORT;
use super::{Reader, Record};
use crate::bridge::{ABSENT, Classifier, LEAF, Lengths, SEAT_ORDER, Shape, Solution};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// The nodes of one classifier, each after those that it leads to.
#[derive(Default)]
struct Nodes {
    nodes: Vec<[u32; 4]>,
    /// The lengths left at each.
    lengths: Vec<Lengths>,
    classes: u32,
}

impl Nodes {
    fn read(reader: &Reader, classifier: u32, lengths: Lengths) -> Option<Nodes> {
        let mut nodes = Nodes::default();
        if classifier == 0 {
            nodes.classes = 1;
            return Some(nodes);
        }
        nodes.nodes.reserve(64);
        nodes.lengths.reserve(64);
        if lengths.total() <= SHORT {
            nodes.of_table(reader.short_classes(classifier, lengths.words() as usize, &mut None)?, lengths)?;
        } else {
            nodes.of_nodes(&|node| reader.edges(classifier, node), 0, lengths, &mut Vec::with_capacity(256))?;
        }
        Some(nodes)
    }

    #[inline(always)]
    fn leaf(&mut self, class: u32) -> Option<u32> {
        // Classes are numbered as they are met, so no count comes from a stored number.
        self.classes += u32::from(class == self.classes);
        (class < self.classes).then_some(LEAF | class)
    }

    #[inline(always)]
    fn add(&mut self, node: [u32; 4], left: Lengths) -> u32 {
        self.nodes.push(node);
        self.lengths.push(left);
        self.nodes.len() as u32 - 1
    }

    /// The edge for some words of a short suit, by their classes. They are all those with these lengths left.
    #[inline(always)]
    fn of_table(&mut self, classes: &[u8], left: Lengths) -> Option<u32> {
        let (&first, others) = classes.split_first()?;
        if others.iter().all(|&class| class == first) {
            self.leaf(first.into())
        } else {
            self.node_of_table(classes, left)
        }
    }

    fn node_of_table(&mut self, classes: &[u8], left: Lengths) -> Option<u32> {
        let mut starts = [0; 5];
        for seat in 0..4 {
            starts[seat + 1] = starts[seat]
                + (classes.len() as u32 * u32::from(left.of(seat))).checked_div(left.total().into())? as usize;
        }
        let mut node = [ABSENT; 4];
        for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
            node[seat] = self.of_table(classes.get(starts[seat]..starts[seat + 1])?, left.without(seat))?;
        }
        let known =
            self.lengths.iter().zip(&self.nodes).position(|(&lengths, known)| lengths == left && *known == node);
        Some(known.map_or_else(|| self.add(node, left), |known| known as u32))
    }

    /// The edge for a stored node. `seen` has that of each one that has been met, by its stored number.
    fn of_nodes(
        &mut self,
        edges: &impl Fn(u32) -> Option<[u32; 4]>,
        number: u32,
        left: Lengths,
        seen: &mut Vec<u32>,
    ) -> Option<u32> {
        // A node that can be read lies in the file, which bounds `seen`.
        let stored = edges(number).filter(|_| left.total() > 0)?;
        let mut node = [ABSENT; 4];
        for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
            let next = stored[seat];
            node[seat] = match seen.get(next as usize) {
                _ if next >= LEAF => self.leaf(next - LEAF)?,
                Some(&known) if known != ABSENT => {
                    (self.lengths[known as usize] == left.without(seat)).then_some(known)?
                }
                _ => self.of_nodes(edges, next, left.without(seat), seen)?,
            };
        }
        if seen.len() <= number as usize {
            seen.resize(number as usize + 1, ABSENT);
        }
        seen[number as usize] = self.add(node, left);
        Some(seen[number as usize])
    }
}

/// The distinct rows of a grid, numbered as they are met.
struct Rows {
    width: usize,
    cells: Vec<u8>,
    /// By the hash of a row. One whose hash is taken has the next that is free.
    numbers: FxHashMap<u64, u32>,
}

impl Rows {
    /// The number of the row at the end of `cells`, which is taken off again if it is not new.
    fn number_last(&mut self) -> u32 {
        let start = self.cells.len() - self.width;
        let (known, row) = self.cells.split_at(start);
        let count = self.numbers.len() as u32;
        let mut hash = FxBuildHasher.hash_one(row);
        loop {
            let number = *self.numbers.entry(hash).or_insert(count);
            if number == count {
                return number;
            } else if known[number as usize * self.width..].starts_with(row) {
                self.cells.truncate(start);
                return number;
            }
            hash = hash.wrapping_add(1);
        }
    }
}

impl Reader<'_> {
    /// Shows `read` the solution of a shape. It reads just what probes read.
    pub fn restore<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Option<R> {
        let Restored { suits, row_of, rows } = self.restored(shape)?;
        let classifier = |suit: usize| Classifier {
            lengths: shape.suits()[suit],
            nodes: &suits[suit].nodes,
            classes: suits[suit].classes,
        };
        Some(read(Solution {
            shape: *shape,
            classifiers: std::array::from_fn(classifier),
            row_of: &row_of,
            rows: &rows,
        }))
    }

    fn restored(&self, shape: &Shape) -> Option<Restored> {
        let record = self.record(self.find(shape)?)?;
        self.prefetch_classifiers(&record);
        self.prefetch_grid(&record);
        let mut suits = <[Nodes; 4]>::default();
        for ((nodes, classifier), lengths) in suits.iter_mut().zip(record.classifiers).zip(shape.suits()) {
            *nodes = Nodes::read(self, classifier, lengths)?;
        }
        let [a, b, c, d] = suits.each_ref().map(|nodes| nodes.classes as usize);
        let most_cells = 2 * self.pages.most_bytes();
        if [a, b, c] != record.dimensions || b * c * d > most_cells {
            return None;
        }
        let (row_of, rows) = self.grid(&record, b * c * d)?;
        (rows.iter().copied().fold(0, u8::max) <= shape.tricks()).then_some(Restored { suits, row_of, rows })
    }

    /// The row of each of so many choices, and the cells of the rows.
    fn grid(&self, record: &Record, choices: usize) -> Option<(Vec<u32>, Vec<u8>)> {
        let width = record.dimensions[0];
        let likely_rows = choices.min(256);
        let numbers = FxHashMap::with_capacity_and_hasher(likely_rows, FxBuildHasher);
        let mut rows = Rows { width, cells: Vec::with_capacity(likely_rows * width), numbers };
        // By its place, the number of each stored row. No grid needs more places than it has choices.
        let mut by_place = vec![ABSENT; choices];
        let mut row_of = Vec::with_capacity(choices);
        for choice in 0..choices {
            let place = self.row(record, choice)?;
            let number = by_place.get_mut(place)?;
            if *number == ABSENT {
                self.add_row(record, place, &mut rows.cells)?;
                *number = rows.number_last();
            }
            row_of.push(*number);
        }
        Some((row_of, rows.cells))
    }
}

/// What a [`Solution`] borrows.
struct Restored {
    suits: [Nodes; 4],
    row_of: Vec<u32>,
    rows: Vec<u8>,
}
