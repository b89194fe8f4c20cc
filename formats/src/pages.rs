//! A shard whose blocks are equal pages of one run of bytes, which is read in place.

use crate::cache::{Slots, Weigh};
use crate::error::{Error, Malformed, Result};
use crate::memory::{huge_pages, prefetch};
use crate::{Cache, Shard};
use bitvec::prelude::{BitBox, BitVec};
use memmap2::MmapMut;
use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// The length of every block but the last.
pub const PAGE: usize = 1 << 15;
/// The most bytes that a probe reads at once.
pub const LONGEST_SPAN: usize = 256;

const WORD_BITS: usize = usize::BITS as usize;

impl Weigh for Vec<u8> {
    fn bytes(&self) -> usize {
        self.len()
    }
}

/// What is kept of a shard that is not mapped: some pages, or a whole checked copy.
pub struct Kept {
    pages: Slots<Vec<u8>>,
    copy: OnceLock<Copied>,
}

/// A shard's part of some memory.
struct Copied {
    memory: Arc<MmapMut>,
    range: Range<usize>,
    /// A set bit for each page, so that a probe reads a copy just as it reads a mapped file.
    checked: BitBox<AtomicUsize>,
}

impl Kept {
    pub fn new(shard: &Shard) -> Kept {
        Kept { pages: Slots::new(if shard.is_mapped() { 0 } else { shard.header().blocks }), copy: OnceLock::new() }
    }

    /// Copies some shards into one stretch of memory, for good. Returns whether the limit holds them.
    pub fn copy_all(mut shards: Vec<(&Shard, &Kept)>, cache: &Cache) -> Result<bool> {
        shards.retain(|(shard, kept)| !shard.is_mapped() && kept.copy.get().is_none());
        let room = |shard: &Shard| (shard.header().length as usize).next_multiple_of(64);
        let length: usize = shards.iter().map(|(shard, _)| room(shard)).sum();
        if shards.is_empty() || !cache.reserve(length) {
            return Ok(shards.is_empty());
        }
        let read = || {
            let mut bytes = huge_pages(length)?;
            let mut ranges = Vec::new();
            for (shard, _) in &shards {
                let start = ranges.last().map_or(0, |last: &Range<usize>| last.end.next_multiple_of(64));
                let mut end = start;
                shard.scan(|page| {
                    bytes[end..][..page.len()].copy_from_slice(page);
                    end += page.len();
                    Ok(())
                })?;
                ranges.push(start..end);
            }
            Ok((Arc::new(bytes), ranges))
        };
        let (bytes, ranges) = read().inspect_err(|_: &Error| cache.release(length))?;
        for ((shard, kept), range) in shards.into_iter().zip(ranges) {
            let checked = BitVec::repeat(true, shard.header().blocks).into();
            let _ = kept.copy.set(Copied { memory: bytes.clone(), range, checked });
        }
        Ok(true)
    }
}

/// The reads of one probe. They return `Option`, which stays in registers; [`error`](Self::error) says why one failed.
pub struct Pages<'a> {
    mapped: &'a [u8],
    /// The words of a bit set. A probe tests a bit at every read, and through a `BitSlice` runs a quarter more instructions.
    checked: &'a [AtomicUsize],
    shard: &'a Shard,
    cache: &'a Cache,
    kept_pages: &'a Slots<Vec<u8>>,
    waits: bool,
    was_cold: Cell<bool>,
    failure: Cell<Option<Box<Error>>>,
}

impl<'a> Pages<'a> {
    /// Unless it `waits`, a page that has not been read before is [`Error::NotInMemory`].
    #[inline(always)]
    pub fn new(shard: &'a Shard, cache: &'a Cache, kept: &'a Kept, waits: bool) -> Pages<'a> {
        let (mapped, checked) = match kept.copy.get() {
            Some(copy) => (copy.memory.get(copy.range.clone()).unwrap_or_default(), copy.checked.as_raw_slice()),
            None => shard.mapped_blocks(),
        };
        let kept_pages = &kept.pages;
        Pages { mapped, checked, shard, cache, kept_pages, waits, was_cold: Cell::new(false), failure: Cell::new(None) }
    }

    /// At least the length of the bytes.
    pub fn most_bytes(&self) -> usize {
        usize::try_from(self.shard.header().length).unwrap_or(usize::MAX)
    }

    /// The bytes at a multiple of `N`, so that they lie in one page.
    #[inline(always)]
    pub fn read<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        if self.is_checked(at) {
            return self.mapped.get(at..)?.first_chunk().copied();
        }
        let mut bytes = [0; N];
        self.fetch(at, &mut bytes).map(|()| bytes)
    }

    /// Up to [`LONGEST_SPAN`] bytes from anywhere. They are copied unless they are mapped and checked.
    #[inline(always)]
    pub fn span<'b>(&'b self, at: usize, length: usize, copy: &'b mut Option<[u8; LONGEST_SPAN]>) -> Option<&'b [u8]> {
        if self.is_checked(at) && self.is_checked(at + length.saturating_sub(1)) {
            return self.mapped.get(at..)?.get(..length);
        }
        let copy = copy.insert([0; LONGEST_SPAN]).get_mut(..length)?;
        self.fetch(at, copy)?;
        Some(copy)
    }

    /// The bytes from some place on, for many reads near that.
    #[inline(always)]
    pub fn stretch(&self, start: usize) -> Stretch<'_> {
        let page_end = (start - start % PAGE).saturating_add(PAGE).min(self.mapped.len());
        let checked = self.mapped.get(start..page_end).filter(|_| self.is_checked(start)).unwrap_or_default();
        Stretch { pages: self, start, checked }
    }

    #[inline(always)]
    fn is_checked(&self, at: usize) -> bool {
        let page = at / PAGE;
        self.checked.get(page / WORD_BITS).is_some_and(|word| (word.load(Relaxed) >> (page % WORD_BITS)) & 1 == 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        prefetch(self.mapped, at);
    }

    /// Copies bytes that are not known to be checked. They lie in at most two pages.
    #[cold]
    fn fetch(&self, at: usize, bytes: &mut [u8]) -> Option<()> {
        let (first, second) = bytes.split_at_mut(bytes.len().min(PAGE - at % PAGE));
        self.fetch_in_page(at, first)?;
        if second.is_empty() { Some(()) } else { self.fetch_in_page(at + first.len(), second) }
    }

    fn fetch_in_page(&self, at: usize, bytes: &mut [u8]) -> Option<()> {
        let number = Some(at / PAGE).filter(|&page| page < self.shard.header().blocks)?;
        let mut copy =
            |from: &[u8], at: usize| from.get(at..)?.get(..bytes.len()).map(|part| bytes.copy_from_slice(part));
        if self.is_checked(at) {
            return copy(self.mapped, at);
        }
        let load = || if self.waits { self.shard.block(number) } else { Err(Error::NotInMemory) };
        let copied = if self.checked.is_empty() {
            self.cache.with(self.kept_pages, number, || load().map(Vec::from), |page| copy(page, at % PAGE))
        } else {
            load().inspect(|_| self.cache.count_load()).map(|page| copy(&page, at % PAGE))
        };
        // The commonest failure is not boxed, since a probe that does not wait must not allocate either.
        copied.unwrap_or_else(|error| {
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

/// Some bytes of a shard. Those in their first page are read with no further test of that.
pub struct Stretch<'a> {
    pages: &'a Pages<'a>,
    start: usize,
    /// Empty unless that page is mapped and checked.
    checked: &'a [u8],
}

impl Stretch<'_> {
    /// A little-endian number that starts with `length` bytes from an offset. The rest of its eight mean nothing.
    #[inline(always)]
    pub fn word(&self, offset: u64, length: usize) -> Option<u64> {
        let offset = usize::try_from(offset).ok()?;
        match self.checked.get(offset..offset.checked_add(8)?).and_then(|bytes| bytes.first_chunk()) {
            Some(&bytes) => Some(u64::from_le_bytes(bytes)),
            None => self.fetch_word(offset, length),
        }
    }

    #[cold]
    fn fetch_word(&self, offset: usize, length: usize) -> Option<u64> {
        let mut bytes = [0; 8];
        self.pages.fetch(self.start.checked_add(offset)?, bytes.get_mut(..length)?)?;
        Some(u64::from_le_bytes(bytes))
    }
}
