//! Odds when some hands are hidden, and the [`Spread`] of a deal whose small cards are.
//!
//! A *layout* is one way in which the hidden cards can lie. Every layout that fits the play and the conditions is taken to
//! be equally likely.
//!
//! ```
//! use setrograde_probe::bridge::{Seat, Strain};
//! use setrograde_solver::odds::{HiddenPosition, Request};
//! use setrograde_solver::{Options, Pool};
//!
//! // A two-way finesse for the queen.
//! let known = "N:AJ3... - KT2... -".parse()?;
//! let position = HiddenPosition::new(known, Some("Q98765...".parse()?), Strain::NoTrump, Seat::South, &[])?;
//! let mut request = Request::default();
//! request.blind = true;
//! let odds = Pool::new(&Options::default(), 1).odds(&position, &request)?;
//!
//! // One who sees the queen always catches it. Any one plan does so in half of the 20 layouts.
//! assert_eq!(odds.overall.at_least, [1.0, 1.0, 1.0]);
//! let plan = odds.blind.unwrap().plans[2];
//! assert_eq!([plan.low, plan.high], [10, 10]);
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

mod blind;
mod chances;
mod classes;
mod conditions;
mod double_dummy;
mod hidden;
mod layouts;
mod spread;

pub use blind::{Blind, Plan};
pub use chances::Chances;
pub use conditions::Condition;
pub use hidden::HiddenPosition;
pub use spread::{Extreme, Spread};

use crate::{Pool, Timer};
use layouts::Layouts;
use setrograde_games::bridge::Card;
use setrograde_probe::{Error, Result};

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
    /// It is asked between layouts whether to give up, with [`Error::Interrupted`].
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

    fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }
}

/// The chances in a [`HiddenPosition`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How many layouts there are.
    pub layouts: u64,
    /// How many of them were drawn, unless the chances are exact.
    pub samples: Option<u32>,
    /// For the side to move, if it plays the best card in each layout.
    pub overall: Chances,
    /// Every legal card, by its mean, best first. There are none if the mover's hand is hidden.
    pub moves: Vec<CardChances>,
    /// The best single plans, if they were asked for.
    pub blind: Option<Blind>,
}

/// A legal card, and the chances of the side that plays it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CardChances {
    /// The card.
    pub card: Card,
    /// With best play after it.
    pub chances: Chances,
}

impl Pool {
    /// The odds of a position. They do not depend on the threads, the tables or any earlier call.
    ///
    /// # Errors
    /// If no layout fits, the request is out of range, a blind search is asked of a position that it does not take, or a
    /// table is missing or damaged.
    pub fn odds(&mut self, position: &HiddenPosition, request: &Request) -> Result<Odds> {
        if !(1..=Request::MOST_SAMPLES).contains(&request.samples) {
            let most = Request::MOST_SAMPLES;
            return Err(Error::input(format!("{} samples are out of range: ask for 1 to {most}", request.samples)));
        }
        let deadline = request.blind.then(|| blind::deadline(position, request)).transpose()?;
        let layouts = Layouts::new(position, request)?;
        let mut odds = double_dummy::odds(self, position, &layouts, request)?;
        odds.blind = deadline.map(|deadline| blind::plans(self, position, &layouts, deadline)).transpose()?;
        Ok(odds)
    }
}
