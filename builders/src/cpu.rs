//! Which instructions the inner loops may use. Every choice gives the same tables.

/// Instructions that this processor has been found to have. The fields are private so that this is always true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    avx2: bool,
    fast_bmi2: bool,
}

impl Cpu {
    /// Only what every processor has.
    pub const PORTABLE: Cpu = Cpu { avx2: false, fast_bmi2: false };

    /// The best that this processor offers.
    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::__cpuid;
            let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
            // Before Zen 3 (family 0x19), AMD and Hygon run `pext` in microcode, slower than a plain loop.
            let is_amd = [*b"Auth", *b"Hygo"].contains(&__cpuid(0).ebx.to_le_bytes());
            let signature = __cpuid(1).eax;
            let slow = is_amd && (signature >> 8 & 15) + (signature >> 20 & 255) < 0x19;
            let bmi = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
            Cpu { avx2, fast_bmi2: avx2 && bmi && !slow }
        }
        #[cfg(not(target_arch = "x86_64"))]
        Cpu::PORTABLE
    }

    /// Whether AVX2 and `popcnt` are used.
    pub fn avx2(self) -> bool {
        self.avx2
    }

    /// Whether BMI1 and BMI2 are used as well.
    pub fn bmi2(self) -> bool {
        self.fast_bmi2
    }
}
