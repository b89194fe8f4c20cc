//! What is asked of a position with hidden hands.

use crate::Timer;

/// What to find.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Request<'a> {
    /// How many layouts to draw, where there are too many to solve them all. The default is 200.
    pub samples: u32,
    /// The same seed draws the same layouts. The default is 1.
    pub seed: u64,
    /// Also find the chances of the best single plan.
    pub blind: bool,
    /// The most time for that. The default is 5.
    pub seconds: f64,
    /// The clock that measures it.
    pub timer: Timer,
    /// It is asked between layouts whether to give up, with [`Error::Interrupted`](setrograde_probe::Error::Interrupted).
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Request { samples: 200, seed: 1, blind: false, seconds: 5.0, timer: Timer::default(), stop: None }
    }
}

impl Request<'_> {
    /// The most `samples`.
    pub const MOST_SAMPLES: u32 = 1_000_000;

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }
}
