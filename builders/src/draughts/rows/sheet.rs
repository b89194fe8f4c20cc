//! The best captures found so far in the [rows in hand](super::movers).

use super::score::Choice;
use setrograde_games::draughts::squares;

/// A choice for each word of some rows. The same word of all the rows lies together, since they are worked on alike.
#[derive(Default)]
pub struct Sheet<const K: usize, const N: usize> {
    height: usize,
    width: usize,
    /// There may be more than it has use for.
    choices: Vec<Choice<K, N>>,
}

impl<const K: usize, const N: usize> Sheet<K, N> {
    /// Gives it so many rows and words. A set of the rows has no capture in any column, and the others hold anything.
    #[inline(always)]
    pub fn start(&mut self, height: usize, width: usize, rows: u64) {
        self.height = height;
        self.width = width;
        if self.choices.len() < height * width {
            self.choices.resize(height * width, Choice::NONE);
        }
        let choices = &mut self.choices[..height * width];
        if rows + 1 == 1 << height {
            return choices.fill(Choice::NONE);
        }
        for row in squares(rows) {
            (0..width).for_each(|word| choices[word * height + row] = Choice::NONE);
        }
    }

    #[inline(always)]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The first word of every row, then the second, and so on.
    #[inline(always)]
    pub fn choices(&self) -> &[Choice<K, N>] {
        &self.choices
    }

    #[inline(always)]
    pub fn choices_mut(&mut self) -> &mut [Choice<K, N>] {
        &mut self.choices
    }

    /// One word of every row.
    #[inline(always)]
    pub fn words(&self, word: usize) -> &[Choice<K, N>] {
        &self.choices[word * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn words_mut(&mut self, word: usize) -> &mut [Choice<K, N>] {
        &mut self.choices[word * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn at(&mut self, row: usize, word: usize) -> &mut Choice<K, N> {
        &mut self.choices[word * self.height + row]
    }

    /// Every word of one row.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = &Choice<K, N>> {
        let Sheet { height, width, ref choices } = *self;
        let choices = &choices[..];
        (0..width).map(move |word| &choices[word * height + row])
    }

    /// Replaces them with the first of some choices.
    #[inline(always)]
    pub fn set_row(&mut self, row: usize, choices: &[Choice<K, N>]) {
        for (word, choice) in choices[..self.width].iter().enumerate() {
            *self.at(row, word) = *choice;
        }
    }
}
