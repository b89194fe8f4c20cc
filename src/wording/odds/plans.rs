//! What one plan achieves.

use super::bars::{BAR_WIDTH, bar, cells, heading, interval, percent, row, telling};
use crate::wording::bridge::tricks;
use setrograde_builders::units;
use setrograde_solver::odds::{Blind, Odds, Plan};

fn chances(plans: &[Plan]) -> Vec<f64> {
    plans.iter().map(|plan| plan.chance).collect()
}

/// The error bar, or the bound where that has not been reached.
fn doubt(plan: &Plan, blind: &Blind) -> String {
    match blind.samples {
        Some(_) => format!("  {}", interval([plan.low, plan.high])),
        None if plan.high > plan.low => format!("  (no plan passes {})", percent(plan.high)),
        None => String::new(),
    }
}

fn headline(blind: &Blind) -> String {
    let plan = blind.headline();
    let side = blind.side.side_name();
    let goal = format!("{} of the last {}", blind.goal, tricks(blind.plans.len() as u8));
    let start = plan.first_card.map(|card| format!(", starting with {card}")).unwrap_or_default();
    format!("\nWith one plan, {side} take at least {goal} {} of the time{start}.", percent(plan.chance))
}

pub fn lines(blind: &Blind, odds: &Odds) -> Vec<String> {
    let each_cards = odds.moves.iter().map(|scored| chances(&scored.plans));
    let overall = telling(&[chances(&blind.plans)]);
    let goal = usize::from(blind.goal) - 1;
    let places = telling(&each_cards.chain([chances(&blind.plans)]).collect::<Vec<_>>());
    // Poor cards are unsure of many tricks, which would only widen the chart.
    let places = places.start.max(overall.start.saturating_sub(1)).min(goal)..places.end.max(goal + 1);

    let mut lines = vec![headline(blind), "Each number of tricks has a plan of its own:".into()];
    lines.extend(places.clone().map(|place| {
        let plan = &blind.plans[place];
        let card = plan.first_card.map(|card| format!("  start with {card}"));
        row(place, plan.chance) + &card.unwrap_or_default() + &doubt(plan, blind)
    }));
    if !odds.moves.is_empty() {
        lines.push(format!("\nCard  {:BAR_WIDTH$}{}", format!("For {}", tricks(blind.goal)), heading(places.clone())));
    }
    for scored in &odds.moves {
        let star = if blind.headline().first_card == Some(scored.card) { '*' } else { ' ' };
        let chances = chances(&scored.plans);
        let doubt = doubt(&scored.plans[goal], blind);
        lines.push(format!("{star} {}  {}{}{doubt}", scored.card, bar(chances[goal]), cells(&chances[places.clone()])));
    }
    lines.push(match (blind.samples, blind.claim) {
        (Some(samples), _) => {
            format!("\nThe plans were measured on {} layouts that they had not seen.", units::exact(samples.into()))
        }
        (None, Some(0) | None) => "\nNo claim is shown to be safe.".into(),
        (None, Some(claim)) => format!("\nA claim of {} is safe against every layout.", tricks(claim)),
    });
    if blind.samples.is_none() && blind.plans.iter().any(|plan| plan.high > plan.low) {
        lines.push("The time ran out. More --seconds would bring the bounds closer.".into());
    }
    lines
}
