//! Odds when some hands are hidden: of a deal, of one suit, and the [`Spread`] of a deal whose small cards are.
//!
//! A *layout* is one way in which the hidden cards can lie. Those that fit the play and the conditions are equally likely,
//! but for restricted choice.
//!
//! ```
//! use setrograde_probe::bridge::{Seat, Strain};
//! use setrograde_solver::odds::{HiddenPosition, Request};
//! use setrograde_solver::{Options, Pool};
//!
//! // A two-way finesse for the queen.
//! let known = "N:AJ3... - KT2... -".parse()?;
//! let position = HiddenPosition::new(known, Some("Q98765...".parse()?), Strain::NoTrump, Seat::South, &[])?;
//! let odds = Pool::new(&Options::default(), 1).odds(&position, &Request::default())?;
//!
//! // Any one plan takes three tricks half of the time. One who sees the queen always catches it.
//! assert_eq!(odds.blind.unwrap().plans[2].chance, 0.5);
//! assert_eq!(odds.overall.at_least, [1.0, 1.0, 1.0]);
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

mod answer;
mod auction;
mod chances;
mod classes;
mod conditions;
mod deadline;
mod double_dummy;
mod evidence;
mod extremes;
mod front;
mod hidden;
mod layouts;
mod plans;
mod possible;
mod request;
mod samples;
mod scoring;
mod set;
mod spread;
mod suit;

pub use answer::{Blind, CardChances, Odds, Plan};
pub use auction::Auction;
pub use chances::{Chances, Mean};
pub use conditions::{Condition, Count, Measure, Shape};
pub use hidden::HiddenPosition;
pub use request::Request;
pub use scoring::{Comparison, Outcome, Scoring};
pub use spread::{Extreme, Spread};
pub use suit::{Combination, Line, SuitOdds};

use crate::Pool;
use layouts::Layouts;
use samples::Sample;
use scoring::Scorer;
use setrograde_games::bridge::{Card, Deal};
use setrograde_probe::{Error, Result};

impl Pool {
    /// The odds of a position. The double-dummy figures do not depend on the threads, the tables or any earlier call.
    /// Plans depend on how much is done in their time, unless their bounds meet.
    ///
    /// # Errors
    /// If no layout fits, the request is out of range or does not suit the position, or a table is missing or damaged.
    pub fn odds(&mut self, position: &HiddenPosition, request: &Request) -> Result<Odds> {
        if !(1..=Request::MOST_SAMPLES).contains(&request.samples) {
            let most = Request::MOST_SAMPLES;
            return Err(Error::input(format!("{} samples are out of range: ask for 1 to {most}", request.samples)));
        }
        scoring::check(position, request)?;
        let planning = plans::Planning::new(position, request)?;
        let layouts = Layouts::new(position, request)?;
        let mut odds = self.double_dummy(position, &layouts, request)?;
        if let Some(planning) = planning {
            planning.add_to(&mut odds, self, &layouts)?;
        }
        Ok(odds)
    }

    fn double_dummy(&mut self, position: &HiddenPosition, layouts: &Layouts, request: &Request) -> Result<Odds> {
        let contract = scoring::sole_contract(request);
        let compares_contracts = contract.is_none() && !request.contracts.is_empty();
        let cards: Vec<Card> = position.legal_cards().iter().filter(|_| !compares_contracts).collect();
        // Scores are compared layout by layout, which classes cannot do.
        let groups = (request.contracts.is_empty() && request.deals.is_none())
            .then(|| double_dummy::affordable_groups(position, layouts, request))
            .flatten();
        let is_exact = groups.is_some() || request.deals.is_none() && double_dummy::are_few(position, layouts, request);
        let mut samples = match request.deals {
            Some(deals) => samples::given(position, deals)?,
            None if is_exact && !request.keeps_deals => Vec::new(),
            None => samples::drawn(layouts, request)?,
        };
        let kept = samples.iter().filter(|_| request.keeps_deals);
        let deals = kept.map(|sample: &Sample| Ok(Deal::new(sample.hands)?)).collect::<Result<_>>()?;

        let mut values = Vec::new();
        let totals = if let Some(groups) = groups {
            double_dummy::by_classes(self, position, &groups, &cards, request)?
        } else {
            if is_exact {
                samples = samples::all(position, layouts);
            }
            samples::sort_by_shape(&mut samples);
            values = double_dummy::one_by_one(self, position, &samples, &cards, request)?;
            double_dummy::histograms(&samples, &values, &cards)
        };
        let (overall, mut moves) = double_dummy::chances(&totals, &cards, position.tricks(), is_exact);

        let scorer = Scorer { position, samples: &samples, is_exact, request };
        let scoring = if let Some(contract) = contract {
            let (scoring, outcomes) = scorer.cards(contract, &cards, &values);
            moves.iter_mut().zip(outcomes).for_each(|(scored, outcome)| scored.outcome = Some(outcome));
            Some(scoring)
        } else {
            compares_contracts.then(|| scorer.contracts(self, values)).transpose()?
        };
        let is_declaring = contract.is_some_and(|contract| position.mover().sides_with(contract.declarer));
        let merit = |scored: &CardChances| match scored.outcome {
            Some(outcome) if is_declaring => outcome.score.value,
            Some(outcome) => -outcome.score.value,
            None => scored.chances.mean,
        };
        moves.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        let samples = (!is_exact).then_some(samples.len() as u32);
        Ok(Odds { layouts: layouts.count, samples, overall, moves, blind: None, scoring, deals })
    }
}
