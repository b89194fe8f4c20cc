//! A grid that is being made, and how its classes are merged when it is finished.

use super::classes::{Classes, merge_axis, merge_slices};
use super::forest::{Forest, Pairing, Tree};
use super::grid::{Grid, GridStack};
use super::lanes::{CellLane, Goal, Shuffle, fill};
use super::rows::Rows;
use crate::Cpu;

/// Where the classifiers of a draft come from, which says how to merge their classes cheaply.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A card of this suit was taken back. With `others_stay`, no classes of another suit can have become equal.
    Play { suit: usize, others_stay: bool },
    /// Each is the product of two.
    Choice(&'a [Pairing; 4]),
}

impl Origin<'_> {
    /// A suit's classifier with its classes grouped.
    #[inline]
    fn merge(self, forest: &mut Forest, suit: usize, tree: Tree, classes: &Classes) -> Tree {
        let count = classes.kept.len();
        match self {
            // The subset construction's classifier needs a merge to be minimal, even if no classes are equal.
            Origin::Play { suit: played, .. } if suit == played => forest.merge(tree, &classes.map, count),
            _ if count == tree.classes() => tree,
            Origin::Play { .. } => forest.merge(tree, &classes.map, count),
            Origin::Choice(products) => forest.merge_product(&products[suit], &classes.map, count),
        }
    }
}

/// The cells of the grid being made. Its buffers are kept from one grid to the next.
#[derive(Default)]
pub struct Draft {
    pub rows: Rows,
    /// As [`GridStack::row_of`], with the numbers of `rows`.
    pub row_of: Vec<u32>,
    /// A row with the [`floor`](super::workshop::Chooser::floor) in every cell.
    pub floor: Vec<CellLane>,
    /// How the cells of old rows go into new ones.
    pub shuffle: Shuffle,
    shuffled: Vec<CellLane>,
    /// The classes of suit 0, and of the others.
    columns: Classes,
    slices: [Classes; 3],
}

impl Draft {
    /// Starts a grid with these classifiers and no rows.
    pub fn start(&mut self, trees: &[Tree; 4], expected_rows: u32, floor: u8) {
        self.rows.reset(trees[0].classes(), expected_rows as usize);
        self.row_of.clear();
        fill(&mut self.floor, trees[0].classes(), floor);
    }

    /// The number of the row with the floor in every cell.
    #[inline]
    pub fn floor_row(&mut self) -> u32 {
        self.rows.add(self.floor.iter().copied())
    }

    /// Adds old rows that have the draft's columns, raised to the floor. Sets `numbers` to the row that each became.
    pub fn add_rows(&mut self, old: &[CellLane], goal: Goal, numbers: &mut Vec<u32>) {
        numbers.clear();
        for row in old.chunks_exact(self.floor.len()) {
            let raised = row.iter().zip(&self.floor).map(|(lane, floor)| goal.best(lane, floor));
            numbers.push(self.rows.add(raised));
        }
    }

    /// As [`add_rows`](Self::add_rows), for rows of `width` lanes that must first go through the planned `shuffle`.
    pub fn add_shuffled_rows(&mut self, cpu: Cpu, old: &[CellLane], width: usize, goal: Goal, numbers: &mut Vec<u32>) {
        self.shuffle.apply(cpu, old, width, goal, &self.floor, &mut self.shuffled);
        let rows = self.shuffled.chunks_exact(self.floor.len());
        numbers.clear();
        numbers.extend(rows.map(|row| self.rows.add(row.iter().copied())));
    }

    /// As [`add_shuffled_rows`](Self::add_shuffled_rows), where the rows are sure to stay distinct, and so keep their numbers.
    pub fn add_distinct_shuffled_rows(&mut self, cpu: Cpu, old: &[CellLane], width: usize, goal: Goal) {
        self.shuffle.apply(cpu, old, width, goal, &self.floor, &mut self.shuffled);
        self.rows.add_distinct(&self.shuffled);
    }

    /// Merges the classes that have equal slices, and puts the grid on the stack.
    pub fn finish(
        &mut self,
        cpu: Cpu,
        mut trees: [Tree; 4],
        origin: Origin,
        forest: &mut Forest,
        stack: &mut GridStack,
    ) -> Grid {
        // Equal rows have one number, so the slices of suits 1 to 3 can be compared in `row_of` alone.
        let size = [1, 2, 3].map(|suit| trees[suit].classes());
        match origin {
            Origin::Play { suit: 0, others_stay: true } => {}
            _ if self.row_of.len() == 1 => {}
            Origin::Play { suit, others_stay: true } => {
                merge_axis(&mut self.slices[0], &mut self.row_of, size[..suit - 1].iter().product(), size[suit - 1]);
                trees[suit] = origin.merge(forest, suit, trees[suit], &self.slices[0]);
            }
            _ => {
                merge_slices(&mut self.slices, &mut self.row_of, size);
                for (suit, classes) in (1..).zip(&self.slices) {
                    trees[suit] = origin.merge(forest, suit, trees[suit], classes);
                }
            }
        }

        // The slices of suit 0 are columns. They are compared on the stack, where only the rows in use are left.
        let mut grid = match origin {
            Origin::Play { suit: 1.., .. } => stack.push(trees, &self.rows, &mut self.row_of),
            // These add each row when an entry first needs it, and a merge removes only entries that repeat earlier ones.
            Origin::Play { suit: 0, .. } | Origin::Choice(_) => stack.push_in_order(trees, &self.rows, &self.row_of),
        };
        if trees[0].classes() == 1 || matches!(origin, Origin::Play { suit: 1.., others_stay: true }) {
            return grid;
        }
        let some_merge = self.columns.group_columns(cpu, stack.rows(&grid), trees[0].classes());
        if some_merge {
            // To seek the most, from a floor of 0, just copies the one cell that each new cell has.
            self.shuffle.plan_one_each(&self.columns.kept);
            fill(&mut self.floor, self.columns.kept.len(), 0);
            self.shuffle.apply(cpu, stack.rows(&grid), grid.width(), Goal::Most, &self.floor, &mut self.shuffled);
            stack.replace_last_rows(&grid, &self.shuffled);
        }
        grid.trees[0] = origin.merge(forest, 0, trees[0], &self.columns);
        grid
    }
}
