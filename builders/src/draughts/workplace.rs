//! What the tiles of one table are solved from: the finished tables, and its own earlier tiles.

use super::pack;
use super::shelf::Shelf;
use super::solved::Values;
use crate::{Cpu, Job};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Material, Metric, Patch, Placements, TableId, Tables, Tiling};
use setrograde_games::draughts::Variant;
use std::sync::Arc;

pub struct Workplace<'a> {
    pub job: &'a Job<'a>,
    pub id: TableId,
    pub tiling: &'a Tiling,
    pub tables: &'a Tables,
    pub shelf: &'a Shelf,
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

    /// A finished face as its table has it: with any value where the mover must capture.
    pub fn stored(&self, metric: Metric, face: Face) -> Result<Values> {
        let id = TableId::new(self.variant(), metric, face.slice);
        let area = self.size(face)?.map(|cells| 0..cells);
        let lists = self.tables.lists().of_slice(face.slice)?;
        let whole = Patch { rules: self.variant().rules(), lists, bands: face.bands, area };
        if id == self.id {
            let first = self.tiling.first_block(face);
            let block = |number| self.job.block(first + number).map(Into::into);
            return pack::unpack(self.cpu(), metric, whole, block, |_, cause| self.job.blame_checkpoint(cause));
        }
        let (shard, tiling) = self.tables.open(metric, face.slice)?;
        let first = tiling.first_block(face);
        let blame = |number, cause| shard.blame(Some(first + number))(cause);
        pack::unpack(self.cpu(), metric, whole, |number| shard.block(first + number), blame)
    }

    #[inline]
    pub fn go_on(&self) -> Result<()> {
        self.job.go_on()
    }

    pub fn count(&self, operations: u64) {
        self.job.count(0.0, operations);
    }
}
