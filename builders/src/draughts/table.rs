//! Builds one table: its tiles wave by wave, as many at a time as the memory allows.

use super::rows::{self, ColumnStore};
use super::shelf::Shelf;
use super::workplace::Workplace;
use super::{cost, pack, states};
use crate::{Job, Method};
use rayon::prelude::*;
use setrograde_formats::draughts::{Face, TableId, Tables, Tally, Tiling};
use setrograde_formats::{Result, Section};

/// The tiles in hand for each thread. More would leave more work unsaved, and fewer would leave threads waiting.
const TILES_A_THREAD: usize = 2;

/// What the tables of one build share.
pub struct Builder {
    pub method: Method,
    /// Tables of at least so many pieces have tight blocks.
    pub tight_from: u8,
    pub tables: Tables,
    pub shelf: Shelf,
    pub columns: ColumnStore,
}

impl Builder {
    /// A section and a tally for each face of a tile.
    fn tile(&self, workplace: &Workplace, tile: Face) -> Result<Vec<(Section, Tally)>> {
        let solved = match self.method {
            Method::Setrograde => rows::TileSolver { workplace, columns: &self.columns }.solve(tile)?,
            Method::Retrograde => states::solve(workplace, tile)?,
        };
        let cpu = workplace.cpu();
        let metric = workplace.id.metric();
        let tight = tile.slice.pieces() >= self.tight_from;
        let store = |(face, solved): (Face, _)| {
            let blocks = pack::pack(cpu, metric, tight, workplace.size(face)?, &solved, || workplace.go_on())?;
            let mut tally = solved.tally(cpu, self.tables.lists().of_slice(face.slice)?, face.bands);
            tally.bytes = blocks.iter().map(|block| block.len() as u64).sum();
            Ok((Section { blocks, content: solved.content() }, tally))
        };
        tile.with_reverse().zip(solved).map(store).collect()
    }

    /// Builds a table, and returns its summary.
    pub fn build(&self, id: TableId, job: &mut Job) -> Result<Vec<u8>> {
        let lists = self.tables.lists().of_slice(id.first())?;
        let tiling = Tiling::new(id, lists);
        let saved = job.saved_state().map(Tally::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
        let mut tallies = saved.unwrap_or_default();
        let mut faces_seen = 0;
        let fitting = (job.memory() as f64 / cost::of_tile(id, self.method)) as usize;
        let at_a_time = fitting.clamp(1, TILES_A_THREAD * rayon::current_num_threads());
        // A quarter is left for blocks that are not yet saved, and for what the allocator holds back.
        let spare = 0.75 * job.memory() as f64 - at_a_time as f64 * cost::of_tile(id, self.method);
        let _loan = self.shelf.borrow(spare as usize);
        for mut wave in Tiling::waves(lists) {
            // An earlier run may have saved the first faces.
            wave.retain(|tile| {
                faces_seen += tile.with_reverse().count();
                faces_seen > job.sections()
            });
            for tiles in wave.chunks(at_a_time) {
                let workplace = Workplace { job, id, tiling: &tiling, tables: &self.tables, shelf: &self.shelf };
                let results: Vec<_> =
                    tiles.par_iter().with_max_len(1).map(|&tile| self.tile(&workplace, tile)).collect();
                for (tile, faces) in tiles.iter().zip(results) {
                    let mut sections = Vec::new();
                    for (face, (section, tally)) in tile.with_reverse().zip(faces?) {
                        tallies[usize::from(face.slice != id.first())].add(tally);
                        job.count(tally.positions() as f64, 0);
                        sections.push(section);
                    }
                    job.push_all(sections, Tally::write(tallies))?;
                }
                job.reached(job.sections() as f64 / tiling.faces() as f64)?;
            }
        }
        self.columns.trim(id.first().mover.pieces().max(5));
        Ok(Tally::write(tallies))
    }
}
