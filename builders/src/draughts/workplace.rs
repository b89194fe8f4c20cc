//! What the tiles of one table are solved from: the faces of other tables, and its own earlier tiles.

use super::crew::Crew;
use super::pack::{self, Area};
use super::shelf::Shelf;
use super::solved::Values;
use crate::{Cpu, Job};
use setrograde_formats::draughts::scratch::Scratch;
use setrograde_formats::draughts::{Cut, Face, Material, Metric, Patch, Placements, TableId, Tables};
use setrograde_formats::{Malformed, Result};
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

    /// What `read` makes of one block of a face in a table's scratch, which may be the job's own.
    pub fn read_scratch<T>(
        &self,
        table: TableId,
        face: Face,
        number: usize,
        read: impl FnOnce(&[u8]) -> Result<T, Malformed>,
    ) -> Result<T> {
        let faces = self.scratch.of(table);
        let in_table = faces.tiling().first_block(face) + number;
        if let Some(in_job) = in_table.checked_sub(self.first_block).filter(|_| table == self.id) {
            return read(&self.job.block(in_job)?).map_err(|cause| self.job.blame_checkpoint(cause));
        }
        let block = faces.block(in_table)?;
        read(&block.bytes).map_err(block.blame())
    }

    /// One block of a finished face as it is stored: with any value where the mover must capture.
    pub fn stored_block(&self, metric: Metric, face: Face, number: usize) -> Result<(Area, Values)> {
        let area = Cut::new(metric, self.size(face)?).area(number);
        let lists = self.tables.lists().of_slice(face.slice)?;
        let patch = Patch { rules: self.variant().rules(), lists, bands: face.bands, area };
        let unpack = |block: &[u8]| pack::unpack_block(self.cpu(), metric, &patch, block);
        let table = TableId::new(self.variant(), metric, face.slice);
        let values = if metric != Metric::Wdl && table != self.id {
            let block = self.tables.distances(metric).block(face, number)?;
            unpack(&block.bytes).map_err(block.blame())?
        } else {
            self.read_scratch(table, face, number, unpack)?
        };
        Ok((patch.area, values))
    }

    /// As [`stored_block`](Self::stored_block), for the whole face.
    pub fn stored(&self, metric: Metric, face: Face) -> Result<Values> {
        let size = self.size(face)?;
        let blocks = (0..Cut::new(metric, size).blocks()).map(|number| self.stored_block(metric, face, number));
        Values::of_blocks(metric, size, blocks)
    }

    #[inline]
    pub fn go_on(&self) -> Result<()> {
        self.job.go_on()
    }

    pub fn count(&self, operations: u64) {
        self.job.count(0.0, operations);
    }
}
