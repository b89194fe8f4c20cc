//! Probes of many positions at once, which wait for memory together.

use super::reads::{BATCH, Reads};
use super::stored::{Kind, slice_of};
use super::{Draughts, Position, Wdl};
use crate::Result;
use setrograde_formats::draughts::Matrix;

/// The calm position that a search is likely to read first, if it is a few plies away.
fn first_read(position: &Position) -> Option<Position> {
    let mut position = *position;
    for _ in 0..4 {
        let mut first = None;
        match Kind::of(&position) {
            Kind::Calm => return Some(position),
            Kind::Capture => position.for_each_route(|played| first = first.or(Some(position.play_unchecked(played)))),
            Kind::Threatened => position.for_each_route(|played| {
                first = first.or_else(|| Some(position.play_unchecked(played)).filter(Position::is_calm));
            }),
        }
        position = first?;
    }
    None
}

impl<'a> Draughts<'a> {
    /// Shows `each` the number and the [`value`](Self::value) of every position, in order. A batch is quicker, since its
    /// probes wait for memory together.
    pub fn values(self, positions: &[Position], mut each: impl FnMut(usize, Result<Wdl>)) {
        self.each_value(positions, &mut each);
    }

    fn each_value(self, positions: &[Position], each: &mut dyn FnMut(usize, Result<Wdl>)) {
        let mut own = Reads::new(self);
        let mut ahead = Reads::new(self);
        for (first, positions) in (0..).step_by(BATCH).zip(positions.chunks(BATCH)) {
            if let Some(cells) = self.ask_for_cells(positions) {
                for ((number, position), cell) in (first..).zip(positions).zip(cells) {
                    let value = cell.and_then(|(matrix, cell)| matrix.value(cell));
                    each(number, self.counts.count(value.map_or_else(|| self.uncounted_value(position), Ok)));
                }
                continue;
            }
            let mut is_read = [false; BATCH];
            for (is_read, position) in is_read.iter_mut().zip(positions) {
                if self.matrix(position).is_some() || position.is_calm() {
                    *is_read = own.start(*position);
                } else if let Some(leaf) = first_read(position) {
                    ahead.start(leaf);
                }
            }
            // The searches will read these again, and find them in the processor's cache.
            drop(ahead.finish());
            let mut values = own.finish();
            for ((number, position), is_read) in (first..).zip(positions).zip(is_read) {
                let value = is_read.then(|| values.next()).flatten();
                each(number, self.counts.count(value.unwrap_or_else(|| self.uncounted_value(position))));
            }
        }
    }

    /// Asks for the cells of a batch, if all its slices are preloaded. Those probes are too quick to repay a [`Reads`].
    #[inline(always)]
    fn ask_for_cells(self, positions: &[Position]) -> Option<[Option<(&'a Matrix, usize)>; BATCH]> {
        if !self.tables.has_preloaded() {
            return None;
        }
        let mut cells = [None; BATCH];
        for (cell, position) in cells.iter_mut().zip(positions) {
            *cell = self.preloaded(position).inspect(|(matrix, cell)| matrix.prefetch(*cell));
            if cell.is_none() {
                self.tables.preloaded(slice_of(position))?;
            }
        }
        Some(cells)
    }

    /// As [`values`](Self::values), for [`calm_value`](Self::calm_value).
    pub fn calm_values(self, positions: &[Position], mut each: impl FnMut(usize, Result<Option<Wdl>>)) {
        self.each_calm_value(positions, &mut each);
    }

    fn each_calm_value(self, positions: &[Position], each: &mut dyn FnMut(usize, Result<Option<Wdl>>)) {
        let mut reads = Reads::new(self);
        for (first, positions) in (0..).step_by(BATCH).zip(positions.chunks(BATCH)) {
            let mut is_read = [false; BATCH];
            for (is_read, position) in is_read.iter_mut().zip(positions) {
                *is_read = position.is_calm() && reads.start(*position);
            }
            let mut values = reads.finish();
            for (number, is_read) in (first..first + positions.len()).zip(is_read) {
                let value = is_read.then(|| values.next()).flatten();
                each(number, value.map(|value| self.counts.count(value)).transpose());
            }
        }
    }
}
