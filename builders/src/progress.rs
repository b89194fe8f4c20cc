//! What a build or a copy tells whoever watches it.

use setrograde_formats::ShardId;

/// The first tables are tiny, and their pace says nothing of the rest. So the plan's own pace counts as if it had been kept for
/// this share of the work.
const TRUSTED_SHARE: f64 = 0.05;

/// How far a build has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The shards finished, by this build or before it. Scratch is not counted.
    pub shards_done: usize,
    /// The shards in all.
    pub shards: usize,
    /// The share of the work that is done, by this build or before it, by the plan's estimates.
    pub fraction: f64,
    /// The share that was done before it.
    pub fraction_before: f64,
    /// The work that this build set out to do, in the plan's estimated processor seconds.
    pub planned_work: f64,
    /// How long the plan expects this build to take on the clock, or 0 if there is no plan.
    pub planned_seconds: f64,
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
        self.seconds_in_all().map(|all| all * (1.0 - self.own_fraction()).max(0.0))
    }

    /// The planned work that it does in a second, or 0 until there is a pace.
    pub(crate) fn pace(&self) -> f64 {
        self.seconds_in_all().filter(|&all| all > 0.0).map_or(0.0, |all| self.planned_work / all)
    }

    /// The share that is done of what this build set out to do.
    fn own_fraction(&self) -> f64 {
        (self.fraction - self.fraction_before) / (1.0 - self.fraction_before)
    }

    /// How long all of that takes at the pace so far.
    fn seconds_in_all(&self) -> Option<f64> {
        let trusted = if self.planned_seconds > 0.0 { TRUSTED_SHARE } else { 0.0 };
        let all = (self.seconds + trusted * self.planned_seconds) / (self.own_fraction() + trusted);
        all.is_finite().then_some(all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_starts_from_the_plan_and_ends_at_the_pace() {
        let left = |seconds, fraction| {
            Progress { seconds, fraction, planned_seconds: 15.0, ..Progress::default() }.seconds_left().unwrap().round()
        };
        assert_eq!([left(0.1, 1e-4), left(30.0, 0.5)], [17.0, 28.0]);
        assert_eq!(Progress::default().seconds_left(), None);
    }

    #[test]
    fn the_work_of_earlier_runs_is_no_part_of_the_pace() {
        let resumed = Progress { seconds: 30.0, fraction: 0.75, fraction_before: 0.5, ..Progress::default() };
        assert_eq!(resumed.seconds_left(), Some(30.0));
    }
}
