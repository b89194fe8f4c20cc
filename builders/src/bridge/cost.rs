//! Estimates for the plan. They order the shards and warn of what cannot fit; no table depends on them.

use crate::Cost;
use setrograde_formats::bridge::{Layout, Lengths, Level, Shape};

/// Processor seconds and bytes of whole setrograde levels from 4 tricks up, for a machine of middling speed.
/// The last is from a sample of shards.
const MEASURED: [(f64, f64); 4] = [(17.0, 5e6), (370.0, 1.6e8), (6.3e3, 4.2e9), (1.55e5, 1.3e11)];
/// No-trump's share of a level.
const NO_TRUMP: f64 = 0.29;
/// Processor seconds and bytes for each state of a retrograde table.
const A_STATE: (f64, f64) = (4e-7, 0.023);
const SAMPLES: u32 = 48;

/// How many times as large as packed a level is in the engine form. It is measured for 4 tricks and for 5.
pub(super) fn growth(level: Level) -> f64 {
    if level.tricks <= 4 { 5.6 } else { 4.4 }
}

/// What the largest shard of a level needs to be converted, where that is more than to be built.
pub(super) fn memory_to_convert(level: Level) -> f64 {
    if level.tricks == 5 { 115e6 } else { 0.0 }
}

/// The states with this longest suit, and a weight for the work on their sets, from random splits of the other cards.
fn sample(level: Level, longest: Lengths) -> (f64, f64) {
    let mut random = fastrand::Rng::with_seed(longest.key().into());
    let rest = longest.seats().map(|length| level.tricks - length);
    let splits: f64 = rest.iter().map(|&cards| f64::from(cards + 1) * f64::from(cards + 2) / 2.0).product();
    let mut states = 0.0;
    let mut weight = 0.0;
    for _ in 0..SAMPLES {
        let hands = rest.map(|cards| {
            // Two bars among the cards cut a hand into three suits, each way as likely as another.
            let first = random.u8(..cards + 2);
            let second = random.u8(..cards + 1);
            let (low, high) = if second < first { (second, first - 1) } else { (first, second) };
            [low, high - low, cards - high]
        });
        let others = [0, 1, 2].map(|suit| Lengths::new(hands.map(|hand| hand[suit])));
        let shape = Shape::sort([longest, others[0], others[1], others[2]], None).0;
        if shape.suits()[0] == longest {
            states += shape.states() as f64;
            weight += 10.0 + (shape.states() as f64).powf(0.25) * f64::from(longest.words()).powf(0.2);
        }
    }
    let shapes_a_sample = splits / 6.0 / f64::from(SAMPLES) * if level.trumps { 4.0 } else { 1.0 };
    (states * shapes_a_sample, weight * shapes_a_sample + 1.0)
}

pub(super) fn of_shards(level: Level, layout: Layout) -> Vec<Cost> {
    let suits = level.longest_suits();
    let add = |sum: (f64, f64), part: (f64, f64)| (sum.0 + part.0, sum.1 + part.1);
    let shards: Vec<(f64, f64)> = suits
        .chunk_by(|a, b| level.prefix(*a) == level.prefix(*b))
        .map(|shard| shard.iter().map(|&longest| sample(level, longest)).fold((0.0, 0.0), add))
        .collect();
    let all_weight: f64 = shards.iter().map(|shard| shard.1).sum();
    // Beyond the measured levels, each trick is taken to cost 25 times the one before.
    let nearest = level.tricks.clamp(4, 3 + MEASURED.len() as u8);
    let scale = 25f64.powi(i32::from(level.tricks) - i32::from(nearest));
    let scale = scale * if level.trumps { 1.0 - NO_TRUMP } else { NO_TRUMP } / all_weight;
    let (seconds, bytes) = MEASURED[usize::from(nearest) - 4];
    // The level below, unpacked.
    let cache = 12.0 * MEASURED[0].1 * 30f64.powi(i32::from(level.tricks) - 5);
    // Sets have been timed on a sample of 7 tricks.
    let is_timed = level.tricks <= if layout == Layout::Sets { 7 } else { 3 };
    let cost = |&(states, weight): &(f64, f64)| {
        let (cpu_seconds, bytes, memory) = match layout {
            // The largest shape of a level sets the memory.
            Layout::Sets => {
                (seconds * weight * scale, bytes * weight * scale, 24e6 + 2e3 * 8f64.powi(level.tricks.into()))
            }
            Layout::States => {
                (states * A_STATE.0, states * A_STATE.1, 24e6 + 100f64.powi(i32::from(level.tricks) - 1) * 50.0)
            }
        };
        Cost { cpu_seconds, bytes: bytes + 300.0, memory, cache, checkpoints: bytes, is_timed, ..Cost::default() }
    };
    shards.iter().map(cost).collect()
}
