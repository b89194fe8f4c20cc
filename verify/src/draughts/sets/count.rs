//! What a face adds to its table's header.

use super::band::Band;
use super::grid::Grid;
use super::score::{self, NOT_LOSS, Scores, VALUES, WIN};
use setrograde_formats::Digest;
use setrograde_formats::draughts::{Face, Longest, Tally};

pub struct Count {
    pub face: Face,
    pub hash: Digest,
    pub tally: Tally,
}

impl Count {
    /// Both grids are by mover.
    pub(super) fn new<const N: usize>(
        face: Face,
        [movers, waiters]: [&Band; 2],
        values: &Grid<N>,
        quiet: &Grid<1>,
    ) -> Count {
        let mut tally = Tally::default();
        for (line, &mover) in movers.placements.iter().enumerate() {
            for (word, (&scores, &[quiet])) in values.line(line).iter().zip(quiet.line(line)).enumerate() {
                let legal = waiters.legal(mover, word);
                let wins = scores[WIN];
                let losses = legal & !scores[NOT_LOSS];
                tally.wins += u64::from(wins.count_ones());
                tally.losses += u64::from(losses.count_ones());
                tally.draws += u64::from((legal & !wins & !losses).count_ones());
                tally.captures += u64::from((legal & !quiet).count_ones());
                tally.winning_captures += u64::from((wins & !quiet).count_ones());
                let mut uncounted = if N > VALUES { wins | losses } else { 0 };
                while uncounted != 0 {
                    let first = uncounted.trailing_zeros();
                    let like_first = scores.map(|lanes| (lanes >> first & 1).wrapping_neg());
                    let alike = uncounted & !score::differences(scores, like_first);
                    tally.histogram.count(score::outcome(scores, first as usize), alike.count_ones().into());
                    uncounted ^= alike;
                }
                for (longest, lanes) in tally.longest.iter_mut().zip([wins, losses]) {
                    if N > VALUES && lanes != 0 {
                        let lane = first_of_the_longest(scores, lanes);
                        let plies = score::outcome(scores, lane).plies;
                        if longest.is_none_or(|longest| plies > longest.plies) {
                            *longest = Some(Longest { plies, sides: [mover, waiters.placements[64 * word + lane]] });
                        }
                    }
                }
            }
        }
        let bytes_of = |plane: usize| {
            let bytes = move |words: &[Scores<N>]| words.iter().map(|scores| scores[plane].to_le_bytes()).collect();
            values.words.chunks(1 << 10).map(bytes).map(Vec::into_flattened)
        };
        Count { face, hash: Digest::of((0..N).flat_map(bytes_of)), tally }
    }
}

fn first_of_the_longest<const N: usize>(scores: Scores<N>, lanes: u64) -> usize {
    let narrow = |lanes: u64, bit: &u64| if lanes & bit == 0 { lanes } else { lanes & bit };
    scores[VALUES..].iter().fold(lanes, narrow).trailing_zeros() as usize
}
