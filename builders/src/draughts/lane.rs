//! Some words in a vector register, with the operators of sets.
//!
//! The compiler can find these instructions by itself in arrays of words, but in a long kernel it often shuffles or gathers
//! them instead. Within [`vectorised`](crate::cpu::vectorised) it knows the level, so the choices below cost nothing.

use crate::Cpu;
#[cfg(target_arch = "x86_64")]
use bytemuck::{cast_slice, pod_read_unaligned};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// Four or eight words.
#[derive(Clone, Copy)]
pub struct Lane<const WORDS: usize> {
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

/// The words from one on, as a register.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn get<R: bytemuck::Pod>(words: &[u64], first: usize) -> R {
    pod_read_unaligned(cast_slice(&words[first..][..size_of::<R>() / 8]))
}

/// The first words of some registers.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn words_of<const WORDS: usize>(registers: impl bytemuck::Pod) -> [u64; WORDS] {
    let words: [u64; 8] = bytemuck::cast(registers);
    std::array::from_fn(|word| words[word])
}

// Each takes the words out of its lanes first. Were it to index a lane itself, the compiler would keep that in memory, and
// lose sight of the level.
macro_rules! operator {
    ($operator:ident, $method:ident, $avx2:ident, $avx512:ident) => {
        impl<const WORDS: usize> $operator for Lane<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let Lane { cpu, words: ours } = self;
                let theirs = other.words;
                #[cfg(target_arch = "x86_64")]
                if cpu.avx512() && WORDS == 8 {
                    // SAFETY: `Cpu` says AVX-512 only where it was detected.
                    return cpu.lane(words_of(unsafe { $avx512(get(&ours, 0), get(&theirs, 0)) }));
                } else if cpu.avx2() {
                    // SAFETY: likewise AVX2.
                    return cpu.lane(words_of(unsafe {
                        [$avx2(get(&ours, 0), get(&theirs, 0)), $avx2(get(&ours, WORDS - 4), get(&theirs, WORDS - 4))]
                    }));
                }
                cpu.lane(std::array::from_fn(|word| ours[word].$method(theirs[word])))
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
        let words = self.words;
        #[cfg(target_arch = "x86_64")]
        if self.cpu.avx512() && WORDS == 8 {
            // SAFETY: `Cpu` says AVX-512 only where it was detected.
            return unsafe { _mm512_test_epi64_mask(get(&words, 0), get(&words, 0)) == 0 };
        } else if self.cpu.avx2() {
            // SAFETY: likewise AVX2.
            return unsafe {
                let any = _mm256_or_si256(get(&words, 0), get(&words, WORDS - 4));
                _mm256_testz_si256(any, any) == 1
            };
        }
        words.iter().fold(0, |any, word| any | word) == 0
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
