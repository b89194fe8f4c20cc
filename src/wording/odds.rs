//! Odds in words and bars.

use super::bridge::{compass, situation, tricks};
use setrograde_builders::units;
use setrograde_catalogue::answers::OddsAnswer;
use setrograde_probe::bridge::Suit;
use setrograde_solver::odds::{Blind, Chances, HiddenPosition, Odds};
use std::ops::Range;

/// In characters.
const BAR_WIDTH: usize = 20;

/// Only a certainty fills it, and only an impossibility leaves it empty.
fn bar(fraction: f64) -> String {
    let rounded = (fraction * BAR_WIDTH as f64).round() as usize;
    let filled = rounded.clamp(usize::from(fraction > 0.0), BAR_WIDTH - usize::from(fraction < 1.0));
    "█".repeat(filled) + &"·".repeat(BAR_WIDTH - filled)
}

/// It is never rounded to 0 or 100.
fn percent(fraction: f64) -> String {
    match 100.0 * fraction {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        99.95..100.0 => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

fn mean(chances: &Chances, odds: &Odds) -> String {
    let error = odds.samples.map(|_| format!(" ± {:.2}", chances.mean_error));
    format!("{:.2}{}", chances.mean, error.unwrap_or_default())
}

/// The places in `at_least` that are worth showing: from the last that is sure with every card, to the last that is
/// possible.
fn telling(odds: &Odds) -> Range<usize> {
    let all = || odds.moves.iter().map(|scored| &scored.chances).chain([&odds.overall]);
    let sure = all().map(|chances| chances.at_least.partition_point(|&chance| chance == 1.0)).min().unwrap_or(0);
    let possible = odds.overall.at_least.partition_point(|&chance| chance > 0.0);
    sure.saturating_sub(1)..possible.max(1)
}

fn diagram(position: &HiddenPosition) -> Vec<String> {
    let mut lines =
        compass(&|seat, suit| if position.is_hidden(seat) { "?".into() } else { position.hand(seat).ranks(suit) });
    let suits = Suit::ALL.into_iter().filter(|&suit| !position.hidden().in_suit(suit).is_empty());
    let hidden: Vec<String> =
        suits.map(|suit| format!("{} {}", suit.symbol(), position.hidden().ranks(suit))).collect();
    lines.extend((!hidden.is_empty()).then(|| format!("\nHidden: {}", hidden.join("  "))));
    lines
}

fn overall(odds: &Odds) -> impl Iterator<Item = String> {
    telling(odds).map(|place| {
        let chance = odds.overall.at_least[place];
        let [low, high] = odds.overall.intervals[place].map(percent);
        let interval = odds.samples.map(|_| format!("  ({low} to {high})")).unwrap_or_default();
        format!("  {:2}+  {} {:>6}{interval}", place + 1, bar(chance), percent(chance))
    })
}

fn cards(odds: &Odds, tricks_left: u8) -> Vec<String> {
    let width = odds.moves.iter().map(|scored| mean(&scored.chances, odds).chars().count()).fold(4, usize::max);
    let heading: String = telling(odds).map(|place| format!("{:>7}+", place + 1)).collect();
    let mut lines = vec![format!("\nCard  {:BAR_WIDTH$} {:>width$}{heading}", "", "Mean")];
    for scored in &odds.moves {
        let chances = &scored.chances;
        let row: String = telling(odds).map(|place| format!("{:>8}", percent(chances.at_least[place]))).collect();
        let bar = bar(chances.mean / f64::from(tricks_left));
        lines.push(format!("  {}  {bar} {:>width$}{row}", scored.card, mean(chances, odds)));
    }
    lines
}

fn blind(blind: &Blind, layouts: u64) -> Vec<String> {
    let side = blind.side.side_name();
    let chance = |count: u64| count as f64 / layouts as f64;
    let mut lines = vec![format!("\nThe best single plan of {side}, for each number of tricks:")];
    for (plan, least) in blind.plans.iter().zip(1..) {
        let bound = (plan.high > plan.low).then(|| format!(" (no plan passes {})", percent(chance(plan.high))));
        let card = plan.first_card.map(|card| format!("  start with {card}"));
        let found = format!("{} {:>6}", bar(chance(plan.low)), percent(chance(plan.low)));
        lines.push(format!("  {least:2}+  {found}{}{}", bound.unwrap_or_default(), card.unwrap_or_default()));
    }
    lines.push(match blind.claim {
        0 => "No claim is shown to be safe.".into(),
        claim => format!("A claim of {} is safe against every layout.", tricks(claim)),
    });
    if blind.plans.iter().any(|plan| plan.high > plan.low) {
        lines.push("The time ran out. More --seconds would bring the bounds closer.".into());
    }
    lines
}

pub fn answer(answer: &OddsAnswer) -> String {
    let OddsAnswer { position, odds, .. } = answer;
    let layouts = units::exact(odds.layouts.into());
    let mut lines = diagram(position);
    lines.push(situation(position.strain(), position.leader(), position.table()));
    lines.push(match odds.samples {
        None if odds.layouts == 1 => "Exact: only one layout fits.".into(),
        None => format!("Exact, over all {layouts} layouts."),
        Some(samples) => format!("Sampled: {samples} of {layouts} layouts, with 95% error bars."),
    });
    let side = position.mover().side_name();
    lines.push(format!(
        "\nDouble dummy, {side} take {} of {} on average:",
        mean(&odds.overall, odds),
        tricks(position.tricks())
    ));
    lines.extend(overall(odds));
    if odds.moves.is_empty() {
        lines.push(format!("\n{}'s hand is hidden, so its cards are not scored.", position.mover().name()));
    } else {
        lines.extend(cards(odds, position.tricks()));
    }
    match &odds.blind {
        Some(plans) => lines.extend(blind(plans, odds.layouts)),
        None => lines.push(format!("\n{}\nIn an ending, --blind gives the chance of one plan.", OddsAnswer::CAUTION)),
    }
    lines.join("\n")
}
