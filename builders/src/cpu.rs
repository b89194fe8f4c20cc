//! Which instructions the inner loops may use. Every choice gives the same tables.
//!
//! A kernel has one source, which [`vectorised`] compiles for each level. The portable level has what every processor of
//! the target has: SSE2 on x86-64, and NEON on 64-bit Arm.

/// Each level has all that the one before has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    /// With BMI1, BMI2, `lzcnt` and `popcnt`.
    Avx2,
    /// As from Ice Lake and Zen 4: with GFNI, the byte permutes and vector counts of bits.
    Avx512,
}

/// Instructions that this processor has been found to have. The fields are private so that this is always true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    level: Level,
    fast_bmi2: bool,
}

impl Cpu {
    /// Only what every processor has.
    pub const PORTABLE: Cpu = Cpu { level: Level::Portable, fast_bmi2: false };

    /// The best that this processor offers.
    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::__cpuid;
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            if !has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
                return Cpu::PORTABLE;
            }
            let avx512 = has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
                && has!("avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "gfni");
            // Before Zen 3 (family 0x19), AMD and Hygon run `pext` in microcode, slower than a plain loop.
            let is_amd = [*b"Auth", *b"Hygo"].contains(&__cpuid(0).ebx.to_le_bytes());
            let signature = __cpuid(1).eax;
            let slow = is_amd && (signature >> 8 & 15) + (signature >> 20 & 255) < 0x19;
            Cpu { level: if avx512 { Level::Avx512 } else { Level::Avx2 }, fast_bmi2: !slow }
        }
        #[cfg(not(target_arch = "x86_64"))]
        Cpu::PORTABLE
    }

    /// Every choice that this processor allows, from the portable one to the best.
    pub fn choices() -> Vec<Cpu> {
        let best = Cpu::detect();
        let mut choices = vec![Cpu::PORTABLE, Cpu { level: best.level.min(Level::Avx2), ..best }, best];
        choices.dedup();
        choices
    }

    /// Whether AVX2 is used.
    #[inline(always)]
    pub fn avx2(self) -> bool {
        self.level >= Level::Avx2
    }

    /// Whether AVX-512 and GFNI are used.
    #[inline(always)]
    pub fn avx512(self) -> bool {
        self.level == Level::Avx512
    }

    /// Whether `pext` and `pdep` are used.
    #[inline(always)]
    pub fn bmi2(self) -> bool {
        self.fast_bmi2
    }

    /// The same, where the compiler is to know the level.
    #[inline(always)]
    fn at(self, level: Level) -> Cpu {
        Cpu { level, fast_bmi2: level == Level::Avx512 || level == Level::Avx2 && self.fast_bmi2 }
    }

    /// For the portable copy of a kernel.
    #[inline(always)]
    pub(crate) fn as_portable(self) -> Cpu {
        self.at(Level::Portable)
    }

    /// For the copy with AVX2.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline]
    pub(crate) fn as_avx2(self) -> Cpu {
        self.at(Level::Avx2)
    }

    /// For the copy with AVX-512.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
    #[inline]
    pub(crate) fn as_avx512(self) -> Cpu {
        self.at(Level::Avx512)
    }
}

/// Declares a function that is compiled for each level, and runs at that of its first argument, a [`Cpu`]. Within it the
/// compiler knows that level. Only what is inlined into it has the level's instructions.
macro_rules! vectorised {
    ($(#[$meta:meta])* $vis:vis fn $name:ident $(<$(const $generic:ident: $kind:ty),*>)? ($cpu:ident, $($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block) => {
        $(#[$meta])*
        $vis fn $name $(<$(const $generic: $kind),*>)? ($cpu: $crate::Cpu, $($argument: $type),*) $(-> $result)? {
            #[inline(always)]
            fn at_any_level $(<$(const $generic: $kind),*>)? (#[allow(unused_variables)] $cpu: $crate::Cpu, $($argument: $type),*) $(-> $result)? $body
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx2 $(<$(const $generic: $kind),*>)? ($cpu: $crate::Cpu, $($argument: $type),*) $(-> $result)? {
                    at_any_level $(::<$($generic),*>)? ($cpu.as_avx2(), $($argument),*)
                }
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
                fn avx512 $(<$(const $generic: $kind),*>)? ($cpu: $crate::Cpu, $($argument: $type),*) $(-> $result)? {
                    at_any_level $(::<$($generic),*>)? ($cpu.as_avx512(), $($argument),*)
                }
                if $cpu.avx512() {
                    // SAFETY: `Cpu` has this level only where all its features were detected.
                    return unsafe { avx512 $(::<$($generic),*>)? ($cpu, $($argument),*) };
                } else if $cpu.avx2() {
                    // SAFETY: likewise.
                    return unsafe { avx2 $(::<$($generic),*>)? ($cpu, $($argument),*) };
                }
            }
            at_any_level $(::<$($generic),*>)? ($cpu.as_portable(), $($argument),*)
        }
    };
}
pub(crate) use vectorised;
