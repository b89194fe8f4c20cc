//! Checks of the tables of checkers and its variants.

mod compare;
mod full;
mod header;
mod positions;
pub(crate) mod region;
mod sample;
mod search;
pub(crate) mod sets;
mod shuffles;

pub use compare::compare;
pub use full::TileProof;
pub use header::HeaderProof;
pub use positions::{placements, random_position};
pub use region::prove_each_position;
pub use sample::sample;
pub use search::Search;
pub use sets::{Kept, Reservation};

use crate::Failure;
use setrograde_formats::Result;
use setrograde_formats::draughts::TableId;
use setrograde_games::draughts::{Move, Position, Rules};
use setrograde_probe::draughts::{Draughts, Metric, Outcome, Wdl};

/// What a report calls the proof of a table. Those of one size share it.
fn what_is_proved(id: TableId) -> String {
    format!("{}, {} pieces, {}: every position, by induction", id.variant().name(), id.first().pieces(), id.kind())
}

/// Such as `win` or `win in 13`.
fn describe(outcome: Outcome, metric: Metric) -> String {
    match outcome.wdl {
        wdl if wdl == Wdl::Draw || metric == Metric::Wdl => wdl.to_string(),
        wdl => format!("{wdl} in {}", outcome.plies),
    }
}

/// The failure of a table that gives `stored` for a position.
fn wrong(tables: Draughts, position: &Position, metric: Metric, stored: Outcome, right: String) -> Result<Failure> {
    let at = tables.tables().locate(metric, position.sides())?;
    Ok(Failure::of_value(at, format!("\"{position}\""), describe(stored, metric), right))
}

/// The outcome for a side with no move.
fn without_a_move(rules: &Rules) -> Outcome {
    Outcome { wdl: if rules.giveaway { Wdl::Win } else { Wdl::Loss }, plies: 0 }
}

/// What a move is worth, by the tables' word for the position that it leads to.
#[inline]
fn worth(tables: Draughts, position: &Position, played: &Move, metric: Metric) -> Result<Outcome> {
    let restarts = metric == Metric::Dtc && played.converts();
    let reply = tables.outcome(&position.play_unchecked(played), if restarts { Metric::Wdl } else { metric })?;
    Ok(worth_of(reply, metric))
}

/// What a move is worth, given the outcome for the other side after it.
#[inline]
fn worth_of(reply: Outcome, metric: Metric) -> Outcome {
    let counts = metric != Metric::Wdl && reply.wdl != Wdl::Draw;
    Outcome { wdl: -reply.wdl, plies: if counts { reply.plies + 1 } else { 0 } }
}

/// The outcome that follows from the tables' word for each successor.
#[inline]
fn by_successors(tables: Draughts, position: &Position, metric: Metric) -> Result<Outcome> {
    let mut best = Ok(None);
    position.for_each_route(|played| {
        if let Ok(so_far) = best {
            best = worth(tables, position, played, metric).map(|worth| so_far.max(Some(worth)));
        }
    });
    Ok(best?.unwrap_or_else(|| without_a_move(position.variant().rules())))
}
