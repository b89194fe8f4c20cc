//! The value of every ending of a shape at some moment in a trick, and where such grids are kept.
//!
//! A grid has an axis for each suit, with a place for each class of that suit's classifier. The cells along suit 0,
//! the longest, form a *row*. Many rows are equal, so each is kept once, and `row_of` says which row each choice of
//! the other three classes has. A class's *slice* is all the cells that have that class.
//!
//! # Example
//!
//! Suit 0 has three classes, suits 1 and 2 have two each, and suit 3 has one. The twelve cells take two rows:
//!
//! ```text
//! suit 1  suit 2      the leader's tricks        row_of          rows
//!   0       0              1  2  2                 0          0:  1 2 2
//!   1       0              0  1  2                 1          1:  0 1 2
//!   0       1              0  1  2                 1
//!   1       1              0  1  2                 1
//! ```

use super::forest::Tree;
use super::lanes::{CellLane, Extremes, WIDTH, extremes, fill};
use super::rows::Rows;

/// Four classifiers, and where the cells lie in a [`GridStack`]. No two classes of a suit have equal slices.
#[derive(Clone, Copy)]
pub struct Grid {
    pub trees: [Tree; 4],
    start: Height,
    /// How many distinct rows it has.
    pub rows: u32,
    /// The least and the greatest value in any cell.
    pub tricks: Extremes,
}

impl Grid {
    /// The same cells, for classifiers that lay them out in the same way.
    #[inline]
    pub fn with_trees(&self, trees: [Tree; 4]) -> Grid {
        Grid { trees, ..*self }
    }

    /// The lanes in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.trees[0].classes().div_ceil(WIDTH)
    }

    /// The length of its `row_of`.
    #[inline]
    fn entries(&self) -> usize {
        self.trees[1].classes() * self.trees[2].classes() * self.trees[3].classes()
    }

    /// The lanes in all its rows.
    #[inline]
    fn lanes(&self) -> usize {
        self.rows as usize * self.width()
    }
}

/// A place in each of the two arrays of a [`GridStack`].
#[derive(Clone, Copy)]
pub struct Height {
    row_of: u32,
    lanes: u32,
}

/// The name of a row that has not been given one.
pub const UNNAMED: u32 = u32::MAX;

/// The cells of all grids, in the order of their making.
#[derive(Default)]
pub struct GridStack {
    row_of: Vec<u32>,
    lanes: Vec<CellLane>,
    /// For [`push`](Self::push): each row's new number, the row with each new number, and the cells of a row in use.
    names: Vec<u32>,
    named: Vec<u32>,
    in_use: Vec<CellLane>,
}

impl GridStack {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.row_of[..]) + size_of_val(&self.lanes[..])
    }

    /// The row for each choice of the classes of suits 1 to 3, with suit 1's changing fastest.
    #[inline]
    pub fn row_of(&self, grid: &Grid) -> &[u32] {
        &self.row_of[grid.start.row_of as usize..][..grid.entries()]
    }

    /// The rows, one after another, each of [`Grid::width`] lanes.
    #[inline]
    pub fn rows(&self, grid: &Grid) -> &[CellLane] {
        &self.lanes[grid.start.lanes as usize..][..grid.lanes()]
    }

    /// Sets `cells` to the rows without their padding, as a table has them.
    pub fn export(&self, grid: &Grid, cells: &mut Vec<u8>) {
        cells.clear();
        for row in self.rows(grid).chunks_exact(grid.width()) {
            cells.extend_from_slice(&row.as_flattened()[..grid.trees[0].classes()]);
        }
    }

    /// Where the next grid will start.
    pub fn height(&self) -> Height {
        Height { row_of: self.row_of.len() as u32, lanes: self.lanes.len() as u32 }
    }

    /// Adds a grid, with only the rows that `row_of` uses. They are numbered again by first use, in `row_of` too.
    pub fn push(&mut self, trees: [Tree; 4], rows: &Rows, row_of: &mut [u32]) -> Grid {
        let start = self.height();
        self.names.clear();
        self.names.resize(rows.count(), UNNAMED);
        self.named.resize(self.names.len() + 1, 0);
        let names = &mut self.names[..];
        let named = &mut self.named[..];
        let mut count = 0;
        // No branch asks whether a row is new, since none could be predicted. Every row is written down as the next
        // new one, and the count moves past it only if it is.
        for row in &mut *row_of {
            let name = names[*row as usize].min(count);
            names[*row as usize] = name;
            named[count as usize] = *row;
            count += u32::from(name == count);
            *row = name;
        }
        self.row_of.extend_from_slice(row_of);
        for &row in &named[..count as usize] {
            self.lanes.extend(rows.row(row).iter().copied());
        }
        self.last_grid(trees, start, count)
    }

    /// As [`push`](Self::push), where every row is used, and they are numbered by first use already.
    pub fn push_in_order(&mut self, trees: [Tree; 4], rows: &Rows, row_of: &[u32]) -> Grid {
        let start = self.height();
        self.row_of.extend_from_slice(row_of);
        self.lanes.extend_from_slice(rows.lanes());
        self.last_grid(trees, start, rows.count() as u32)
    }

    /// The grid whose cells are all those from `start` on.
    #[inline]
    fn last_grid(&mut self, trees: [Tree; 4], start: Height, rows: u32) -> Grid {
        fill(&mut self.in_use, trees[0].classes(), u8::MAX);
        let tricks = extremes(&self.lanes[start.lanes as usize..], &self.in_use);
        Grid { trees, start, rows, tricks }
    }

    /// Adds a grid from before the stack was cleared, given what its `row_of` and its rows were.
    pub fn push_copy(&mut self, grid: Grid, row_of: &[u32], rows: &[CellLane]) -> Grid {
        let start = self.height();
        self.row_of.extend_from_slice(row_of);
        self.lanes.extend_from_slice(rows);
        Grid { start, ..grid }
    }

    /// Gives the last grid narrower rows. The caller must give it the classifier that goes with them.
    pub fn replace_last_rows(&mut self, last: &Grid, rows: &[CellLane]) {
        self.lanes.truncate(last.start.lanes as usize);
        self.lanes.extend_from_slice(rows);
    }

    /// Frees every grid.
    pub fn clear(&mut self) {
        self.row_of.clear();
        self.lanes.clear();
    }

    /// Frees every grid from `height` on but one, and returns that one as it now lies.
    pub fn keep_only(&mut self, height: Height, mut grid: Grid) -> Grid {
        let mut row_of_end = height.row_of as usize;
        let mut lanes_end = height.lanes as usize;
        if grid.start.row_of >= height.row_of {
            let row_of = grid.start.row_of as usize;
            let lanes = grid.start.lanes as usize;
            self.row_of.copy_within(row_of..row_of + grid.entries(), row_of_end);
            self.lanes.copy_within(lanes..lanes + grid.lanes(), lanes_end);
            grid.start = height;
            row_of_end += grid.entries();
            lanes_end += grid.lanes();
        }
        self.row_of.truncate(row_of_end);
        self.lanes.truncate(lanes_end);
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_keeps_two_rows() {
        let mut rows = Rows::default();
        rows.reset(3, 4);
        let mut add = |cells: [u8; 3]| {
            let mut lane = [0; WIDTH];
            lane[..3].copy_from_slice(&cells);
            rows.add([lane].into_iter())
        };
        // A row that is made on the way and never used is not kept.
        add([3, 3, 3]);
        let mut row_of = [[1, 2, 2], [0, 1, 2], [0, 1, 2], [0, 1, 2]].map(add);

        let mut stack = GridStack::default();
        let grid = stack.push([3, 2, 2, 1].map(Tree::with_classes), &rows, &mut row_of);
        let mut cells = Vec::new();
        stack.export(&grid, &mut cells);
        assert_eq!(stack.row_of(&grid), [0, 1, 1, 1]);
        assert_eq!(cells, [1, 2, 2, 0, 1, 2]);
        assert_eq!(grid.tricks, Extremes { fewest: 0, most: 2 });
    }
}
