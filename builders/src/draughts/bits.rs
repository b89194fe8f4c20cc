//! Bit matrices.

use super::lane::Lane;
use crate::Cpu;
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

    /// The lane of this number in a row, with zeros past the row's end.
    #[inline(always)]
    pub fn lane(&self, cpu: Cpu, row: usize, number: usize) -> Lane<LANE_WORDS> {
        let first = row * self.width + LANE_WORDS * number;
        cpu.lane(lane_at(&self.words, first)) & self.within_row(cpu, number)
    }

    /// The words of a lane that come before the end of a row.
    #[inline(always)]
    fn within_row(&self, cpu: Cpu, number: usize) -> Lane<LANE_WORDS> {
        const EDGE: [u64; 2 * LANE_WORDS] = [u64::MAX, u64::MAX, u64::MAX, u64::MAX, 0, 0, 0, 0];
        cpu.lane(lane_at(&EDGE, LANE_WORDS - (self.width - LANE_WORDS * number).min(LANE_WORDS)))
    }

    /// Sets such a lane, as far as the row goes.
    #[inline(always)]
    pub fn set_lane(&mut self, row: usize, number: usize, lane: Lane<LANE_WORDS>) {
        let words = &mut self.words[row * self.width..][..self.width][LANE_WORDS * number..];
        match words {
            [first] => *first = lane.words[0],
            [_, _] => words.copy_from_slice(&lane.words[..2]),
            [_, _, _] => words.copy_from_slice(&lane.words[..3]),
            _ => words[..LANE_WORDS].copy_from_slice(&lane.words),
        }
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
}
