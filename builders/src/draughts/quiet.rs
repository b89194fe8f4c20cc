//! The positions of a part of a face that have no capture.

use super::bits::Bits;
use crate::Cpu;
use crate::cpu::vectorised;
use setrograde_formats::draughts::Patch;

vectorised! {
    fn without_captures(cpu, patch: &Patch, capturers: [bool; 2]) -> Bits {
        // Each line has its moves to work out, so the fewer lines the better.
        let along = usize::from(2 * patch.area[1].len() > patch.area[0].len());
        let lines = Bits { width: patch.area[along].len().div_ceil(64), words: patch.without_captures(capturers, along) };
        if along == 1 { lines } else { lines.transposed(cpu) }
    }
}

/// Those in which the mover has none.
pub fn quiet(cpu: Cpu, patch: &Patch) -> Bits {
    without_captures(cpu, patch, [true, false])
}

/// Those in which neither side has one.
pub fn calm(cpu: Cpu, patch: &Patch) -> Bits {
    without_captures(cpu, patch, [true, true])
}
