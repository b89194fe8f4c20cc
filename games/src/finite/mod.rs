//! Any finite game for two players who see everything.
//!
//! Implement [`Game`], and the other crates build its tables, probe them and verify them. `docs/own-game.md` has a whole
//! example. [`awari`] and [`chinese_checkers`] are two more.
//!
//! Every legal position has a table and an entry there, which lead back to it:
//!
//! ```
//! use setrograde_games::finite::Game;
//! use setrograde_games::finite::awari::{Awari, Position};
//!
//! let position = Position::new([0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 3])?;
//! let table = Awari.table(&position);
//! let index = Awari.index(&position);
//! assert!(index < Awari.size(table));
//! assert_eq!(Awari.position(table, index), Some(position));
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

pub mod awari;
pub mod chinese_checkers;
mod combinations;
mod turn;

pub use turn::{Turn, for_each_move};

/// A game whose positions are numbered within tables.
///
/// A value is what the side to move gains from here on, less what the other side gains: from −127 to 127. For win,
/// draw and loss, use 1, 0 and −1. The value of a position is the best, over its moves, of the move's reward less the
/// value of the position that it leads to; or plus that value, if the move [keeps the turn](Self::moves_keeping_turn).
///
/// A move stays in its table, or goes to one of the table's [`inputs`](Self::inputs). One that stays has no reward, since
/// it might be played for ever, and a position has at most [`MOST_MOVES`] of them. A build checks these rules.
pub trait Game: Sync {
    /// A position, with the side to move.
    type Position: Send + Sync + std::fmt::Debug;

    /// The game's folder in a directory of tables: lower-case letters, digits and hyphens.
    const NAME: &'static str;

    /// How many tables there can be. They are numbered from 0.
    fn tables(&self) -> usize;

    /// How many entries a table has, illegal ones included.
    fn size(&self, table: usize) -> u64;

    /// The other tables that moves from this one can lead to. They have lower numbers.
    fn inputs(&self, table: usize) -> Vec<usize>;

    /// The position at an entry, or `None` if the entry is illegal.
    fn position(&self, table: usize, index: u64) -> Option<Self::Position>;

    /// The table that holds a position.
    fn table(&self, position: &Self::Position) -> usize;

    /// Its entry there.
    fn index(&self, position: &Self::Position) -> u64;

    /// Shows `each` the position after every legal move that passes the turn to the other side, and the move's reward.
    fn moves(&self, position: &Self::Position, each: impl FnMut(Self::Position, i8));

    /// The same for every legal move after which the same side moves again, as in Kalah. By default there is none.
    fn moves_keeping_turn(&self, _position: &Self::Position, _each: impl FnMut(Self::Position, i8)) {}

    /// The value of a position with no move of either kind.
    fn terminal(&self, position: &Self::Position) -> i8;

    /// The value for the side to move if play never leaves the table. A move within the table must negate it, or leave
    /// it as it is if the move keeps the turn.
    fn endless(&self, _position: &Self::Position) -> i8 {
        0
    }

    /// Whether [`unmoves`](Self::unmoves) is implemented. If not, a build remembers every move within the table, at four
    /// bytes each, and a table has at most 2³² entries.
    const UNMOVES: bool = false;

    /// Shows `each` the position before every one of the [`moves`](Self::moves) within the table that leads to this one,
    /// once for each such move. It may also show positions whose entries are illegal, which are passed over.
    fn unmoves(&self, _position: &Self::Position, _each: impl FnMut(Self::Position)) {}

    /// The same for the [`moves_keeping_turn`](Self::moves_keeping_turn). It too is called only if `UNMOVES` is true.
    fn unmoves_keeping_turn(&self, _position: &Self::Position, _each: impl FnMut(Self::Position)) {}

    /// The name of a table's file: lower-case letters, digits and hyphens.
    fn table_name(&self, table: usize) -> String {
        format!("table-{table}")
    }

    /// How a report names a position.
    fn describe(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }
}

/// The most moves from one position that may stay in its table.
pub const MOST_MOVES: u8 = 253;
