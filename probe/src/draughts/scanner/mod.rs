//! Values for a caller who goes through whole slices.
//!
//! Panels that are read often are unpacked, and beside each it notes the values that have been searched. So each capture
//! is played once, and a threatened position finds the values of most of its moves ready.

mod cells;

use super::search::{MOST_NODES, Search, Window};
use super::stored::{Kind, game_over};
use super::{Draughts, Position, Wdl};
use crate::Result;
use cells::{Cell, Cells};
use std::cell::RefCell;

/// Gives the values that [`Draughts::value`] does, several times as fast where most of a slice is asked for. It has up to half as
/// much memory again as its tables may keep.
pub struct Scanner<'a> {
    tables: Draughts<'a>,
    cells: RefCell<Cells<'a>>,
}

impl<'a> Scanner<'a> {
    /// It has read nothing yet.
    pub fn new(tables: Draughts<'a>) -> Scanner<'a> {
        Scanner { tables, cells: RefCell::new(Cells::new(tables.tables)) }
    }

    /// Win, draw or loss, for the side to move.
    ///
    /// # Errors
    /// As [`Draughts::value`].
    #[inline]
    pub fn value(&self, position: &Position) -> Result<Wdl> {
        self.tables.check_game(position)?;
        self.within(position, Window::WHOLE)
    }

    /// Whether the value is at least so good, which is often quicker to tell.
    ///
    /// # Errors
    /// As [`Draughts::value`].
    #[inline]
    pub fn is_at_least(&self, position: &Position, value: Wdl) -> Result<bool> {
        self.tables.check_game(position)?;
        let low = if value == Wdl::Win { Wdl::Draw } else { Wdl::Loss };
        Ok(self.within(position, Window { low, high: value.max(Wdl::Draw) })? >= value)
    }

    #[inline(always)]
    fn within(&self, position: &Position, window: Window) -> Result<Wdl> {
        match self.known(position, Kind::of(position))? {
            Some(value) => Ok(value),
            None => self.search(position, window),
        }
    }

    fn search(&self, position: &Position, window: Window) -> Result<Wdl> {
        let value = Search::new(self.tables, MOST_NODES).with_scanner(self).within(position, window)?;
        // A draw at the edge of the window is only a bound.
        if value != Wdl::Draw || window == Window::WHOLE {
            let mut cells = self.cells.borrow_mut();
            if let Some(cell) = cells.find(position)? {
                cells.note(cell, value);
            }
        }
        Ok(value)
    }

    /// A position's value, if it can be had with no search of its threats.
    #[inline(always)]
    pub(super) fn known(&self, position: &Position, kind: Kind) -> Result<Option<Wdl>> {
        if position.is_over() {
            return Ok(Some(game_over(position)));
        }
        let mut cells = self.cells.borrow_mut();
        let Some(cell) = cells.find(position)? else { return self.tables.stored(position, kind) };
        let value = (kind == Kind::Calm).then(|| cells.stored(cell)).flatten().or_else(|| cells.noted(cell));
        drop(cells);
        match (value, kind) {
            (None, Kind::Capture) => self.best_capture(position, cell).map(Some),
            _ => Ok(value),
        }
    }

    /// No capture can be undone, so its value does not depend on the path.
    fn best_capture(&self, position: &Position, cell: Cell) -> Result<Wdl> {
        let mut best = Ok(Wdl::Loss);
        position.for_each_route(|played| {
            if let Ok(so_far @ (Wdl::Loss | Wdl::Draw)) = best {
                best = self.within(&position.play_unchecked(played), Window::WHOLE).map(|reply| so_far.max(-reply));
            }
        });
        best.inspect(|&best| self.cells.borrow_mut().note(cell, best))
    }
}
