//! The settled entries whose predecessors have not been told. Any thread may add to them or take from them.

use super::cells::zeros;
use setrograde_formats::{Result, prefetch};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// The entries of one word.
pub const WORD: usize = 32;
/// The entries of one word of the summary.
const SPAN: usize = 64 * WORD;

/// An entry that is settled at the level in hand. Above its lowest bit is the entry.
#[derive(Clone, Copy)]
pub struct Settled(usize);

impl Settled {
    /// It `gains` if its margin is +m, and not −m.
    #[inline(always)]
    pub fn new(index: usize, gains: bool) -> Settled {
        Settled(index << 1 | usize::from(gains))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 >> 1
    }

    #[inline(always)]
    pub fn gains(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A set of [`Settled`] entries. It has their signs, so their cells need not be read again.
pub struct Pending {
    /// Two bits for each entry: the lower if it loses, and the higher if it gains.
    words: Vec<AtomicU64>,
    /// A bit for each word that is not 0. Most passes find very few.
    summary: Vec<AtomicU64>,
    /// With one thread, a change need not lock its word.
    is_alone: bool,
}

impl Pending {
    pub fn new(entries: usize) -> Result<Pending> {
        Ok(Pending {
            words: zeros(entries.div_ceil(WORD))?,
            summary: zeros(entries.div_ceil(SPAN))?,
            is_alone: rayon::current_num_threads() == 1,
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, settled: Settled) {
        prefetch(&self.words, settled.0 / 64);
    }

    #[inline(always)]
    pub fn add_if(&self, is_added: bool, settled: Settled) {
        self.add_word(settled.0 / 64, u64::from(is_added) << (settled.0 % 64));
    }

    /// Adds some of the entries of one word.
    #[inline(always)]
    pub fn add_word(&self, number: usize, bits: u64) {
        let word = &self.words[number];
        let summary = &self.summary[number / 64];
        let mark = u64::from(bits != 0) << (number % 64);
        if self.is_alone {
            word.store(word.load(Relaxed) | bits, Relaxed);
            summary.store(summary.load(Relaxed) | mark, Relaxed);
        } else if bits != 0 && word.fetch_or(bits, Relaxed) == 0 {
            summary.fetch_or(mark, Release);
        }
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.words[index / WORD].load(Relaxed) >> (2 * (index % WORD)) & 3 != 0
    }

    /// Whether there may be any among some entries.
    pub fn has_any(&self, indexes: Range<usize>) -> bool {
        self.summary[indexes.start / SPAN..indexes.end.div_ceil(SPAN)].iter().any(|marks| marks.load(Relaxed) != 0)
    }

    /// Takes those of a range that starts and ends with a [`SPAN`], or with the table.
    pub fn take(&self, indexes: Range<usize>) -> Vec<Settled> {
        // The words are listed first, so that no branch waits for one.
        let mut numbers = Vec::with_capacity(indexes.len().div_ceil(WORD));
        for span in indexes.start / SPAN..indexes.end.div_ceil(SPAN) {
            for_each_bit(self.take_bits(&self.summary[span]), |bit| numbers.push(64 * span + bit));
        }
        let words: Vec<u64> = numbers.iter().map(|&number| self.take_bits(&self.words[number])).collect();
        let mut taken = Vec::with_capacity(words.iter().map(|bits| bits.count_ones() as usize).sum());
        for (number, bits) in numbers.into_iter().zip(words) {
            for_each_bit(bits, |bit| taken.push(Settled(64 * number + bit)));
        }
        taken
    }

    #[inline(always)]
    fn take_bits(&self, word: &AtomicU64) -> u64 {
        let bits = word.load(Relaxed);
        if self.is_alone {
            word.store(0, Relaxed);
            return bits;
        }
        // Acquiring a mark makes the bits of its word visible to this thread.
        if bits == 0 { 0 } else { word.swap(0, Acquire) }
    }
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut each: impl FnMut(usize)) {
    while bits != 0 {
        each(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
