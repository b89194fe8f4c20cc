//! Estimates for the plan. They order the tables and warn of what cannot fit; no table depends on them.

use super::rows::large::{Distances, PLANES_HELD};
use super::rows::{LANDINGS_BYTES, rows_a_strip};
use super::solved::Values;
use crate::{Cost, Method};
use setrograde_formats::draughts::scratch::Batch;
use setrograde_formats::draughts::values::{Panels, SIDE};
use setrograde_formats::draughts::{Material, Metric, Placements, Slice, TableId};
use setrograde_games::draughts::Board;
use std::collections::HashMap;

/// The placements of the two sides: all of them, and those of a full band.
fn sizes(id: TableId) -> [(f64, f64); 2] {
    [id.first().mover, id.first().opponent].map(|side| Placements::sizes(id.variant().board(), side))
}

/// The cells of one face of the largest tile, whose sides are filled up to whole words.
fn cells_of_face(id: TableId) -> f64 {
    let [rows, columns] = sizes(id).map(|(_, in_band)| (in_band / 64.0).ceil() * 64.0);
    rows * columns
}

/// From what size things are treated as large. It changes no bytes, and only tests use other than the usual.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// A face of more [work](work_of_face) than this makes its tile [large](super::rows::large).
    pub tile: f64,
    /// A finished face of more cells than this is unpacked a part at a time.
    pub reply: usize,
    /// A large tile of more cells than this keeps its distances to conversion on the disk.
    pub journal: f64,
}

impl Thresholds {
    /// A tile that is just short of large is a few seconds' work, so a kill loses little by it.
    pub const USUAL: Thresholds = Thresholds { tile: 3e8, reply: LARGE_REPLY, journal: 4e9 };

    pub fn has_large_tiles(self, id: TableId, method: Method) -> bool {
        method == Method::Setrograde && !id.is_of_marks() && work_of_face(id) > self.tile
    }

    /// Where a large tile keeps its distances.
    pub fn distances(self, id: TableId) -> Distances {
        match id.metric() {
            Metric::Wdl => Distances::None,
            Metric::Dtc if cells_of_tile(id) > self.journal => Distances::InJournal,
            _ => Distances::InMemory,
        }
    }

    /// The least cells in a file of a journal. Each ply writes them all, so they are few.
    pub fn cells_a_sheet(self) -> f64 {
        self.journal / 16.0
    }
}

const LARGE_REPLY: usize = 1 << 25;

/// A large tile may use so many times its job's memory. A job's share comes with a third as much on the shelf, and
/// what a tile holds beyond its share is the finished faces that the shelf would hold.
pub const WITH_SHELF: f64 = 1.25;

/// How many times as long a cell takes as one of checkers without distances, roughly.
pub fn work_of_cell(id: TableId) -> f64 {
    let for_distances = if id.metric() == Metric::Wdl { 1.0 } else { 4.0 };
    for_distances * if id.variant().rules().flying_kings { 2.0 } else { 1.0 }
}

fn work_of_face(id: TableId) -> f64 {
    cells_of_face(id) * work_of_cell(id)
}

/// The bytes of a cell in the finished faces that a table reads.
fn bytes_a_reply_cell(id: TableId) -> f64 {
    Values::planes(if id.metric() == Metric::Dtw || has_needs(id) { Metric::Dtw } else { Metric::Wdl }) as f64 / 8.0
}

/// Whether it is a table of marks that is solved with distances, for a material rule.
fn has_needs(id: TableId) -> bool {
    id.is_of_marks() && id.material_rule().is_some()
}

/// The memory of the large finished faces that one strip of a slice's face leads to. It counts the bands that the
/// mover may end in, and those that the opponent may be left in.
fn large_replies(id: TableId, Slice { mover, opponent }: Slice) -> f64 {
    /// The placements in a band of some material, and how many bands of it are reached.
    struct Reached {
        in_band: f64,
        bands: f64,
    }
    let reached = |material: Material, most_bands: u8| {
        let (all, in_band) = Placements::sizes(id.variant().board(), material);
        Reached { in_band: (in_band / 64.0).ceil() * 64.0, bands: (all / in_band).ceil().min(most_bands.into()) }
    };
    let face = |ours: &Reached, theirs: &Reached| {
        let cells = ours.in_band * theirs.in_band;
        if cells > LARGE_REPLY as f64 { ours.bands * theirs.bands * cells } else { 0.0 }
    };
    // Each man may step or jump two ways, and be crowned.
    let stepped = reached(mover, 2 * mover.men);
    let staying = reached(mover, 1 + 2 * mover.men);
    let crowned = reached(mover.crowned(id.variant().rules()).unwrap_or(mover), mover.men);
    let whole = reached(opponent, 1);
    let mut cells = face(&stepped, &whole) + face(&crowned, &whole);
    for left in (1..opponent.pieces()).flat_map(Material::with_pieces) {
        if left.men <= opponent.men && left.kings <= opponent.kings {
            let theirs = reached(left, if left.men < opponent.men { 2 * opponent.men } else { 1 });
            cells += face(&staying, &theirs) + face(&crowned, &theirs);
        }
    }
    cells * bytes_a_reply_cell(id)
}

/// The memory of the large finished faces that a tile holds on to.
pub fn of_large_replies(id: TableId) -> f64 {
    id.slices().map(|slice| large_replies(id, slice)).fold(0.0, f64::max)
}

/// The memory of one thread that works on a strip, if the table has large tiles or reads large faces.
pub fn of_worker(id: TableId) -> f64 {
    let strip = |columns: f64, rows: f64| {
        let rows = (rows + 64.0).min(rows_a_strip(columns as usize) as f64);
        rows * (columns + 64.0)
    };
    let [rows, columns] = sizes(id).map(|(_, in_band)| in_band);
    let cells = strip(rows, columns).max(strip(columns, rows));
    // A strip is scored, transposed, and compressed. Its captures read some smaller faces whole.
    let planes = Values::planes(id.metric()) as f64;
    cells * (5.0 + 3.0 * planes) / 8.0 + 4.0 * LARGE_REPLY as f64 * bytes_a_reply_cell(id) + of_landings(id)
}

fn of_landings(id: TableId) -> f64 {
    if id.variant().rules().flying_kings { LANDINGS_BYTES as f64 } else { 0.0 }
}

/// The memory in which a tile that is not large is solved, with the small finished faces that it holds on to.
pub fn of_small_tile(id: TableId, method: Method) -> f64 {
    let planes = Values::planes(id.metric()) as f64;
    let bits_a_cell = match method {
        _ if has_needs(id) => 14.0 + 9.0 * Values::planes(Metric::Dtw) as f64,
        _ if id.is_of_marks() => return cells_of_tile(id) * 7.0 / 8.0 + 4e6 + of_worker(id),
        Method::Setrograde => 14.0 + 7.0 * planes,
        Method::Retrograde => 130.0 + 7.0 * planes,
    };
    // Distances are found a whole lane at a time, however few columns a face has.
    let [rows, columns] = size_in_blocks(id);
    let has_distances = has_needs(id) || id.metric() != Metric::Wdl;
    let padding = if has_distances { rows * columns - cells_of_face(id) } else { 0.0 };
    (cells_of_face(id) * bits_a_cell + 24.0 * padding) / 8.0 + 4e6 + of_landings(id)
}

/// What such a tile needs beside, to unpack and hold the large faces that it reads, if there are any.
pub fn of_large_reading(id: TableId) -> f64 {
    let replies = of_large_replies(id);
    if replies > 0.0 { replies + of_worker(id) } else { 0.0 }
}

/// The rows and columns of a large tile, which are filled up to whole blocks.
fn size_in_blocks(id: TableId) -> [f64; 2] {
    sizes(id).map(|(_, in_band)| (in_band / 256.0).ceil() * 256.0)
}

/// The cells of all the faces of a tile, filled up likewise.
fn cells_of_tile(id: TableId) -> f64 {
    let [rows, columns] = size_in_blocks(id);
    rows * columns * id.most_faces_a_tile() as f64
}

/// As [`of_small_tile`], for a large one.
pub fn of_large_tile(id: TableId) -> f64 {
    let in_blocks = size_in_blocks(id);
    let cells = cells_of_tile(id);
    let distances = Thresholds::USUAL.distances(id);
    let matrices = cells * distances.bits_a_cell() / 8.0;
    let sheet = Thresholds::USUAL.cells_a_sheet() + 256.0 * in_blocks[0].max(in_blocks[1]);
    let read_back = if distances == Distances::InJournal { PLANES_HELD as f64 * sheet / 8.0 } else { 0.0 };
    // Each row has its steps both ways, of four bytes each, and a bit for each square.
    let moves_a_king = if id.variant().rules().flying_kings { 12.0 } else { 4.0 };
    let a_row = |side: Material| 24.0 + 8.0 * (moves_a_king * f64::from(side.kings) + 2.0 * f64::from(side.men));
    let rows = in_blocks[0] * a_row(id.first().mover) + in_blocks[1] * a_row(id.first().opponent);
    // The finished faces are dropped before the blocks are packed.
    matrices + rows + of_large_replies(id).max(cells * scratch_bytes_a_cell(id) + read_back) + of_worker(id)
}

/// The least memory of a job that solves tiles.
fn of_job(id: TableId, method: Method) -> f64 {
    if Thresholds::USUAL.has_large_tiles(id, method) {
        of_large_tile(id) / WITH_SHELF
    } else {
        of_small_tile(id, method) + of_large_reading(id)
    }
}

/// The memory for finished faces beyond which a build gains little.
pub fn of_shelf(id: TableId) -> f64 {
    (id.cells() * bytes_a_reply_cell(id)).max(if id.metric() == Metric::Dtw { 3e9 } else { 1e9 })
}

/// How many times as long a cell's moves take to follow as in an average table of 7 pieces of checkers.
///
/// It is fitted to checkers of 7 to 9 pieces. Each piece adds captures, and each man adds tiles that read a tile and unpack it again.
fn slowness(id: TableId) -> f64 {
    let rules = id.variant().rules();
    let slice = id.first();
    let men = f64::from(slice.mover.men + slice.opponent.men);
    // Breakthrough has only men, and is timed as quick all the same.
    let for_men = 0.6 + if rules.has_kings() { men * men / 30.0 } else { 0.0 };
    let for_pieces = 1.16f64.powi(slice.pieces().saturating_sub(7).into());
    let for_kings = if rules.flying_kings { 2.0 } else { 1.0 };
    for_men * for_pieces * for_kings
}

/// Whether its moves are likely to lead to cursed positions. Then no table of marks is blank, and each reads faces as values do.
fn is_above_curses(id: TableId) -> bool {
    id.first().pieces() >= 7 && id.variant().rules().has_kings()
}

/// The cost of solving this share of a table.
pub fn of_solving(id: TableId, method: Method, share: f64) -> Cost {
    let cells = share * id.cells();
    let has_distances = id.metric() != Metric::Wdl;
    let slowness = slowness(id);
    let seconds_a_cell = match id.metric() {
        _ if has_needs(id) => 4.5e-9 * slowness + 1.7e-8,
        _ if id.is_of_marks() && is_above_curses(id) => 5.2e-9 * slowness,
        _ if id.is_of_marks() && id.has_cycles() => 3.5e-9 * slowness,
        _ if id.is_of_marks() => 1e-9 * slowness,
        _ if method == Method::Retrograde => 1.5e-7 * slowness,
        Metric::Wdl => 4.5e-9 * slowness,
        Metric::Dtc => 4.5e-9 * slowness + 5e-9,
        Metric::Dtw => 4.5e-9 * slowness + 1.6e-8,
    };
    // The shelf fills with smaller tables too, which together are about four times the largest.
    let cache = of_shelf(id).min(id.cells() * Values::planes(id.metric()) as f64);
    let scratch = 400.0 + cells * scratch_bytes_a_cell(id);
    // A large tile's interim files are about half of what its planes would take in memory.
    let is_large = Thresholds::USUAL.has_large_tiles(id, method);
    let planes = if has_distances { Distances::InMemory } else { Distances::None };
    let interim = if is_large { 0.5 * cells_of_tile(id) * planes.bits_a_cell() / 8.0 } else { 0.0 };
    let memory = of_job(id, method);
    Cost {
        cpu_seconds: 1e-3 + cells * seconds_a_cell,
        bytes: 0.0,
        memory,
        cache,
        checkpoints: scratch + interim,
        scratch,
        is_timed: is_timed(id),
        ..Cost::default()
    }
}

/// The same for each shard of some batches, which are all those of a table.
pub fn of_batches(batches: &[Batch], method: Method) -> Vec<Vec<Cost>> {
    let all = batches.last().map_or(1, |last| last.tiles().end);
    // A vast build has a million shards, but of few sizes.
    let mut known = HashMap::new();
    let of_batch = |&Batch { id, waves, ref shards, .. }: &Batch| {
        let cost = |tiles| of_tiles(id, method, tiles as f64 / all as f64, tiles as f64 / waves as f64);
        let sizes = shards.iter().map(|shard| shard.tiles.len());
        sizes.map(|tiles| *known.entry((tiles, waves)).or_insert_with(|| cost(tiles))).collect()
    };
    batches.iter().map(of_batch).collect()
}

/// Threads take the tiles of one wave, as many as fit, and share a tile only if it is large.
fn of_tiles(id: TableId, method: Method, share: f64, tiles_a_wave: f64) -> Cost {
    /// Threads share a face in parts of about so many cells.
    const CELLS_A_THREAD: f64 = (1 << 25) as f64;
    let cost = of_solving(id, method, share);
    let [rows, columns] = id.bands().map(|bands| bands.len(0) as f64);
    let threads_a_tile = (rows * columns / CELLS_A_THREAD).max(1.0);
    if Thresholds::USUAL.has_large_tiles(id, method) {
        return Cost { threads: threads_a_tile, ..cost };
    }
    let memory_a_tile = of_small_tile(id, method) + of_large_reading(id);
    Cost { threads: tiles_a_wave.max(1.0) * threads_a_tile, memory_a_thread: memory_a_tile / threads_a_tile, ..cost }
}

/// Marks take room only where a win can be long: under a material rule, or where the side that is ahead has only kings.
fn marks_a_million(id: TableId) -> u32 {
    match id.first() {
        _ if !id.has_cycles() => 5,
        _ if has_needs(id) => 9_000,
        Slice { mover: Material { men: 0, .. }, .. } => 12_000,
        _ => 200,
    }
}

/// The size of a cell in a finished table, but for the trend of values with the number of pieces.
fn level_bytes_a_cell(id: TableId) -> f64 {
    let sizes = id.variant().rules().table_sizes;
    let lead = id.first().mover.pieces() - id.first().opponent.pieces();
    let a_million = match id.metric() {
        Metric::Wdl if id.is_of_marks() => marks_a_million(id),
        Metric::Wdl => sizes.values[usize::from(lead).min(2)],
        Metric::Dtc => sizes.to_conversion,
        Metric::Dtw => sizes.to_end,
    };
    f64::from(a_million) / 1e6
}

/// The size of a cell in the finished table. With more pieces, fewer cells are calm positions.
pub fn bytes_a_cell(id: TableId) -> f64 {
    let trend = if id == id.values() { f64::from(id.variant().rules().table_sizes.trend) / 100.0 } else { 1.0 };
    level_bytes_a_cell(id) * trend.powi(i32::from(id.first().pieces()) - 8)
}

/// The size of a cell in its scratch, which for values has the threatened positions too, and a quicker coding.
pub fn scratch_bytes_a_cell(id: TableId) -> f64 {
    let exact_needs = if has_needs(id) { 0.15 } else { 0.0 };
    exact_needs + level_bytes_a_cell(id) * if id == id.values() { 2.7 } else { 1.0 }
}

/// Whether a table is within the largest whole builds of its kind that have been timed.
fn is_timed(id: TableId) -> bool {
    let (on_small_board, on_others) = match id.metric() {
        Metric::Wdl if id.is_of_marks() => (8, 6),
        Metric::Wdl => (9, 6),
        Metric::Dtc | Metric::Dtw => (6, 4),
    };
    id.first().pieces() <= if id.variant().board() == Board::SMALL { on_small_board } else { on_others }
}

/// The memory in which one panel of values is arranged: a block, and a dozen planes of the panel with its runs.
pub fn of_panel(id: TableId) -> f64 {
    let [rows, columns] = sizes(id).map(|(_, in_band)| (in_band + 64.0).min(SIDE as f64));
    4e6 + 3.25 * rows * columns
}

/// The memory of the sample that a code is fitted to, which is held beside the panels.
pub fn of_sample(id: TableId) -> f64 {
    id.cells().min(1e8)
}

/// The cost of writing one of a table's shards from its scratch.
pub fn of_writing(id: TableId, shards: usize) -> Cost {
    let cells = id.cells() / shards as f64;
    let bytes = 1000.0 + cells * bytes_a_cell(id);
    let copying = Cost {
        cpu_seconds: 1e-3 + 2e-9 * bytes,
        bytes,
        memory: 4e6,
        checkpoints: bytes,
        is_timed: is_timed(id),
        ..Cost::default()
    };
    if id != id.values() {
        return copying;
    }
    // Panels of values are arranged in any order.
    let threads = (Panels::of(id).count() / shards) as f64;
    let cpu_seconds = 1e-3 + 3e-10 * cells + 2e-7 * bytes;
    Cost { cpu_seconds, memory: of_panel(id) + of_sample(id), threads, ..copying }
}
