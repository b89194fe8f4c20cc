//! Estimates of the size of a table's file.

use setrograde_formats::draughts::{Metric, Slice, TableId};
use setrograde_games::draughts::{Board, Variant};

/// The size of a cell in the finished table. The figures are those of the largest whole builds that have been made of each
/// game and metric.
pub fn bytes_a_cell(id: TableId) -> f64 {
    let variant = id.variant();
    let rules = variant.rules();
    let is_large_board = variant.board() == Board::LARGE;
    let Slice { mover, opponent } = id.first();
    // Tight blocks save a quarter.
    let tight = if id.first().pieces() >= super::tight_from(variant) { 0.75 } else { 1.0 };
    let [wdl, dtc, dtw] = match variant {
        // The further one side is ahead, the more surely it wins, and the longer are the runs.
        Variant::English => [[0.02, 0.01, 0.008][usize::from(mover.pieces() - opponent.pieces()).min(2)], 0.04, 0.18],
        _ if rules.giveaway => [0.056 * tight, 0.11, 0.24],
        _ if is_large_board => [0.013 * tight, 0.025, 0.06],
        _ if rules.flying_kings => [0.019 * tight, 0.05, 0.125],
        _ => [0.017 * tight, 0.045, 0.18],
    };
    match id.metric() {
        Metric::Wdl => wdl,
        Metric::Dtc => dtc,
        Metric::Dtw => dtw,
    }
}

/// The same in the engine form.
pub fn bytes_an_engine_cell(id: TableId) -> f64 {
    bytes_a_cell(id) * if id.variant().rules().giveaway { 0.7 } else { 0.5 }
}
