//! Checks of a finite game's tables.

use super::{Finite, Presented};
use crate::jobs::Checking;
use crate::requests::Question;
use setrograde_formats::finite::table_name;
use setrograde_formats::{Header, ShardId};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_verify::internal::{Kept, ProofCost};
use setrograde_verify::strategy::Proof;
use setrograde_verify::{Induction, Report, Sampling, finite};
use std::sync::Arc;

impl<G: Presented> Checking for Finite<G> {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        finite::sample(&tables.finite(&self.rules), sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        finite::compare(&tables.finite(&self.rules), &other.finite(&self.rules))
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        let Some(table) = self.table(table) else { return Vec::new() };
        self.rules.inputs(table).into_iter().map(|input| table_name(&self.rules, input)).collect()
    }

    fn shards(&self, table: &str) -> usize {
        usize::from(self.table(table).is_some())
    }

    fn proof_cost(&self, shard: &Header) -> ProofCost {
        self.table(&shard.id.table).map(|table| ProofCost::of_finite(&self.rules, table)).unwrap_or_default()
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, _: &Arc<Kept>, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        let stray = || Error::damaged(&tables.directory().file(id), None, "it is no table of this game");
        let table = self.table(&id.table).ok_or_else(stray)?;
        Ok(Box::new(finite::Full::new(tables.finite(&self.rules), table)))
    }

    fn strategy(&self, _: &Tablebase, _: &Question) -> Result<Proof> {
        let cause = format!("a strategy needs distances, which {} tables lack: use `verify --level full`", G::NAME);
        Err(Error::input(cause))
    }
}
