//! Checks of the draughts tables.

use super::Draughts;
use crate::jobs::Checking;
use crate::requests::Question;
use setrograde_formats::draughts::{Metric, TableId};
use setrograde_formats::internal::engine::{self, table_in_any_form};
use setrograde_formats::{Directory, Header, ShardId};
use setrograde_probe::{Result, Tablebase};
use setrograde_verify::internal::{Kept, ProofCost};
use setrograde_verify::strategy::Proof;
use setrograde_verify::{Induction, Report, Sampling, draughts};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Checking for Draughts {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        draughts::sample(tables.draughts(self.variant), sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        draughts::compare(tables.draughts(self.variant), other.draughts(self.variant))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        table_in_any_form(table).iter().flat_map(TableId::inputs).map(|input| input.name()).collect()
    }

    /// A table with distances comes with its wins, draws and losses, and with the distances of the smaller tables.
    fn built_before(&self, table: &str) -> Vec<String> {
        if let Some(id) = engine::named(table) {
            return id.inputs().into_iter().map(engine::name).chain([id.name()]).collect();
        }
        let Some(id) = TableId::named(table) else { return Vec::new() };
        let plain = TableId::new(self.variant, Metric::Wdl, id.first());
        let smaller = plain.inputs().into_iter().map(|input| TableId::new(self.variant, id.metric(), input.first()));
        smaller.chain((plain != id).then_some(plain)).map(|table| table.name()).collect()
    }

    /// The engine form needs no packed table, but the smaller ones in either form.
    fn needed_beside(&self, table: &str, present: &BTreeSet<String>) -> Vec<String> {
        let Some(id) = engine::named(table) else { return self.inputs(table) };
        let in_some_form = |input: TableId| match engine::name(input) {
            name if !present.contains(&name) && present.contains(&input.name()) => input.name(),
            name => name,
        };
        id.inputs().into_iter().map(in_some_form).collect()
    }

    fn other_form(&self, table: &str) -> Option<String> {
        TableId::named(table).filter(|id| id.metric() == Metric::Wdl).map(engine::name)
    }

    fn shards(&self, table: &str) -> usize {
        usize::from(table_in_any_form(table).is_some())
    }

    fn holds(&self, table: &str, part: &str) -> bool {
        let Ok(slice) = self.slice(part) else { return false };
        table_in_any_form(table).is_some_and(|table| table.slices().any(|held| held == slice))
    }

    fn proof_cost(&self, _: &Directory, shard: &Header) -> ProofCost {
        ProofCost::of_draughts(shard)
    }

    /// It probes only to name a wrong value, and where it must read the engine form again.
    fn kept_by_proof(&self, memory: usize) -> usize {
        memory - memory / 16
    }

    fn induction<'a>(
        &'a self,
        tables: &'a Tablebase,
        kept: &Arc<Kept>,
        id: &ShardId,
    ) -> Result<Box<dyn Induction + 'a>> {
        Ok(Box::new(draughts::Full::sharing(tables.draughts(self.variant), id, kept.clone())?))
    }

    fn strategy(&self, tables: &Tablebase, question: &Question) -> Result<Proof> {
        Proof::of_draughts(tables.draughts(self.variant), &self.parse(question.position)?)
    }
}
