//! The last check of a shard: the tallies and content hash in its header are those of the values that were proved.

use super::{Kept, what_is_proved};
use crate::{GoOn, Induction, Report, Step};
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::scratch::Totals;
use setrograde_formats::draughts::values::{END_PADDING, PAGE, Summary};
use setrograde_formats::draughts::{Metric, TableId, Tables, Tally};
use setrograde_formats::{Access, Error, Result, Shard};
use std::sync::Arc;

/// The [`Induction`] for a shard of a draughts table, once [all its tiles](super::TileProof) are proved.
pub struct HeaderProof<'a> {
    tables: &'a Tables,
    kept: Arc<Kept>,
    id: TableId,
    number: usize,
}

impl<'a> HeaderProof<'a> {
    /// For the shard of this number.
    pub fn new(tables: &'a Tables, kept: Arc<Kept>, id: TableId, number: usize) -> HeaderProof<'a> {
        HeaderProof { tables, kept, id, number }
    }

    /// The wins and losses of the values, less those that stand under the draw rules.
    fn cursed(&self, standing: [Tally; 2]) -> Result<[Tally; 2]> {
        let mut cursed = <[Tally; 2]>::default();
        let all = self.tables.values().tallies(self.id.first())?;
        for slice in (0..2).filter(|&slice| standing[slice].positions() > 0) {
            cursed[slice].wins = all[slice].wins.wrapping_sub(standing[slice].wins);
            cursed[slice].losses = all[slice].losses.wrapping_sub(standing[slice].losses);
        }
        Ok(cursed)
    }

    fn check(&self, totals: Totals) -> Result<()> {
        let shard = self.tables.directory().open_with(&self.id.shard(self.number), Access::Read)?;
        let header = shard.header();
        // The tiles were read from the shards that the first one counts.
        let shards = self.tables.directory().header(&self.id.shard(0))?.shards;
        if header.shards != shards || header.version != TableId::VERSION {
            return Err(Error::damaged(shard.path(), None, "it has the wrong number of shards, or format version"));
        }
        let summary = match self.id.metric() {
            _ if self.id.is_of_marks() => Tally::write(self.cursed(totals.tallies)?),
            Metric::Wdl => summary_of_values(&shard, totals.tallies)?,
            _ => Tally::write(totals.tallies),
        };
        let inputs = self.id.inputs().iter().map(TableId::name).collect();
        crate::header::Expected { inputs, content: totals.content, summary }.check(shard.path(), header)
    }
}

/// What the summary of a shard of values should be. A probe reads its panels as the proof has, provided that its pages are of
/// equal length.
fn summary_of_values(shard: &Shard, tallies: [Tally; 2]) -> Result<Vec<u8>> {
    let wrong = |cause| Error::damaged(shard.path(), None, cause);
    let mut bytes = 0;
    shard.scan(|page| {
        let is_in_place = bytes % PAGE == 0 && (1..=PAGE).contains(&page.len());
        bytes += page.len();
        if is_in_place { Ok(()) } else { Err(wrong("its pages are not of equal length")) }
    })?;
    let stated = &shard.header().summary;
    let mut summary = Summary::read(&mut Cursor(stated)).map_err(shard.blame(None))?;
    let stated_bytes = summary.tallies.each_ref().map(|tally| tally.bytes);
    if stated_bytes[0].checked_add(stated_bytes[1]) != bytes.checked_sub(END_PADDING).map(|bytes| bytes as u64) {
        return Err(wrong("its header miscounts its bytes"));
    }
    summary.tallies = tallies;
    summary.tallies.iter_mut().zip(stated_bytes).for_each(|(tally, bytes)| tally.bytes = bytes);
    let mut summary = summary.write();
    // Zeros bring the pages to a cache line.
    summary.resize(stated.len().max(summary.len()), 0);
    Ok(summary)
}

impl Induction for HeaderProof<'_> {
    fn what(&self) -> String {
        what_is_proved(self.id)
    }

    fn steps(&self) -> usize {
        1
    }

    fn prove(&mut self, _: usize, _: GoOn) -> Result<Step> {
        let totals = self.kept.scratch().of(self.id).totals()?;
        let positions = if self.number == 0 { totals.tallies.iter().map(Tally::positions).sum() } else { 0 };
        if let failed @ Err(_) = self.check(totals) {
            return Step::of_file_check(self.what(), self.tables.directory(), failed);
        }
        Ok(Step { report: Report::of_many(self.what(), positions, Vec::new()), ..Step::default() })
    }
}
