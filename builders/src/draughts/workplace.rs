//! What the tiles of one table are solved from: the faces of other tables, and its own earlier tiles.

use super::crew::Crew;
use super::pack::{self, Area};
use super::shelf::Shelf;
use super::solved::Values;
use crate::{Cpu, Job};
use setrograde_formats::Result;
use setrograde_formats::draughts::scratch::Scratch;
use setrograde_formats::draughts::{Block, Cut, Face, Material, Metric, Patch, Placements, TableId, Tables};
use setrograde_games::draughts::Variant;
use std::sync::Arc;

/// The format version of scratch and of checkpoints.
pub const WORK_VERSION: u32 = 2;

pub struct Workplace<'a> {
    pub job: &'a Job<'a>,
    pub id: TableId,
    /// The number in the table of the job's first block.
    pub first_block: usize,
    /// How many faces the job has.
    pub faces: usize,
    pub tables: &'a Tables,
    pub scratch: &'a Scratch,
    pub shelf: &'a Shelf,
    /// The threads for which there is memory, where each works on a strip of a large face.
    pub crew: Crew,
}

impl Workplace<'_> {
    pub fn variant(&self) -> Variant {
        self.id.variant()
    }

    #[inline]
    pub fn cpu(&self) -> Cpu {
        self.job.cpu()
    }

    pub fn list(&self, material: Material) -> Result<Arc<Placements>> {
        self.tables.lists().of(material).cloned()
    }

    pub fn size(&self, face: Face) -> Result<[usize; 2]> {
        self.tables.lists().size(face)
    }

    /// One block of a finished face as it is stored: with any value where the mover must capture.
    pub fn stored_block(&self, metric: Metric, face: Face, number: usize) -> Result<(Area, Values)> {
        let area = Cut::new(metric, self.size(face)?).area(number);
        let lists = self.tables.lists().of_slice(face.slice)?;
        let patch = Patch { rules: self.variant().rules(), lists, bands: face.bands, area };
        let unpack = |block: &[u8]| pack::unpack_block(self.cpu(), metric, &patch, block);
        let table = TableId::new(self.variant(), metric, face.slice);
        let of_file = |block: Block| unpack(&block.bytes).map_err(block.blame());
        let values = if metric != Metric::Wdl && table != self.id {
            of_file(self.tables.distances(metric).block(face, number)?)?
        } else {
            let faces = self.scratch.of(table);
            let in_table = faces.tiling().first_block(face) + number;
            match in_table.checked_sub(self.first_block).filter(|_| table == self.id) {
                Some(in_job) => unpack(&self.job.block(in_job)?).map_err(|cause| self.job.blame_checkpoint(cause))?,
                None => of_file(faces.block(in_table)?)?,
            }
        };
        Ok((patch.area, values))
    }

    /// As [`stored_block`](Self::stored_block), for the whole face.
    pub fn stored(&self, metric: Metric, face: Face) -> Result<Values> {
        let size = self.size(face)?;
        let mut values = Values::zeros(metric, size);
        for number in 0..Cut::new(metric, size).blocks() {
            let (area, block) = self.stored_block(metric, face, number)?;
            values.paste([0, 0], &block, [area[0].start, area[1].start]);
        }
        Ok(values)
    }

    #[inline]
    pub fn go_on(&self) -> Result<()> {
        self.job.go_on()
    }

    pub fn count(&self, operations: u64) {
        self.job.count(0.0, operations);
    }
}
