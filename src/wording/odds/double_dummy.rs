//! What a player who sees all four hands would take.

use super::bars::{BAR_WIDTH, bar, cells, heading, interval, row, telling};
use crate::wording::bridge::tricks;
use setrograde_solver::odds::{Chances, HiddenPosition, Odds};

fn mean(chances: &Chances, odds: &Odds) -> String {
    let error = odds.samples.map(|_| format!(" ± {:.2}", chances.mean_error));
    format!("{:.2}{}", chances.mean, error.unwrap_or_default())
}

pub fn lines(position: &HiddenPosition, odds: &Odds) -> Vec<String> {
    let all = odds.moves.iter().map(|scored| &scored.chances).chain([&odds.overall]);
    let places = telling(&all.map(|chances| chances.at_least.clone()).collect::<Vec<_>>());
    let opening = match odds.blind {
        Some(_) => "The ceiling, for a player who sees all four hands (double dummy):\n",
        None => "Double dummy, ",
    };
    let side = position.mover().side_name();
    let mut lines = vec![format!(
        "\n{opening}{side} take {} of {} on average:",
        mean(&odds.overall, odds),
        tricks(position.tricks())
    )];
    lines.extend(places.clone().map(|place| {
        let error = odds.samples.map(|_| format!("  {}", interval(odds.overall.intervals[place])));
        row(place, odds.overall.at_least[place]) + &error.unwrap_or_default()
    }));
    if odds.moves.is_empty() {
        return lines;
    }
    let width = odds.moves.iter().map(|scored| mean(&scored.chances, odds).chars().count()).fold(4, usize::max);
    lines.push(format!("\nCard  {:BAR_WIDTH$} {:>width$}{}", "", "Mean", heading(places.clone())));
    for scored in &odds.moves {
        let chances = &scored.chances;
        let bar = bar(chances.mean / f64::from(position.tricks()));
        lines.push(format!(
            "  {}  {bar} {:>width$}{}",
            scored.card,
            mean(chances, odds),
            cells(&chances.at_least[places.clone()])
        ));
    }
    lines
}
