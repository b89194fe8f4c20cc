//! Writes a shard of distances. Its blocks are those of the scratch.

use crate::Job;
use setrograde_formats::draughts::scratch::{SolvedFaces, Totals};
use setrograde_formats::draughts::{Split, Tally};
use setrograde_formats::{Result, Section};

const BLOCKS_A_SECTION: usize = 256;

/// Returns the shard's summary.
pub fn write(faces: &SolvedFaces, totals: Totals, job: &mut Job) -> Result<Vec<u8>> {
    job.finish.content = Some(totals.content);
    let numbers = Split { items: faces.tiling().blocks(), shards: job.header().shards as usize }.range(job.shard());
    for first in numbers.clone().step_by(BLOCKS_A_SECTION).skip(job.sections()) {
        job.reached((first - numbers.start) as f64 / numbers.len() as f64)?;
        let blocks =
            (first..numbers.end).take(BLOCKS_A_SECTION).map(|number| Ok(faces.block(number)?.bytes.into_owned()));
        job.push(Section { blocks: blocks.collect::<Result<_>>()?, ..Section::default() }, Vec::new())?;
    }
    Ok(Tally::write(totals.tallies))
}
