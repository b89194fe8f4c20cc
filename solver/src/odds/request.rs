//! What is asked of a position with hidden hands.

use super::Auction;
use crate::{Timer, Vulnerability};
use setrograde_games::bridge::Deal;

/// What to find.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Request<'a> {
    /// How many layouts to draw, where it would take long to solve them all. The default is 200.
    pub samples: u32,
    /// The same seed draws the same layouts. The default is 1.
    pub seed: u64,
    /// Deals to score in place of those, with their hands as they were before the play. No plan is then sought.
    pub deals: Option<&'a [Deal]>,
    /// Give back the deals that were scored, or that would have been drawn if the odds were not exact.
    pub keeps_deals: bool,
    /// Contracts to score. The position must be a whole deal, in the first one's strain and with its opening leader.
    pub contracts: &'a [Auction],
    /// For those.
    pub vulnerable: Vulnerability,
    /// Seek no plan.
    pub double_dummy: bool,
    /// Insist on plans with proved bounds, and refuse a position that is too large for those.
    pub blind: bool,
    /// Sample the plans even where they could be proved, which shows how good samples are.
    pub samples_plans: bool,
    /// The most time for plans. By default they get 1 second with up to 8 tricks left, 5 with `blind`, and 10 with more
    /// tricks.
    pub seconds: Option<f64>,
    /// The search for plans also ends so long after the request began, for a caller with a deadline of its own.
    pub most_seconds: f64,
    /// The clock that measures it.
    pub timer: Timer,
    /// It is asked between layouts whether to give up, with [`Error::Interrupted`](setrograde_probe::Error::Interrupted).
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Request {
            samples: 200,
            seed: 1,
            deals: None,
            keeps_deals: false,
            contracts: &[],
            vulnerable: Vulnerability::Neither,
            double_dummy: false,
            blind: false,
            samples_plans: false,
            seconds: None,
            most_seconds: f64::INFINITY,
            timer: Timer::default(),
            stop: None,
        }
    }
}

impl Request<'_> {
    /// The most `samples`, and the most `deals`.
    pub const MOST_SAMPLES: u32 = 1_000_000;

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }
}
