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
use super::grid::{Grid, GridStack, UNNAMED};
use super::import::{Importer, TrickEnd};
use super::lanes::{CellLane, Goal};
use super::play::Members;
use super::rows::Rows;
use super::walks::Play;
use crate::Cpu;

/// A choice has a table with a place for every pair of rows, unless that takes more places than this for each entry that it
/// makes. Then it hashes the pairs.
const PAIRS_AN_ENTRY: usize = 16;

/// The side to play.
#[derive(Clone, Copy, Debug)]
pub struct Chooser {
    pub goal: Goal,
    /// The result that it is sure of, whatever it holds. Worse values are raised to this, which merges classes.
    pub floor: u8,
}

impl Chooser {
    /// Whether no cell of a grid is worse than the floor.
    #[inline]
    pub fn accepts(self, grid: &Grid) -> bool {
        [grid.tricks.fewest, grid.tricks.most]
            .iter()
            .all(|&tricks| self.goal.merit(tricks) >= self.goal.merit(self.floor))
    }
}

/// Makes grids, and keeps them and their classifiers.
pub struct Workshop {
    pub forest: Forest,
    pub stack: GridStack,
    pub cpu: Cpu,
    draft: Draft,
    importer: Importer,
    /// The draft's number for each row of the grid that a play reads, or for each pair of rows of a choice.
    numbers: Vec<u32>,
    /// The pairs of rows of a choice, by first use.
    named: Vec<[u32; 2]>,
    /// The rows of the two grids of a choice, with the columns of their product.
    widened: [Vec<CellLane>; 2],
}

impl Workshop {
    pub fn new(cpu: Cpu) -> Workshop {
        Workshop {
            forest: Forest::default(),
            stack: GridStack::default(),
            cpu,
            draft: Draft::default(),
            importer: Importer::default(),
            numbers: Vec::new(),
            named: Vec::new(),
            widened: Default::default(),
        }
    }

    /// The grid of one value.
    pub fn constant(&mut self, value: u8) -> Grid {
        let trees = [Tree::CONSTANT; 4];
        self.draft.start(&trees, 1, value);
        let row = self.draft.floor_row();
        self.draft.row_of.push(row);
        self.stack.push_in_order(trees, &self.draft.rows, &self.draft.row_of)
    }

    /// The grid at the end of a trick.
    pub fn import(&mut self, end: TrickEnd) -> Grid {
        let trees = self.importer.run(end, &mut self.forest, &mut self.draft);
        self.stack.push_in_order(trees, &self.draft.rows, &self.draft.row_of)
    }

    /// The same grid with suits 1 to 3 in another order. `places` has the old place of each suit.
    #[inline]
    pub fn reorder(&mut self, grid: &Grid, places: [u8; 4]) -> Grid {
        let trees = places.map(|place| grid.trees[usize::from(place)]);
        // A suit with one class can go anywhere without moving a cell.
        let is_in_order = |a: usize, b: usize| places[a] < places[b] || trees[a].classes().min(trees[b].classes()) == 1;
        if is_in_order(1, 2) && is_in_order(1, 3) && is_in_order(2, 3) {
            return grid.with_trees(trees);
        }
        let Workshop { stack, draft, .. } = self;
        draft.start(&trees, 0, 0);
        draft.rows.add_distinct(stack.rows(grid));
        let old_strides = [0, 1, grid.trees[1].classes(), grid.trees[1].classes() * grid.trees[2].classes()];
        let strides = places.map(|place| old_strides[usize::from(place)]);
        let row_of = stack.row_of(grid);
        for third in 0..trees[3].classes() {
            for second in 0..trees[2].classes() {
                let run = &row_of[third * strides[3] + second * strides[2]..];
                draft.row_of.extend((0..trees[1].classes()).map(|first| run[first * strides[1]]));
            }
        }
        stack.push(trees, &draft.rows, &mut draft.row_of)
    }

    /// The grid from before a seat plays its best card of one suit. Where it has no such card, the floor stands.
    pub fn play(&mut self, after: &Grid, suit: usize, play: Play, chooser: Chooser) -> Grid {
        let Workshop { forest, stack, draft, numbers, .. } = self;
        let before = forest.play(after.trees[suit], play);
        let classes = Members { sets: forest.origins(before), classes: before.tree.classes() };
        let mut trees = after.trees;
        trees[suit] = before.tree;

        // Most often each old class is the seat's only choice in some word. Then every old slice is also a new one, so
        // whatever told the classes of another suit apart still does.
        let old_classes = after.trees[suit].classes();
        let sole_choices = classes.clone().filter(|members| members.len() == 1).count();
        let mut others_stay = sole_choices == old_classes && chooser.accepts(after);
        if others_stay && classes.clone().zip(0..).all(|(members, class)| members == [class]) {
            // Not a cell moves, as when a singleton is discarded.
            numbers.clear();
            numbers.extend(0..old_classes as u32);
            trees[suit] = forest.merge(before.tree, numbers, old_classes);
            return after.with_trees(trees);
        }

        if suit == 0 {
            // The choice is among the cells of one row, in the same way for every row.
            draft.start(&trees, if others_stay { 0 } else { after.rows }, chooser.floor);
            draft.shuffle.plan(classes);
            if others_stay {
                draft.add_distinct_shuffled_rows(self.cpu, stack.rows(after), after.width(), chooser.goal);
                draft.row_of.extend_from_slice(stack.row_of(after));
            } else {
                draft.add_shuffled_rows(self.cpu, stack.rows(after), after.width(), chooser.goal, numbers);
                draft.row_of.extend(stack.row_of(after).iter().map(|&row| numbers[row as usize]));
                others_stay = draft.rows.count() == numbers.len();
            }
        } else {
            // The choice is among whole rows. In `row_of`, a class of this suit is a *run* of entries, one for each
            // choice of the earlier suits' classes. A *layer* is such a run for each class.
            draft.start(&trees, 2 * after.rows, chooser.floor);
            draft.add_rows(stack.rows(after), chooser.goal, numbers);
            let floor = draft.floor_row();
            let run: usize = after.trees[1..suit].iter().map(|tree| tree.classes()).product();
            let old_layers = stack.row_of(after).chunks_exact(run * old_classes);
            let layer = run * before.tree.classes();
            draft.row_of.resize(old_layers.len() * layer, floor);
            for (old, new) in old_layers.zip(draft.row_of.chunks_exact_mut(layer)) {
                let mut old = OldLayer { entries: old, numbers, rows: &mut draft.rows, goal: chooser.goal };
                old.set_best(new, run, classes.clone());
            }
        }
        self.finish(trees, Origin::Play { suit, others_stay })
    }

    /// The grid of the better of two choices.
    pub fn choose(&mut self, choices: [&Grid; 2], chooser: Chooser) -> Grid {
        let Workshop { forest, stack, draft, widened, numbers, named, .. } = self;
        let products: [Pairing; 4] =
            [0, 1, 2, 3].map(|suit| forest.product(choices[0].trees[suit], choices[1].trees[suit]));
        let trees = products.map(|product| product.tree);

        // The rows of both get the columns of the product, and are raised to the floor.
        draft.start(&trees, choices[0].rows + choices[1].rows, chooser.floor);
        let mut lists = choices.map(|grid| stack.rows(grid));
        for (factor, widened) in widened.iter_mut().enumerate() {
            let grid = choices[factor];
            if grid.trees[0] != trees[0] || !chooser.accepts(grid) {
                draft.shuffle.plan_one_each(forest.in_factor(&products[0], factor));
                draft.shuffle.apply(self.cpu, lists[factor], grid.width(), chooser.goal, &draft.floor, widened);
                lists[factor] = widened;
            }
        }

        // Each new entry is the better of a pair of rows, and most pairs come many times.
        let Draft { rows, row_of, .. } = draft;
        let pairs = RowPairs { choices, products: &products, forest, stack };
        let [first_rows, second_rows] = choices.map(|grid| grid.rows as usize);
        let entries: usize = trees[1..].iter().map(|tree| tree.classes()).product();
        if first_rows * second_rows <= PAIRS_AN_ENTRY * entries {
            numbers.clear();
            numbers.resize(first_rows * second_rows, UNNAMED);
            named.resize(named.len().max(entries + 1), [0; 2]);
            let names = &mut numbers[..];
            let named = &mut named[..];
            let mut count = 0;
            // The pairs are named by first use with no branch, as in `GridStack::push`. Then each makes its row.
            pairs.map_into(row_of, |first, second| {
                let name = &mut names[first as usize * second_rows + second as usize];
                *name = count.min(*name);
                named[count as usize] = [first, second];
                count += u32::from(*name == count);
                *name
            });
            for (number, &[first, second]) in names.iter_mut().zip(&named[..count as usize]) {
                *number = rows.add_best(&lists, first, second, chooser.goal);
            }
            row_of.iter_mut().for_each(|entry| *entry = names[*entry as usize]);
        } else {
            pairs.map_into(row_of, |first, second| {
                rows.of_pair(first, second, |rows| rows.add_best(&lists, first, second, chooser.goal))
            });
        }
        self.finish(trees, Origin::Choice(&products))
    }

    fn finish(&mut self, trees: [Tree; 4], origin: Origin) -> Grid {
        self.draft.finish(self.cpu, trees, origin, &mut self.forest, &mut self.stack)
    }
}

/// A layer of the grid from after a play in one of suits 1 to 3.
struct OldLayer<'a> {
    entries: &'a [u32],
    /// For each old row, its number in `rows`.
    numbers: &'a [u32],
    rows: &'a mut Rows,
    goal: Goal,
}

impl OldLayer<'_> {
    /// Sets the run of each new class: entry by entry, the best of its members' runs. One with no member is left as it is.
    #[inline]
    fn set_best(&mut self, new: &mut [u32], run: usize, classes: Members) {
        let OldLayer { entries, numbers, goal, .. } = *self;
        if run == 1 {
            // This is the commonest case, and a loop over the run would cost more than the work in it.
            for (members, entry) in classes.zip(new) {
                let choices = members.iter().map(|&class| numbers[entries[class as usize] as usize]);
                *entry = choices.reduce(|a, b| self.rows.best(a, b, goal)).unwrap_or(*entry);
            }
            return;
        }
        let rows_of = |class: u32| entries[class as usize * run..][..run].iter().map(|&row| numbers[row as usize]);
        for (members, new) in classes.zip(new.chunks_exact_mut(run)) {
            let Some((&first, others)) = members.split_first() else { continue };
            new.iter_mut().zip(rows_of(first)).for_each(|(entry, row)| *entry = row);
            for &class in others {
                for (best, row) in new.iter_mut().zip(rows_of(class)) {
                    *best = self.rows.best(*best, row, goal);
                }
            }
        }
    }
}

/// The rows of two grids that meet in each entry of their product. Each class of a product is a pair of classes.
struct RowPairs<'a> {
    choices: [&'a Grid; 2],
    products: &'a [Pairing; 4],
    forest: &'a Forest,
    stack: &'a GridStack,
}

impl RowPairs<'_> {
    /// Adds to `entries` what `combine` makes of each pair, in order.
    #[inline(always)]
    fn map_into(&self, entries: &mut Vec<u32>, mut combine: impl FnMut(u32, u32) -> u32) {
        let classes = |suit: usize| {
            let in_first = self.forest.in_factor(&self.products[suit], 0);
            let in_second = self.forest.in_factor(&self.products[suit], 1);
            in_first.iter().zip(in_second).map(|(&first, &second)| [first as usize, second as usize])
        };
        let row_of = self.choices.map(|grid| self.stack.row_of(grid));
        for of_suit_3 in classes(3) {
            for of_suit_2 in classes(2) {
                let run_of = |factor: usize| {
                    let trees = &self.choices[factor].trees;
                    let run = of_suit_3[factor] * trees[2].classes() + of_suit_2[factor];
                    &row_of[factor][run * trees[1].classes()..]
                };
                let first_run = run_of(0);
                let second_run = run_of(1);
                entries.extend(classes(1).map(|[first, second]| combine(first_run[first], second_run[second])));
            }
        }
    }
}
