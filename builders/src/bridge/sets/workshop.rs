//! The operations on grids: taking back a card of one suit, and choosing the better of two grids.
//!
//! # Example
//!
//! Seat 1 has two cards of suit 0 and seat 2 has one, as in [`walks`](super::walks). Once seat 1 has discarded one,
//! the leader's side takes 1 trick if seat 1 still has the top card (class 0), and 2 if not (class 1). To take the
//! discard back, each new class is a set of old ones, and its value is the best of theirs for seat 1:
//!
//! | Word | Old classes to choose from | The fewest tricks |
//! |---|---|---|
//! | 1 1 2 | 0 | 1 |
//! | 1 2 1 | 0, 1 | 1 |
//! | 2 1 1 | 1 | 2 |
//!
//! The first two have equal slices and merge, which leaves two classes.
//!
//! The operations' plain twins, which value one ending at a time, are in `workshop/plain.rs`.

#[cfg(test)]
mod plain;

use super::draft::{Draft, Origin};
use super::forest::{Forest, Pairing, Tree};
use super::grid::{Grid, GridStack};
use super::import::{Importer, TrickEnd};
use super::lanes::Goal;
use super::play::{Members, Play};
use crate::Cpu;

/// The side to play.
#[derive(Clone, Copy, Debug)]
pub struct Chooser {
    pub goal: Goal,
    /// The result that it is sure of, whatever it holds. Worse values are raised to this, which merges classes.
    pub floor: u8,
}

/// Makes grids, and keeps them and their classifiers.
pub struct Workshop {
    pub forest: Forest,
    pub stack: GridStack,
    pub cpu: Cpu,
    draft: Draft,
    importer: Importer,
    /// For each of the one or two grids that an operation reads: the draft's number for each of its rows.
    numbers: [Vec<u32>; 2],
}

impl Workshop {
    pub fn new(cpu: Cpu) -> Workshop {
        Workshop {
            forest: Forest::default(),
            stack: GridStack::default(),
            cpu,
            draft: Draft::default(),
            importer: Importer::default(),
            numbers: Default::default(),
        }
    }

    /// The grid of one value.
    pub fn constant(&mut self, value: u8) -> Grid {
        let trees = [Tree::CONSTANT; 4];
        self.draft.start(&trees, 1, value);
        let row = self.draft.floor_row();
        self.draft.row_of.push(row);
        self.draft.finish_unmerged(trees, &mut self.stack)
    }

    /// The grid at the end of a trick.
    pub fn import(&mut self, end: TrickEnd) -> Grid {
        let trees = self.importer.run(end, &mut self.forest, &mut self.draft);
        self.draft.finish_unmerged(trees, &mut self.stack)
    }

    /// The grid from before a seat plays its best card of one suit. Where it has no such card, the floor stands.
    pub fn play(&mut self, after: &Grid, suit: usize, play: Play, chooser: Chooser) -> Grid {
        let Workshop { forest, stack, draft, numbers: [numbers, _], .. } = self;
        let before = forest.play(after.trees[suit], play);
        let classes = Members { sets: forest.origins(before), classes: before.tree.classes() };
        let mut trees = after.trees;
        trees[suit] = before.tree;
        if suit == 0 {
            // The choice is among the cells of one row, in the same way for every row.
            draft.start(&trees, after.rows, chooser.floor);
            draft.shuffle.plan(classes);
            draft.add_shuffled_rows(self.cpu, stack.rows(after), after.width(), chooser.goal, numbers);
            draft.row_of.extend(stack.row_of(after).iter().map(|&row| numbers[row as usize]));
        } else {
            // The choice is among whole rows. In `row_of`, a class of this suit is a *run* of entries, one for each
            // choice of the earlier suits' classes. A *layer* is such a run for each class.
            draft.start(&trees, 2 * after.rows, chooser.floor);
            draft.add_rows(stack.rows(after), chooser.goal, numbers);
            let run: usize = after.trees[1..suit].iter().map(|tree| tree.classes()).product();
            for layer in stack.row_of(after).chunks_exact(run * after.trees[suit].classes()) {
                for members in classes.clone() {
                    push_best_run(draft, layer, run, members, numbers, chooser.goal);
                }
            }
        }
        self.finish(trees, Origin::Play { suit })
    }

    /// The grid of the better of two choices.
    pub fn choose(&mut self, choices: [&Grid; 2], chooser: Chooser) -> Grid {
        let Workshop { forest, stack, draft, numbers, .. } = self;
        let products: [Pairing; 4] =
            [0, 1, 2, 3].map(|suit| forest.product(choices[0].trees[suit], choices[1].trees[suit]));
        let trees = products.map(|product| product.tree);

        // The rows of both get the columns of the product.
        draft.start(&trees, 2 * (choices[0].rows + choices[1].rows), chooser.floor);
        for (factor, grid) in choices.into_iter().enumerate() {
            if grid.trees[0] == trees[0] {
                draft.add_rows(stack.rows(grid), chooser.goal, &mut numbers[factor]);
            } else {
                draft.shuffle.plan_one_each(forest.in_factor(&products[0], factor));
                draft.add_shuffled_rows(self.cpu, stack.rows(grid), grid.width(), chooser.goal, &mut numbers[factor]);
            }
        }

        // Each class of a product is a pair of classes, so each new entry is the better of a pair of rows.
        let pairs = |suit: usize| {
            let in_first = forest.in_factor(&products[suit], 0);
            let in_second = forest.in_factor(&products[suit], 1);
            in_first.iter().zip(in_second).map(|(&first, &second)| [first as usize, second as usize])
        };
        let row_of = choices.map(|grid| stack.row_of(grid));
        for of_suit_3 in pairs(3) {
            for of_suit_2 in pairs(2) {
                let run_of = |factor: usize| {
                    let trees = &choices[factor].trees;
                    let run = of_suit_3[factor] * trees[2].classes() + of_suit_2[factor];
                    &row_of[factor][run * trees[1].classes()..]
                };
                let first_run = run_of(0);
                let second_run = run_of(1);
                draft.row_of.extend(pairs(1).map(|[in_first, in_second]| {
                    let first = numbers[0][first_run[in_first] as usize];
                    let second = numbers[1][second_run[in_second] as usize];
                    draft.rows.best(first, second, chooser.goal)
                }));
            }
        }
        self.finish(trees, Origin::Choice(&products))
    }

    fn finish(&mut self, trees: [Tree; 4], origin: Origin) -> Grid {
        self.draft.finish(self.cpu, trees, origin, &mut self.forest, &mut self.stack)
    }
}

/// Adds the run of one new class to the draft's `row_of`: entry by entry, the best of its members' runs in `layer`.
#[inline]
fn push_best_run(draft: &mut Draft, layer: &[u32], run: usize, members: &[u32], numbers: &[u32], goal: Goal) {
    let rows_of = |class: u32| layer[class as usize * run..][..run].iter().map(|&row| numbers[row as usize]);
    let start = draft.row_of.len();
    let Some((&first, others)) = members.split_first() else {
        let floor = draft.floor_row();
        draft.row_of.resize(start + run, floor);
        return;
    };
    draft.row_of.extend(rows_of(first));
    for &class in others {
        for (best, row) in draft.row_of[start..].iter_mut().zip(rows_of(class)) {
            *best = draft.rows.best(*best, row, goal);
        }
    }
}
