//! Checks of the draughts tables.

use super::Draughts;
use crate::jobs::{Checking, ProofScratch};
use crate::requests::Question;
use setrograde_builders::draughts::scratch_bytes_a_cell;
use setrograde_builders::{Cost, TablePlan};
use setrograde_formats::draughts::scratch::{self, Batch, Portion};
use setrograde_formats::draughts::{Metric, ShardSize, TableId, format_1};
use setrograde_formats::{Directory, Header, ShardId};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_verify::draughts::{HeaderProof, Kept, TileProof};
use setrograde_verify::strategy::Proof;
use setrograde_verify::{Induction, ProofCost, Report, Sampling, draughts};
use std::sync::Arc;

impl Checking for Draughts {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        draughts::sample(tables.draughts(self.variant), sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        draughts::compare(tables.draughts(self.variant), other.draughts(self.variant))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        TableId::named(table).iter().flat_map(TableId::inputs).map(|input| input.name()).collect()
    }

    /// A table of distances or marks comes with its values, and with the smaller tables of its own kind.
    fn built_before(&self, table: &str) -> Vec<String> {
        let Some(id) = TableId::named(table) else { return Vec::new() };
        let smaller = id.values().inputs().into_iter().map(|input| id.of_slice(input.first()));
        smaller.chain((id != id.values()).then(|| id.values())).map(|table| table.name()).collect()
    }

    fn shards(&self, table: &str) -> usize {
        TableId::named(table).map_or(0, |id| ShardSize::default().shards(id))
    }

    /// The order of a build, in which scratch is soon spent.
    fn rank(&self, table: &str) -> u64 {
        TableId::named(table).map_or(0, |id| id.order())
    }

    fn has_any_number_of_shards(&self) -> bool {
        true
    }

    fn check_format(&self, directory: &Directory) -> Result<()> {
        if format_1::tables(directory, self.variant)?.is_empty() {
            return Ok(());
        }
        Err(Error::OlderFormat { directory: directory.root().into(), game: self.variant.name() })
    }

    fn proof_scratch(&self, table: &str, size: ShardSize) -> Option<ProofScratch> {
        let id = TableId::named(table)?;
        let ProofCost { cpu_seconds, memory } = ProofCost::of_draughts(id);
        // The proof writes its runs in one direction only, and so takes more room for them than a build.
        let bytes = if id.metric() == Metric::Wdl { 1.5 * scratch_bytes_a_cell(id) * id.cells() } else { 0.0 };
        let batches = Batch::all(id, size);
        let tiles = batches.last()?.tiles().end;
        let cost = |shard: &Portion| {
            let share = shard.tiles.len() as f64 / tiles as f64;
            Cost { cpu_seconds: share * cpu_seconds, memory, scratch: share * bytes, ..Cost::default() }
        };
        let costed = |batch: &Batch| TablePlan {
            stripes: batch.stripes(),
            ..TablePlan::new(batch.name(), Vec::new(), batch.shards.iter().map(cost).collect())
        };
        let reads = id.scratch_read().iter().map(TableId::name).collect();
        Some(ProofScratch { prefix: scratch::prefix(id), batches: batches.iter().map(costed).collect(), reads })
    }

    fn holds(&self, table: &str, part: &str) -> bool {
        let Ok(slice) = self.slice(part) else { return false };
        TableId::named(table).is_some_and(|table| table.slices().any(|held| held == slice))
    }

    /// Its tiles are proved by then, and it is only read through.
    fn proof_cost(&self, _: &Directory, shard: &Header) -> ProofCost {
        ProofCost { cpu_seconds: 1e-4 + 1e-9 * shard.length as f64, memory: 1.6e7 }
    }

    /// It probes only to name a wrong value.
    fn kept_by_proof(&self, memory: usize) -> usize {
        memory - memory / 16
    }

    fn induction<'a>(
        &'a self,
        tables: &'a Tablebase,
        kept: &Arc<Kept>,
        id: &ShardId,
    ) -> Result<Box<dyn Induction + 'a>> {
        let number = id.number as usize;
        if let Some(batch) = Batch::named(&id.table, kept.scratch().size()) {
            return Ok(Box::new(TileProof::new(tables.draughts(self.variant), kept.clone(), &batch, number)));
        }
        let table = TableId::named(&id.table).ok_or_else(|| Error::input(format!("{id} is of no table")))?;
        Ok(Box::new(HeaderProof::new(tables.draughts(self.variant).tables(), kept.clone(), table, number)))
    }

    fn strategy(&self, tables: &Tablebase, question: &Question) -> Result<Proof> {
        Proof::of_draughts(tables.draughts(self.variant), &self.parse(question.position)?)
    }
}
