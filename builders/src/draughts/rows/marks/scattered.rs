//! A few cells of a face.

use crate::draughts::bits::Bits;
use crate::draughts::pack::Area;
use setrograde_games::draughts::squares;
use std::collections::BTreeMap;

/// The words that have any of them, by the row and the word's place in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scattered(BTreeMap<[usize; 2], u64>);

impl Scattered {
    pub const NONE: Scattered = Scattered(BTreeMap::new());

    #[inline(always)]
    pub fn add(&mut self, row: usize, word: usize, cells: u64) {
        if cells != 0 {
            self.add_some([row, word], cells);
        }
    }

    #[cold]
    fn add_some(&mut self, place: [usize; 2], cells: u64) {
        *self.0.entry(place).or_default() |= cells;
    }

    pub fn extend(&mut self, other: Scattered) {
        other.0.into_iter().for_each(|(place, cells)| self.add_some(place, cells));
    }

    /// The row and column of each.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.iter().flat_map(|(&[row, word], &cells)| squares(cells).map(move |bit| [row, 64 * word + bit]))
    }

    pub fn count(&self) -> u64 {
        self.0.values().map(|cells| u64::from(cells.count_ones())).sum()
    }

    /// Those of one area, if it has any.
    pub fn part(&self, [rows, columns]: &Area) -> Option<Bits> {
        let mut part = None;
        for (&[row, word], &cells) in self.0.range([rows.start, 0]..[rows.end, 0]) {
            if columns.contains(&(64 * word)) {
                let part: &mut Bits = part.get_or_insert_with(|| Bits::zeros([rows.len(), columns.len()]));
                part.words[(row - rows.start) * part.width + word - columns.start / 64] = cells;
            }
        }
        part
    }
}
