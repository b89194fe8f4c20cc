//! Answers in Bridge where not every card is known: hidden hands, and x's.

use super::bridge::{names, position_to_json};
use serde_json::{Value, json};
use setrograde_probe::bridge::{Seat, Sketch};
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

fn chances_to_json(chances: &Chances) -> Value {
    json!({
        "at_least": chances.at_least,
        "intervals": chances.intervals,
        "counts": chances.counts,
        "mean": chances.mean,
        "mean_error": chances.mean_error,
    })
}

impl OddsAnswer {
    /// What is said wherever double-dummy odds stand alone.
    pub const CAUTION: &str = "Double-dummy odds flatter guesses: they take the right view in every layout.";

    /// From a position and what was found of it.
    pub fn new(position: HiddenPosition, odds: Odds) -> OddsAnswer {
        OddsAnswer { position, odds }
    }

    /// As `setrograde odds --json` prints it.
    pub fn to_json(&self) -> Value {
        let OddsAnswer { position, odds } = self;
        let hand = |seat| if position.is_hidden(seat) { "-".into() } else { position.hand(seat).to_string() };
        let mut object = chances_to_json(&odds.overall);
        object["deal"] = format!("N:{}", Seat::ALL.map(hand).join(" ")).into();
        object["hidden"] = position.hidden().to_string().into();
        object["strain"] = position.strain().to_string().into();
        object["leader"] = position.leader().to_string().into();
        object["played"] = names(position.table().iter().copied()).into();
        object["mover"] = position.mover().to_string().into();
        object["tricks_left"] = position.tricks().into();
        object["layouts"] = odds.layouts.into();
        object["exact"] = odds.samples.is_none().into();
        object["samples"] = odds.samples.into();
        let moves = odds.moves.iter().map(|scored| {
            let mut object = chances_to_json(&scored.chances);
            object["move"] = scored.card.to_string().into();
            object
        });
        object["moves"] = moves.collect();
        match &odds.blind {
            Some(blind) => self.add_blind(blind, &mut object),
            None => object["note"] = Self::CAUTION.into(),
        }
        object
    }

    fn add_blind(&self, blind: &Blind, object: &mut Value) {
        let chance = |layouts: u64| layouts as f64 / self.odds.layouts as f64;
        let plans = || blind.plans.iter();
        object["blind"] = plans().map(|plan| json!([chance(plan.low), chance(plan.high)])).collect();
        object["blind_counts"] = plans().map(|plan| json!([plan.low, plan.high])).collect();
        object["blind_cards"] = plans().map(|plan| json!(plan.first_card.map(|card| card.to_string()))).collect();
        object["blind_side"] = format!("{}{}", blind.side, blind.side.after(2)).into();
        object["claim"] = blind.claim.into();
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
    pub(super) fn to_json(&self) -> Value {
        let extreme = |order: Extreme| json!({"tricks": order.tricks, "deal": order.deal.to_string()});
        let mut object = position_to_json(&self.spread.example);
        object["deal"] = self.sketch.to_string().into();
        object["value"] = self.spread.value().ok().into();
        object["fewest"] = extreme(self.spread.fewest);
        object["most"] = extreme(self.spread.most);
        object["proved"] = self.spread.is_proved.into();
        object
    }
}
