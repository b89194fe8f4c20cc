//! A shard whose blocks are equal pages of one run of bytes, which is read in place.

use crate::cache::{Slots, Weigh};
use crate::error::{Error, Malformed};
use crate::{Cache, Shard};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The length of every block but the last.
pub const PAGE: usize = 1 << 15;

impl Weigh for Vec<u8> {
    fn bytes(&self) -> usize {
        self.len()
    }
}

/// Asks the processor for a byte that will soon be read.
#[inline(always)]
pub fn prefetch(bytes: &[u8], at: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, at any address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(at).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (bytes, at);
}

/// The reads of one probe. They return `Option`, which stays in registers; [`error`](Self::error) says why one failed.
pub struct Pages<'a> {
    mapped: &'a [u8],
    checked: &'a [AtomicU64],
    shard: &'a Shard,
    cache: (&'a Cache, &'a Slots<Vec<u8>>),
    waits: bool,
    was_cold: Cell<bool>,
    failure: Cell<Option<Box<Error>>>,
}

impl<'a> Pages<'a> {
    /// Unless it `waits`, a page that has not been read before is [`Error::NotInMemory`].
    #[inline(always)]
    pub fn new(shard: &'a Shard, cache: (&'a Cache, &'a Slots<Vec<u8>>), waits: bool) -> Pages<'a> {
        let (mapped, checked) = shard.mapped_blocks();
        Pages { mapped, checked, shard, cache, waits, was_cold: Cell::new(false), failure: Cell::new(None) }
    }

    /// At least the length of the bytes.
    pub fn most_bytes(&self) -> usize {
        self.shard.header().length as usize
    }

    /// The bytes at a multiple of `N`, so that they lie in one page.
    #[inline(always)]
    pub fn read<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        match self.checked.get(at / PAGE / 64) {
            Some(bits) if bits.load(Relaxed) >> (at / PAGE % 64) & 1 == 1 => {
                self.mapped.get(at..)?.first_chunk().copied()
            }
            _ => self.fetch(at),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        prefetch(self.mapped, at);
    }

    #[cold]
    fn fetch<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        let (number, (cache, slots)) = (Some(at / PAGE).filter(|&page| page < self.shard.header().blocks)?, self.cache);
        let part = |page: &[u8]| page.get(at % PAGE..)?.first_chunk().copied();
        let load = || if self.waits { self.shard.block(number) } else { Err(Error::NotInMemory) };
        let bytes = match self.checked {
            [] => cache.with(slots, number, || load().map(Vec::from), |page| part(page)),
            _ => load().inspect(|_| cache.count_load()).map(|page| part(&page)),
        };
        // The commonest failure is not boxed, since a probe that does not wait must not allocate either.
        bytes.unwrap_or_else(|error| {
            self.was_cold.set(matches!(error, Error::NotInMemory));
            self.failure.set((!self.was_cold.get()).then(|| Box::new(error)));
            None
        })
    }

    /// Why a read failed, or what was read made no sense.
    #[cold]
    pub fn error(&self) -> Error {
        match self.failure.take() {
            Some(error) => *error,
            None if self.was_cold.get() => Error::NotInMemory,
            None => self.shard.blame(None)(Malformed("an offset or a value is out of range")),
        }
    }
}
