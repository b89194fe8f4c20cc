//! The time, from whatever clock the caller has.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Gives the time since any fixed moment. By default it is the system's, which a browser lacks.
#[derive(Clone, Copy, Debug)]
pub struct Timer(pub fn() -> Duration);

impl Default for Timer {
    fn default() -> Timer {
        static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
        Timer(|| FIRST_USE.elapsed())
    }
}

/// Measures from a start.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    timer: Timer,
    started: Duration,
}

impl Stopwatch {
    pub fn start(timer: Timer) -> Stopwatch {
        Stopwatch { timer, started: timer.0() }
    }

    pub fn elapsed(&self) -> Duration {
        self.timer.0().saturating_sub(self.started)
    }
}
