//! Counting wins and losses by their distance.

use super::bits::Bits;
use super::solved::{NOT_LOSS, Values, WIN};
use crate::cpu::vectorised;
use setrograde_formats::draughts::{Bin, Histogram};
use std::array::from_fn;

/// The words that are counted together. A face has a whole number of these.
const WORDS: usize = 64;

/// Some cells whose distances agree in their highest bits.
struct Group {
    cells: [u64; WORDS],
    /// The planes that they have yet to be split by start here.
    plane: usize,
    plies: u16,
}

vectorised! {
    /// Of some cells. They are split by each bit of the distance in turn, so the work goes with how many distances they have.
    pub fn histogram(cpu, values: &Values, cells: &Bits) -> Histogram {
        let mut histogram = Histogram::default();
        let mut groups = Vec::new();
        for (part, cells) in cells.words.as_chunks::<WORDS>().0.iter().enumerate() {
            let words = |plane: usize| &values.planes[plane].words.as_chunks::<WORDS>().0[part];
            let wins = words(WIN);
            let holds = words(NOT_LOSS);
            let decisive = from_fn(|word| cells[word] & (wins[word] | !holds[word]));
            groups.push(Group { cells: decisive, plane: NOT_LOSS + 1, plies: 0 });
            while let Some(Group { mut cells, plane, mut plies }) = groups.pop() {
                for plane in plane..values.planes.len() {
                    let bits = words(plane);
                    let any_ones = (0..WORDS).fold(0, |any, word| any | cells[word] & bits[word]) != 0;
                    let any_zeros = (0..WORDS).fold(0, |any, word| any | cells[word] & !bits[word]) != 0;
                    if any_ones && any_zeros {
                        let zeros = from_fn(|word| cells[word] & !bits[word]);
                        groups.push(Group { cells: zeros, plane: plane + 1, plies: 2 * plies });
                        cells = from_fn(|word| cells[word] & bits[word]);
                    }
                    plies = 2 * plies + u16::from(any_ones);
                }
                let mut bin = Bin::default();
                for word in 0..WORDS {
                    bin.wins += u64::from((cells[word] & wins[word]).count_ones());
                    bin.losses += u64::from((cells[word] & !wins[word]).count_ones());
                }
                histogram.count_both(plies, bin);
            }
        }
        histogram
    }
}
