//! Transposes of bit matrices, from two steps on 64 bytes at a time.
//!
//! Write a cell's row and column in binary. A transpose then only moves those digits about: between the number of the bit
//! in its byte, that of the byte in its line, and that of the line. To [`zip`] eight lines brings the three digits of the
//! line's number in at the bottom of the byte's, whose top three become the line's. To [`flip`] swaps the bit's digits with
//! the bottom three of the byte's. With r and c for the row and column, and the lowest digits first:
//!
//! ```text
//!                        bit     byte            line
//! 8 rows of 512 cells    c0-2    c3-5   c6-8     r0-2
//! zipped                 c0-2    r0-2   c3-5     c6-8
//! flipped                r0-2    c0-2   c3-5     c6-8
//! zipped by r6-8         r0-2    r6-8   c0-2     c3-5
//! zipped by r3-5         r0-2    r3-5   r6-8     c0-2
//! ```

use super::bits::Bits;
use crate::Cpu;
use crate::cpu::vectorised;
use setrograde_formats::prefetch;
use std::array::from_fn;

/// A line of the processor's cache.
type Line = [u64; 8];

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use super::{Line, zip_by};
    use bytemuck::cast;
    use std::arch::x86_64::{_mm512_gf2p8affine_epi64_epi8, _mm512_permutex2var_epi8, _mm512_set1_epi64};

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    #[inline]
    pub fn zip(lines: [Line; 8]) -> [Line; 8] {
        const PLACES: [[u8; 64]; 2] = {
            let mut places = [[0; 64]; 2];
            let mut place = 0;
            while place < 128 {
                places[place / 64][place % 64] = (place / 2 + 64 * (place % 2)) as u8;
                place += 1;
            }
            places
        };
        zip_by(lines, |first, second| {
            let low = _mm512_permutex2var_epi8(cast(first), cast(PLACES[0]), cast(second));
            let high = _mm512_permutex2var_epi8(cast(first), cast(PLACES[1]), cast(second));
            [cast(low), cast(high)]
        })
    }

    /// The instruction multiplies each byte by a matrix whose last row comes first. So the first use leaves each byte of the
    /// transpose back to front, and the second turns it round.
    #[target_feature(enable = "avx512f,avx512bw,gfni")]
    #[inline]
    pub fn flip(line: Line) -> Line {
        let units = _mm512_set1_epi64(0x8040_2010_0804_0201_u64.cast_signed());
        let backward = _mm512_gf2p8affine_epi64_epi8::<0>(units, cast(line));
        cast(_mm512_gf2p8affine_epi64_epi8::<0>(backward, units))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Line, zip_by};
    use bytemuck::cast;
    use std::arch::x86_64::{__m256i, _mm256_permute2x128_si256, _mm256_unpackhi_epi8, _mm256_unpacklo_epi8};
    use std::array::from_fn;

    /// A vector is two quarters, which are zipped side by side and then sorted apart.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn zip(lines: [Line; 8]) -> [Line; 8] {
        let halves: [[__m256i; 2]; 8] = cast(lines);
        let mut zipped: [[[__m256i; 4]; 2]; 2] = cast([[0u64; 8]; 8]);
        for (half, [low, high]) in zipped.iter_mut().enumerate() {
            let mixed = zip_by(from_fn(|line| halves[line][half]), |first, second| {
                [_mm256_unpacklo_epi8(first, second), _mm256_unpackhi_epi8(first, second)]
            });
            for pair in 0..4 {
                low[pair] = _mm256_permute2x128_si256::<0x20>(mixed[2 * pair], mixed[2 * pair + 1]);
                high[pair] = _mm256_permute2x128_si256::<0x31>(mixed[2 * pair], mixed[2 * pair + 1]);
            }
        }
        cast(zipped)
    }
}

/// A quarter of a line, which every processor with vectors holds in one.
type Quarter = [u64; 2];

#[inline(always)]
fn interleave_quarters(first: Quarter, second: Quarter) -> [Quarter; 2] {
    use bytemuck::cast;
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_mm_unpackhi_epi8, _mm_unpacklo_epi8};
            // SAFETY: every x86-64 has SSE2.
            unsafe { cast([_mm_unpacklo_epi8(cast(first), cast(second)), _mm_unpackhi_epi8(cast(first), cast(second))]) }
        }
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
            use std::arch::aarch64::{vzip1q_u8, vzip2q_u8};
            // SAFETY: the target has NEON.
            unsafe { cast([vzip1q_u8(cast(first), cast(second)), vzip2q_u8(cast(first), cast(second))]) }
        }
        _ => {
            let bytes: [[u8; 16]; 2] = cast([first, second].map(|quarter| quarter.map(u64::to_le)));
            let pairs: [u8; 32] = from_fn(|place| bytes[place % 2][place / 2]);
            cast::<_, [Quarter; 2]>(pairs).map(|quarter| quarter.map(u64::from_le))
        }
    }
}

/// Transposes the 8 × 8 bits of each word.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only x86-64 has a choice of instructions"))]
fn flip(cpu: Cpu, mut line: Line) -> Line {
    #[cfg(target_arch = "x86_64")]
    if cpu.avx512() {
        // SAFETY: `Cpu` says AVX-512 only where GFNI was detected too.
        return unsafe { avx512::flip(line) };
    }
    for word in &mut line {
        for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
            let differ = (*word ^ *word >> shift) & mask;
            *word ^= differ ^ differ << shift;
        }
    }
    line
}

/// A byte of each of eight vectors in turn, given a way to do that for two.
#[inline(always)]
fn zip_by<V: Copy>(mut vectors: [V; 8], interleave: impl Fn(V, V) -> [V; 2]) -> [V; 8] {
    for _ in 0..3 {
        let before = vectors;
        for pair in 0..4 {
            [vectors[2 * pair], vectors[2 * pair + 1]] = interleave(before[pair], before[pair + 4]);
        }
    }
    vectors
}

/// A byte of each of eight lines in turn. It takes one vector of each at a time, so that they stay in registers.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only x86-64 has a choice of instructions"))]
fn zip(cpu: Cpu, lines: [Line; 8]) -> [Line; 8] {
    #[cfg(target_arch = "x86_64")]
    if cpu.avx512() {
        // SAFETY: `Cpu` says AVX-512 only where its byte permutes were detected.
        return unsafe { avx512::zip(lines) };
    } else if cpu.avx2() {
        // SAFETY: `Cpu` says AVX2 only where it was detected.
        return unsafe { avx2::zip(lines) };
    }
    let quarters: [[Quarter; 4]; 8] = bytemuck::cast(lines);
    let mut zipped = [[[0; 2]; 8]; 4];
    for (quarter, zipped) in zipped.iter_mut().enumerate() {
        *zipped = zip_by(from_fn(|line| quarters[line][quarter]), interleave_quarters);
    }
    bytemuck::cast(zipped)
}

#[inline(always)]
fn zip_and_flip(cpu: Cpu, lines: [Line; 8]) -> [Line; 8] {
    let mut lines = zip(cpu, lines);
    for line in &mut lines {
        *line = flip(cpu, *line);
    }
    lines
}

/// The columns of 64 × 64 cells, from a word for each row.
#[inline(always)]
pub fn square(cpu: Cpu, row: impl Fn(usize) -> u64) -> [u64; 64] {
    let mut lines = [[0; 8]; 8];
    for number in 0..64 {
        lines[number % 8][number / 8] = row(number);
    }
    bytemuck::cast(zip(cpu, zip_and_flip(cpu, lines)))
}

/// Transposes the 512 × 512 cells from a row and a word on. Each line of either matrix is touched once. `room` is by the
/// three digits of the line's number that each zip takes.
#[inline(always)]
fn large_square(cpu: Cpu, from: &Bits, [top, word]: [usize; 2], room: &mut Room, to: &mut Bits) {
    for eight in 0..64 {
        let mut lines = [[0; 8]; 8];
        for (row, line) in (top + 8 * eight..).zip(&mut lines) {
            line.copy_from_slice(&from.words[row * from.width + word..][..8]);
            prefetch(&from.words, row * from.width + word + 15);
        }
        for (part, line) in zip_and_flip(cpu, lines).into_iter().enumerate() {
            room.0[part][eight % 8][eight / 8] = line;
        }
    }
    for (part, room) in room.0.iter_mut().enumerate() {
        for lines in &mut *room {
            *lines = zip(cpu, *lines);
        }
        for (eight, first_row) in (0..8).zip((64 * (word + part)..).step_by(8)) {
            let lines = zip(cpu, from_fn(|middle| room[middle][eight]));
            for (row, line) in (first_row..).zip(lines) {
                to.words[row * to.width + top / 64..][..8].copy_from_slice(&line);
            }
        }
    }
}

#[repr(align(64))]
struct Room([[[Line; 8]; 8]; 8]);

vectorised! {
    fn transpose(cpu, from: &Bits, to: &mut Bits) {
        // Unless a side is short, the last large square overlaps the one before.
        let starts = |words: usize| (0..words).step_by(8).map(move |start| start.min(words - 8));
        if from.width >= 8 && to.width >= 8 {
            let mut room = Room([[[[0; 8]; 8]; 8]; 8]);
            for group in starts(to.width) {
                for word in starts(from.width) {
                    large_square(cpu, from, [64 * group, word], &mut room, to);
                }
            }
            return;
        }
        for group in 0..to.width {
            for word in 0..from.width {
                let rows = &from.words[64 * group * from.width + word..];
                let columns = square(cpu, |row| rows[row * from.width]);
                let places = to.words[64 * word * to.width + group..].iter_mut().step_by(to.width);
                places.zip(columns).for_each(|(place, column)| *place = column);
            }
        }
    }
}

impl Bits {
    pub fn transposed(&self, cpu: Cpu) -> Bits {
        let mut out = Bits::zeros([64 * self.width, self.rows()]);
        transpose(cpu, self, &mut out);
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded::cases(20))]

        #[test]
        fn a_transpose_swaps_rows_and_columns(rows in 1..1300usize, columns in 1..1300usize, seed: u64) {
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
