//! Putting a captured piece back: moving the bits of a row of a smaller slice to their columns in a larger one.
//!
//! Taking a piece off one square keeps placements in order, so this is a `pext` of the columns where the square is
//! free, and a `pdep` to those where it holds the piece.

use super::score::Choice;
use crate::Cpu;

/// Some bits of one word of the smaller row, and as many bits of one word of the larger.
#[derive(Clone, Copy)]
pub struct Segment {
    from: u32,
    to: u32,
    /// Without BMI2, all the bits of a segment move equally far, and this is that rotation instead.
    from_mask: u64,
    to_mask: u64,
}

impl Segment {
    /// Adds it in parts that one rotation can move.
    fn push_rotations(mut self, segments: &mut Vec<Segment>) {
        while self.from_mask != 0 {
            let (source, target) = (self.from_mask.trailing_zeros(), self.to_mask.trailing_zeros());
            let (from, to) = (self.from_mask >> source, self.to_mask >> target);
            let differ = from ^ to;
            let alike = from & !differ & differ.wrapping_sub(1);
            segments.push(Segment { from_mask: target.wrapping_sub(source).into(), to_mask: alike << target, ..self });
            (self.from_mask, self.to_mask) = (self.from_mask ^ alike << source, self.to_mask ^ alike << target);
        }
    }
}

/// The lowest `count` of the set bits.
fn lowest(mask: u64, count: u32) -> u64 {
    let mut below = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        below += if (mask & ((1 << (below + step)) - 1)).count_ones() < count { step } else { 0 };
    }
    mask & (u64::MAX >> (63 - below))
}

/// Pairs the set bits of two rows, in order.
pub fn pair_up(cpu: Cpu, from: impl Iterator<Item = u64>, to: impl Iterator<Item = u64>, segments: &mut Vec<Segment>) {
    let (mut from, mut to) = ((0..).zip(from).filter(|word| word.1 != 0), (0..).zip(to).filter(|word| word.1 != 0));
    let (mut source, mut target) = (from.next(), to.next());
    while let (Some((from_word, from_left)), Some((to_word, to_left))) = (source, target) {
        let (from_mask, to_mask) = match (from_left.count_ones(), to_left.count_ones()) {
            (have, want) if have <= want => (from_left, lowest(to_left, have)),
            (_, want) => (lowest(from_left, want), to_left),
        };
        let segment = Segment { from: from_word, to: to_word, from_mask, to_mask };
        if cpu.bmi2() {
            segments.push(segment)
        } else {
            segment.push_rotations(segments)
        }
        source = if from_mask == from_left { from.next() } else { Some((from_word, from_left ^ from_mask)) };
        target = if to_mask == to_left { to.next() } else { Some((to_word, to_left ^ to_mask)) };
    }
}

#[inline(always)]
fn spread_by<const K: usize, const N: usize>(
    segments: &[Segment],
    smaller: &[Choice<K, N>],
    blocked: &[u64],
    larger: &mut [Choice<K, N>],
    shift: impl Fn(u64, u64, u64) -> u64,
) {
    for &Segment { from, to, from_mask, to_mask } in segments {
        let (best, allowed) = (&mut larger[to as usize], to_mask & !blocked[to as usize]);
        best.improve(&smaller[from as usize].map(|bits| shift(bits, from_mask, to_mask)), allowed);
        best.exists |= allowed;
    }
}

/// Offers the choices of the smaller row to the larger, except in the `blocked` columns.
#[inline(always)]
pub fn spread<const K: usize, const N: usize>(
    cpu: Cpu,
    segments: &[Segment],
    smaller: &[Choice<K, N>],
    blocked: &[u64],
    larger: &mut [Choice<K, N>],
) {
    #[cfg(target_arch = "x86_64")]
    if cpu.bmi2() {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        #[target_feature(enable = "bmi1,bmi2")]
        fn fast<const K: usize, const N: usize>(a: &[Segment], b: &[Choice<K, N>], c: &[u64], d: &mut [Choice<K, N>]) {
            spread_by(a, b, c, d, |bits, from, to| _pdep_u64(_pext_u64(bits, from), to));
        }
        // SAFETY: `Cpu` says BMI2 only where it and BMI1 were detected.
        return unsafe { fast(segments, smaller, blocked, larger) };
    }
    spread_by(segments, smaller, blocked, larger, |bits, rotation, _| bits.rotate_left(rotation as u32));
}
