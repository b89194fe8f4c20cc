//! Answers in Bridge where not every card is known: hidden hands, and x's.

use super::bridge::{names, standing};
use setrograde_probe::bridge::{Seat, Sketch};
use setrograde_schema as schema;
use setrograde_solver::odds::{Blind, Chances, Extreme, HiddenPosition, Odds, Spread};

/// The odds of a position with hidden hands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OddsAnswer {
    /// The position, after any cards played.
    pub position: HiddenPosition,
    /// Its odds.
    pub odds: Odds,
}

fn chances(chances: &Chances) -> schema::Chances {
    let Chances { at_least, intervals, counts, mean, mean_error, .. } = chances.clone();
    schema::Chances { at_least, intervals, counts, mean, mean_error }
}

impl OddsAnswer {
    /// What is said wherever double-dummy odds stand alone.
    pub const CAUTION: &str = "Double-dummy odds flatter guesses: they take the right view in every layout.";

    pub(super) fn schema(&self) -> schema::OddsAnswer {
        let OddsAnswer { position, odds } = self;
        let hand = |seat| if position.is_hidden(seat) { "-".into() } else { position.hand(seat).to_string() };
        let standing = schema::Standing {
            deal: format!("N:{}", Seat::ALL.map(hand).join(" ")),
            strain: position.strain().to_string(),
            leader: position.leader().to_string(),
            played: names(position.table().iter().copied()),
            mover: position.mover().to_string(),
            tricks_left: position.tricks(),
        };
        let moves = odds.moves.iter();
        schema::OddsAnswer {
            standing,
            hidden: position.hidden().to_string(),
            layouts: odds.layouts,
            exact: odds.samples.is_none(),
            samples: odds.samples,
            overall: chances(&odds.overall),
            moves: moves
                .map(|scored| schema::CardChances {
                    r#move: scored.card.to_string(),
                    chances: chances(&scored.chances),
                })
                .collect(),
            plans: odds.blind.as_ref().map(|blind| self.plans(blind)),
            note: odds.blind.is_none().then(|| Self::CAUTION.into()),
        }
    }

    fn plans(&self, blind: &Blind) -> schema::BlindPlans {
        let chance = |layouts: u64| layouts as f64 / self.odds.layouts as f64;
        let plans = || blind.plans.iter();
        schema::BlindPlans {
            blind: plans().map(|plan| [chance(plan.low), chance(plan.high)]).collect(),
            blind_counts: plans().map(|plan| [plan.low, plan.high]).collect(),
            blind_cards: plans().map(|plan| plan.first_card.map(|card| card.to_string())).collect(),
            blind_side: format!("{}{}", blind.side, blind.side.after(2)),
            claim: blind.claim,
        }
    }
}

/// The tricks of a position with x's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SketchAnswer {
    /// The deal, before any cards played.
    pub sketch: Sketch,
    /// Its tricks after them.
    pub spread: Spread,
}

impl SketchAnswer {
    pub(super) fn schema(&self) -> schema::SketchAnswer {
        let order = |order: Extreme| schema::Order { tricks: order.tricks, deal: order.deal.to_string() };
        schema::SketchAnswer {
            standing: schema::Standing { deal: self.sketch.to_string(), ..standing(&self.spread.example) },
            value: self.spread.value().ok(),
            fewest: order(self.spread.fewest),
            most: order(self.spread.most),
            proved: self.spread.is_proved,
        }
    }
}
