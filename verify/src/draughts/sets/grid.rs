//! A matrix of cells with `N` bits each.

use super::score::Scores;
use crate::GoOn;
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_games::draughts::squares;

/// A thread takes about so many words at a time.
const SHARE: usize = 1 << 16;

/// Lines of words. Empty cells bring the lines and the lanes to multiples of 64, so it is made of whole *squares* of 64 by 64.
#[derive(Clone)]
pub struct Grid<const N: usize> {
    /// The lines, less the empty ones.
    lines: usize,
    lanes: usize,
    pub words: Vec<Scores<N>>,
}

/// For each square of a grid, line by line, whether it has changed.
pub struct Changes(Vec<bool>);

impl Changes {
    pub fn any(&self) -> bool {
        self.0.contains(&true)
    }
}

/// Swaps the lines and lanes of a square.
#[inline]
pub fn transpose<const N: usize>(square: &mut [Scores<N>; 64]) {
    /// In every block of twice `SIZE` a side, swaps the two quarters that are off the diagonal.
    #[inline(always)]
    fn swap_quarters<const N: usize, const SIZE: usize>(square: &mut [Scores<N>; 64]) {
        let low_lanes = u64::MAX / ((1 << SIZE) + 1);
        for block in square.chunks_exact_mut(2 * SIZE) {
            let (upper, lower) = block.split_at_mut(SIZE);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let differ = (*upper >> SIZE ^ *lower) & low_lanes;
                *upper ^= differ << SIZE;
                *lower ^= differ;
            }
        }
    }
    swap_quarters::<N, 32>(square);
    swap_quarters::<N, 16>(square);
    swap_quarters::<N, 8>(square);
    swap_quarters::<N, 4>(square);
    swap_quarters::<N, 2>(square);
    swap_quarters::<N, 1>(square);
}

impl<const N: usize> Grid<N> {
    pub fn zeros(lines: usize, lanes: usize) -> Grid<N> {
        Grid { lines, lanes, words: vec![[0; N]; lines.next_multiple_of(64) * lanes.div_ceil(64)] }
    }

    /// The words in a line.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.lanes.div_ceil(64)
    }

    #[inline(always)]
    pub fn line(&self, line: usize) -> &[Scores<N>] {
        &self.words[line * self.width()..][..self.width()]
    }

    #[inline(always)]
    pub fn line_mut(&mut self, line: usize) -> &mut [Scores<N>] {
        let width = self.width();
        &mut self.words[line * width..][..width]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// With the scores of each word changed.
    pub fn map<const M: usize>(&self, change: impl Fn(Scores<N>) -> Scores<M>) -> Grid<M> {
        Grid { lines: self.lines, lanes: self.lanes, words: self.words.iter().map(|&scores| change(scores)).collect() }
    }

    /// With the words of this grid and another of its size combined.
    pub fn zip<const M: usize, const R: usize>(
        &self,
        other: &Grid<M>,
        combine: impl Fn(Scores<N>, Scores<M>) -> Scores<R>,
    ) -> Grid<R> {
        let words = self.words.iter().zip(&other.words).map(|(&ours, &theirs)| combine(ours, theirs)).collect();
        Grid { lines: self.lines, lanes: self.lanes, words }
    }

    /// How many lines make a thread's share. They are whole squares.
    pub fn lines_a_share(&self) -> usize {
        SHARE.div_ceil(self.width()).next_multiple_of(64)
    }

    /// With lines for lanes. It uses one thread.
    pub fn transposed(&self) -> Grid<N> {
        let mut other = Grid::zeros(self.lanes, self.lines);
        let width = other.width();
        for (word, squares) in other.words.chunks_mut(64 * width).enumerate() {
            self.transpose_word(word, squares, |_| true);
        }
        other
    }

    /// Brings a [`transposed`](Self::transposed) copy up to date.
    pub fn transpose_changes(&self, changes: &Changes, other: &mut Grid<N>) {
        let width = other.width();
        let least = other.lines_a_share() / 64;
        other.words.par_chunks_mut(64 * width).enumerate().with_min_len(least).for_each(|(word, squares)| {
            self.transpose_word(word, squares, |down| changes.0[down * self.width() + word]);
        });
    }

    /// Makes one word of every line into 64 lines. `is_wanted` is asked of each square, from the first lines down.
    #[inline]
    fn transpose_word(&self, word: usize, into: &mut [Scores<N>], is_wanted: impl Fn(usize) -> bool) {
        let squares = self.lines.div_ceil(64);
        for down in (0..squares).filter(|&down| is_wanted(down)) {
            let mut square = std::array::from_fn(|line| self.words[(64 * down + line) * self.width() + word]);
            transpose(&mut square);
            for (line, scores) in square.into_iter().enumerate() {
                into[line * squares + down] = scores;
            }
        }
    }

    /// Changes words, on all threads. `start` is shown each line's number and words. Unless it leaves the line alone, it gives a
    /// function from a word's number and its scores to its new scores.
    #[inline]
    pub fn rewrite<F: FnMut(usize, Scores<N>) -> Scores<N>>(
        &mut self,
        go_on: GoOn,
        start: impl Fn(usize, &[Scores<N>]) -> Option<F> + Sync,
    ) -> Result<Changes> {
        let width = self.width();
        let lines = self.lines;
        let least = self.lines_a_share() / 64;
        let mut changes = vec![false; self.words.len() / 64];
        let stripes = self.words.par_chunks_mut(64 * width).zip(changes.par_chunks_mut(width));
        stripes.enumerate().with_min_len(least).try_for_each(|(stripe, (words, changes))| {
            for (line, words) in (64 * stripe..lines).zip(words.chunks_mut(width)) {
                let Some(mut new) = start(line, words) else { continue };
                for (word, (scores, has_changed)) in words.iter_mut().zip(&mut *changes).enumerate() {
                    let old = *scores;
                    *scores = new(word, old);
                    *has_changed |= super::score::differences(old, *scores) != 0;
                }
            }
            if stripe % least == 0 { go_on() } else { Ok(()) }
        })?;
        Ok(Changes(changes))
    }
}

impl Grid<1> {
    /// The line and lane of each cell that is set.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let width = self.width();
        let words = self.words.iter().enumerate().filter(|(_, [lanes])| *lanes != 0);
        words.flat_map(move |(at, &[lanes])| squares(lanes).map(move |lane| [at / width, 64 * (at % width) + lane]))
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|[lanes]| u64::from(lanes.count_ones())).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transposed_grid_has_lines_for_lanes() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut grid = Grid::<2>::zeros(130, 70);
        let mut other = grid.transposed();
        let words: Vec<Scores<2>> = grid.words.iter().map(|_| [random.u64(..), random.u64(..)]).collect();
        let words = &words;
        let changes = grid.rewrite(&|| Ok(()), |line, _| Some(move |word, _| words[2 * line + word])).unwrap();
        grid.transpose_changes(&changes, &mut other);
        assert!(other.words == grid.transposed().words);
        let cell = |grid: &Grid<2>, line, lane: usize| grid.line(line)[lane / 64].map(|word| word >> (lane % 64) & 1);
        assert!((0..130).all(|line| (0..70).all(|lane| cell(&grid, line, lane) == cell(&other, lane, line))));
    }
}
