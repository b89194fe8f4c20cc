//! When a search must stop.

use crate::timer::{Stopwatch, Timer};
use setrograde_probe::{Error, Result};
use std::time::Duration;

/// How long to search one position. The search ends at the first limit that it meets, and by default there is none.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Limits<'a> {
    /// By the clock on the wall.
    pub time: Option<Duration>,
    /// That clock.
    pub timer: Timer,
    /// Positions visited. Unlike a time, this gives the same result on every machine.
    pub nodes: Option<u64>,
    /// For [`choose_move`](super::Solver::choose_move): the most plies to look ahead.
    pub depth: Option<u8>,
    /// Whether to leave out the rules that count moves, so that only endless play is a draw.
    pub ignores_draw_rules: bool,
    /// It is asked about once a millisecond whether to stop.
    pub stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl Limits<'_> {
    /// A limit on time alone.
    ///
    /// # Errors
    /// If it is negative or not finite.
    pub fn seconds(seconds: f64) -> Result<Self> {
        let refusal = |_| Error::input(format!("{seconds} seconds is no time limit: give a number such as 1 or 0.5"));
        Ok(Limits { time: Some(Duration::try_from_secs_f64(seconds).map_err(refusal)?), ..Limits::default() })
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// For one of two searches that share them.
    pub(super) fn halved(self) -> Self {
        Limits { time: self.time.map(|time| time / 2), nodes: self.nodes.map(|nodes| nodes / 2), ..self }
    }
}

/// Counts a search's nodes, and holds it to its limits.
pub struct Clock<'a> {
    pub limits: Limits<'a>,
    pub nodes: u64,
    started: Stopwatch,
    has_run_out: bool,
}

impl<'a> Clock<'a> {
    /// The limits are looked at once in so many nodes. So even a search with no time has these.
    const INTERVAL: u64 = 256;

    pub fn start(limits: Limits<'a>) -> Clock<'a> {
        Clock { limits, nodes: 0, started: Stopwatch::start(limits.timer), has_run_out: false }
    }

    /// Whether the time is up, or it is told to stop. No node is counted.
    pub fn is_late(&self) -> bool {
        self.limits.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.limits.stop.is_some_and(|stop| stop())
    }

    /// Goes on under other limits, which count from the same start.
    pub fn extend(&mut self, limits: Limits<'a>) {
        self.limits = limits;
        self.has_run_out = false;
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes % Self::INTERVAL == 0 {
            self.has_run_out |= self.limits.nodes.is_some_and(|most| self.nodes >= most) || self.is_late();
        }
    }

    #[inline]
    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }
}
