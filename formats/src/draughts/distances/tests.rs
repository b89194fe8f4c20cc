use super::{outcome_bits, pack_distances, read, unpack_distances};
use crate::draughts::{LONGEST, Material, Outcome, Patch, Placements, Wdl};
use crate::seeded::cases;
use proptest::prelude::*;
use setrograde_games::draughts::{Variant, squares};

/// Calls `check` with the last rows and columns of a face, which end before a multiple of 64.
fn with_patch(variant: Variant, check: impl FnOnce(&Patch)) {
    let lists = [1, 0].map(|men| Placements::new(variant.board(), Material { men, kings: 2 - men }).unwrap());
    let ends = lists.each_ref().map(|list| list.band_len(0).next_multiple_of(64));
    let area = [ends[0] - 128..ends[0], ends[1] - 192..ends[1]];
    check(&Patch { rules: variant.rules(), lists: lists.each_ref(), bands: [0, 0], area });
}

proptest! {
    #![proptest_config(cases(60))]

    /// `odd` is the result that has odd plies, if either has.
    #[test]
    fn stored_cells_come_back_alone_and_together(
        variant in prop::sample::select(Variant::ALL),
        longest in prop::sample::select(vec![1, 7, 90, LONGEST]),
        changes_in_256 in prop::sample::select(vec![0, 1, 40, 255]),
        odd in prop::sample::select(Wdl::ALL.to_vec()),
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut outcome = Outcome::DRAW;
        let mut next = || {
            if random.u8(..) < changes_in_256 {
                let wdl = Wdl::ALL[random.usize(..3)];
                let plies = [0, longest, random.u16(..=longest)][random.usize(..3)];
                let plies = if odd == Wdl::Draw { plies } else { plies & !1 | u16::from(wdl == odd) };
                outcome = if wdl == Wdl::Draw { Outcome::DRAW } else { Outcome { wdl, plies } };
            }
            outcome
        };
        with_patch(variant, |patch| {
            let stored = patch.quiet();
            let cells: Vec<[Outcome; 64]> = stored.iter().map(|_| std::array::from_fn(|_| next())).collect();
            let block = pack_distances(3, &stored, &cells.iter().map(outcome_bits).collect::<Vec<_>>());
            for (word, found) in unpack_distances(&block, patch).unwrap().into_iter().enumerate() {
                let of_stored = |bits: u64| bits & stored[word];
                assert_eq!(found.map(of_stored), outcome_bits(&cells[word]).map(of_stored));
                for bit in squares(stored[word]).skip(word % 23).take(1) {
                    assert_eq!(read::outcome(&block, patch, [word / 3, 64 * (word % 3) + bit]), Ok(cells[word][bit]));
                }
            }
        });
    }

    #[test]
    fn a_changed_block_gives_an_error_or_outcomes_in_range(at in 0..400usize, byte: u8, length in 1..3000usize) {
        with_patch(Variant::English, |patch| {
            let outcome = |cell: usize| Outcome::from_code((cell * cell % 97) as u16);
            let word = |word: usize| outcome_bits(&std::array::from_fn(|bit| outcome(word + bit)));
            let mut block = pack_distances(3, &patch.quiet(), &(0..3 * 128).map(word).collect::<Vec<_>>());
            block[at] = byte;
            assert!(unpack_distances(&block[..length], patch).is_err());
            assert!(read::outcome(&block, patch, [30, 70]).map_or(0, |outcome| outcome.plies) <= LONGEST);
        });
    }
}

#[test]
fn the_bits_of_outcomes_are_those_of_each_one() {
    let outcomes = std::array::from_fn(|cell| Outcome::from_code(31 * cell as u16));
    let [wins, holds, plies @ ..] = outcome_bits(&outcomes);
    for (cell, outcome) in outcomes.into_iter().enumerate() {
        assert_eq!(outcome.wdl as u64, (wins >> cell & 1) + (holds >> cell & 1));
        assert_eq!(u64::from(outcome.plies), plies.iter().fold(0, |plies, word| 2 * plies + (word >> cell & 1)));
    }
}
