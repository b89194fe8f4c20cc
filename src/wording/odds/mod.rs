//! Odds in words and bars.

mod bars;
mod double_dummy;
mod plans;
mod scoring;

use super::bridge::{compass, situation};
use setrograde_builders::units;
use setrograde_catalogue::answers::OddsAnswer;
use setrograde_probe::bridge::Suit;
use setrograde_solver::odds::{HiddenPosition, SuitOdds};

fn diagram(position: &HiddenPosition) -> Vec<String> {
    let mut lines =
        compass(&|seat, suit| if position.is_hidden(seat) { "?".into() } else { position.hand(seat).ranks(suit) });
    let suits = Suit::ALL.into_iter().filter(|&suit| !position.hidden().in_suit(suit).is_empty());
    let hidden: Vec<String> =
        suits.map(|suit| format!("{} {}", suit.symbol(), position.hidden().ranks(suit))).collect();
    lines.extend((!hidden.is_empty()).then(|| format!("\nHidden: {}", hidden.join("  "))));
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
    if let Some(blind) = &odds.blind {
        lines.extend(plans::lines(blind, odds));
    }
    if let Some(scoring) = &odds.scoring {
        lines.extend(scoring::lines(scoring, odds));
    }
    // With several contracts, the tricks would be those of the first alone.
    if odds.scoring.as_ref().is_none_or(|scoring| scoring.contracts.len() == 1) {
        lines.extend(double_dummy::lines(position, odds));
        if position.is_hidden(position.mover()) {
            lines.push(format!("\n{}'s hand is hidden, so its cards are not scored.", position.mover().name()));
        }
    }
    if odds.blind.is_none() {
        lines.push(format!("\n{}", OddsAnswer::CAUTION));
    }
    lines.join("\n")
}

pub fn suit(odds: &SuitOdds) -> String {
    let [north, south] =
        odds.combination.holdings().map(|holding| if holding.is_empty() { "-".into() } else { holding });
    let chances: Vec<f64> = odds.lines.iter().map(|line| line.chance).collect();
    let mut lines =
        vec![format!("North  {north}\nSouth  {south}\n\nThe best line for each number of tricks, with free entries:")];
    for place in bars::telling(&[chances]) {
        let line = &odds.lines[place];
        lines.push(format!("{}  {}", bars::row(place, line.chance), line.words).trim_end().into());
    }
    lines.join("\n")
}
