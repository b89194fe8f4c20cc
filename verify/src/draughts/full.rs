//! Proves a table tile by tile, the most advanced men first, so that every move out of a tile leads to one that is proved or to a
//! smaller table.

use super::recount::Recount;
use super::sets::{self, Faces, Kept, Suspect, Verdict};
use super::{describe, region, wrong};
use crate::{Failure, GoOn, Induction, Report, Step};
use rayon::prelude::*;
use setrograde_formats::draughts::{Face, Material, Placements, Slice, TableId, Tiling};
use setrograde_formats::internal::engine;
use setrograde_formats::{Error, Result, ShardId};
use setrograde_probe::draughts::Draughts;
use setrograde_probe::internal::{Reading, reading};
use std::sync::Arc;

/// A step is as many tiles of one wave as have about so many bits of scores, or else one tile.
const BITS_A_STEP: f64 = (1u64 << 30) as f64;
/// A region of more cells is not searched for the very position that is wrong, since that could take hours.
const MOST_CELLS_SEARCHED: f64 = 1e8;

/// The [`Induction`] for a draughts table.
pub struct Full<'a> {
    tables: Draughts<'a>,
    id: TableId,
    /// The form that is being proved. The other, if it is built too, has a proof of its own.
    form: Reading,
    kept: Arc<Kept>,
    /// The tiles of each step but the last, which checks the header.
    steps: Vec<Vec<Face>>,
    recount: Recount,
}

impl<'a> Full<'a> {
    /// Readies the proof of a table. It remembers faces in as much memory as the tables' limit has left.
    ///
    /// # Errors
    /// If it is no table of this game, or cannot be opened.
    pub fn new(tables: Draughts<'a>, shard: &ShardId) -> Result<Full<'a>> {
        Full::sharing(tables, shard, Arc::new(Kept::new(tables.tables().memory_left())))
    }

    /// The same, with a memory that the proofs of the game's other tables share.
    #[doc(hidden)]
    pub fn sharing(tables: Draughts<'a>, shard: &ShardId, kept: Arc<Kept>) -> Result<Full<'a>> {
        let id = engine::table_in_any_form(&shard.table).filter(|id| id.variant() == tables.tables().variant());
        let id = id.ok_or_else(|| Error::input(format!("{shard} is of no table")))?;
        let form = if engine::named(&shard.table).is_some() { Reading::Engine } else { Reading::Packed };
        tables.tables().directory().header(shard)?;
        let lists = tables.tables().lists().of_slice(id.first())?;
        let bits_a_tile = 2.0 * (lists[0].band_len(0) * lists[1].band_len(0) * sets::planes(id.metric())) as f64;
        let tiles_a_step = (BITS_A_STEP / bits_a_tile).max(1.0) as usize;
        let in_steps = |wave: Vec<Face>| wave.chunks(tiles_a_step).map(<[Face]>::to_vec).collect::<Vec<_>>();
        let steps = Tiling::waves(lists).flat_map(in_steps).collect();
        Ok(Full { tables: reading(tables, Reading::Packed), id, form, kept, steps, recount: Recount::new(id) })
    }

    /// The positions of a table, about, and the bytes that its proof needs at a time.
    pub fn size(id: TableId) -> (f64, f64) {
        let board = id.variant().board();
        let Slice { mover, opponent } = id.first();
        let placements = |side| Placements::sizes(board, side).0;
        let band = |side| Placements::sizes(board, side).1;
        let planes = sets::planes(id.metric()) as f64;
        let face = |mover, opponent| (band(mover) + 64.0) * (band(opponent) + 64.0) * planes / 8.0;
        let slices = id.slices().count() as f64;

        // A face has its scores, and as much again for the proof's own bits and transposed copies.
        let tile = (slices + 2.0) * face(mover, opponent);
        let tiles = (slices * placements(mover) * placements(opponent) * planes / 4.0).min(BITS_A_STEP / 2.0);
        let read_by = |ours: Material, theirs: Material| {
            let bands = (placements(ours) / band(ours)).ceil();
            let men_moved = (bands - 1.0).min(3.0 * f64::from(ours.men)) * face(ours, theirs);
            let crowned = ours.crowned().map_or(0.0, |crowned| 1.5 * face(crowned, theirs));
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

    /// Proves the tiles of a step, which no move leads between. Gives how many positions they have, or what is wrong.
    fn prove_tiles(&mut self, step: usize, go_on: GoOn) -> Result<(u64, Vec<Failure>)> {
        let faces = Faces { tables: self.tables, kept: &self.kept, go_on };
        let prove = |&tile: &Face| sets::prove(&faces, self.id.metric(), self.form, tile);
        let verdicts: Vec<Verdict> = self.steps[step].par_iter().with_max_len(1).map(prove).collect::<Result<_>>()?;
        let mut counts = Vec::new();
        for verdict in verdicts {
            match verdict {
                Verdict::Proved(of_tile) => counts.extend(of_tile),
                Verdict::Refuted(suspect, form) => return Ok((0, self.blame(suspect, form, go_on)?)),
            }
        }
        if self.recount.faces() == self.faces_before(step) {
            counts.iter().for_each(|count| self.recount.add(count));
        }
        Ok((counts.iter().map(|count| count.tally.positions()).sum(), Vec::new()))
    }

    fn faces_before(&self, step: usize) -> usize {
        self.steps[..step].iter().flatten().flat_map(|tile| tile.with_reverse()).count()
    }

    /// The wrong values of a suspect's region, told from their neighbours one position at a time; or else the suspect itself.
    #[cold]
    fn blame(&self, suspect: Suspect, form: Reading, go_on: GoOn) -> Result<Vec<Failure>> {
        let tables = reading(self.tables, form);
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

    /// Checks the header. Any faces that were proved by another process, and not saved, are first counted again.
    fn check_header(&mut self, go_on: GoOn) -> Result<(u64, Vec<Failure>)> {
        for step in 0..self.steps.len() {
            if self.recount.faces() == self.faces_before(step) {
                let (_, failures) = self.prove_tiles(step, go_on)?;
                if !failures.is_empty() {
                    return Ok((0, failures));
                }
            }
        }
        self.recount.check(self.tables.tables(), self.form).map(|()| (0, Vec::new()))
    }
}

impl Induction for Full<'_> {
    fn what(&self) -> String {
        let game = self.id.variant().name();
        let pieces = self.id.first().pieces();
        format!(
            "{game}, {pieces} pieces, {}: every position, by induction",
            super::contents(self.id.metric(), self.form)
        )
    }

    fn steps(&self) -> usize {
        self.steps.len() + 1
    }

    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step> {
        match if step < self.steps.len() { self.prove_tiles(step, go_on) } else { self.check_header(go_on) } {
            Ok((positions, failures)) => {
                Ok(Step { states: positions as f64, report: Report::of_many(self.what(), positions, failures) })
            }
            Err(error) => Step::of_file_check(self.what(), self.tables.tables().directory(), Err(error)),
        }
    }

    fn save(&self) -> Vec<u8> {
        self.recount.save()
    }

    fn resume(&mut self, saved: &[u8]) {
        self.recount.resume(saved);
    }
}
