//! A pass over a table goes in rounds, between which the build may stop or save.

use crate::Job;
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_formats::finite::Snapshot;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The entries that a thread takes at a time.
pub const CHUNK: usize = 1 << 14;
/// The chunks for each thread in a round.
const ROUND: usize = 16;

/// The entries whose moves are followed together. What those lead to is fetched meanwhile, and must still be in the cache.
pub const BATCH: usize = 32;

/// As [`Vec::retain`], but with no branch, which could not be predicted.
#[inline(always)]
pub fn weed<T: Copy>(items: &mut Vec<T>, mut keeps: impl FnMut(T) -> bool) {
    let all = items.as_mut_slice();
    let mut kept = 0;
    for at in 0..all.len() {
        let item = all[at];
        all[kept] = item;
        kept += usize::from(keeps(item));
    }
    items.truncate(kept);
}

/// Divides some entries into rounds.
pub fn rounds(entries: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let step = CHUNK * ROUND * rayon::current_num_threads();
    let end = entries.end;
    entries.step_by(step).map(move |start| start..end.min(start + step))
}

/// Shares some entries among the threads.
pub fn chunks(entries: Range<usize>) -> impl ParallelIterator<Item = Range<usize>> {
    let end = entries.end;
    entries.into_par_iter().step_by(CHUNK).map(move |start| start..end.min(start + CHUNK))
}

/// The same in stretches of whole chunks, which are as long as they can be while every thread has work.
pub fn stretches(entries: Range<usize>) -> impl ParallelIterator<Item = Range<usize>> {
    rayon::iter::split(entries, |Range { start, end }| {
        let middle = start + (end - start) / CHUNK / 2 * CHUNK;
        if middle == start { (start..end, None) } else { (start..middle, Some(middle..end)) }
    })
}

/// Decides when a solver's state is saved.
pub struct Saver<'a> {
    snapshot: &'a Snapshot<'a>,
    job: &'a Job<'a>,
    next_save: Instant,
}

impl<'a> Saver<'a> {
    pub fn new(snapshot: &'a Snapshot, job: &'a Job) -> Self {
        Saver { snapshot, job, next_save: Instant::now() + job.checkpoint_every }
    }

    /// Reports the share that is done, and saves the state if that is due or the build is stopping.
    pub fn pause(&mut self, done: f64, stage: u64, cells: impl Iterator<Item = u16>) -> Result<()> {
        let going = self.job.reached(done);
        let now = Instant::now();
        if going.is_err() || now >= self.next_save {
            self.snapshot.save(stage, cells)?;
            // However slow the disk, saving takes a small share of the time.
            let wait = self.job.checkpoint_every.max(Duration::from_millis(1)).max(10 * now.elapsed());
            self.next_save = Instant::now() + wait;
        }
        going
    }
}
