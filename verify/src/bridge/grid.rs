//! From a stored solution's classifiers and grid to sets of a [`Diagram`].
//!
//! The grid is folded one suit at a time, from suit 0 up. The cells that differ only in that suit's class are a *run*. With
//! the suit's classifier a run becomes one set, which is a cell of the next, smaller grid. The rungs of the
//! [`Ladder`] are a last axis, so one cell is left for each.

use super::diagram::Diagram;
use super::frame::Frame;
use super::ladder::Ladder;
use super::layer::Set;
use rustc_hash::FxBuildHasher;
use setrograde_formats::bridge::{LEAF, Lengths, Solution};
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

/// Turns solutions into ladders. Its buffers are kept from one to the next.
#[derive(Default)]
pub struct GridReader {
    /// The scored values along our suit 0, in rows that are nearly all distinct.
    rows: Vec<u8>,
    /// The row for each choice of the classes of our other suits, suit 1's changing fastest.
    row_of: Vec<u32>,
    /// For each rung and each cell of `rows`, 1 if the cell is in the rung's set, and otherwise 0.
    members: Vec<u8>,
    cells: Vec<Set>,
    folded: Vec<Set>,
    repeats: Repeats,
    classifier: Questions,
}

impl GridReader {
    /// The values of a solution's endings, each passed through `score`.
    pub fn read(
        &mut self,
        diagram: &mut Diagram,
        frame: &Frame,
        solution: &Solution,
        score: impl Fn(u8) -> u8,
    ) -> Ladder {
        self.arrange(frame, solution);
        self.rows.iter_mut().for_each(|value| *value = score(*value));
        let least = self.rows.iter().copied().fold(u8::MAX, u8::min);
        let most = self.rows.iter().copied().fold(0, u8::max);
        // The rungs below these have every ending, and those above have none.
        let mut ladder = Ladder::constant(least);
        if least < most {
            self.fold(diagram, frame, solution, least..most);
            ladder.more_than[least.into()..most.into()].copy_from_slice(&self.cells);
        }
        ladder
    }

    /// Sets `rows` and `row_of`, with the suits in our order.
    fn arrange(&mut self, frame: &Frame, solution: &Solution) {
        let stored = solution.dimensions();
        let size = frame.places.map(|place| stored[place]);
        // How far the next class of each of our suits is in the stored `row_of`, and in a stored row.
        let entry_step = frame.places.map(|place| [0, 1, stored[1], stored[1] * stored[2]][place]);
        let column_step = frame.places.map(|place| usize::from(place == 0));
        self.rows.clear();
        self.row_of.clear();
        if frame.places[0] == 0 {
            self.rows.extend_from_slice(solution.rows);
        } else {
            self.repeats.reset(size[1] * size[2] * size[3]);
        }
        let mut distinct = 0;
        for d in 0..size[3] {
            for c in 0..size[2] {
                let entries = &solution.row_of[d * entry_step[3] + c * entry_step[2]..];
                if frame.places[0] == 0 {
                    self.row_of.extend((0..size[1]).map(|b| entries[b * entry_step[1]]));
                    continue;
                }
                // Our suit 0 is no longer the longest, so a row of ours runs across the stored ones.
                for b in 0..size[1] {
                    let entries = &entries[b * entry_step[1]..];
                    let column = &solution.rows[d * column_step[3] + c * column_step[2] + b * column_step[1]..];
                    let start = self.rows.len();
                    self.rows.extend((0..size[0]).map(|a| column[entries[a * entry_step[0]] as usize * stored[0]]));
                    let number = self.repeats.first_like(&self.rows, size[0], distinct);
                    if number == distinct {
                        distinct += 1;
                    } else {
                        self.rows.truncate(start);
                    }
                    self.row_of.push(number as u32);
                }
            }
        }
    }

    /// Leaves in `cells` the set of each of these rungs.
    fn fold(&mut self, diagram: &mut Diagram, frame: &Frame, solution: &Solution, rungs: Range<u8>) {
        let GridReader { rows, row_of, members, cells, folded, repeats, classifier } = self;
        members.clear();
        for rung in rungs.clone() {
            members.extend(rows.iter().map(|&value| u8::from(value > rung)));
        }
        classifier.load(frame, solution, 0);
        classifier.fold(diagram, members, |member| Set::constant(member == 1), repeats, folded);
        cells.clear();
        for of_row in folded.chunks_exact(folded.len() / rungs.len()) {
            cells.extend(row_of.iter().map(|&row| of_row[row as usize]));
        }
        for suit in (1..4).filter(|&suit| solution.classifiers[frame.places[suit]].classes > 1) {
            classifier.load(frame, solution, suit);
            classifier.fold(diagram, cells, |set| set, repeats, folded);
            std::mem::swap(cells, folded);
        }
    }
}

/// Finds most of the runs that repeat an earlier one. One that it misses only costs time.
#[derive(Default)]
struct Repeats {
    /// By hash, the number of a run.
    latest: Vec<usize>,
}

impl Repeats {
    fn reset(&mut self, runs: usize) {
        self.latest.clear();
        self.latest.resize((2 * runs).next_power_of_two(), usize::MAX);
    }

    /// The number of an earlier run of `cells` that equals this one, or else its own.
    #[inline]
    fn first_like<C: Hash + Eq>(&mut self, cells: &[C], length: usize, number: usize) -> usize {
        let run = |number: usize| &cells[number * length..][..length];
        let place = FxBuildHasher.hash_one(run(number)) as usize & (self.latest.len() - 1);
        let latest = &mut self.latest[place];
        if *latest >= number || run(*latest) != run(number) {
            *latest = number;
        }
        *latest
    }
}

/// A node of a stored classifier, in our seats.
#[derive(Clone, Copy, Default)]
struct Question {
    left: Lengths,
    /// For each seat, a place in [`Questions::sets`].
    answers: [u32; 4],
    /// The sets that were in those places for the last run. Neighbouring runs are much alike.
    last: [Set; 4],
}

/// A stored classifier, ready for many runs.
#[derive(Default)]
struct Questions {
    suit: usize,
    classes: usize,
    /// Each after those that it leads to.
    nodes: Vec<Question>,
    /// For the run in hand: an absent set, then that of each class, and then that of each node.
    sets: Vec<Set>,
}

impl Questions {
    fn load(&mut self, frame: &Frame, solution: &Solution, suit: usize) {
        let stored = &solution.classifiers[frame.places[suit]];
        let first_node = 1 + stored.classes;
        self.suit = suit;
        self.classes = stored.classes as usize;
        self.sets.clear();
        self.sets.resize(first_node as usize + stored.nodes.len(), Set::ABSENT);
        self.nodes.clear();
        self.nodes.resize(stored.nodes.len(), Question { left: frame.suits[suit], ..Question::default() });
        // The root is last, so going backwards each node's lengths are known before it is met.
        for (number, node) in stored.nodes.iter().enumerate().rev() {
            let left = self.nodes[number].left;
            self.nodes[number].answers = std::array::from_fn(|seat| {
                let edge = node[frame.seat(seat)];
                if let Some(next) = self.nodes.get_mut(edge as usize) {
                    next.left = left.without(seat);
                }
                // An absent edge has every bit set, so it wraps round to place 0.
                if edge < LEAF { first_node + edge } else { edge.wrapping_add(1) & !LEAF }
            });
        }
    }

    /// Sets `folded` to the set of each run of `cells`.
    fn fold<C: Copy + Hash + Eq>(
        &mut self,
        diagram: &mut Diagram,
        cells: &[C],
        set_of: impl Fn(C) -> Set,
        repeats: &mut Repeats,
        folded: &mut Vec<Set>,
    ) {
        folded.clear();
        repeats.reset(cells.len() / self.classes);
        for (number, run) in cells.chunks_exact(self.classes).enumerate() {
            let first = repeats.first_like(cells, self.classes, number);
            let set = if first < number {
                folded[first]
            } else if run.iter().all(|&cell| cell == run[0]) {
                set_of(run[0])
            } else {
                self.sets[1..].iter_mut().zip(run).for_each(|(set, &cell)| *set = set_of(cell));
                self.root(diagram)
            };
            folded.push(set);
        }
    }

    /// Works out the set of each node from those of the classes, and returns the root's.
    fn root(&mut self, diagram: &mut Diagram) -> Set {
        let sets = &mut self.sets[..];
        for (place, node) in (1 + self.classes..).zip(&mut self.nodes) {
            let edges = node.answers.map(|answer| sets[answer as usize]);
            if edges != node.last {
                node.last = edges;
                sets[place] = diagram.read_card(self.suit, node.left, edges);
            }
        }
        sets[sets.len() - 1]
    }
}
