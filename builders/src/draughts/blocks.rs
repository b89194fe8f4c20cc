//! Writes a shard of distances or of marks. Its blocks are those of the scratch.

use super::recoding::with_conversions;
use crate::Job;
use setrograde_formats::draughts::marks::ScratchBlock;
use setrograde_formats::draughts::scratch::{SolvedFaces, Totals};
use setrograde_formats::draughts::{Split, TableId, Tables, Tally};
use setrograde_formats::{Result, Section};

pub const BLOCKS_A_SECTION: usize = 256;

/// The wins and losses that are cursed, from those that stand under the rules.
fn cursed(tables: &Tables, id: TableId, standing: [Tally; 2]) -> Result<[Tally; 2]> {
    let mut cursed = <[Tally; 2]>::default();
    if !tables.marks().is_blank(id)? {
        for ((cursed, all), standing) in cursed.iter_mut().zip(tables.values().tallies(id.first())?).zip(standing) {
            cursed.wins = all.wins.saturating_sub(standing.wins);
            cursed.losses = all.losses.saturating_sub(standing.losses);
        }
    }
    Ok(cursed)
}

/// Returns the shard's summary.
pub fn write(tables: &Tables, id: TableId, faces: &SolvedFaces, totals: Totals, job: &mut Job) -> Result<Vec<u8>> {
    job.finish.content = Some(totals.content);
    // The sections of a migration have a state, and are cut otherwise.
    if job.saved_state().is_some_and(|state| !state.is_empty()) {
        job.start_afresh();
    }
    let lasting = |number| {
        let block = faces.block(number)?;
        if id.is_of_marks() {
            return Ok(ScratchBlock::read(&block.bytes).map_err(block.blame())?.lasting.into());
        }
        Ok(block.bytes.into_owned())
    };
    let numbers = Split { items: faces.tiling().blocks(), shards: job.header().shards as usize }.range(job.shard());
    for first in numbers.clone().step_by(BLOCKS_A_SECTION).skip(job.sections()) {
        job.reached((first - numbers.start) as f64 / numbers.len() as f64)?;
        let blocks = (first..numbers.end).take(BLOCKS_A_SECTION).map(lasting).collect::<Result<_>>()?;
        job.push(Section { blocks, ..Section::default() }, Vec::new())?;
    }
    Ok(Tally::write(if id.is_of_marks() {
        cursed(tables, id, totals.tallies)?
    } else {
        with_conversions(id, totals.tallies)
    }))
}
