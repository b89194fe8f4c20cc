//! Eight numbers side by side, on any processor or in an AVX2 vector. The compiler does not find such code by itself.

use crate::Cpu;
use std::array::from_fn;

/// Declares each operation with what it does to one pair of numbers, and the instruction that does it to eight.
macro_rules! operations {
    ($($name:ident: $plain:expr, $instruction:ident;)*) => {
        pub trait Eight: Copy {
            fn new(numbers: [u32; 8]) -> Self;
            fn numbers(self) -> [u32; 8];
            /// Four numbers, and the same again.
            #[inline(always)]
            fn twice(numbers: &[u32; 4]) -> Self {
                Self::new(from_fn(|at| numbers[at % 4]))
            }
            #[inline(always)]
            fn all(number: u32) -> Self {
                Self::new([number; 8])
            }
            /// Every bit flipped.
            #[inline(always)]
            fn not(self) -> Self {
                self.xor(Self::all(u32::MAX))
            }
            /// The bits of `set` where this mask has a 1, and those of `clear` elsewhere.
            #[inline(always)]
            fn select(self, set: Self, clear: Self) -> Self {
                self.and(set).or(self.not_and(clear))
            }
            $(fn $name(self, other: Self) -> Self;)*
        }

        impl Eight for [u32; 8] {
            #[inline(always)]
            fn new(numbers: [u32; 8]) -> Self {
                numbers
            }
            #[inline(always)]
            fn numbers(self) -> [u32; 8] {
                self
            }
            $(#[inline(always)]
            fn $name(self, other: Self) -> Self {
                let plain: fn(u32, u32) -> u32 = $plain;
                from_fn(|at| plain(self[at], other[at]))
            })*
        }

        #[cfg(target_arch = "x86_64")]
        impl Eight for Avx2 {
            #[inline(always)]
            fn new(numbers: [u32; 8]) -> Self {
                Avx2(bytemuck::cast(numbers))
            }
            #[inline(always)]
            fn numbers(self) -> [u32; 8] {
                bytemuck::cast(self.0)
            }
            $(#[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: this type is private, and only `run` uses it, where the processor has AVX2.
                Avx2(unsafe { std::arch::x86_64::$instruction(self.0, other.0) })
            })*
        }
    };
}

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
struct Avx2(std::arch::x86_64::__m256i);

operations! {
    and: |a, b| a & b, _mm256_and_si256;
    or: |a, b| a | b, _mm256_or_si256;
    xor: |a, b| a ^ b, _mm256_xor_si256;
    not_and: |a, b| !a & b, _mm256_andnot_si256;
    least: u32::min, _mm256_min_epu32;
    greatest: u32::max, _mm256_max_epu32;
    equal: |a, b| u32::from(a == b).wrapping_neg(), _mm256_cmpeq_epi32;
    plus: u32::wrapping_add, _mm256_add_epi32;
    minus: u32::wrapping_sub, _mm256_sub_epi32;
    times: u32::wrapping_mul, _mm256_mullo_epi32;
    shift_right: |a, b| a >> b, _mm256_srlv_epi32;
    spread_sign: |a, b| (a as i32 >> b) as u32, _mm256_srav_epi32;
}

/// Work that can be done on either kind of [`Eight`].
pub trait Work {
    type Output;
    /// It must be inlined, or it will not have the instructions.
    fn on<E: Eight>(&self) -> Self::Output;
}

/// Does the work with the best instructions that `cpu` allows.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only x86-64 has a choice of instructions"))]
pub fn run<W: Work>(cpu: Cpu, work: &W) -> W::Output {
    #[inline(never)]
    fn portable<W: Work>(work: &W) -> W::Output {
        work.on::<[u32; 8]>()
    }
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn avx2<W: Work>(work: &W) -> W::Output {
        work.on::<Avx2>()
    }
    #[cfg(target_arch = "x86_64")]
    if cpu.avx2() {
        // SAFETY: `Cpu` says AVX2 only where it was detected.
        return unsafe { avx2(work) };
    }
    portable(work)
}
