//! The counts that begin a Bridge shard's summary.

use super::Solution;
use crate::bytes::{Cursor, put_wide};
use crate::error::Malformed;

/// What some shapes hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many shapes.
    pub shapes: u128,
    /// How many values are stored for them.
    pub sets: u128,
    /// How many endings give the leader's side no trick, one trick, and so on.
    pub by_value: [u128; 14],
}

impl Tally {
    /// How many endings.
    pub fn states(&self) -> u128 {
        self.by_value.iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Adds another tally.
    pub fn add(&mut self, other: &Tally) {
        let add = |sum: &mut u128, count: u128| *sum = sum.saturating_add(count);
        add(&mut self.shapes, other.shapes);
        add(&mut self.sets, other.sets);
        self.by_value.iter_mut().zip(other.by_value).for_each(|(sum, count)| add(sum, count));
    }

    /// Counts a shape, given the words in each class of each suit.
    pub fn count(&mut self, solution: &Solution, sizes: [&[u32]; 4]) {
        self.shapes += 1;
        self.sets += u128::from(solution.sets());
        let mut weights = vec![0u64; solution.rows.len() / sizes[0].len()];
        let mut row_of = solution.row_of.chunks_exact(sizes[1].len());
        for outer in sizes[3].iter().flat_map(|&d| sizes[2].iter().map(move |&c| u64::from(c) * u64::from(d))) {
            for (&row, &size) in row_of.next().unwrap_or_default().iter().zip(sizes[1]) {
                weights[row as usize] += outer * u64::from(size);
            }
        }
        for (row, weight) in solution.rows.chunks_exact(sizes[0].len()).zip(weights) {
            let mut words = [0u32; 16];
            row.iter().zip(sizes[0]).for_each(|(&value, size)| words[usize::from(value & 15)] += size);
            for (sum, words) in self.by_value.iter_mut().zip(words).take(usize::from(solution.shape.tricks()) + 1) {
                *sum += u128::from(weight) * u128::from(words);
            }
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        [self.shapes, self.sets].iter().chain(&self.by_value).for_each(|&count| put_wide(out, count));
    }

    /// Reads the tally at the start of a summary.
    ///
    /// # Errors
    /// If the summary is too short.
    pub fn read(summary: &mut Cursor) -> Result<Tally, Malformed> {
        let mut tally = Tally { shapes: summary.wide()?, sets: summary.wide()?, ..Tally::default() };
        for count in &mut tally.by_value {
            *count = summary.wide()?;
        }
        Ok(tally)
    }
}
