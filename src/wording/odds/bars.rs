//! Chances as bars and percentages.

use std::ops::Range;

/// In characters.
pub const BAR_WIDTH: usize = 20;

/// Only a certainty fills it, and only an impossibility leaves it empty.
pub fn bar(fraction: f64) -> String {
    let rounded = (fraction * BAR_WIDTH as f64).round() as usize;
    let filled = rounded.clamp(usize::from(fraction > 0.0), BAR_WIDTH - usize::from(fraction < 1.0));
    "█".repeat(filled) + &"·".repeat(BAR_WIDTH - filled)
}

/// It is never rounded to 0 or 100.
pub fn percent(fraction: f64) -> String {
    match 100.0 * fraction {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        99.95..100.0 => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// One line of a chart, for at least so many tricks.
pub fn row(place: usize, chance: f64) -> String {
    format!("  {:2}+  {} {:>6}", place + 1, bar(chance), percent(chance))
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("({} to {})", percent(low), percent(high))
}

/// The places in some lists of chances that are worth showing: from the last that is sure in all, to the last that is
/// possible in any.
pub fn telling(lists: &[Vec<f64>]) -> Range<usize> {
    let count = |test: fn(&f64) -> bool| lists.iter().map(move |chances| chances.partition_point(test));
    let sure = count(|&chance| chance == 1.0).min().unwrap_or(0);
    sure.saturating_sub(1)..count(|&chance| chance > 0.0).fold(1, usize::max)
}

/// The heading of a column for each of those.
pub fn heading(places: Range<usize>) -> String {
    places.map(|place| format!("{:>7}+", place + 1)).collect()
}

pub fn cells(chances: &[f64]) -> String {
    chances.iter().map(|&chance| format!("{:>8}", percent(chance))).collect()
}
