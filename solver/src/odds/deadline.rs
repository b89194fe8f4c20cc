//! When the search for a plan must end.

use super::Request;
use crate::timer::Stopwatch;
use std::time::Duration;

pub struct OutOfTime;

pub type InTime<T> = Result<T, OutOfTime>;

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    started: Stopwatch,
    time: Duration,
    pub request: &'a Request<'a>,
}

impl<'a> Deadline<'a> {
    pub fn after(time: Duration, request: &'a Request<'a>) -> Deadline<'a> {
        Deadline { started: Stopwatch::start(request.timer), time, request }
    }

    /// An earlier one, after a share of the time that is left.
    pub fn share(&self, share: f64) -> Deadline<'a> {
        Deadline::after(self.time.saturating_sub(self.started.elapsed()).mul_f64(share), self.request)
    }

    pub fn check(&self) -> InTime<()> {
        if self.started.elapsed() >= self.time || self.request.is_stopped() { Err(OutOfTime) } else { Ok(()) }
    }
}
