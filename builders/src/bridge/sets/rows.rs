//! The distinct rows of a grid that is being made.

use super::lanes::{CellLane, Goal, WIDTH};
use super::slots::{Slots, mix};

/// Rows of one width, each kept once, and numbered as they come.
#[derive(Default)]
pub struct Rows {
    lanes: Vec<CellLane>,
    /// The lanes in a row.
    width: usize,
    unique: Slots,
    /// Some pairs of rows already compared, and the best of each. A pair that is pushed out is compared again.
    pairs: Vec<Compared>,
    /// How many of those this grid uses, less one.
    pair_mask: usize,
    /// Counts the grids, so that the pairs of earlier ones need no clearing.
    grid: u32,
}

#[derive(Clone, Copy, Default)]
struct Compared {
    /// The numbers of two rows, one in each half.
    pair: u64,
    grid: u32,
    best: u32,
}

impl Rows {
    /// Forgets every row, and readies for about `expected` rows of so many cells.
    pub fn reset(&mut self, cells: usize, expected: usize) {
        self.lanes.clear();
        self.width = cells.div_ceil(WIDTH);
        self.unique.reset(expected);
        self.grid = self.grid.checked_add(1).unwrap_or_else(|| {
            self.pairs.clear();
            1
        });
        self.pair_mask = (8 * expected).clamp(64, 1 << 18).next_power_of_two() - 1;
        self.pairs.resize(self.pairs.len().max(self.pair_mask + 1), Compared::default());
    }

    /// How many rows there are.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.lanes.len() / self.width
    }

    #[inline(always)]
    pub fn row(&self, number: u32) -> &[CellLane] {
        &self.lanes[number as usize * self.width..][..self.width]
    }

    /// The number of the row with these lanes.
    #[inline(always)]
    pub fn add(&mut self, row: impl Iterator<Item = CellLane>) -> u32 {
        self.lanes.extend(row);
        self.intern_last()
    }

    /// As [`add`](Self::add), where no two rows added since the reset are equal.
    #[inline(always)]
    pub fn add_distinct(&mut self, row: &[CellLane]) -> u32 {
        self.lanes.extend_from_slice(row);
        self.count() as u32 - 1
    }

    /// The number of the row at the end of `lanes`, which is taken off again if it is not new.
    #[inline(always)]
    fn intern_last(&mut self) -> u32 {
        let start = self.lanes.len() - self.width;
        let (known, row) = self.lanes.split_at(start);
        // Cells have four bits, so a lane folds into one word with nothing lost.
        let fold = |lane: &CellLane| {
            let [low, high]: [u64; 2] = bytemuck::cast(*lane);
            low | high << 4
        };
        let hash = row.iter().fold(0, |hash, lane| mix(hash, fold(lane)));
        let is_same = |number: usize| known[number * row.len()..].iter().zip(row).all(|(a, b)| a == b);
        match self.unique.find(hash, is_same) {
            Ok(known) => {
                self.lanes.truncate(start);
                known
            }
            Err(new) => new,
        }
    }

    /// All the rows, one after another.
    #[inline]
    pub fn lanes(&self) -> &[CellLane] {
        &self.lanes
    }

    /// The number of the row that `add` gives for a pair of numbers. It is seldom called twice for one pair.
    #[inline(always)]
    pub fn of_pair(&mut self, a: u32, b: u32, add: impl FnOnce(&mut Rows) -> u32) -> u32 {
        let pair = u64::from(a) << 32 | u64::from(b);
        let place = (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 46) as usize & self.pair_mask;
        let known = self.pairs[place];
        if (known.pair == pair) & (known.grid == self.grid) {
            return known.best;
        }
        let best = add(self);
        self.pairs[place] = Compared { pair, grid: self.grid, best };
        best
    }

    /// The row with the better of each two cells of two of these rows.
    #[inline(always)]
    pub fn best(&mut self, a: u32, b: u32, goal: Goal) -> u32 {
        self.of_pair(a, b, |rows| if a == b { a } else { rows.compare(a, b, goal) })
    }

    /// As [`best`](Self::best), for two rows that are kept elsewhere, each given by its list and its number.
    #[inline(never)]
    pub fn add_best(&mut self, lists: &[&[CellLane]; 2], a: u32, b: u32, goal: Goal) -> u32 {
        if self.width == 1 {
            self.lanes.push(goal.best(&lists[0][a as usize], &lists[1][b as usize]));
            return self.intern_last();
        }
        let first = &lists[0][a as usize * self.width..][..self.width];
        let second = &lists[1][b as usize * self.width..][..self.width];
        self.add(first.iter().zip(second).map(|(first, second)| goal.best(first, second)))
    }

    #[inline(never)]
    fn compare(&mut self, a: u32, b: u32, goal: Goal) -> u32 {
        if self.width == 1 {
            self.lanes.push(goal.best(&self.lanes[a as usize], &self.lanes[b as usize]));
            return self.intern_last();
        }
        let start = self.lanes.len();
        self.lanes.extend_from_within(a as usize * self.width..(a as usize + 1) * self.width);
        let (known, row) = self.lanes.split_at_mut(start);
        row.iter_mut().zip(&known[b as usize * self.width..]).for_each(|(lane, other)| *lane = goal.best(lane, other));
        self.intern_last()
    }
}
