//! Checks of a finite game's tables.

use super::{Finite, Presented};
use crate::jobs::Checking;
use crate::requests::Question;
use setrograde_formats::finite::{distances_name, table_name};
use setrograde_formats::{Directory, Header, ShardId};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_verify::draughts::Kept;
use setrograde_verify::strategy::Proof;
use setrograde_verify::{Induction, Report, Sampling, finite};
use setrograde_verify::{ProofCost, finite::inputs_of_distances};
use std::sync::Arc;

impl<G: Presented> Checking for Finite<G> {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        finite::sample(&tables.finite(&self.rules), sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        finite::compare(&tables.finite(&self.rules), &other.finite(&self.rules))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        if let Some(table) = self.table_of_distances(table) {
            return inputs_of_distances(&self.rules, table);
        }
        let Some(table) = self.table(table) else { return Vec::new() };
        self.rules.inputs(table).into_iter().map(|input| table_name(&self.rules, input)).collect()
    }

    fn shards(&self, table: &str) -> usize {
        usize::from(self.table(table).or_else(|| self.table_of_distances(table)).is_some())
    }

    fn holds(&self, table: &str, part: &str) -> bool {
        self.table(part).is_some_and(|part| self.table_of_distances(table) == Some(part))
    }

    fn proof_cost(&self, directory: &Directory, shard: &Header) -> ProofCost {
        if let Some(table) = self.table_of_distances(&shard.id.table) {
            return ProofCost::of_finite_distances(&self.rules, table);
        }
        let Some(table) = self.table(&shard.id.table) else { return ProofCost::default() };
        let distances = ShardId { table: distances_name(&self.rules, table), number: 0 };
        ProofCost::of_finite(&self.rules, table, directory.file(&distances).exists())
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, _: &Arc<Kept>, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        if let Some(table) = self.table_of_distances(&id.table) {
            return Ok(Box::new(finite::FullDistances::new(tables.finite(&self.rules), table)));
        }
        let stray = || Error::damaged(&tables.directory().file(id), None, "it is no table of this game");
        let table = self.table(&id.table).ok_or_else(stray)?;
        Ok(Box::new(finite::Full::new(tables.finite(&self.rules), table)))
    }

    fn strategy(&self, _: &Tablebase, _: &Question) -> Result<Proof> {
        let cause = format!(
            "strategies are written for Bridge and draughts, and not for {}: use `verify --level full`",
            G::NAME
        );
        Err(Error::input(cause))
    }
}
