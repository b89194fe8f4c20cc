//! Fits the weights of [`order`](crate::order): samples the choices met in solving random deals, measures what each
//! card costs to search, and moves weight to the cheap cards that succeed.

use crate::Solver;
use crate::lanes::{bottoms, lowest, top_of_sequence};
use crate::order::{COUNT, View, Weights};
use crate::root::Root;
use crate::sampler::{Choice, Sampler};
use crate::search::Search;
use setrograde_games::bridge::{Cards, Deal, Strain};

/// A weight of one, as stored.
const SCALE: f32 = 32.0;

/// One card of a choice.
struct Example {
    /// The weights that make up its score.
    weights: Vec<u16>,
    /// From 0 to 1, where 1 is the cheapest card that succeeds.
    worth: f32,
}

type Lesson = Vec<Example>;

/// A search of one card, from an empty memory.
struct Trial {
    card: u64,
    succeeds: bool,
    cost: f32,
}

fn measure(search: &mut Search, Choice { layout, trick, seat, trumps, need }: Choice) -> Lesson {
    let view = View::new(&layout, trumps, need);
    let mut untried = bottoms(trick.legal(layout.hands[seat]));
    // Each weight that is looked up, with the cards that it counts for.
    let mut used = Vec::new();
    let note = |cards, index| {
        used.push((cards, index as u16));
        0
    };
    match seat {
        0 => view.score::<0>(&trick, untried, note, |_, _| ()),
        1 => view.score::<1>(&trick, untried, note, |_, _| ()),
        2 => view.score::<2>(&trick, untried, note, |_, _| ()),
        _ => view.score::<3>(&trick, untried, note, |_, _| ()),
    }

    let mut trials = Vec::new();
    while untried != 0 {
        let card = lowest(untried);
        let trick = trick.with(seat, top_of_sequence(layout.hands[seat], card), trumps);
        let nodes_before = search.nodes;
        search.patterns.clear();
        let answer = search.takes(&Root { layout, trick, seat: seat + 1, trumps }, need);
        let cost = (search.nodes - nodes_before + 4) as f32;
        trials.push(Trial { card, succeeds: answer.holds == (seat % 2 == 0), cost });
        untried ^= card;
    }

    let least = trials.iter().filter(|trial| trial.succeeds).map(|trial| trial.cost).fold(f32::MAX, f32::min);
    let example = |trial: Trial| Example {
        weights: used.iter().filter(|(cards, _)| cards & trial.card != 0).map(|&(_, index)| index).collect(),
        // After a failure, a card that succeeds must still be found.
        worth: least / if trial.succeeds { trial.cost } else { trial.cost + 1.5 * least },
    };
    trials.into_iter().map(example).collect()
}

/// Gradient steps on the worth of a card drawn by softmax.
fn learn(lessons: &mut [Lesson], random: &mut fastrand::Rng) -> Box<Weights> {
    let mut weights = vec![0f32; COUNT];
    // Each weight's squared slopes so far, which damp its later steps.
    let mut squares = vec![0.3f32; COUNT];
    for _ in 0..8 {
        random.shuffle(lessons);
        for lesson in &*lessons {
            let score = |used: &[u16]| used.iter().map(|&index| weights[usize::from(index)]).sum::<f32>().exp();
            let chances: Vec<f32> = lesson.iter().map(|card| score(&card.weights)).collect();
            let total: f32 = chances.iter().sum();
            let worth: f32 = lesson.iter().zip(&chances).map(|(card, chance)| card.worth * chance / total).sum();
            for (card, chance) in lesson.iter().zip(chances) {
                let slope = chance / total * (card.worth / worth - 1.0);
                for index in card.weights.iter().map(|&index| usize::from(index)) {
                    squares[index] += slope * slope;
                    weights[index] = (weights[index] + 0.2 * slope / squares[index].sqrt()).clamp(-3.9, 3.9);
                }
            }
        }
    }
    Box::new(std::array::from_fn(|index| (SCALE * weights[index]).round() as i8))
}

/// The bytes of `order.weights`. Small deals come first, since whole ones are slow to solve in a poor order.
pub fn weights() -> Vec<u8> {
    let mut weights: &Weights = &[0; COUNT];
    let mut random = fastrand::Rng::with_seed(1);
    for (tricks, deals) in [(7, 1000), (10, 500), (13, 1500), (13, 20_000)] {
        weights = Box::leak(round(weights, tricks, deals, &mut random));
    }
    weights.map(|weight| weight as u8).into()
}

fn round(weights: &'static Weights, tricks: usize, deals: usize, random: &mut fastrand::Rng) -> Box<Weights> {
    let mut search = Search::new(&Default::default());
    search.weights = weights;
    let mut solver = Solver::new();
    solver.search.weights = weights;
    solver.search.sampler = Sampler { levels: Default::default(), random: Some(random.fork()) };
    let mut lessons = Vec::new();
    let mut pack: Vec<_> = Cards::PACK.iter().collect();
    for strain in Strain::ALL.into_iter().cycle().take(deals) {
        random.shuffle(&mut pack);
        let hands = std::array::from_fn(|seat| pack[13 * seat..][..tricks].iter().copied().collect());
        if Deal::new(hands).is_ok_and(|deal| solver.declarer_tricks(&deal, strain).is_ok()) {
            let levels = std::mem::take(&mut solver.search.sampler.levels);
            lessons.extend(levels.into_iter().flat_map(|level| level.kept).map(|choice| measure(&mut search, choice)));
        }
    }
    learn(&mut lessons, random)
}
