//! Random Bridge positions, for property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use setrograde::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use std::ops::RangeInclusive;

/// The same cases in every run, and no files of regressions.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Cards in the order in which they are handed out. Half of the packs are shuffled. The others are sorted but for a few
/// swaps, which gives voids and long sequences.
fn packs(tricks: usize) -> impl Strategy<Value = Vec<Card>> {
    let sorted = subsequence(Vec::from_iter(Cards::PACK.iter()), 4 * tricks);
    let swaps = prop::collection::vec(any::<[Index; 2]>(), tricks + 2);
    let nearly_sorted = (sorted.clone(), swaps).prop_map(move |(mut cards, swaps)| {
        for [one, other] in swaps {
            cards.swap(one.index(4 * tricks), other.index(4 * tricks));
        }
        cards
    });
    prop_oneof![sorted.prop_shuffle(), nearly_sorted]
}

/// Positions at the start of a trick.
pub fn endings(tricks: RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (tricks.prop_flat_map(packs), select(&Strain::ALL[..]), select(&Seat::ALL[..])).prop_map(
        |(cards, strain, leader)| {
            let tricks = cards.len() / 4;
            let hands = std::array::from_fn(|seat| cards[tricks * seat..][..tricks].iter().copied().collect());
            Position::new(Deal::new(hands).unwrap(), strain, leader).unwrap()
        },
    )
}
