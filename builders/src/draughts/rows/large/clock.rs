//! When a large tile is saved.

use crate::Job;
use std::time::{Duration, Instant};

/// A save is never put off for longer than this because the last was slow.
const LONGEST_DELAY: Duration = Duration::from_secs(30);

/// Times the work between saves. The saves themselves do not count, or slow ones would leave no time for anything else.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    job: &'a Job<'a>,
    since: Instant,
    last_save: Duration,
    /// Whether each save writes the whole tile again, and not just what is new.
    pub rewrites_all: bool,
}

impl<'a> Clock<'a> {
    pub fn start(job: &'a Job<'a>) -> Clock<'a> {
        Clock { job, since: Instant::now(), last_save: Duration::ZERO, rewrites_all: false }
    }

    /// Starts again after a save that took so long.
    pub fn restart(&mut self, last_save: Duration) {
        self.since = Instant::now();
        self.last_save = last_save;
    }

    /// Whether the workers should pause: for a save, or to stop.
    pub fn is_due(&self) -> bool {
        // However short the job's interval, the work gets as long as it takes to write the tile.
        let least = if self.rewrites_all { self.last_save.min(LONGEST_DELAY) } else { Duration::ZERO };
        self.since.elapsed() >= self.job.checkpoint_every.max(least) || self.job.go_on().is_err()
    }
}
