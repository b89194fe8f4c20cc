//! Solves one shard of a batch: its tiles wave by wave, as many at a time as the memory allows.

use super::cost::Thresholds;
use super::recoding::Recoder;
use super::rows::{self, ColumnStore, large};
use super::share::{Memory, Share};
use super::shelf::Shelf;
use super::solved::Solved;
use super::workplace::Workplace;
use super::{pack, states};
use crate::{Job, Method};
use rayon::prelude::*;
use setrograde_formats::draughts::format_1::PackedFile;
use setrograde_formats::draughts::scratch::{Batch, Scratch, Summary};
use setrograde_formats::draughts::{Cut, Face, Place, TableId, Tables, Tally, Tiling};
use setrograde_formats::{Error, Result, Section};

/// What the tables of one build share.
pub struct BatchSolver {
    pub method: Method,
    pub large: Thresholds,
    pub tables: Tables,
    pub scratch: Scratch,
    pub shelf: Shelf,
    pub columns: ColumnStore,
}

impl BatchSolver {
    /// A section and a tally for each face of a tile.
    fn tile(&self, workplace: &Workplace, tile: Face) -> Result<Vec<(Section, Tally)>> {
        let cpu = workplace.cpu();
        let metric = workplace.id.metric();
        let solver = rows::TileSolver { workplace, columns: &self.columns, large: self.large, curses: None };
        if workplace.id.is_of_marks() {
            return rows::marks::solve(&solver, tile);
        }
        let solved = match self.method {
            _ if self.large.has_large_tiles(workplace.id, self.method) => return large::solve(&solver, tile),
            Method::Setrograde => solver.solve(tile)?,
            Method::Retrograde => states::solve(workplace, tile)?,
        };
        let store = |(face, solved): (Face, Solved)| {
            // Only one thread can shelve and hash, so any other that is free packs meanwhile.
            let shelve = || if self.method == Method::Setrograde { solver.shelve(face, &solved) } else { Ok(()) };
            let (content, blocks) = rayon::join(
                || shelve().map(|()| solved.content()),
                || pack::pack(cpu, metric, workplace.size(face)?, &solved, || workplace.go_on()),
            );
            let blocks = blocks?;
            let corner = face.bands.map(|band| Place { band, offset: 0 });
            let mut tally = solved.tally(cpu, self.tables.lists().of_slice(face.slice)?, corner);
            tally.bytes = blocks.iter().map(|block| block.len() as u64).sum();
            Ok((Section { blocks, content: content? }, tally))
        };
        tile.with_reverse().zip(solved).map(store).collect()
    }

    /// The table's file in the packed layout of format 1, if it has one that was built from the inputs now present. Its
    /// blocks serve as scratch, so what an earlier release solved need not be solved again.
    fn packed_file(&self, id: TableId, job: &Job) -> Result<Option<PackedFile>> {
        match PackedFile::open(self.tables.directory(), id) {
            Err(Error::Damaged(_)) => Ok(None),
            file => Ok(file?.filter(|file| file.header.inputs_content == job.header().inputs_content)),
        }
    }

    /// As [`tile`](Self::tile), with no hashes and no counts of values; or nothing, if the file fails.
    fn copy_tile(&self, workplace: &Workplace, recoder: &Recoder, tile: Face) -> Option<Vec<(Section, Tally)>> {
        let copy = |face: Face| {
            let blocks = Cut::new(workplace.id.metric(), workplace.size(face).ok()?).blocks();
            recoder.blocks(face, 0..blocks).ok()
        };
        tile.with_reverse().map(copy).collect()
    }

    /// Solves the job's shard of a batch, and returns its summary.
    pub fn solve(&self, batch: &Batch, job: &mut Job) -> Result<Vec<u8>> {
        let id = batch.id;
        let waves = Tiling::waves_within(id, batch.shards[job.shard()].tiles.clone());
        let first_block = self.scratch.of(id).tiling().first_block(waves[0][0]);
        let faces = waves.iter().flatten().flat_map(|tile| tile.with_reverse()).count();
        let saved = job.saved_state().map(Summary::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
        let mut summary = saved.unwrap_or_default();
        let packed = self.packed_file(id, job)?;
        summary.copied_from = summary.copied_from.or(packed.as_ref().map(|file| file.totals.clone()));
        let recoder = packed.as_ref().map(|file| Recoder::new(id, file, job));

        let is_large = self.large.has_large_tiles(id, self.method);
        let memory = Memory { job: job.memory() as f64, shelf: self.shelf.own() as f64 };
        let Share { at_a_time, crew, reserved } =
            Share::of(id, self.method, is_large, memory, rayon::current_num_threads());
        let mut faces_seen = 0;
        for mut wave in waves {
            // An earlier run may have saved the first faces.
            wave.retain(|tile| {
                faces_seen += tile.with_reverse().count();
                faces_seen > job.sections()
            });
            for tiles in wave.chunks(at_a_time) {
                let BatchSolver { tables, scratch, shelf, .. } = self;
                let workplace = Workplace { job, id, first_block, faces, tables, scratch, shelf, crew };
                let copy_or_solve = |&tile: &Face| {
                    // Mostly a job has one thread, and so only one tile in hand.
                    let _reservation = shelf.reserve(reserved as usize / at_a_time);
                    recoder
                        .as_ref()
                        .and_then(|recoder| self.copy_tile(&workplace, recoder, tile))
                        .map_or_else(|| self.tile(&workplace, tile), Ok)
                };
                let results: Vec<_> = tiles.par_iter().with_max_len(1).map(copy_or_solve).collect();
                for (tile, solved) in tiles.iter().zip(results) {
                    let mut sections = Vec::new();
                    for (face, (section, tally)) in tile.with_reverse().zip(solved?) {
                        job.count(tally.positions() as f64, 0);
                        summary.add(id, face, section.content, tally);
                        sections.push(section);
                    }
                    job.push_all(sections, summary.write())?;
                }
                if is_large && job.sections() < faces {
                    // The tile's interim files may go only once its blocks are safe.
                    job.checkpoint()?;
                    job.interim().discard_earlier();
                }
                job.reached(job.sections() as f64 / faces as f64)?;
            }
        }
        self.columns.trim(id.first().mover.pieces().max(5));
        Ok(summary.write())
    }
}
