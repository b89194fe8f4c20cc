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

mod answer;
mod blind;
mod chances;
mod classes;
mod conditions;
mod double_dummy;
mod hidden;
mod layouts;
mod possible;
mod request;
mod spread;

pub use answer::{CardChances, Odds};
pub use blind::{Blind, Plan};
pub use chances::Chances;
pub use conditions::Condition;
pub use hidden::HiddenPosition;
pub use request::Request;
pub use spread::{Extreme, Spread};

use crate::Pool;
use layouts::Layouts;
use setrograde_probe::{Error, Result};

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
