//! Checks of the tables of any [`Game`]. They trust its moves alone, never its unmoves.

mod batch;
mod candidates;
pub(crate) mod distances;
mod entries;
mod full;
mod grounding;
mod sample;

pub use distances::{FullDistances, inputs_of_distances};
pub use full::{Full, prove};
pub use sample::{compare, sample};

use crate::Failure;
use setrograde_formats::Result;
use setrograde_formats::finite::BLOCK;
use setrograde_probe::finite::{Finite, Game, for_each_move};

/// The failure of a table that gives `stored` for a position.
fn wrong<G: Game>(tables: &Finite<G>, position: &G::Position, stored: i8, right: impl ToString) -> Failure {
    let table = tables.game().table(position);
    let index = tables.game().index(position);
    let at = (tables.tables().shard(table), (index / BLOCK as u64) as usize);
    Failure::of_value(at, tables.game().describe(position), stored, right)
}

/// The same for a distance. There is no right one if no move has the stored value.
fn wrong_distance<G: Game>(tables: &Finite<G>, position: &G::Position, stored: u16, right: Option<u32>) -> Failure {
    let game = tables.game();
    let at = (tables.tables().distances_shard(game.table(position)), (game.index(position) / BLOCK as u64) as usize);
    let right = right.map_or("none: no move has the stored value".into(), |plies| format!("{plies} plies"));
    Failure::of_value(at, game.describe(position), format!("{stored} plies"), right)
}

/// The distance that follows from those of the successors, for a position whose `value` is not that of endless play.
#[inline]
fn distance_by_successors<G: Game>(
    game: &G,
    position: &G::Position,
    value: i8,
    value_of: impl Fn(&G::Position) -> Result<i8>,
    plies_of: impl Fn(&G::Position) -> Result<u16>,
) -> Result<Option<u32>> {
    let hurries = value > game.endless(position);
    let mut has_move = false;
    let mut best = None;
    let mut outcome = Ok(());
    for_each_move(game, position, |next, reward, turn| {
        has_move = true;
        let mut weigh = || {
            let after = value_of(&next)?;
            if i32::from(reward) + turn.worth(after) == i32::from(value) {
                let plies = 1 + if after == game.endless(&next) { 0 } else { u32::from(plies_of(&next)?) };
                best = Some(best.map_or(plies, |best: u32| if hurries { best.min(plies) } else { best.max(plies) }));
            }
            Ok(())
        };
        if let Err(error) = weigh() {
            outcome = Err(error);
        }
    });
    outcome.map(|()| if has_move { best } else { Some(0) })
}

/// The value that follows from `value`'s word for each successor.
#[inline]
fn by_successors<G: Game>(
    game: &G,
    position: &G::Position,
    mut value: impl FnMut(&G::Position) -> Result<i8>,
) -> Result<i32> {
    let mut best = Ok(None);
    for_each_move(game, position, |next, reward, turn| {
        if let Ok(so_far) = best {
            best = value(&next).map(|value| so_far.max(Some(i32::from(reward) + turn.worth(value))));
        }
    });
    Ok(best?.unwrap_or_else(|| game.terminal(position).into()))
}
