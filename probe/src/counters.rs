//! How probes have fared.

use crate::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a [`Tablebase`](crate::Tablebase) has done. The first four need [`Options::count`](crate::Options::count).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Probes that gave an answer.
    pub hits: u64,
    /// Probes of positions that are not covered.
    pub misses: u64,
    /// Probes that would not wait for the disk.
    pub not_in_memory: u64,
    /// Probes that failed in any other way.
    pub errors: u64,
    /// How often a block had to be read or unpacked.
    pub loads: u64,
    /// The bytes that it keeps now, of its memory limit.
    pub memory: u64,
}

/// A cache line and its neighbour, so that threads do not pass it between them.
#[derive(Default)]
#[repr(align(128))]
struct Stripe([AtomicU64; 4]);

/// Empty unless probes are counted.
pub(crate) struct ProbeCounts(Box<[Stripe]>);

impl ProbeCounts {
    pub fn new(counts: bool) -> ProbeCounts {
        ProbeCounts((0..if counts { 256 } else { 0 }).map(|_| Stripe::default()).collect())
    }

    #[inline(always)]
    pub fn count<T>(&self, result: Result<T>) -> Result<T> {
        if !self.0.is_empty() {
            self.add(result.as_ref().err());
        }
        result
    }

    fn add(&self, error: Option<&Error>) {
        let kind = match error {
            None => 0,
            Some(Error::NotCovered(_)) => 1,
            Some(Error::NotInMemory) => 2,
            Some(_) => 3,
        };
        // Each thread has its own stack, so a local's address tells threads apart.
        let stack = std::ptr::from_ref(&kind).addr() as u64 >> 18;
        self.0[(stack.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize].0[kind].fetch_add(1, Relaxed);
    }

    pub fn read(&self) -> Counters {
        let [hits, misses, not_in_memory, errors] =
            [0, 1, 2, 3].map(|kind| self.0.iter().map(|stripe| stripe.0[kind].load(Relaxed)).sum());
        Counters { hits, misses, not_in_memory, errors, ..Counters::default() }
    }
}
