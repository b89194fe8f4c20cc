//! What all the stages of a tile share.

use super::columns::{ColumnStore, Numbering};
use super::marks::Curses;
use crate::draughts::cost::Thresholds;
use crate::draughts::workplace::Workplace;

/// Solves the tiles of one table.
#[derive(Clone, Copy)]
pub struct TileSolver<'a> {
    pub workplace: &'a Workplace<'a>,
    pub columns: &'a ColumnStore,
    pub large: Thresholds,
    /// For a table of marks, whose moves lead to results under the draw rules.
    pub curses: Option<Curses<'a>>,
}

impl TileSolver<'_> {
    pub(super) fn numbering(&self) -> Numbering<'_> {
        Numbering { board: self.workplace.variant().board(), lists: self.workplace.tables.lists(), store: self.columns }
    }
}
