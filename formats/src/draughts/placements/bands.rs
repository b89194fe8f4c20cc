//! How one side's placements fall into bands. It is worked out with no list of them, so any build is quick to plan.

use super::subsets::choose;
use crate::draughts::Material;
use setrograde_games::draughts::{Board, Streak};
use std::ops::Range;

/// A band is as many whole placements of the men as fit in this many placements, or else one. Where men step
/// sideways, a list is one band, since play goes round between sets of men.
pub(super) const BAND: usize = 4096;

/// The bands of a material that has at most [`Material::most_pieces`].
#[derive(Clone, Copy, Debug)]
pub struct Bands {
    board: Board,
    men: usize,
    sets_of_men: usize,
    /// With their streaks.
    pub(super) ways_for_kings: usize,
    pub(super) men_a_band: usize,
}

impl Bands {
    /// The bands of a material.
    pub fn of(board: Board, material: Material) -> Bands {
        let men = usize::from(material.men);
        let streaks = Streak::count(board, material.men, material.kings);
        let ways_for_kings = choose(material.kings.into(), board.size() - men) * streaks;
        let sets_of_men = choose(men, board.size() - board.width());
        let men_a_band = if board.is_orthogonal() { sets_of_men } else { (BAND / ways_for_kings).max(1) };
        Bands { board, men, sets_of_men, ways_for_kings, men_a_band }
    }

    /// How many there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.sets_of_men.div_ceil(self.men_a_band)
    }

    /// The placements in a band. All but the last have as many as the first.
    #[inline]
    pub fn len(&self, band: usize) -> usize {
        self.sets_of_men.saturating_sub(band * self.men_a_band).min(self.men_a_band) * self.ways_for_kings
    }

    /// How many sets of men have each sum of rows, the least first.
    fn sets_by_advancement(&self) -> Vec<usize> {
        let width = self.board.width();
        // By the number of men, on the squares so far.
        let mut sets = vec![vec![0; 2 * width * self.men + 1]; self.men + 1];
        sets[0][0] = 1;
        for row in (0..self.board.size() - width).map(|square| square / width) {
            for men in (1..=self.men).rev() {
                for sum in row..sets[men].len() {
                    sets[men][sum] += sets[men - 1][sum - row];
                }
            }
        }
        sets.swap_remove(self.men)
    }

    /// The bands in runs, such that no move leads from a band to another of its run.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = 0;
        let mut sets_so_far = 0;
        for sets in self.sets_by_advancement().into_iter().rev() {
            sets_so_far += sets;
            let whole_bands =
                if sets_so_far == self.sets_of_men { self.count() } else { sets_so_far / self.men_a_band };
            // The bands that end with this advancement are a run, and one that goes on into the next is a run of its own.
            for end in [whole_bands, sets_so_far.div_ceil(self.men_a_band)] {
                if end > start {
                    runs.push(start..end);
                    start = end;
                }
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Placements;
    use setrograde_games::draughts::squares;

    #[test]
    fn a_band_joins_the_run_whose_first_men_are_as_advanced_as_its_last() {
        for board in [Board::SMALL, Board::LARGE] {
            for material in (1..=4).flat_map(Material::with_pieces) {
                let list = Placements::new(board, material).unwrap();
                let advancement = |men| squares(men).map(|bit| board.square(bit) / board.width()).sum::<usize>();
                let first = |band| list.iter(band).next().map(|pieces| advancement(pieces.men));
                let last = |band| list.iter(band).last().map(|pieces| advancement(pieces.men));
                let mut runs: Vec<Range<usize>> = Vec::new();
                for band in 0..list.bands() {
                    match runs.last_mut() {
                        Some(run) if first(run.start) == last(band) => run.end += 1,
                        _ => runs.push(band..band + 1),
                    }
                }
                assert_eq!(Bands::of(board, material).runs(), runs, "{material:?}");
            }
        }
    }
}
