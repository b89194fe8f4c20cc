//! The value of every ending of a shape at some moment in a trick, and the operations that take a card back.

use super::classes::{Classes, merge_slices};
use super::forest::{Forest, Pairing, Tree};
use super::lanes::{Goal, Lane, Shuffle, WIDTH};
use super::play::Play;
use super::rows::{Rows, fill};
use crate::Cpu;
use setrograde_formats::bridge::Solution;

/// Four classifiers and the leader's tricks for each choice of classes, kept as in a [`Solution`]. No two classes of a
/// suit have equal slices.
#[derive(Clone, Copy)]
pub struct Grid {
    pub trees: [Tree; 4],
    row_of: u32,
    lanes: u32,
    rows: u32,
    pub fewest: u8,
    pub most: u8,
}

impl Grid {
    fn width(&self) -> usize {
        self.trees[0].classes().div_ceil(WIDTH)
    }
}

/// The cells of all grids, in the order of their making.
#[derive(Default)]
pub struct Cells {
    row_of: Vec<u32>,
    lanes: Vec<Lane>,
}

impl Cells {
    pub fn bytes(&self) -> usize {
        4 * self.row_of.len() + WIDTH * self.lanes.len()
    }

    /// Where the next grid will start.
    pub fn top(&self) -> [u32; 2] {
        [self.row_of.len() as u32, self.lanes.len() as u32]
    }

    /// Frees every grid from `top` on.
    pub fn free(&mut self, top: [u32; 2]) {
        self.row_of.truncate(top[0] as usize);
        self.lanes.truncate(top[1] as usize);
    }

    /// Frees every grid from `top` on but one, and returns that one as it now lies.
    pub fn keep_only(&mut self, top: [u32; 2], mut grid: Grid) -> Grid {
        let mut end = top;
        if grid.row_of >= top[0] {
            let (entries, lanes) = (self.row_of(&grid).len(), self.rows(&grid).len());
            self.row_of.copy_within(grid.row_of as usize..grid.row_of as usize + entries, top[0] as usize);
            self.lanes.copy_within(grid.lanes as usize..grid.lanes as usize + lanes, top[1] as usize);
            [grid.row_of, grid.lanes] = top;
            end = [top[0] + entries as u32, top[1] + lanes as u32];
        }
        self.free(end);
        grid
    }

    #[inline]
    pub fn row_of(&self, grid: &Grid) -> &[u32] {
        &self.row_of[grid.row_of as usize..][..grid.trees[1..].iter().map(|tree| tree.classes()).product()]
    }

    #[inline]
    fn rows(&self, grid: &Grid) -> &[Lane] {
        &self.lanes[grid.lanes as usize..][..grid.rows as usize * grid.width()]
    }

    /// The rows without their padding.
    pub fn export(&self, grid: &Grid, rows: &mut Vec<u8>) {
        rows.clear();
        for row in self.rows(grid).chunks_exact(grid.width()) {
            rows.extend_from_slice(&row.as_flattened()[..grid.trees[0].classes()]);
        }
    }
}

/// The side to play, and what it is sure of whatever it holds. Worse values are raised to that, which merges classes.
#[derive(Clone, Copy)]
pub struct Chooser {
    pub goal: Goal,
    pub floor: u8,
}

/// The members of each class, from the origins of a play.
fn sets(mut origins: &[u32], classes: usize) -> impl Iterator<Item = &[u32]> + Clone {
    (0..classes).map(move |_| {
        let members;
        (members, origins) = origins[1..].split_at(origins[0] as usize);
        members
    })
}

/// Where the classifiers of a new grid come from.
#[derive(Clone, Copy)]
enum Made<'a> {
    /// A card of this suit, whose classifier needs a merge to be minimal even if no classes are equal.
    Played(usize),
    Chosen(&'a [Pairing; 4]),
}

/// Makes grids.
pub struct Workshop {
    pub forest: Forest,
    pub cells: Cells,
    /// How many grids have been made.
    pub operations: u64,
    pub cpu: Cpu,
    /// The grid being made, before its classes are merged.
    rows: Rows,
    row_of: Vec<u32>,
    /// What the rows of each source became in `rows`.
    renamed: [Vec<u32>; 2],
    floor: Vec<Lane>,
    spare: Vec<Lane>,
    places: [Vec<u64>; 4],
    shuffle: Shuffle,
    /// The classes of the longest suit, and of the others.
    classes: Classes,
    slices: [Classes; 3],
}

impl Workshop {
    pub fn new(cpu: Cpu) -> Workshop {
        let (forest, cells, rows, row_of, renamed, floor, spare, places, shuffle) = Default::default();
        let (operations, classes, slices) = Default::default();
        Workshop {
            forest,
            cells,
            operations,
            cpu,
            rows,
            row_of,
            renamed,
            floor,
            spare,
            places,
            shuffle,
            classes,
            slices,
        }
    }

    fn start(&mut self, trees: &[Tree; 4], expected_rows: u32, floor: u8) {
        self.rows.reset(trees[0].classes(), expected_rows as usize);
        self.row_of.clear();
        fill(&mut self.floor, trees[0].classes(), floor);
    }

    /// Takes in the rows of a source, through the planned shuffle or as they are.
    fn take_rows(&mut self, source: usize, grid: &Grid, goal: Goal, shuffled: bool) {
        let renamed = &mut self.renamed[source];
        renamed.clear();
        if shuffled {
            self.spare.clear();
            self.shuffle.apply(self.cpu, self.cells.rows(grid), grid.width(), goal, &self.floor, &mut self.spare);
            renamed.extend(self.spare.chunks_exact(self.floor.len()).map(|row| self.rows.add(row.iter().copied())));
        } else {
            for row in self.cells.rows(grid).chunks_exact(grid.width()) {
                renamed.push(self.rows.add(row.iter().zip(&self.floor).map(|(lane, floor)| goal.best(lane, floor))));
            }
        }
    }

    /// The grid from before a seat plays its best card of one suit.
    pub fn play(&mut self, after: &Grid, suit: usize, play: Play, Chooser { goal, floor }: Chooser) -> Grid {
        let before = self.forest.play(after.trees[suit], play);
        let mut trees = after.trees;
        trees[suit] = before.tree;
        self.start(&trees, if suit == 0 { after.rows } else { 2 * after.rows }, floor);
        if suit == 0 {
            self.shuffle.plan(sets(self.forest.origins(before), before.tree.classes()));
            self.take_rows(0, after, goal, true);
            self.row_of.extend(self.cells.row_of(after).iter().map(|&row| self.renamed[0][row as usize]));
            return self.finish(trees, Made::Played(suit));
        }
        self.take_rows(0, after, goal, false);
        let [renamed, _] = &self.renamed;
        let inner: usize = after.trees[1..suit].iter().map(|tree| tree.classes()).product();
        for layer in self.cells.row_of(after).chunks_exact(inner * after.trees[suit].classes()) {
            for members in sets(self.forest.origins(before), before.tree.classes()) {
                let slice =
                    |class: u32| layer[class as usize * inner..][..inner].iter().map(|&row| renamed[row as usize]);
                let start = self.row_of.len();
                let Some((&first, others)) = members.split_first() else {
                    self.row_of.resize(start + inner, self.rows.add(self.floor.iter().copied()));
                    continue;
                };
                self.row_of.extend(slice(first));
                for &class in others {
                    for (best, row) in self.row_of[start..].iter_mut().zip(slice(class)) {
                        *best = self.rows.best(*best, row, goal);
                    }
                }
            }
        }
        self.finish(trees, Made::Played(suit))
    }

    /// The grid of the better of two choices.
    pub fn choose(&mut self, choices: [&Grid; 2], Chooser { goal, floor }: Chooser) -> Grid {
        let products = [0, 1, 2, 3].map(|suit| self.forest.product(choices[0].trees[suit], choices[1].trees[suit]));
        let trees = products.map(|product| product.tree);
        self.start(&trees, 2 * (choices[0].rows + choices[1].rows), floor);
        for (source, grid) in choices.into_iter().enumerate() {
            let shuffled = grid.trees[0] != trees[0];
            if shuffled {
                self.shuffle.plan_one_each(self.forest.in_factor(&products[0], source));
            }
            self.take_rows(source, grid, goal, shuffled);
        }
        let pairs = |suit: usize| {
            let [first, second] = [0, 1].map(|source| self.forest.in_factor(&products[suit], source));
            first.iter().zip(second).map(|(&first, &second)| [first as usize, second as usize])
        };
        let row_of = choices.map(|grid| self.cells.row_of(grid));
        for d in pairs(3) {
            for c in pairs(2) {
                let [first, second] = [0, 1].map(|source| {
                    let trees = &choices[source].trees;
                    &row_of[source][(d[source] * trees[2].classes() + c[source]) * trees[1].classes()..]
                });
                self.row_of.extend(pairs(1).map(|b| {
                    self.rows.best(self.renamed[0][first[b[0]] as usize], self.renamed[1][second[b[1]] as usize], goal)
                }));
            }
        }
        self.finish(trees, Made::Chosen(&products))
    }

    /// The grid of one value.
    pub fn constant(&mut self, value: u8) -> Grid {
        self.start(&[Tree::CONSTANT; 4], 1, value);
        self.row_of.push(self.rows.add(self.floor.iter().copied()));
        self.store([Tree::CONSTANT; 4])
    }

    /// The grid at the end of a trick, from the stored solution of what is left. Its suit `s` is our suit `order[s]`.
    pub fn import(&mut self, next: &Solution, order: [usize; 4], winner: usize) -> Grid {
        let (mut trees, size) = ([Tree::CONSTANT; 4], next.dimensions());
        // A stored cell is found by adding one number for each suit: its place in `row_of` above its column.
        let steps = [1, 1 << 32, (size[1] as u64) << 32, ((size[1] * size[2]) as u64) << 32];
        for (stored, suit) in order.into_iter().enumerate() {
            let (tree, classes) = self.forest.import(&next.classifiers[stored], winner);
            self.places[suit].clear();
            self.places[suit].extend(classes.iter().map(|&class| u64::from(class) * steps[stored]));
            trees[suit] = tree;
        }
        let stored_rows = next.rows.len() / size[0];
        self.start(&trees, stored_rows as u32, 0);
        self.renamed[0].clear();
        self.renamed[0].resize(stored_rows, u32::MAX);
        // The leader's side has the trick and what the winner takes, or else what the winner does not take.
        let (flip, add) = if winner % 2 == 0 { (0, 1) } else { (u8::MAX, next.shape.tricks() + 1) };
        let stored_row = |place: u64| next.row_of[(place >> 32) as usize] as usize;
        let [columns, b, c, d] = &self.places;
        for base in d.iter().flat_map(|d| c.iter().map(move |c| c + d)) {
            for base in b.iter().map(|b| b + base) {
                let (row, cells) = (stored_row(base), self.floor.as_flattened_mut().iter_mut().zip(columns));
                if order[0] != 0 {
                    for (cell, place) in cells.map(|(cell, column)| (cell, base + column)) {
                        *cell =
                            (next.rows[stored_row(place) * size[0] + place as u32 as usize] ^ flip).wrapping_add(add);
                    }
                    self.row_of.push(self.rows.add(self.floor.iter().copied()));
                    continue;
                }
                // With the same longest suit, distinct stored rows give distinct rows.
                if self.renamed[0][row] == u32::MAX {
                    let stored = &next.rows[row * size[0]..];
                    cells.for_each(|(cell, &column)| *cell = (stored[column as usize] ^ flip).wrapping_add(add));
                    self.renamed[0][row] = self.rows.add_distinct(&self.floor);
                }
                self.row_of.push(self.renamed[0][row]);
            }
        }
        self.store(trees)
    }

    /// Merges the classes with equal slices in the grid being made, and stores it.
    fn finish(&mut self, mut trees: [Tree; 4], made: Made) -> Grid {
        let merge = |forest: &mut Forest, suit: usize, tree: Tree, Classes { map, kept, .. }: &Classes| match made {
            Made::Played(played) if suit == played => forest.merge(tree, map, kept.len()),
            _ if kept.len() == tree.classes() => tree,
            Made::Played(_) => forest.merge(tree, map, kept.len()),
            Made::Chosen(products) => forest.merge_product(&products[suit], map, kept.len()),
        };
        if self.row_of.len() > 1 {
            merge_slices(&mut self.slices, &mut self.row_of, [1, 2, 3].map(|suit| trees[suit].classes()));
            for (suit, classes) in (1..).zip(&self.slices) {
                trees[suit] = merge(&mut self.forest, suit, trees[suit], classes);
            }
        }
        let mut grid = self.store(trees);
        if trees[0].classes() == 1 {
            return grid;
        }
        if self.classes.group_columns(self.cpu, self.cells.rows(&grid), trees[0].classes()) {
            self.shuffle.plan_one_each(&self.classes.kept);
            fill(&mut self.floor, self.classes.kept.len(), 0);
            self.spare.clear();
            self.shuffle.apply(
                self.cpu,
                self.cells.rows(&grid),
                grid.width(),
                Goal::Most,
                &self.floor,
                &mut self.spare,
            );
            self.cells.lanes.truncate(grid.lanes as usize);
            self.cells.lanes.extend_from_slice(&self.spare);
        }
        grid.trees[0] = merge(&mut self.forest, 0, trees[0], &self.classes);
        grid
    }

    /// Stores the grid being made, with only the rows that it uses, numbered by first use.
    fn store(&mut self, trees: [Tree; 4]) -> Grid {
        self.operations += 1;
        let [row_of, lanes] = self.cells.top();
        let [renamed, used] = &mut self.renamed;
        renamed.clear();
        renamed.resize(self.rows.lanes.len() / self.rows.width, u32::MAX);
        used.resize(renamed.len() + 1, 0);
        let mut rows = 0;
        // No branch asks whether a row is new, since none could be predicted.
        for row in &mut self.row_of {
            let name = renamed[*row as usize].min(rows);
            (renamed[*row as usize], used[rows as usize]) = (name, *row);
            (*row, rows) = (name, rows + u32::from(name == rows));
        }
        self.cells.row_of.extend_from_slice(&self.row_of);
        used[..rows as usize].iter().for_each(|&row| self.cells.lanes.extend(self.rows.row(row).iter().copied()));
        // Padding must not count as the fewest tricks.
        fill(&mut self.floor, trees[0].classes(), u8::MAX);
        let (mut fewest, mut most) = ([u8::MAX; WIDTH], [0; WIDTH]);
        for row in self.cells.lanes[lanes as usize..].chunks_exact(self.rows.width) {
            for (lane, used) in row.iter().zip(&self.floor) {
                fewest = Goal::Fewest.best(&fewest, &std::array::from_fn(|cell| lane[cell] | !used[cell]));
                most = Goal::Most.best(&most, lane);
            }
        }
        Grid {
            trees,
            row_of,
            lanes,
            rows,
            fewest: fewest.into_iter().fold(u8::MAX, u8::min),
            most: most.into_iter().fold(0, u8::max),
        }
    }
}
