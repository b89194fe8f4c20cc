//! Reading a whole panel, by the steps that a probe takes.

use super::{Lookup, Shape, Span};
use crate::draughts::Wdl;
use crate::draughts::runs::fill_between_marks;
use crate::error::Result;

/// The cells of a panel. Those that are not calm have any value.
pub struct UnpackedPanel {
    /// Whether its lines are its columns, and not its rows.
    pub by_columns: bool,
    /// How many lines it has.
    pub lines: usize,
    /// For each place of a line, the cell that holds its value.
    pub ranks: Vec<usize>,
    /// "Wins" and "does not lose" for each 64 cells. Each line starts a new pair of words.
    pub words: Vec<[u64; 2]>,
}

impl UnpackedPanel {
    /// The value in one of its rows and columns, if it has those.
    #[inline(always)]
    pub fn value(&self, row: usize, column: usize) -> Option<Wdl> {
        let [line, place] = if self.by_columns { [column, row] } else { [row, column] };
        let cell = *self.ranks.get(place)?;
        let [wins, holds] = *self.words.get(line * self.ranks.len().div_ceil(64) + cell / 64)?;
        Some(Wdl::ALL[((wins >> (cell % 64) & 1) + (holds >> (cell % 64) & 1)) as usize])
    }
}

impl Lookup<'_> {
    /// Every cell of its panel, unless that is left out.
    pub(in crate::draughts::values) fn unpack(mut self) -> Result<Option<UnpackedPanel>> {
        (!self.is_left_out()).then(|| self.cells().ok_or_else(|| self.pages.error())).transpose()
    }

    /// `None` if a probe of any cell would fail, or would read past the end of its line.
    fn cells(&mut self) -> Option<UnpackedPanel> {
        let Shape { lines, cells, .. } = self.shape;
        let width = cells.div_ceil(64);
        let background = self.panel.background();
        let mut words = vec![[0; 2]; lines * width];
        let mut before = 0;
        // Only the cells where "wins" or "does not lose" changes are marked.
        let mut mark = |line: usize, cell: usize, value: usize| {
            let [wins, holds] = &mut words[line * width + cell / 64];
            *wins ^= u64::from((value == Wdl::Win as usize) != (before == Wdl::Win as usize)) << (cell % 64);
            *holds ^= u64::from((value == Wdl::Loss as usize) != (before == Wdl::Loss as usize)) << (cell % 64);
            before = value;
        };
        let mut ranks: Vec<usize> = (0..cells).collect();
        if self.panel.is_uniform() {
            mark(0, 0, background);
        } else {
            let lines_a_span = 1 << self.panel.span_shift();
            for first in (0..lines).step_by(lines_a_span) {
                self.line = first;
                let whole = Span { cell: lines_a_span.min(lines - first) * cells - 1, ..self.find_span()? };
                mark(first, 0, background);
                self.decode(whole, |cell, value| mark(first + cell / cells, cell % cells, value))?;
            }
            for (place, rank) in ranks.iter_mut().enumerate() {
                self.place = place;
                *rank = self.rank().filter(|&rank| rank < cells)?;
            }
        }
        fill_between_marks(&mut words);
        Some(UnpackedPanel { by_columns: self.panel.by_columns(), lines, ranks, words })
    }
}
