//! What a build or a copy tells whoever watches it.

use setrograde_formats::ShardId;

/// How far a build has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The shards finished, by this build or before it. Scratch is not counted.
    pub shards_done: usize,
    /// The shards in all.
    pub shards: usize,
    /// The share of this build's work that is done, by the plan's estimates.
    pub fraction: f64,
    /// That work, in the plan's estimated processor seconds.
    pub work: f64,
    /// The states that this build has solved.
    pub states: f64,
    /// The time since it started.
    pub seconds: f64,
    /// The shards in hand, and the share of each that is done.
    pub running: Vec<(ShardId, f64)>,
}

impl Progress {
    /// States a second.
    pub fn rate(&self) -> f64 {
        self.states / self.seconds.max(1e-3)
    }

    /// The time left at the pace so far, once there is a pace.
    pub fn seconds_left(&self) -> Option<f64> {
        (self.fraction > 0.0).then(|| self.seconds * (1.0 - self.fraction).max(0.0) / self.fraction)
    }
}
