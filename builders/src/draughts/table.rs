//! Builds one table: its tiles wave by wave, as many at a time as the memory allows.

use super::cost::Thresholds;
use super::rows::{self, ColumnStore, large};
use super::share::{Memory, Share};
use super::shelf::Shelf;
use super::solved::Solved;
use super::workplace::Workplace;
use super::{pack, states};
use crate::{Job, Method};
use rayon::prelude::*;
use setrograde_formats::draughts::{Face, Place, TableId, Tables, Tally, Tiling};
use setrograde_formats::{Result, Section};

/// What the tables of one build share.
pub struct Builder {
    pub method: Method,
    /// Tables of at least so many pieces have tight blocks.
    pub tight_from: u8,
    pub large: Thresholds,
    pub tables: Tables,
    pub shelf: Shelf,
    pub columns: ColumnStore,
}

impl Builder {
    /// A section and a tally for each face of a tile.
    fn tile(&self, workplace: &Workplace, tile: Face) -> Result<Vec<(Section, Tally)>> {
        let cpu = workplace.cpu();
        let metric = workplace.id.metric();
        let tight = tile.slice.pieces() >= self.tight_from;
        let solver = rows::TileSolver { workplace, columns: &self.columns, large_reply: self.large.reply };
        let solved = match self.method {
            _ if self.large.has_large_tiles(workplace.id, self.method) => return large::solve(&solver, tile, tight),
            Method::Setrograde => solver.solve(tile)?,
            Method::Retrograde => states::solve(workplace, tile)?,
        };
        let store = |(face, solved): (Face, Solved)| {
            // Only one thread can shelve and hash, so any other that is free packs meanwhile.
            let shelve = || if self.method == Method::Setrograde { solver.shelve(face, &solved) } else { Ok(()) };
            let (content, blocks) = rayon::join(
                || shelve().map(|()| solved.content()),
                || pack::pack(cpu, metric, tight, workplace.size(face)?, &solved, || workplace.go_on()),
            );
            let blocks = blocks?;
            let corner = face.bands.map(|band| Place { band, offset: 0 });
            let mut tally = solved.tally(cpu, self.tables.lists().of_slice(face.slice)?, corner);
            tally.bytes = blocks.iter().map(|block| block.len() as u64).sum();
            Ok((Section { blocks, content: content? }, tally))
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
        let is_large = self.large.has_large_tiles(id, self.method);
        let memory = Memory { job: job.memory() as f64, shelf: self.shelf.own() as f64 };
        let Share { at_a_time, crew, spare } =
            Share::of(id, self.method, is_large, memory, rayon::current_num_threads());
        let _loan = self.shelf.borrow(spare as isize);
        for mut wave in Tiling::waves(lists) {
            // An earlier run may have saved the first faces.
            wave.retain(|tile| {
                faces_seen += tile.with_reverse().count();
                faces_seen > job.sections()
            });
            for tiles in wave.chunks(at_a_time) {
                let workplace = Workplace { job, id, tiling: &tiling, tables: &self.tables, shelf: &self.shelf, crew };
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
                if is_large {
                    // The tile's scratch files may go only once its blocks are safe.
                    job.checkpoint()?;
                    job.scratch().discard_earlier();
                }
                job.reached(job.sections() as f64 / tiling.faces() as f64)?;
            }
        }
        self.columns.trim(id.first().mover.pieces().max(5));
        Ok(Tally::write(tallies))
    }
}
