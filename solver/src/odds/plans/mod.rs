//! The chances of one plan that sees only its own side's cards and those that are played, against defenders who see
//! everything. The side whose hands are seen is called declarer's here, whoever bought the contract.
//!
//! In an ending they are [proved]. In anything larger a plan is fitted to some layouts, and [sampled] on others.

mod proved;
mod sampled;

use super::deadline::Deadline;
use super::layouts::Layouts;
use super::scoring::sole_contract;
use super::{Blind, CardChances, HiddenPosition, Odds, Plan, Request};
use crate::Pool;
use crate::draughts::Limits;
use crate::root::{Ranking, Root};
use crate::timer::Stopwatch;
use setrograde_games::bridge::{Card, Position, Seat};
use setrograde_probe::{Error, Result};
use std::time::Duration;

const SECONDS_FOR_AN_ENDING: f64 = 1.0;
const SECONDS_WHEN_BLIND: f64 = 5.0;
const SECONDS_FOR_A_DEAL: f64 = 10.0;
/// The headline is for the most tricks with this chance. It lies clear of a finesse and of a 3-3 break, so that a sample
/// seldom decides on which side they fall.
const WORTH_A_TRY: f64 = 0.4;

/// The first card of some plans, or `None` if a defender is to play.
type Opening = Option<Card>;

/// For each opening, the plans for at least 1 trick, at least 2, and so on.
type Table = Vec<Vec<Plan>>;

/// Where all the plans start from.
struct Start<'a> {
    layouts: &'a Layouts,
    /// The position in one of those.
    example: Position,
    openings: Vec<Opening>,
}

/// A double-dummy chance, with its 95% interval.
#[derive(Clone, Copy)]
struct Ceiling {
    chance: f64,
    interval: [f64; 2],
}

/// For at least 1 trick, at least 2, and so on.
fn ceilings(odds: &Odds, opening: Opening) -> Vec<Ceiling> {
    let scored = odds.moves.iter().find(|scored| Some(scored.card) == opening);
    let chances = scored.map_or(&odds.overall, |scored| &scored.chances);
    let each = chances.at_least.iter().zip(&chances.intervals).map(|(&chance, &interval)| Ceiling { chance, interval });
    // With no opening, those are the defenders' chances.
    let opposite =
        |Ceiling { chance, interval: [low, high] }| Ceiling { chance: 1.0 - chance, interval: [1.0 - high, 1.0 - low] };
    if opening.is_some() { each.collect() } else { each.rev().map(opposite).collect() }
}

/// The legal cards that have no higher equal.
fn distinct_cards(position: &Position) -> impl Iterator<Item = Card> + use<> {
    let root = Root::new(position);
    let ranking = Ranking::new(position);
    position.legal_cards().iter().filter(move |&card| !root.has_higher_equal(ranking.card(card)))
}

/// A search for plans that is yet to be made.
pub struct Planning<'a> {
    position: &'a HiddenPosition,
    request: &'a Request<'a>,
    side: Seat,
    /// The tricks that the side still needs to make the contract, or to beat it, unless that is already settled.
    goal: Option<u8>,
    /// Since the request began.
    stopwatch: Stopwatch,
}

impl<'a> Planning<'a> {
    /// There is none unless two partners' hands are seen, and the request has room for a plan.
    pub fn new(position: &'a HiddenPosition, request: &'a Request<'a>) -> Result<Option<Planning<'a>>> {
        request.seconds.map(Limits::seconds).transpose()?;
        let contract = sole_contract(request);
        let is_wanted =
            !request.double_dummy && request.deals.is_none() && (contract.is_some() || request.contracts.is_empty());
        let side = position.seen_side().filter(|_| is_wanted);
        if request.blind && !is_wanted {
            return Err(Error::input(
                "a blind plan is not for double-dummy odds, given deals or several contracts: leave one out",
            ));
        } else if request.blind && side.is_none() {
            return Err(Error::input("a blind plan is for two partners' hands: give those, and - for both defenders"));
        } else if request.blind && position.tricks() > Blind::MOST_TRICKS {
            return Err(Error::input(format!(
                "a blind plan is proved for at most {} tricks, not {}: ask later in the play, or leave out --blind",
                Blind::MOST_TRICKS,
                position.tricks()
            )));
        }
        Ok(side.map(|side| {
            let goal = contract.map(|contract| {
                let needed =
                    if side.sides_with(contract.declarer) { contract.tricks() } else { 14 - contract.tricks() };
                needed.saturating_sub(position.won(side))
            });
            let goal = goal.filter(|goal| (1..=position.tricks()).contains(goal));
            Planning { position, request, side, goal, stopwatch: Stopwatch::start(request.timer) }
        }))
    }

    fn time(&self, default: f64) -> Result<Duration> {
        let left = (self.request.most_seconds - self.stopwatch.elapsed().as_secs_f64()).max(0.0);
        let seconds = self.request.seconds.unwrap_or(default).min(left);
        Ok(Limits::seconds(seconds)?.time.unwrap_or_default())
    }

    /// Finds the plans, and puts the cards in their order.
    pub fn add_to(&self, odds: &mut Odds, pool: &mut Pool, layouts: &Layouts) -> Result<()> {
        let Planning { position, request, .. } = *self;
        let example = position.in_layout(layouts.draw(&mut fastrand::Rng::with_seed(0)))?;
        let openings: Vec<Opening> = if position.is_hidden(position.mover()) {
            vec![None]
        } else {
            distinct_cards(&example).map(Some).collect()
        };

        let start = Start { layouts, example, openings };

        let is_provable = position.tricks() <= Blind::MOST_TRICKS;
        let seconds = match is_provable {
            true if request.blind => SECONDS_WHEN_BLIND,
            true => SECONDS_FOR_AN_ENDING,
            false => SECONDS_FOR_A_DEAL,
        };
        let deadline = Deadline::after(self.time(seconds)?, request);
        if is_provable
            && !request.samples_plans
            && let Some(table) = proved::bounds(self, pool, &start, odds, deadline)?
        {
            self.report(odds, &start.openings, table, None);
        } else if let Some((table, samples)) = sampled::measure(self, pool, &start, odds, deadline)? {
            self.report(odds, &start.openings, table, Some(samples));
        }
        if request.is_stopped() { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn report(&self, odds: &mut Odds, openings: &[Opening], mut table: Table, samples: Option<u32>) {
        let is_proved = samples.is_none();
        table.iter_mut().for_each(|plans| make_consistent(plans, is_proved));
        let tricks = usize::from(self.position.tricks());
        let best_chance = |place: usize| table.iter().map(|plans| plans[place].chance).fold(0.0, f64::max);
        let worth_a_try = (0..tricks).take_while(|&place| best_chance(place) >= WORTH_A_TRY).count();
        let goal = self.goal.unwrap_or(worth_a_try.max(1) as u8);

        for scored in &mut odds.moves {
            // The openings come as a hand is written, so a card's equal is the last one that is not below it.
            let is_not_below = |opening: &Opening| {
                opening.is_some_and(|card| card.suit() == scored.card.suit() && card.rank() >= scored.card.rank())
            };
            let plans = openings.iter().rposition(is_not_below).map_or(&[][..], |place| &table[place]);
            let starting = |plan: &Plan| Plan { first_card: (plan.chance > 0.0).then_some(scored.card), ..*plan };
            scored.plans = plans.iter().map(starting).collect();
        }
        let merit = |scored: &CardChances| {
            (scored.plans[usize::from(goal) - 1].chance, scored.plans.iter().map(|plan| plan.chance).sum::<f64>())
        };
        odds.moves.sort_by(|one, other| merit(other).partial_cmp(&merit(one)).unwrap_or(std::cmp::Ordering::Equal));

        let best = |place: usize| {
            let each = || odds.moves.iter().map(|scored| scored.plans[place]);
            let mut best =
                each().rev().max_by(|one, other| one.chance.total_cmp(&other.chance)).unwrap_or(table[0][place]);
            if is_proved {
                best.high = each().map(|plan| plan.high).fold(best.high, f64::max);
            }
            best
        };
        let plans: Vec<Plan> = (0..tricks).map(best).collect();
        let claim = is_proved.then(|| plans.iter().take_while(|plan| plan.chance == 1.0).count() as u8);
        odds.blind = Some(Blind { side: self.side, plans, goal, samples, claim });
    }
}

/// A plan for more tricks also serves for fewer, and a bound for fewer also holds for more.
fn make_consistent(plans: &mut [Plan], is_proved: bool) {
    for place in (1..plans.len()).rev() {
        if plans[place].chance > plans[place - 1].chance {
            plans[place - 1] = Plan { high: plans[place - 1].high.max(plans[place].high), ..plans[place] };
        }
    }
    for place in (1..plans.len()).filter(|_| is_proved) {
        plans[place].high = plans[place].high.min(plans[place - 1].high);
    }
}
