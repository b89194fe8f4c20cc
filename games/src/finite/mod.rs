//! Any finite game for two players who move in turn and see everything.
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

/// A game whose positions are numbered within tables.
///
/// A value is what the side to move gains from here on, less what the other side gains: from −127 to 127. For win,
/// draw and loss, use 1, 0 and −1. The value of a position is the best, over its moves, of the move's reward less the
/// value of the position that it leads to.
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

    /// Shows `each` the position after every legal move, with the other side to move, and the move's reward.
    fn moves(&self, position: &Self::Position, each: impl FnMut(Self::Position, i8));

    /// The value of a position with no move.
    fn terminal(&self, position: &Self::Position) -> i8;

    /// The value for the side to move if play never leaves the table. A move within the table must negate it.
    fn endless(&self, _position: &Self::Position) -> i8 {
        0
    }

    /// Whether [`unmoves`](Self::unmoves) is implemented. If not, a build remembers every move within the table, at four
    /// bytes each, and a table has at most 2³² entries.
    const UNMOVES: bool = false;

    /// Shows `each` the position before every move within the table that leads to this one, once for each such move.
    fn unmoves(&self, _position: &Self::Position, _each: impl FnMut(Self::Position)) {}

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

/// `CHOOSE[k][n]` is the number of ways to choose k of n.
static CHOOSE: [[u64; 96]; 12] = {
    let (mut table, mut at) = ([[1; 96]; 12], 96);
    while at < 12 * 96 {
        let (k, n) = (at / 96, at % 96);
        table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
        at += 1;
    }
    table
};

/// Takes the largest of k members from the number of a combination, given that it is below `limit`.
#[inline]
fn take_largest(number: &mut u64, k: usize, limit: usize) -> usize {
    let member = CHOOSE[k][..limit].iter().rposition(|&ways| ways <= *number).unwrap_or(0);
    *number -= CHOOSE[k][member];
    member
}
