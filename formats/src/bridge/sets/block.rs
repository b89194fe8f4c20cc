//! The solutions of a block in memory. They share three arrays, so a block takes few allocations.

use crate::bridge::{Classifier, Shape, Solution};
use crate::cache::Weigh;

/// A range of one of a block's arrays.
#[derive(Clone, Copy)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// Adds to an array, and returns the range that was added.
    fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Span {
        let start = all.len();
        all.extend_from_slice(more);
        Span::new(start, all.len())
    }

    #[inline]
    fn of<T>(self, all: &[T]) -> &[T] {
        &all[self.start as usize..self.end as usize]
    }
}

/// A [`Classifier`], with its nodes as a span.
#[derive(Clone, Copy)]
pub struct ClassifierEntry {
    pub nodes: Span,
    pub classes: u32,
}

impl ClassifierEntry {
    pub const ONE_CLASS: ClassifierEntry = ClassifierEntry { nodes: Span { start: 0, end: 0 }, classes: 1 };
}

/// A [`Solution`], with its slices as spans.
pub struct Entry {
    pub shape: Shape,
    pub classifiers: [ClassifierEntry; 4],
    pub row_of: Span,
    pub rows: Span,
}

/// An unpacked block, checked so that no walk can leave it.
#[derive(Default)]
pub struct SetBlock {
    /// The [`Shape::key`] of each entry, in rising order. They are apart so that a search reads little memory.
    pub(super) keys: Vec<u64>,
    pub(super) entries: Vec<Entry>,
    pub(super) nodes: Vec<[u32; 4]>,
    pub(super) row_of: Vec<u32>,
    pub(super) rows: Vec<u8>,
}

impl SetBlock {
    /// Adds a shape after those that it has.
    pub(in crate::bridge) fn push(&mut self, solution: &Solution) {
        let classifiers = solution.classifiers.map(|classifier| ClassifierEntry {
            nodes: Span::append(&mut self.nodes, classifier.nodes),
            classes: classifier.classes,
        });
        let row_of = Span::append(&mut self.row_of, solution.row_of);
        let rows = Span::append(&mut self.rows, solution.rows);
        self.keys.push(solution.shape.key());
        self.entries.push(Entry { shape: solution.shape, classifiers, row_of, rows });
    }

    /// The solution of a shape, if it is in this block.
    #[inline]
    pub fn find(&self, shape: &Shape) -> Option<Solution<'_>> {
        let place = self.keys.binary_search(&shape.key()).ok()?;
        Some(self.solution(&self.entries[place]))
    }

    /// Every solution, in order.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Solution<'_>> {
        self.entries.iter().map(|entry| self.solution(entry))
    }

    #[inline]
    fn solution(&self, entry: &Entry) -> Solution<'_> {
        let classifier = |suit: usize| {
            let ClassifierEntry { nodes, classes } = entry.classifiers[suit];
            Classifier { lengths: entry.shape.suits()[suit], nodes: nodes.of(&self.nodes), classes }
        };
        Solution {
            shape: entry.shape,
            classifiers: std::array::from_fn(classifier),
            row_of: entry.row_of.of(&self.row_of),
            rows: entry.rows.of(&self.rows),
        }
    }
}

impl Weigh for SetBlock {
    fn bytes(&self) -> usize {
        let row_of = self.row_of.capacity() * size_of::<u32>();
        size_of_val(&*self.keys) + size_of_val(&*self.entries) + size_of_val(&*self.nodes) + row_of + self.rows.len()
    }
}
