//! The distinct rows of a grid that is being made.

use super::lanes::{Goal, Lane, WIDTH};
use super::slots::{Slots, mix};

#[derive(Default)]
pub struct Rows {
    pub lanes: Vec<Lane>,
    /// The lanes in a row.
    pub width: usize,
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
    pair: u64,
    grid: u32,
    best: u32,
}

/// Sets `row` to so many cells of one value.
#[inline]
pub fn fill(row: &mut Vec<Lane>, cells: usize, value: u8) {
    row.clear();
    row.resize((cells - 1) / WIDTH, [value; WIDTH]);
    let in_last = (cells - row.len() * WIDTH) as u8;
    row.push(std::array::from_fn(|cell| if (cell as u8) < in_last { value } else { 0 }));
}

impl Rows {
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

    #[inline(always)]
    pub fn row(&self, number: u32) -> &[Lane] {
        &self.lanes[number as usize * self.width..][..self.width]
    }

    /// The number of the row with these lanes.
    #[inline(always)]
    pub fn add(&mut self, row: impl Iterator<Item = Lane>) -> u32 {
        self.lanes.extend(row);
        self.intern_last()
    }

    /// As [`add`](Self::add), where no two rows added since the reset are equal.
    #[inline(always)]
    pub fn add_distinct(&mut self, row: &[Lane]) -> u32 {
        self.lanes.extend_from_slice(row);
        (self.lanes.len() / self.width - 1) as u32
    }

    #[inline(always)]
    fn intern_last(&mut self) -> u32 {
        let start = self.lanes.len() - self.width;
        let (known, row) = self.lanes.split_at(start);
        // Cells have four bits, so a lane folds into one word with nothing lost.
        let fold = |lane: &Lane| {
            let [low, high]: [u64; 2] = bytemuck::cast(*lane);
            low | high << 4
        };
        let hash = row.iter().fold(0, |hash, lane| mix(hash, fold(lane)));
        let found = self.unique.find(hash, |number| known[number * row.len()..].iter().zip(row).all(|(a, b)| a == b));
        found.inspect(|_| self.lanes.truncate(start)).unwrap_or_else(|new| new)
    }

    /// The row with the better of each two cells.
    #[inline(always)]
    pub fn best(&mut self, a: u32, b: u32, goal: Goal) -> u32 {
        let pair = u64::from(a) << 32 | u64::from(b);
        let place = (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 46) as usize & self.pair_mask;
        let known = self.pairs[place];
        if (known.pair == pair) & (known.grid == self.grid) {
            return known.best;
        }
        let best = if a == b { a } else { self.compare(a, b, goal) };
        self.pairs[place] = Compared { pair, grid: self.grid, best };
        best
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
