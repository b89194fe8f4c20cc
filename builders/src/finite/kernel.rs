//! A game's own rules are inlined into the solvers' loops, and so are compiled for each level of processor too.

use crate::Cpu;
use crate::cpu::vectorised;
use setrograde_formats::Result;

vectorised! {
    fn run(cpu, work: impl FnOnce()) {
        work();
    }
}

/// Does some work with the best instructions that `cpu` allows. It must be inlined, or it will not have them.
#[inline(always)]
pub fn at_best<R: Default>(cpu: Cpu, work: impl FnOnce() -> R) -> R {
    let mut result = R::default();
    run(cpu, #[inline(always)] || result = work());
    result
}

/// The same for work that may fail.
#[inline(always)]
pub fn try_at_best(cpu: Cpu, work: impl FnOnce() -> Result<()>) -> Result<()> {
    at_best(cpu, #[inline(always)] || work().err()).map_or(Ok(()), Err)
}
