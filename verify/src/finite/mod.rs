//! Checks of the tables of any [`Game`]. They use its moves alone, never its unmoves.

mod full;
mod sample;

pub use full::{Full, prove};
pub use sample::{compare, sample};

use crate::Failure;
use setrograde_formats::Result;
use setrograde_formats::finite::BLOCK;
use setrograde_probe::finite::{Finite, Game};

/// The failure of a table that gives `stored` for a position.
fn wrong<G: Game>(tables: &Finite<G>, position: &G::Position, stored: i8, right: impl ToString) -> Failure {
    let (table, index) = (tables.game().table(position), tables.game().index(position));
    let at = (tables.tables().shard(table), (index / BLOCK as u64) as usize);
    Failure::of_value(at, tables.game().describe(position), stored, right)
}

/// The value that follows from `value`'s word for each successor.
#[inline]
fn by_successors<G: Game>(
    game: &G,
    position: &G::Position,
    mut value: impl FnMut(&G::Position) -> Result<i8>,
) -> Result<i32> {
    let mut best = Ok(None);
    game.moves(position, |next, reward| {
        if let Ok(so_far) = best {
            best = value(&next).map(|value| so_far.max(Some(i32::from(reward) - i32::from(value))));
        }
    });
    Ok(best?.unwrap_or_else(|| game.terminal(position).into()))
}
