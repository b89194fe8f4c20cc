//! Estimates of the size of a table's files. They are those of the largest whole builds that have been made of each game
//! and metric.

use setrograde_formats::draughts::{Metric, Slice, TableId};
use setrograde_games::draughts::{Board, Variant};

/// The size of a cell in the finished table.
pub fn bytes_a_cell(id: TableId) -> f64 {
    let variant = id.variant();
    let rules = variant.rules();
    let Slice { mover, opponent } = id.first();
    let [wdl, dtc, dtw] = match variant {
        // The further one side is ahead, the more surely it wins, and the longer are the runs.
        Variant::English => [[0.01, 0.005, 0.004][usize::from(mover.pieces() - opponent.pieces()).min(2)], 0.04, 0.18],
        _ if rules.giveaway => [0.036, 0.11, 0.24],
        _ if variant.board() == Board::LARGE => [0.0052, 0.025, 0.06],
        _ if rules.flying_kings => [0.0095, 0.05, 0.125],
        _ => [0.0085, 0.045, 0.18],
    };
    match id.metric() {
        Metric::Wdl => wdl,
        Metric::Dtc => dtc,
        Metric::Dtw => dtw,
    }
}

/// The size of a cell in its scratch, which for values has the threatened positions too, and a quicker coding.
pub fn scratch_bytes_a_cell(id: TableId) -> f64 {
    bytes_a_cell(id) * if id.metric() == Metric::Wdl { 2.7 } else { 1.0 }
}
