//! The double-dummy value over all layouts, or over a sample of them.

use super::chances::Histogram;
use super::classes::Class;
use super::layouts::{Group, Layouts};
use super::{CardChances, Chances, HiddenPosition, Odds, Request};
use crate::root::Ranking;
use crate::{Pool, Solver};
use setrograde_games::bridge::Card;
use setrograde_probe::{Error, Result};

/// By the tricks left, the most layouts that are always solved exactly. Each takes up to a few seconds.
const MOST_EXACT: [u64; 14] = {
    let any = u64::MAX;
    [any, any, any, any, any, any, any, 1_000_000, 400_000, 200_000, 200_000, 2_000, 500, 0]
};
/// With more groups than this, too few layouts share a class.
const MOST_GROUPS: usize = 100_000;
/// So many groups are solved between two additions, which keeps the memory small.
const GROUPS_A_ROUND: usize = 4096;

/// A histogram for the position, and one for each card.
fn solve(solver: &mut Solver, position: &HiddenPosition, group: &Group, cards: &[Card]) -> Result<Vec<Histogram>> {
    let example = position.in_layout(group.example())?;
    let root = solver.root(&example);
    let class = Class::new(group, &example);
    let mut guess = root.estimate();
    let mut histogram_after = |play| {
        let mut histogram = Histogram::default();
        class.solve(&mut solver.search, &play, &mut guess, |class, leaders_tricks| {
            histogram[root.for_mover(leaders_tricks) as usize] += class.size();
        });
        histogram
    };

    let mut histograms = vec![histogram_after(root)];
    let ranking = Ranking::new(&example);
    for card in cards.iter().map(|&card| ranking.card(card)) {
        // The cards come from the top, so a card's higher equal is the one before it.
        let is_new = !root.has_higher_equal(card);
        histograms.push(if is_new { histogram_after(root.with(card)) } else { histograms[histograms.len() - 1] });
    }
    solver.search.check().map(|()| histograms)
}

pub fn odds(pool: &mut Pool, position: &HiddenPosition, layouts: &Layouts, request: &Request) -> Result<Odds> {
    let samples = request.samples as usize;
    let is_countable = layouts.count <= MOST_EXACT[usize::from(position.tricks())].max(samples as u64);
    let all = is_countable.then(|| layouts.groups(MOST_GROUPS.max(samples))).flatten();
    let is_exact = all.is_some();
    let groups = all.unwrap_or_else(|| {
        let mut random = fastrand::Rng::with_seed(request.seed);
        let mut numbers: Vec<u64> = (0..samples).map(|_| random.u64(..layouts.count)).collect();
        // Layouts that are alike share more of their endings.
        numbers.sort_unstable();
        numbers.into_iter().take_while(|_| !request.is_stopped()).map(|number| layouts.nth(number)).collect()
    });
    if !is_exact && groups.len() < samples {
        return Err(Error::Interrupted);
    }

    let cards: Vec<Card> = position.legal_cards().iter().collect();
    let mut totals = vec![Histogram::default(); 1 + cards.len()];
    for groups in groups.chunks(GROUPS_A_ROUND) {
        let solved = pool.map(groups, |solver, group| {
            if request.is_stopped() { Err(Error::Interrupted) } else { solve(solver, position, group, &cards) }
        });
        for histograms in solved {
            let counts = totals.as_flattened_mut().iter_mut().zip(histograms?.into_flattened());
            counts.for_each(|(total, count)| *total += count);
        }
    }

    let chances = |histogram| Chances::new(histogram, position.tricks(), is_exact);
    let scored = cards.into_iter().zip(&totals[1..]);
    let mut moves: Vec<_> = scored.map(|(card, histogram)| CardChances { card, chances: chances(histogram) }).collect();
    moves.sort_by(|one, other| other.chances.mean.total_cmp(&one.chances.mean));
    let samples = (!is_exact).then_some(request.samples);
    Ok(Odds { layouts: layouts.count, samples, overall: chances(&totals[0]), moves, blind: None })
}
