//! Answers in Bridge where not every card is known: hidden hands, and x's.

use super::bridge::{names, standing};
use setrograde_probe::bridge::{Seat, Sketch};
use setrograde_schema as schema;
use setrograde_solver::odds::{
    Blind, CardChances, Chances, Comparison, Extreme, HiddenPosition, Odds, Outcome, Plan, Scoring, Spread, SuitOdds,
};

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

fn plan_chances(plans: &[Plan]) -> schema::PlanChances {
    schema::PlanChances {
        plan: plans.iter().map(|plan| plan.chance).collect(),
        plan_intervals: plans.iter().map(|plan| [plan.low, plan.high]).collect(),
    }
}

fn outcome(outcome: &Outcome) -> schema::ContractOutcome {
    let Outcome { makes, interval, score, .. } = *outcome;
    schema::ContractOutcome { makes, makes_interval: interval, score: score.value, score_error: score.error }
}

fn card(scored: &CardChances) -> schema::CardChances {
    schema::CardChances {
        r#move: scored.card.to_string(),
        chances: chances(&scored.chances),
        plans: (!scored.plans.is_empty()).then(|| plan_chances(&scored.plans)),
        outcome: scored.outcome.as_ref().map(outcome),
    }
}

fn side(seat: Seat) -> String {
    format!("{seat}{}", seat.after(2))
}

fn plans(blind: &Blind) -> schema::BlindPlans {
    schema::BlindPlans {
        chances: plan_chances(&blind.plans),
        plan_tricks: blind.goal,
        plan_samples: blind.samples,
        blind_cards: blind.plans.iter().map(|plan| plan.first_card.map(|card| card.to_string())).collect(),
        blind_side: side(blind.side),
    }
}

fn bounds(blind: &Blind, layouts: u64) -> Option<schema::PlanBounds> {
    let bounds = plan_chances(&blind.plans).plan_intervals;
    let in_layouts = |ends: &[f64; 2]| ends.map(|chance| (chance * layouts as f64).round() as u64);
    Some(schema::PlanBounds {
        claim: blind.claim?,
        blind_counts: bounds.iter().map(in_layouts).collect(),
        blind: bounds,
    })
}

fn scoring(scoring: &Scoring) -> schema::Scoring {
    let comparison = |pair: &Comparison| schema::ScoreComparison {
        first: pair.first.clone(),
        second: pair.second.clone(),
        imps: pair.imps.value,
        imps_error: pair.imps.error,
        matchpoints: pair.matchpoints.value,
        matchpoints_error: pair.matchpoints.error,
    };
    let contracts = scoring.contracts.iter();
    schema::Scoring {
        contracts: contracts
            .map(|(auction, fate)| schema::ScoredContract { contract: auction.to_string(), outcome: outcome(fate) })
            .collect(),
        comparisons: scoring.comparisons.iter().map(comparison).collect(),
        comparisons_side: side(scoring.side),
    }
}

pub(super) fn suit(odds: &SuitOdds) -> schema::SuitAnswer {
    let [north, south] = odds.combination.holdings();
    schema::SuitAnswer {
        north,
        south,
        plan: odds.lines.iter().map(|line| line.chance).collect(),
        counts: odds.lines.iter().map(|line| line.deals).collect(),
        layouts: SuitOdds::DEALS,
        lines: odds.lines.iter().map(|line| line.words.clone()).collect(),
    }
}

impl OddsAnswer {
    /// What is said wherever double-dummy odds stand alone.
    pub const CAUTION: &str = "These figures are double dummy: they assume that from here on every player sees all four \
                               hands, and so they flatter guesses.";
    /// How the text of [`pbn`](Self::pbn) starts.
    pub const PBN_HEADING: &str = "% PBN 2.1\n% Deals sampled for odds with hidden hands\n";

    /// The deals that were kept.
    pub fn pbn(&self) -> String {
        let game = |(deal, number)| format!("\n[Board \"{number}\"]\n[Deal \"{deal}\"]\n");
        Self::PBN_HEADING.to_owned() + &self.odds.deals.iter().zip(1..).map(game).collect::<String>()
    }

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
        schema::OddsAnswer {
            standing,
            hidden: position.hidden().to_string(),
            layouts: odds.layouts,
            exact: odds.samples.is_none(),
            samples: odds.samples,
            overall: chances(&odds.overall),
            moves: odds.moves.iter().map(card).collect(),
            plans: odds.blind.as_ref().map(plans),
            bounds: odds.blind.as_ref().and_then(|blind| bounds(blind, odds.layouts)),
            scoring: odds.scoring.as_ref().map(scoring),
            pbn: (!odds.deals.is_empty()).then(|| self.pbn()),
            note: odds.blind.is_none().then(|| Self::CAUTION.into()),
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
