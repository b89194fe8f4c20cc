//! Checks of Bridge tables.

mod compare;
mod deals;
mod diagram;
mod frame;
mod full;
mod grid;
mod header;
mod ladder;
mod layer;
mod minimax;
mod sample;
mod search;
mod stored;

pub use compare::compare;
pub use deals::random_deal;
pub use full::Full;
pub(crate) use header::check_header;
pub use sample::sample;
pub use search::Search;

use crate::Failure;
use setrograde_formats::bridge::{Ending, Layout, Tables};
use setrograde_formats::{Error, Result};
use setrograde_games::bridge::Position;

/// The ending of a position that starts a trick.
fn ending(position: &Position) -> Result<Ending> {
    Ending::of(position).ok_or_else(|| Error::input("a trick is in progress"))
}

/// Compares a table's value for a position with the right one.
fn judge(tables: &Tables, layout: Layout, position: &Position, right: u8) -> Result<Option<Failure>> {
    let ending = ending(position)?;
    let stored = tables.leader_tricks_in(layout, &ending)?;
    if stored == right {
        return Ok(None);
    }
    let text = format!("\"{}\" --strain {} --leader {}", position.deal(), position.strain(), position.leader());
    Ok(Some(Failure::of_value(tables.locate(layout, &ending)?, text, stored, right)))
}
