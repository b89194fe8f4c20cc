//! The double-dummy value over all layouts, or over a sample of them.

use super::chances::Histogram;
use super::classes::Class;
use super::layouts::{Group, Layouts, Split};
use super::samples::Sample;
use super::{CardChances, Chances, HiddenPosition, Request};
use crate::root::Ranking;
use crate::{Pool, Solver};
use rustc_hash::FxHashMap;
use setrograde_games::bridge::Card;
use setrograde_probe::{Error, Result};

/// The odds are exact if that is estimated to take no more seconds than this, on one core.
const MOST_SECONDS: f64 = 1.0;
/// So many groups or samples are solved between two additions, which keeps the memory small.
const GROUPS_A_ROUND: usize = 4096;

/// An estimate of the seconds that every card of one layout takes, among others like it.
fn seconds_for_one(tricks: u8) -> f64 {
    4e-6 * 1.7f64.powi(tricks.into())
}

/// Whether the layouts can be solved one by one.
pub fn are_few(position: &HiddenPosition, layouts: &Layouts, request: &Request) -> bool {
    layouts.count <= request.samples.into() || layouts.count as f64 * seconds_for_one(position.tricks()) <= MOST_SECONDS
}

/// Groups that hold each layout once, if they can be solved a class at a time. The choice rests on an estimate, and not on
/// a clock or a trial, so that it is the same on every machine.
pub fn affordable_groups(position: &HiddenPosition, layouts: &Layouts, request: &Request) -> Option<Vec<Group>> {
    if are_few(position, layouts, request) {
        return layouts.groups(usize::MAX);
    }
    let most_classes = MOST_SECONDS / seconds_for_one(position.tricks());
    let groups = layouts.groups(most_classes as usize)?;
    // Measured on random endings: a group of n layouts falls into about the cube root of n classes.
    let classes: f64 = groups.iter().map(|group| (group.size() as f64).cbrt()).sum();
    (classes <= most_classes).then_some(groups)
}

/// A histogram for the position, and one for each card.
fn solve_group(
    solver: &mut Solver,
    position: &HiddenPosition,
    group: &Group,
    cards: &[Card],
) -> Result<Vec<Histogram>> {
    let example = position.in_layout(group.example())?;
    let root = solver.root(&example);
    let ranking = Ranking::new(&example);
    let whole = Class::new(group, &example);
    let mut weights = FxHashMap::<Split, f64>::default();
    let mut weight_of = |class: &Class| {
        if position.choices.is_empty() {
            return class.size() as f64;
        }
        let weight = |split: Split| *weights.entry(split).or_insert_with(|| split.weight(&position.choices));
        class.within(group, ranking, example.leader()).splits().map(weight).iter().product()
    };
    let mut guess = root.estimate();
    let mut histogram_after = |play| {
        let mut histogram = Histogram::default();
        whole.solve(&mut solver.search, &play, &mut guess, |class, leaders_tricks| {
            histogram.add(root.for_mover(leaders_tricks) as u8, class.size(), weight_of(class));
        });
        histogram
    };

    let mut histograms = vec![histogram_after(root)];
    for card in cards.iter().map(|&card| ranking.card(card)) {
        // The cards come from the top, so a card's higher equal is the one before it.
        let is_new = !root.has_higher_equal(card);
        histograms.push(if is_new { histogram_after(root.with(card)) } else { histograms[histograms.len() - 1] });
    }
    solver.search.check().map(|()| histograms)
}

/// For the position, and then for each card.
pub fn by_classes(
    pool: &mut Pool,
    position: &HiddenPosition,
    groups: &[Group],
    cards: &[Card],
    request: &Request,
) -> Result<Vec<Histogram>> {
    let mut totals = vec![Histogram::default(); 1 + cards.len()];
    for groups in groups.chunks(GROUPS_A_ROUND) {
        let solved = pool.map(groups, |solver, group| {
            if request.is_stopped() { Err(Error::Interrupted) } else { solve_group(solver, position, group, cards) }
        });
        for histograms in solved {
            totals.iter_mut().zip(histograms?).for_each(|(total, histogram)| total.merge(&histogram));
        }
    }
    Ok(totals)
}

/// The tricks of the side to move in one layout: with best play, and then after each card.
pub type Values = [u8; 14];

pub fn one_by_one(
    pool: &mut Pool,
    position: &HiddenPosition,
    samples: &[Sample],
    cards: &[Card],
    request: &Request,
) -> Result<Vec<Values>> {
    let solve = |solver: &mut Solver, sample: &Sample| {
        if request.is_stopped() {
            return Err(Error::Interrupted);
        }
        let layout = position.in_layout(sample.hands)?;
        let mut values = [0; 14];
        if cards.is_empty() {
            values[0] = solver.value(&layout)?.0;
            return Ok(values);
        }
        for scored in solver.moves(&layout)? {
            values[0] = values[0].max(scored.tricks.0);
            values[1 + cards.iter().take_while(|&&card| card != scored.card).count()] = scored.tricks.0;
        }
        Ok(values)
    };
    pool.map(samples, solve).into_iter().collect()
}

pub fn histograms(samples: &[Sample], values: &[Values], cards: &[Card]) -> Vec<Histogram> {
    let mut totals = vec![Histogram::default(); 1 + cards.len()];
    for (sample, values) in samples.iter().zip(values) {
        totals.iter_mut().zip(values).for_each(|(total, &tricks)| total.add(tricks, 1, sample.weight));
    }
    totals
}

/// The overall chances, and each card's in the order given.
pub fn chances(totals: &[Histogram], cards: &[Card], tricks: u8, is_exact: bool) -> (Chances, Vec<CardChances>) {
    let chances = |histogram| Chances::new(histogram, tricks, is_exact);
    let scored =
        |(&card, histogram)| CardChances { card, chances: chances(histogram), plans: Vec::new(), outcome: None };
    (chances(&totals[0]), cards.iter().zip(&totals[1..]).map(scored).collect())
}
