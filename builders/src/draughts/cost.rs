//! Estimates for the plan. They order the tables and warn of what cannot fit; no table depends on them.

use super::disk::bytes_a_cell;
use super::solved::Values;
use crate::{Cost, Method};
use setrograde_formats::draughts::{Metric, Placements, TableId};

/// The placements of the two sides: all of them, and those of a full band.
fn sizes(id: TableId) -> [(f64, f64); 2] {
    [id.first().mover, id.first().opponent].map(|side| Placements::sizes(id.variant().board(), side))
}

fn cells_of_table(id: TableId) -> f64 {
    let [ours, theirs] = sizes(id).map(|(all, _)| all);
    id.slices().count() as f64 * ours * theirs
}

/// The cells of one face of the largest tile, whose sides are filled up to whole words.
fn cells_of_face(id: TableId) -> f64 {
    let [rows, columns] = sizes(id).map(|(_, in_band)| (in_band / 64.0).ceil() * 64.0);
    rows * columns
}

/// The memory in which one tile is solved, with the finished faces that it holds on to.
pub fn of_tile(id: TableId, method: Method) -> f64 {
    let planes = Values::planes(id.metric()) as f64;
    let bits_a_cell = match method {
        Method::Setrograde => 14.0 + 7.0 * planes,
        Method::Retrograde => 130.0 + 7.0 * planes,
    };
    let landings = if id.variant().rules().flying_kings { super::rows::LANDINGS_BYTES as f64 } else { 0.0 };
    cells_of_face(id) * bits_a_cell / 8.0 + 4e6 + landings
}

/// The memory for finished faces beyond which a build gains little.
pub fn of_shelf(id: TableId) -> f64 {
    let planes = Values::planes(if id.metric() == Metric::Dtw { Metric::Dtw } else { Metric::Wdl }) as f64;
    (cells_of_table(id) * planes / 8.0).max(if planes > 2.0 { 3e9 } else { 1e9 })
}

pub fn of_table(id: TableId, method: Method) -> Cost {
    let cells = cells_of_table(id);
    let timed = id.metric() != Metric::Wdl;
    let seconds_a_cell = match (method, timed) {
        (Method::Setrograde, false) => 1e-8,
        (Method::Setrograde, true) => 6e-8,
        (Method::Retrograde, _) => 1.5e-7,
    };
    let seconds_a_cell = seconds_a_cell * if id.variant().rules().flying_kings { 3.0 } else { 1.0 };
    // The shelf fills with smaller tables too, which together are about four times the largest.
    let cache = of_shelf(id).min(cells * Values::planes(id.metric()) as f64);
    let bytes = 400.0 + cells * bytes_a_cell(id);
    Cost { cpu_seconds: 1e-3 + cells * seconds_a_cell, bytes, memory: of_tile(id, method), cache, scratch: bytes }
}
