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
