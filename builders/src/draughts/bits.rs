//! Bit matrices.

use crate::Cpu;
use crate::cpu::vectorised;
use std::borrow::Cow;
use std::ops::Range;

/// The words in a lane, and its bits.
pub const LANE_WORDS: usize = 4;
pub const LANE_BITS: usize = 64 * LANE_WORDS;
/// Positions side by side, a bit each: as many as one AVX2 instruction handles.
pub type BitLane = [u64; LANE_WORDS];
pub const NO_BITS: BitLane = [0; LANE_WORDS];

// These are written out word by word, which the compiler turns into one instruction.

#[inline(always)]
pub fn and(a: BitLane, b: BitLane) -> BitLane {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

#[inline(always)]
pub fn or(a: BitLane, b: BitLane) -> BitLane {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

#[inline(always)]
pub fn not(lane: BitLane) -> BitLane {
    [!lane[0], !lane[1], !lane[2], !lane[3]]
}

#[inline(always)]
pub fn is_empty(lane: BitLane) -> bool {
    lane[0] | lane[1] | lane[2] | lane[3] == 0
}

/// How many bits are set.
#[inline(always)]
pub fn count(lane: BitLane) -> u32 {
    lane[0].count_ones() + lane[1].count_ones() + lane[2].count_ones() + lane[3].count_ones()
}

#[cfg(test)]
pub fn has_bit(lane: BitLane, bit: usize) -> bool {
    lane[bit / 64] >> (bit % 64) & 1 == 1
}

/// Adds the bits of another row to a row.
#[inline(always)]
pub fn or_into(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// Transposes four 64×64 blocks that lie side by side, each in its own place.
#[inline(always)]
pub fn transpose_blocks(rows: &mut [BitLane; 64]) {
    /// In each square of twice `SIZE` bits a side, swaps the two quarters that are off the diagonal.
    #[inline(always)]
    fn swap_quarters<const SIZE: usize>(rows: &mut [BitLane; 64], mask: u64) {
        for square in rows.chunks_exact_mut(2 * SIZE) {
            let (upper, lower) = square.split_at_mut(SIZE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ: BitLane = std::array::from_fn(|word| (upper[word] >> SIZE ^ lower[word]) & mask);
                *upper = std::array::from_fn(|word| upper[word] ^ differ[word] << SIZE);
                *lower = std::array::from_fn(|word| lower[word] ^ differ[word]);
            }
        }
    }
    swap_quarters::<32>(rows, 0x0000_0000_ffff_ffff);
    swap_quarters::<16>(rows, 0x0000_ffff_0000_ffff);
    swap_quarters::<8>(rows, 0x00ff_00ff_00ff_00ff);
    swap_quarters::<4>(rows, 0x0f0f_0f0f_0f0f_0f0f);
    swap_quarters::<2>(rows, 0x3333_3333_3333_3333);
    swap_quarters::<1>(rows, 0x5555_5555_5555_5555);
}

/// Four words of a row from `first` on, with zeros past its end.
#[inline(always)]
pub fn lane_at(row: &[u64], first: usize) -> BitLane {
    row[first..]
        .first_chunk()
        .copied()
        .unwrap_or_else(|| std::array::from_fn(|word| row.get(first + word).copied().unwrap_or(0)))
}

/// A matrix whose rows and columns are both filled up to a multiple of 64.
#[derive(Clone)]
pub struct Bits {
    /// The words in a row.
    pub width: usize,
    pub words: Vec<u64>,
}

impl Bits {
    pub fn zeros([rows, columns]: [usize; 2]) -> Bits {
        let width = columns.div_ceil(64);
        Bits { width, words: vec![0; rows.next_multiple_of(64) * width] }
    }

    pub fn rows(&self) -> usize {
        self.words.len() / self.width
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    /// A copy of some rows and columns, which start and end on multiples of 64.
    pub fn part(&self, [rows, columns]: &[Range<usize>; 2]) -> Bits {
        let mut words = Vec::with_capacity(rows.len() * columns.len() / 64);
        rows.clone().for_each(|row| words.extend_from_slice(&self.row(row)[columns.start / 64..columns.end / 64]));
        Bits { width: columns.len() / 64, words }
    }

    /// Copies the cells that another part of the same matrix has in common with this one. Each has the row and column of its
    /// corner, which are multiples of 64.
    pub fn paste(&mut self, [top, left]: [usize; 2], other: &Bits, [other_top, other_left]: [usize; 2]) {
        let rows = top.max(other_top)..(top + self.rows()).min(other_top + other.rows());
        let words = left.max(other_left) / 64..(left / 64 + self.width).min(other_left / 64 + other.width);
        for row in rows.filter(|_| !words.is_empty()) {
            let from = &other.row(row - other_top)[words.start - other_left / 64..][..words.len()];
            self.words[(row - top) * self.width + words.start - left / 64..][..words.len()].copy_from_slice(from);
        }
    }

    /// The words, little-endian.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if cfg!(target_endian = "little") {
            return bytemuck::cast_slice(&self.words).into();
        }
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The words of this and another matrix of its size, combined.
    pub fn zip(&self, other: &Bits, combine: impl Fn(u64, u64) -> u64) -> Bits {
        Bits { width: self.width, words: self.words.iter().zip(&other.words).map(|(&a, &b)| combine(a, b)).collect() }
    }

    pub fn transposed(&self, cpu: Cpu) -> Bits {
        let mut out = Bits::zeros([64 * self.width, self.rows()]);
        transpose(cpu, self, &mut out);
        out
    }
}

vectorised! {
    fn transpose(cpu, from: &Bits, to: &mut Bits) {
        // Eight blocks down fill a cache line of each new row.
        for first_group in (0..to.width).step_by(8) {
            for first in (0..from.width).step_by(4) {
                for group in first_group..to.width.min(first_group + 8) {
                    let mut block = [[0; 4]; 64];
                    for (row, lane) in block.iter_mut().enumerate() {
                        *lane = lane_at(from.row(64 * group + row), first);
                    }
                    transpose_blocks(&mut block);
                    for word in 0..(from.width - first).min(4) {
                        let column = to.words[64 * (first + word) * to.width + group..].iter_mut().step_by(to.width);
                        column.zip(&block).for_each(|(cell, lane)| *cell = lane[word]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded::cases(20))]

        #[test]
        fn a_transpose_swaps_rows_and_columns(rows in 1..700usize, columns in 1..700usize, seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut bits = Bits::zeros([rows, columns]);
            bits.words.fill_with(|| random.u64(..));
            let get = |bits: &Bits, row: usize, column: usize| bits.row(row)[column / 64] >> (column % 64) & 1;
            for cpu in Cpu::choices() {
                let turned = bits.transposed(cpu);
                for row in 0..bits.rows() {
                    prop_assert!((0..64 * bits.width).all(|column| get(&bits, row, column) == get(&turned, column, row)));
                }
            }
        }
    }
}
