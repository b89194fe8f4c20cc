//! How many threads a table can keep busy, for a [`Forecast`](crate::Forecast).

use crate::Pace;
use setrograde_formats::draughts::{Material, Placements, TableId};
use setrograde_formats::internal::engine::SIDE;
use setrograde_games::draughts::Board;

/// Threads share a face in parts of about so many cells.
const CELLS_A_THREAD: f64 = (1 << 25) as f64;

/// One side's placements, as a table's tiles cut them.
struct Side {
    all: f64,
    in_band: f64,
    bands: f64,
    /// About how many [runs](Placements::runs) the bands form. To list them would take too long.
    runs: f64,
}

impl Side {
    fn of(board: Board, material: Material) -> Side {
        let (all, in_band) = Placements::sizes(board, material);
        let bands = (all / in_band).ceil();
        // Each advancement of the men has a run, and a band that straddles two has its own.
        let steps_of_a_man = 2 * board.width() - 2;
        let runs = bands.min((2 * usize::from(material.men) * steps_of_a_man + 1) as f64);
        Side { all, in_band, bands, runs }
    }
}

fn sides(id: TableId) -> [Side; 2] {
    [id.first().mover, id.first().opponent].map(|material| Side::of(id.variant().board(), material))
}

/// Whether a table is within the largest whole builds that have been timed.
fn is_timed(id: TableId) -> bool {
    id.first().pieces() <= if id.variant().board() == Board::SMALL { 8 } else { 6 }
}

/// Threads take the tiles of one wave, as many as `fitting` in the memory, and share a tile only if it is large.
pub fn of_table(id: TableId, fitting: f64) -> Pace {
    let [ours, theirs] = sides(id);
    let tiles = id.slices().count() as f64 * ours.bands * theirs.bands / 2.0;
    let waves = ours.runs + theirs.runs - 1.0;
    let tiles_at_a_time = (tiles / waves).min(fitting.floor()).max(1.0);
    let threads_a_tile = (ours.in_band * theirs.in_band / CELLS_A_THREAD).max(1.0);
    Pace::new(tiles_at_a_time * threads_a_tile, is_timed(id))
}

/// The panels of the engine form are written in any order.
pub fn of_engine_form(id: TableId) -> Pace {
    let [ours, theirs] = sides(id);
    Pace::new(ours.all * theirs.all / (SIDE as f64).powi(2), is_timed(id))
}
