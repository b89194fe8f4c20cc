//! Results and play under the rules that count moves.
//!
//! | Module | Its job |
//! |---|---|
//! | [`budget`] | The plies that the counts leave |
//! | [`search`] | Whether a win fits a budget: a short search from one of the table's marks to the next |
//! | [`verdict`] | A position's result, and the rule that is nearest to deciding it |
//! | [`play`] | The moves that reach the end in time, and that never repeat |

mod budget;
mod play;
mod search;
mod verdict;

pub use verdict::{Margin, RuledMove, Verdict};

use super::{Draughts, Outcome, Position};
use crate::Result;
use search::Memory;

/// What a search above the tables has proved of a position without the rules. The plies are those of its proof.
pub type Proved<'a> = &'a dyn Fn(&Position) -> Result<Option<Outcome>>;

/// Applies the draw rules to the positions of one game. It remembers its searches, so one that is kept for a whole line or
/// game is quicker than one for each position.
///
/// Its methods fail as [`Draughts::value`] does. They also give [`Error::NotCovered`](crate::Error::NotCovered) if the
/// tables were built without the rules, which [`Draughts::has_draw_rules`] tells ahead.
pub struct Referee<'a> {
    tables: Option<Draughts<'a>>,
    proved: Option<Proved<'a>>,
    stop: Option<&'a dyn Fn() -> bool>,
    memory: Memory,
}

impl<'a> Referee<'a> {
    /// For the positions that some tables cover.
    pub fn new(tables: Draughts<'a>) -> Referee<'a> {
        Referee { tables: Some(tables), proved: None, stop: None, memory: Memory::default() }
    }

    /// For the positions of a proof too. Of those, a win that it finds is sure, but a draw means only that the proof is too
    /// long.
    pub fn with_proof(tables: Option<Draughts<'a>>, proved: Proved<'a>) -> Referee<'a> {
        Referee { tables, proved: Some(proved), stop: None, memory: Memory::default() }
    }

    /// Has it ask `stop` now and then whether to give up, with [`Error::Interrupted`](crate::Error::Interrupted).
    pub fn stop_when(&mut self, stop: Option<&'a dyn Fn() -> bool>) {
        self.stop = stop;
    }
}
