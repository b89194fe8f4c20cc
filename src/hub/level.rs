//! How long to think, from the GUI's `level`.

use super::message::Message;
use setrograde_probe::Result;
use setrograde_solver::draughts::Limits;

/// Where the GUI has set no level.
const USUAL_SECONDS: f64 = 1.0;
/// Where the clock does not say how many moves it is for.
const USUAL_MOVES: f64 = 30.0;
/// For the answer to reach the GUI.
const MARGIN_SECONDS: f64 = 0.02;

#[derive(Default)]
pub struct Level {
    /// Those of the last `level` commands before a search, which add up. None, before the first.
    limits: Option<Limits<'static>>,
    is_used: bool,
}

/// The time for one move, if the message has a clock or a time.
fn seconds(message: &Message) -> Result<Option<f64>> {
    let increment: f64 = message.number("inc")?.unwrap_or(0.0);
    let moves = message.number("moves")?.filter(|&moves: &f64| moves >= 1.0).unwrap_or(USUAL_MOVES);
    // The increment comes before the move. Half of the clock is always kept, since a later move may need it more.
    let share = |clock: f64| (clock / moves + increment).min((clock + increment) / 2.0);
    let allowed = message.number("move-time")?.or(message.number("time")?.map(share));
    // A tenth is kept back too, since to free a long search's memory takes time.
    Ok(allowed.map(|seconds: f64| (seconds * 0.9 - MARGIN_SECONDS).max(seconds / 2.0).max(0.0)))
}

impl Level {
    /// A level that is at fault, or that sets nothing, leaves the usual time. The one before it may have been infinite.
    pub fn set(&mut self, message: &Message) -> Result<()> {
        let is_infinite = message.get("infinite").is_some();
        let before = std::mem::take(self);
        let mut limits = before.limits.filter(|_| !before.is_used && !is_infinite).unwrap_or_default();
        let depth = message.number("depth")?.map(|depth: u32| u8::try_from(depth).unwrap_or(u8::MAX));
        limits.depth = depth.or(limits.depth);
        limits.nodes = message.number("nodes")?.or(limits.nodes);
        if let Some(seconds) = seconds(message)? {
            limits.time = Limits::seconds(seconds)?.time;
        }
        let is_limited = limits.depth.is_some() || limits.nodes.is_some() || limits.time.is_some();
        self.limits = (is_infinite || is_limited).then_some(limits);
        Ok(())
    }

    /// The limits for a search that starts now.
    pub fn for_search(&mut self) -> Result<Limits<'static>> {
        self.is_used = true;
        self.limits.map_or_else(|| Limits::seconds(USUAL_SECONDS), Ok)
    }
}
