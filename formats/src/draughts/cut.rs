//! How a face is cut into blocks: equal rectangles, whose sides are multiples of 64 cells.

use super::Metric;
use std::ops::Range;

/// The blocks of one face, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The rows and columns of the face, and those of a whole block, in sixty-fours.
    face: [u32; 2],
    block: [u32; 2],
}

impl Cut {
    /// The most cells in a block. A first probe of a distance checks a whole block, so those are small.
    pub const fn most_cells(metric: Metric) -> usize {
        if matches!(metric, Metric::Wdl) { 1 << 22 } else { 1 << 15 }
    }

    /// For a face with so many rows and columns.
    #[inline]
    pub fn new(metric: Metric, size: [usize; 2]) -> Cut {
        let face = size.map(|cells| cells.div_ceil(64).max(1) as u32);
        let mut block = face;
        while u64::from(block[0]) * u64::from(block[1]) > Self::most_cells(metric) as u64 / 4096 {
            let longer = usize::from(block[1] > block[0]);
            block[longer] = block[longer].div_ceil(2);
        }
        Cut { face, block }
    }

    #[inline]
    fn across(&self) -> u32 {
        self.face[1].div_ceil(self.block[1])
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.face[0].div_ceil(self.block[0]) as usize * self.across() as usize
    }

    #[inline]
    fn range(&self, side: usize, part: u32) -> Range<usize> {
        64 * (part * self.block[side]) as usize..64 * self.face[side].min((part + 1) * self.block[side]) as usize
    }

    /// The rows and the columns of a block. They may pass the face's, up to the next multiple of 64.
    pub fn area(&self, block: usize) -> [Range<usize>; 2] {
        [self.range(0, block as u32 / self.across()), self.range(1, block as u32 % self.across())]
    }

    /// The block that holds a cell, and its [`area`](Self::area).
    #[inline]
    pub fn locate(&self, cell: [usize; 2]) -> (usize, [Range<usize>; 2]) {
        let [down, across] = [0, 1].map(|side| (cell[side] / 64) as u32 / self.block[side]);
        ((down * self.across() + across) as usize, [self.range(0, down), self.range(1, across)])
    }
}
