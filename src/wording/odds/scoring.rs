//! Contracts and cards at duplicate.

use super::bars::{interval, percent};
use setrograde_solver::odds::{Comparison, Mean, Odds, Outcome, Scoring};

fn with_error(mean: Mean, decimals: usize) -> String {
    let error = (mean.error > 0.0).then(|| format!(" ± {:.decimals$}", mean.error));
    format!("{:+.decimals$}{}", mean.value, error.unwrap_or_default())
}

fn outcomes(corner: &str, rows: &[(String, Outcome)], is_sampled: bool) -> Vec<String> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold(corner.len(), usize::max);
    let error_width = if is_sampled { 19 } else { 0 };
    let mut lines = vec![format!("\n  {corner:width$}  {:>6}{:error_width$}  Declarer's mean score", "Makes", "")];
    for (name, outcome) in rows {
        let error = if is_sampled { format!(" {}", interval(outcome.interval)) } else { String::new() };
        lines.push(format!(
            "  {name:width$}  {:>6}{error:error_width$}  {}",
            percent(outcome.makes),
            with_error(outcome.score, 0)
        ));
    }
    lines
}

fn comparisons(scoring: &Scoring, pairs: &[&Comparison]) -> Vec<String> {
    let names = |pair: &Comparison| format!("{} against {}", pair.first, pair.second);
    let corner = format!("For {}", scoring.side.side_name());
    let width = pairs.iter().map(|pair| names(pair).chars().count()).fold(corner.len(), usize::max);
    let mut lines = vec![format!("\n  {corner:width$}  {:14}  Matchpoints", "IMPs a board")];
    for pair in pairs {
        let Mean { value, error, .. } = pair.matchpoints;
        let error = if error > 0.0 { format!(" ± {:.1}", 100.0 * error) } else { String::new() };
        lines.push(format!("  {:width$}  {:14}  {}{error}", names(pair), with_error(pair.imps, 2), percent(value)));
    }
    lines
}

pub fn lines(scoring: &Scoring, odds: &Odds) -> Vec<String> {
    let is_sampled = odds.samples.is_some();
    let contracts: Vec<_> =
        scoring.contracts.iter().map(|(auction, outcome)| (auction.to_string(), *outcome)).collect();
    let mut lines = outcomes("Double dummy", &contracts, is_sampled);
    // Where there are plans, those say which card to play.
    let cards = odds.moves.iter().filter(|_| odds.blind.is_none());
    let cards: Vec<_> = cards.filter_map(|scored| Some((scored.card.to_string(), scored.outcome?))).collect();
    if !cards.is_empty() {
        lines.extend(outcomes("After", &cards, is_sampled));
    }
    // Of the many pairs of cards, those with the best one are shown.
    let shown = if odds.moves.is_empty() { usize::MAX } else { cards.len().saturating_sub(1) };
    let pairs: Vec<_> = scoring.comparisons.iter().take(shown).collect();
    if !pairs.is_empty() {
        lines.extend(comparisons(scoring, &pairs));
    }
    lines
}
