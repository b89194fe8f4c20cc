//! The values of a face, as both methods hand them over.

use super::bits::Bits;
use super::histogram::histogram;
use crate::cpu::vectorised;
use setrograde_formats::draughts::{
    LONGEST, Longest, Metric, Outcome, OutcomeBits, Place, Placements, Tally, Wdl, outcome_bits,
};
use setrograde_formats::{Digest, Error, Result};
use std::ops::Range;

/// The place of the plane of wins, and of the plane of wins and draws.
pub const WIN: usize = 0;
pub const NOT_LOSS: usize = 1;

/// A matrix for each bit of a value: "wins", "does not lose", and then any distance, highest bit first, 0 for a draw.
#[derive(Clone)]
pub struct Values {
    pub planes: Vec<Bits>,
}

impl Values {
    pub const fn planes(metric: Metric) -> usize {
        if matches!(metric, Metric::Wdl) { 2 } else { 2 + LONGEST.count_ones() as usize }
    }

    /// All lost on the spot.
    pub fn zeros(metric: Metric, size: [usize; 2]) -> Values {
        Values { planes: (0..Values::planes(metric)).map(|_| Bits::zeros(size)).collect() }
    }

    /// Those of a block of distances, in rows of so many words.
    pub fn of_outcomes(width: usize, words: &[OutcomeBits]) -> Values {
        let plane = |plane: usize| Bits { width, words: words.iter().map(|word| word[plane]).collect() };
        Values { planes: (0..Values::planes(Metric::Dtw)).map(plane).collect() }
    }

    /// A face, from the area and the values of each of its blocks.
    pub fn of_blocks(
        metric: Metric,
        size: [usize; 2],
        blocks: impl Iterator<Item = Result<([Range<usize>; 2], Values)>>,
    ) -> Result<Values> {
        let mut values = Values::zeros(metric, size);
        for block in blocks {
            let ([rows, columns], block) = block?;
            values.paste([0, 0], &block, [rows.start, columns.start]);
        }
        Ok(values)
    }

    /// Copies the cells that another part of the same face has in common with this one. Each has the row and column of its corner.
    pub fn paste(&mut self, corner: [usize; 2], other: &Values, other_corner: [usize; 2]) {
        self.planes.iter_mut().zip(&other.planes).for_each(|(plane, part)| plane.paste(corner, part, other_corner));
    }

    pub fn bytes(&self) -> usize {
        self.planes.iter().map(|plane| size_of_val(&plane.words[..])).sum()
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Outcome {
        let word = row * self.planes[WIN].width + column / 64;
        let bit = |plane: &Bits| (plane.words[word] >> (column % 64) & 1) as u16;
        let wdl = Wdl::ALL[usize::from(bit(&self.planes[WIN]) + bit(&self.planes[NOT_LOSS]))];
        Outcome { wdl, plies: self.planes[2..].iter().fold(0, |plies, plane| 2 * plies + bit(plane)) }
    }

    /// Changes one cell of a face with distances.
    pub fn set(&mut self, row: usize, column: usize, outcome: Outcome) {
        let word = row * self.planes[WIN].width + column / 64;
        let cell = 1 << (column % 64);
        for (plane, bits) in self.planes.iter_mut().zip(outcome_bits(&[outcome; 64])) {
            plane.words[word] = plane.words[word] & !cell | bits & cell;
        }
    }

    /// Sets the cells of one word.
    #[inline]
    pub fn set_word(&mut self, word: usize, outcomes: [Outcome; 64]) {
        self.planes.iter_mut().zip(outcome_bits(&outcomes)).for_each(|(plane, bits)| plane.words[word] = bits);
    }
}

/// A face. Its values are zero wherever there is no legal position.
pub struct Solved {
    pub values: Values,
    pub legal: Bits,
    /// The legal positions in which the mover must capture.
    pub capture: Bits,
}

vectorised! {
    /// The wins, losses, draws, positions with a capture, and wins among those.
    fn count(cpu, solved: &Solved) -> [u64; 5] {
        let mut counts = [0; 5];
        let planes = &solved.values.planes;
        let words = planes[WIN].words.iter().zip(&planes[NOT_LOSS].words).zip(solved.legal.words.iter().zip(&solved.capture.words));
        for ((&win, &not_loss), (&legal, &capture)) in words {
            let sets = [win, legal & !not_loss, not_loss & !win, capture, capture & win];
            counts = std::array::from_fn(|set| counts[set] + u64::from(sets[set].count_ones()));
        }
        counts
    }
}

impl Solved {
    /// The legal positions in which the mover has no capture.
    pub fn quiet(&self) -> Bits {
        self.legal.zip(&self.capture, |legal, capture| legal & !capture)
    }

    /// The hash of every value, captures included.
    pub fn content(&self) -> Digest {
        Digest::of(self.values.planes.iter().map(Bits::bytes))
    }

    /// The counts of a face, or of a part of one. `corner` is the place of its first row and first column.
    pub fn tally(&self, cpu: crate::Cpu, lists: [&Placements; 2], corner: [Place; 2]) -> Tally {
        let mut tally = Tally::default();
        [tally.wins, tally.losses, tally.draws, tally.captures, tally.winning_captures] = count(cpu, self);
        if let [win, not_loss, _, ..] = &self.values.planes[..] {
            let longest = |cells: Bits| {
                let at = self.first_longest(cells)?;
                let place = |side: usize| Place { offset: corner[side].offset + at[side], ..corner[side] };
                let side = |side: usize| lists[side].iter_from(place(side)).next();
                Some(Longest { plies: self.values.get(at[0], at[1]).plies, sides: [side(0)?, side(1)?] })
            };
            tally.longest = [win.clone(), self.legal.zip(not_loss, |legal, not_loss| legal & !not_loss)].map(longest);
            tally.histogram = histogram(cpu, &self.values, &self.legal);
        }
        tally
    }

    /// The row and column of the first of some cells with the greatest distance.
    fn first_longest(&self, mut cells: Bits) -> Option<[usize; 2]> {
        for plane in &self.values.planes[2..] {
            if cells.words.iter().zip(&plane.words).any(|(cells, plane)| cells & plane != 0) {
                cells.words.iter_mut().zip(&plane.words).for_each(|(cells, plane)| *cells &= plane);
            }
        }
        let word = cells.words.iter().position(|&word| word != 0)?;
        Some([word / cells.width, 64 * (word % cells.width) + cells.words[word].trailing_zeros() as usize])
    }
}

pub fn too_long() -> Error {
    Error::Refused(format!(
        "an ending takes more than {LONGEST} plies, the most that a table records: use --metric wdl"
    ))
}
