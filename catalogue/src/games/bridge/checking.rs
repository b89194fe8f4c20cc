//! Checks of the Bridge tables.

use super::Bridge;
use crate::jobs::Checking;
use crate::requests::Question;
use setrograde_formats::bridge::Level;
use setrograde_formats::{Directory, Header, ShardId};
use setrograde_probe::{Result, Tablebase};
use setrograde_verify::draughts::Kept;
use setrograde_verify::strategy::Proof;
use setrograde_verify::{Induction, ProofCost, Report, Sampling, bridge};
use std::sync::Arc;

impl Checking for Bridge {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report> {
        bridge::sample(tables, sampling)
    }

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report> {
        bridge::compare(tables, other)
    }

    fn inputs(&self, table: &str) -> Vec<String> {
        let Some((level, layout)) = Level::of_table(table) else { return Vec::new() };
        level.inputs().map(|input| input.table(layout)).collect()
    }

    fn shards(&self, table: &str) -> usize {
        let level = Level::of_table(table).filter(|(level, layout)| level.tricks <= layout.most_tricks());
        level.map_or(0, |(level, _)| level.prefixes().len())
    }

    fn proof_cost(&self, _: &Directory, shard: &Header) -> ProofCost {
        ProofCost::of_bridge(shard)
    }

    fn induction<'a>(&'a self, tables: &'a Tablebase, _: &Arc<Kept>, id: &ShardId) -> Result<Box<dyn Induction + 'a>> {
        Ok(Box::new(bridge::Full::new(tables.bridge().tables(), id)?))
    }

    fn strategy(&self, tables: &Tablebase, question: &Question) -> Result<Proof> {
        Proof::of_bridge(tables.bridge(), &question.bridge_position()?)
    }
}
