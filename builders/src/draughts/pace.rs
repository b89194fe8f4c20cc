//! How many threads a shard can keep busy, for a [`Forecast`](crate::Forecast).

use crate::Pace;
use setrograde_formats::draughts::scratch::Batch;
use setrograde_formats::draughts::values::Panels;
use setrograde_formats::draughts::{Metric, TableId};
use setrograde_games::draughts::Board;

/// Threads share a face in parts of about so many cells.
const CELLS_A_THREAD: f64 = (1 << 25) as f64;

/// Whether a table is within the largest whole builds that have been timed.
fn is_timed(id: TableId) -> bool {
    id.first().pieces() <= if id.variant().board() == Board::SMALL { 8 } else { 6 }
}

/// Threads take the tiles of one wave, as many as `fitting` in the memory, and share a tile only if it is large.
pub fn of_solving(batch: &Batch, fitting: f64) -> Pace {
    let [rows, columns] = batch.id.bands().map(|bands| bands.len(0) as f64);
    let tiles_a_wave = batch.tiles.len() as f64 / (batch.shards * batch.waves) as f64;
    let tiles_at_a_time = tiles_a_wave.min(fitting.floor()).max(1.0);
    let threads_a_tile = (rows * columns / CELLS_A_THREAD).max(1.0);
    Pace::new(tiles_at_a_time * threads_a_tile, is_timed(batch.id))
}

/// Panels of values are arranged in any order. Distances are only copied.
pub fn of_writing(id: TableId, shards: usize) -> Pace {
    let threads = if id.metric() == Metric::Wdl { Panels::of(id).count() / shards } else { 1 };
    Pace::new(threads as f64, is_timed(id))
}
