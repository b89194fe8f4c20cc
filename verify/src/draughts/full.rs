//! Proves a table tile by tile, the most advanced men first, so that every move out of a tile leads to one that is proved or to a
//! smaller table.
//!
//! A table of values has no threatened positions, and later tiles need them. So the proof has [scratch](setrograde_formats::draughts::scratch)
//! of its own, in batches as a build has, with the faces that it has proved.

use super::sets::{self, Faces, Kept, Suspect, Unsaved, Verdict};
use super::{describe, region, what_is_proved, wrong};
use crate::{Failure, GoOn, Induction, Report, Step};
use rayon::prelude::*;
use setrograde_formats::draughts::scratch::{Batch, Summary};
use setrograde_formats::draughts::{Face, Material, Metric, Placements, Slice, TableId, Tiling};
use setrograde_formats::{Error, Result};
use setrograde_probe::draughts::Draughts;
use std::sync::Arc;

/// The tiles in hand are as many of one wave as have about so many bits of scores, or else one.
const BITS_IN_HAND: f64 = (1u64 << 30) as f64;
/// A region of more cells is not searched for the very position that is wrong, since that could take hours.
const MOST_CELLS_SEARCHED: f64 = 1e8;

/// The bits of a cell in the faces that the proof of a table reads and keeps.
fn planes(id: TableId) -> usize {
    match id.material_rule() {
        _ if !id.is_of_marks() => sets::planes(id.metric()),
        Some(_) => sets::planes(Metric::Dtw),
        None => sets::planes(Metric::Wdl) + 1,
    }
}

/// The most bits that the proof of a tile holds for each cell of one face.
fn bits_at_peak(id: TableId) -> usize {
    // A face's scores, and which of its positions are quiet.
    let reading = sets::planes(id.metric()) + 1;
    let (for_each_face, for_one_at_a_time) = match id.metric() {
        // The curses, the wins and losses, and the needs both ways round.
        _ if id.is_of_marks() && id.material_rule().is_some() => (reading + 2 + 2 * sets::planes(Metric::Dtw), 2),
        // The seven grids of the countdown; then a mark as it is found, and as it is stored.
        _ if id.is_of_marks() => (reading + 7, 4),
        // Which are stored, and the scores the other way round, while the threatened positions are solved.
        Metric::Wdl => (2 * reading, 0),
        Metric::Dtc | Metric::Dtw => (reading, reading),
    };
    id.most_faces_a_tile() * for_each_face + for_one_at_a_time
}

/// The [`Induction`] for one shard of a batch of tiles.
pub struct TileProof<'a> {
    tables: Draughts<'a>,
    id: TableId,
    kept: Arc<Kept>,
    waves: Vec<Vec<Face>>,
}

impl<'a> TileProof<'a> {
    /// The scratch in `kept` must have the earlier batches as far as its stripe, and all those of the tables of values that it [reaches](TableId::reach).
    pub fn new(tables: Draughts<'a>, kept: Arc<Kept>, batch: &Batch, shard: usize) -> TileProof<'a> {
        TileProof {
            tables,
            id: batch.id,
            kept,
            waves: Tiling::waves_within(batch.id, batch.shards[shard].tiles.clone()),
        }
    }

    /// The positions of a table, about, and the bytes that its proof needs at a time.
    pub fn size(id: TableId) -> (f64, f64) {
        let board = id.variant().board();
        let Slice { mover, opponent } = id.first();
        let placements = |side| Placements::sizes(board, side).0;
        let band = |side| Placements::sizes(board, side).1;
        let planes = planes(id) as f64;
        let cells = |mover, opponent| (band(mover) + 64.0) * (band(opponent) + 64.0);
        let face = |mover, opponent| cells(mover, opponent) * planes / 8.0;
        let slices = id.slices().count() as f64;

        let tile = cells(mover, opponent) * bits_at_peak(id) as f64 / 8.0;
        let tiles = (slices * placements(mover) * placements(opponent) * planes / 4.0).min(BITS_IN_HAND / 2.0);
        let read_by = |ours: Material, theirs: Material| {
            let bands = (placements(ours) / band(ours)).ceil();
            let men_moved = (bands - 1.0).min(3.0 * f64::from(ours.men)) * face(ours, theirs);
            let crowned = ours.crowned(id.variant().rules()).map_or(0.0, |crowned| 1.5 * face(crowned, theirs));
            let smaller = [false, true].into_iter().filter_map(|is_king| theirs.without(is_king));
            let captured: f64 = smaller.map(|left| bands.min(20.0) * 2.0 * face(ours, left)).sum();
            // A step of a king takes 8 bytes.
            let moves = if id.variant().rules().flying_kings { 14.0 } else { 4.0 };
            men_moved + crowned + captured + band(ours) * (48.0 + 8.0 * moves * f64::from(ours.pieces()))
        };
        let bytes = tile.max(tiles) + read_by(mover, opponent) + (slices - 1.0) * read_by(opponent, mover);
        // About seven in ten pairs of placements do not overlap.
        (0.7 * slices * placements(mover) * placements(opponent), bytes)
    }

    fn prove_tiles(&self, go_on: GoOn) -> Result<Step> {
        let TileProof { tables, id, kept, waves } = self;
        let [rows, columns] = id.bands().map(|bands| bands.len(0));
        let bits_a_tile = 2.0 * (rows * columns * planes(*id)) as f64;
        let tiles_in_hand = (BITS_IN_HAND / bits_a_tile).max(1.0) as usize;
        let first_block = kept.scratch().of(*id).tiling().first_block(waves[0][0]);
        let mut step = Step::default();
        let mut summary = Summary::default();
        for tiles in waves.iter().flat_map(|wave| wave.chunks(tiles_in_hand)) {
            let faces =
                Faces { tables: *tables, kept, unsaved: Unsaved { id: *id, first_block, blocks: &step.blocks }, go_on };
            let prove = |&tile: &Face| {
                if id.is_of_marks() { sets::prove_marks(&faces, tile) } else { sets::prove(&faces, id.metric(), tile) }
            };
            let verdicts: Vec<Verdict> = tiles.par_iter().with_max_len(1).map(prove).collect::<Result<_>>()?;
            for verdict in verdicts {
                let proved = match verdict {
                    Verdict::Proved(proved) => proved,
                    Verdict::Refuted(suspect) => return Ok(self.failed(self.blame(suspect, go_on)?)),
                    Verdict::Mismarked(failure) => return Ok(self.failed(vec![failure])),
                };
                for (count, blocks) in proved {
                    step.states += count.tally.positions() as f64;
                    summary.add(*id, count.face, count.hash, count.tally);
                    step.blocks.extend(blocks);
                }
            }
        }
        step.summary = summary.write();
        Ok(step)
    }

    fn failed(&self, failures: Vec<Failure>) -> Step {
        Step { report: Report::of_many(self.what(), 0, failures), ..Step::default() }
    }

    /// The wrong values of a suspect's region, told from their neighbours one position at a time; or else the suspect itself.
    #[cold]
    fn blame(&self, suspect: Suspect, go_on: GoOn) -> Result<Vec<Failure>> {
        let tables = self.tables;
        let metric = self.id.metric();
        let kings = |side: Material| Placements::sizes(self.id.variant().board(), Material { men: 0, ..side }).0;
        let mut failures = Vec::new();
        if kings(self.id.first().mover) * kings(self.id.first().opponent) <= MOST_CELLS_SEARCHED {
            failures = region::prove_around(tables, metric, &suspect.position, go_on)?;
        }
        if failures.is_empty() {
            failures.push(wrong(
                tables,
                &suspect.position,
                metric,
                suspect.stored,
                describe(suspect.expected, metric),
            )?);
        }
        Ok(failures)
    }
}

impl Induction for TileProof<'_> {
    fn what(&self) -> String {
        what_is_proved(self.id)
    }

    fn steps(&self) -> usize {
        1
    }

    fn prove(&mut self, _: usize, go_on: GoOn) -> Result<Step> {
        let directory = self.tables.tables().directory();
        let is_of_a_table = |path: &std::path::Path| path.starts_with(directory.root().join(self.id.variant().name()));
        match self.prove_tiles(go_on) {
            // Lost scratch is no fault of the tables, and is made again.
            Err(Error::Damaged(damage)) if !is_of_a_table(&damage.path) => Err(Error::Damaged(damage)),
            Err(Error::Missing(path)) if !is_of_a_table(&path) => Err(Error::Missing(path)),
            Err(error) => Step::of_file_check(self.what(), directory, Err(error)),
            step => step,
        }
    }
}
