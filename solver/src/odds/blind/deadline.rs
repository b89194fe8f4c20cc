//! When the search for a plan must end.

use crate::odds::Request;
use crate::timer::Stopwatch;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    pub(super) started: Stopwatch,
    pub(super) time: Duration,
    pub(super) request: &'a Request<'a>,
}

impl Deadline<'_> {
    pub fn has_passed(&self) -> bool {
        self.started.elapsed() >= self.time || self.request.is_stopped()
    }
}
