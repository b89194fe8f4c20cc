//! Which entry to try grounding next. Nothing here need be trusted, since any order that works is a proof.

use super::batch::BATCH;
use rayon::prelude::*;
use setrograde_formats::{Error, Result, prefetch, room_in_huge_pages};
use setrograde_probe::finite::Game;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

/// So many zeros, or a refusal if there is no memory for them.
pub fn zeros<T: Default>(count: usize) -> Result<Vec<T>> {
    let refused = || Error::Refused(format!("cannot get memory for {count} entries"));
    let mut all = room_in_huge_pages(count).ok_or_else(refused)?;
    all.resize_with(count, T::default);
    Ok(all)
}

/// What must be grounded before an entry is worth trying.
#[derive(Clone, Copy)]
pub struct Wait(u8);

impl Wait {
    pub const NOTHING: Wait = Wait(0);
    /// Above a count; below it are the low bits of a value.
    const FOR_ONE: u8 = 128;

    /// Any one successor that gives a gainer this value.
    #[inline(always)]
    pub fn for_one(value: i8) -> Wait {
        Wait(Wait::FOR_ONE | value as u8)
    }

    /// All of a loser's successors within the table.
    #[inline(always)]
    pub fn for_all(count: usize) -> Wait {
        Wait(count.min(usize::from(Wait::FOR_ONE - 1)) as u8)
    }

    /// What is left of it after a move has come to be safe, which would end the wait `met`.
    #[inline(always)]
    fn after(self, met: Wait) -> Wait {
        let is_counted = (1..Wait::FOR_ONE).contains(&self.0);
        Wait(select_unpredictable(self.0 == met.0, 0, self.0 - u8::from(is_counted)))
    }
}

/// The entries that are worth trying. Any thread may add to them.
pub struct Candidates {
    /// A bit for each entry.
    words: Vec<AtomicU64>,
    /// For each entry, its [`Wait`]. Only unmoves make use of them.
    waits: Vec<AtomicU8>,
}

impl Candidates {
    pub fn new<G: Game>(entries: usize) -> Result<Candidates> {
        Ok(Candidates { words: zeros(entries.div_ceil(64))?, waits: zeros(if G::UNMOVES { entries } else { 0 })? })
    }

    /// Notes what an entry waits for. Only one thread at a time may do so for the entries of a word.
    #[inline(always)]
    pub fn expect(&self, index: usize, wait: Wait) {
        if let Some(waits) = self.waits.get(index) {
            waits.store(wait.0, Relaxed);
            let word = &self.words[index / 64];
            word.store(word.load(Relaxed) | u64::from(wait.0 == 0) << (index % 64), Relaxed);
        }
    }

    /// Makes every entry a candidate whose bit is not set here.
    pub fn nominate_all_but(&self, others: &[AtomicU64]) {
        self.words.par_iter().zip(others).for_each(|(word, others)| word.store(!others.load(Relaxed), Relaxed));
    }

    /// Takes those of some words, ascending.
    pub fn take(&self, numbers: Range<usize>) -> Vec<usize> {
        let mut indexes = Vec::new();
        for (number, word) in numbers.clone().zip(&self.words[numbers]) {
            let mut bits = if word.load(Relaxed) == 0 { 0 } else { word.swap(0, Relaxed) };
            while bits != 0 {
                indexes.push(64 * number + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        indexes
    }
}

/// One thread's moves to entries that it has grounded. They go through three stages, a batch in each, so that the memory
/// for one is fetched while another is made.
pub struct Nominator<'a> {
    candidates: &'a Candidates,
    /// Above the lowest byte of each is the entry that it comes from, and in that byte is the [`Wait`] that it would end.
    made: Vec<usize>,
    asked: Vec<usize>,
    /// The entries that were left with nothing to wait for.
    ready: Vec<usize>,
}

impl<'a> Nominator<'a> {
    pub fn new(candidates: &'a Candidates) -> Self {
        let [made, asked, ready] = [(); 3].map(|()| Vec::with_capacity(4 * BATCH));
        Nominator { candidates, made, asked, ready }
    }

    /// Takes back the moves to a position that has been grounded.
    #[inline(always)]
    pub fn add<G: Game>(&mut self, game: &G, position: &G::Position, value: i8) {
        let gains = value > game.endless(position);
        let passed = select_unpredictable(gains, Wait::for_all(1), Wait::for_one(value.wrapping_neg()));
        let kept = select_unpredictable(gains, Wait::for_one(value), Wait::for_all(1));
        let listed = |index: u64, met: Wait| (index as usize) << 8 | usize::from(met.0);
        game.unmoves(
            position,
            #[inline(always)]
            |before| self.made.push(listed(game.index(&before), passed)),
        );
        game.unmoves_keeping_turn(position, |before| self.made.push(listed(game.index(&before), kept)));
    }

    /// Moves each batch on by a stage. Where threads spoil each other's counts, a sweep makes up for it.
    pub fn advance(&mut self) {
        let words = self.candidates.words.as_slice();
        let waits = self.candidates.waits.as_slice();
        for index in self.ready.drain(..) {
            words[index / 64].fetch_or(1 << (index % 64), Relaxed);
        }
        // The moves are sifted in place, with no branch that could not be predicted.
        let moves = self.asked.as_mut_slice();
        let mut ready = 0;
        for at in 0..moves.len() {
            let index = moves[at] >> 8;
            let Some(wait) = waits.get(index) else { continue };
            let before = Wait(wait.load(Relaxed));
            let after = before.after(Wait(moves[at] as u8));
            wait.store(after.0, Relaxed);
            moves[ready] = index;
            ready += usize::from((before.0 != 0) & (after.0 == 0));
        }
        self.asked.truncate(ready);
        self.asked.iter().for_each(|&index| prefetch(words, index / 64));
        self.made.iter().for_each(|&listed| prefetch(waits, listed >> 8));
        std::mem::swap(&mut self.ready, &mut self.asked);
        std::mem::swap(&mut self.asked, &mut self.made);
    }

    /// Sees the last batches through their stages.
    pub fn finish(mut self) {
        self.advance();
        self.advance();
    }
}
