//! Some words in a vector register, with the operators of sets.
//!
//! The compiler can find these instructions by itself in arrays of words, but in a long kernel it often shuffles or gathers
//! them instead. Within [`vectorised`](crate::cpu::vectorised) it knows the level, so the choices below cost nothing.

use crate::Cpu;
#[cfg(target_arch = "x86_64")]
use bytemuck::{cast_slice, cast_slice_mut, pod_read_unaligned};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// Four or eight words.
#[derive(Clone, Copy)]
pub struct Lane<const WORDS: usize> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86-64 has a choice of instructions"))]
    cpu: Cpu,
    pub words: [u64; WORDS],
}

impl Cpu {
    #[inline(always)]
    pub(super) fn lane<const WORDS: usize>(self, words: [u64; WORDS]) -> Lane<WORDS> {
        Lane { cpu: self, words }
    }

    /// A lane with all its bits set, or none.
    #[inline(always)]
    pub(super) fn all_if<const WORDS: usize>(self, is_set: bool) -> Lane<WORDS> {
        self.lane([u64::from(is_set).wrapping_neg(); WORDS])
    }
}

#[cfg(target_arch = "x86_64")]
impl<const WORDS: usize> Lane<WORDS> {
    /// The words from one on, as a register.
    #[inline(always)]
    fn get<R: bytemuck::Pod>(&self, first: usize) -> R {
        pod_read_unaligned(cast_slice(&self.words[first..][..size_of::<R>() / 8]))
    }

    #[inline(always)]
    fn put<R: bytemuck::Pod>(&mut self, first: usize, register: R) {
        cast_slice_mut(&mut self.words[first..][..size_of::<R>() / 8]).copy_from_slice(bytemuck::bytes_of(&register));
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $avx2:ident, $avx512:ident) => {
        impl<const WORDS: usize> $operator for Lane<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                if self.cpu.avx512() && WORDS == 8 {
                    // SAFETY: `Cpu` says AVX-512 only where it was detected.
                    self.put(0, unsafe { $avx512(self.get(0), other.get(0)) });
                    return self;
                } else if self.cpu.avx2() {
                    for half in 0..WORDS / 4 {
                        // SAFETY: likewise AVX2.
                        self.put(4 * half, unsafe { $avx2(self.get(4 * half), other.get(4 * half)) });
                    }
                    return self;
                }
                for word in 0..WORDS {
                    self.words[word] = self.words[word].$method(other.words[word]);
                }
                self
            }
        }
    };
}
operator!(BitAnd, bitand, _mm256_and_si256, _mm512_and_si512);
operator!(BitOr, bitor, _mm256_or_si256, _mm512_or_si512);
operator!(BitXor, bitxor, _mm256_xor_si256, _mm512_xor_si512);

impl<const WORDS: usize> Not for Lane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Lane { words: [u64::MAX; WORDS], ..self }
    }
}

impl<const WORDS: usize> BitAndAssign for Lane<WORDS> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for Lane<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Lane<WORDS> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.cpu.avx512() && WORDS == 8 {
            // SAFETY: `Cpu` says AVX-512 only where it was detected.
            return unsafe { _mm512_test_epi64_mask(self.get(0), self.get(0)) == 0 };
        } else if self.cpu.avx2() {
            // SAFETY: likewise AVX2.
            return unsafe {
                let any = _mm256_or_si256(self.get(0), self.get(WORDS - 4));
                _mm256_testz_si256(any, any) == 1
            };
        }
        self.words.iter().fold(0, |any, word| any | word) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const WORDS: usize>(cpu: Cpu, random: &mut fastrand::Rng) {
        let [a, b, c] = [(); 3].map(|()| [(); WORDS].map(|()| random.u64(..)));
        let found = (cpu.lane(a) & !cpu.lane(b) | cpu.lane(c)) ^ cpu.lane(b);
        assert_eq!(found.words, std::array::from_fn(|word| (a[word] & !b[word] | c[word]) ^ b[word]));
        assert!(cpu.all_if::<WORDS>(false).is_empty());
        assert!(
            (0..WORDS).all(|set| !cpu.lane::<WORDS>(std::array::from_fn(|word| u64::from(word == set))).is_empty())
        );
    }

    #[test]
    fn every_level_does_what_words_do() {
        let random = &mut fastrand::Rng::with_seed(1);
        for cpu in Cpu::choices() {
            check::<4>(cpu, random);
            check::<8>(cpu, random);
        }
    }
}
