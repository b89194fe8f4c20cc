//! The last check of a table: the tallies and content hash in its header are those of the values that were proved.

use super::sets::Count;
use crate::header::Expected;
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::{TableId, Tables, Tally};
use setrograde_formats::internal::engine::{self, Summary};
use setrograde_formats::{Access, Digest, Error, Result, ShardId};
use setrograde_probe::internal::Reading;

/// The hashes and tallies of a table's first few faces, in the order of the file.
pub struct Recount {
    id: TableId,
    sections: Vec<Digest>,
    /// Of the table's first slice, and of the reverse.
    tallies: [Tally; 2],
}

impl Recount {
    pub fn new(id: TableId) -> Recount {
        Recount { id, sections: Vec::new(), tallies: Default::default() }
    }

    /// How many faces are counted.
    pub fn faces(&self) -> usize {
        self.sections.len()
    }

    pub fn add(&mut self, next: &Count) {
        self.sections.push(next.hash);
        self.tallies[usize::from(next.face.slice != self.id.first())].add(next.tally);
    }

    /// How many faces are counted, their hashes, and the tallies.
    pub fn save(&self) -> Vec<u8> {
        let mut state = Vec::from((self.sections.len() as u32).to_le_bytes());
        state.extend(self.sections.iter().flat_map(|section| section.0));
        state.extend(Tally::write(self.tallies));
        state
    }

    /// Goes on from what [`save`](Self::save) gave. After `None`, it starts from the first face.
    pub fn resume(&mut self, state: &[u8]) -> Option<()> {
        let (count, rest) = state.split_first_chunk()?;
        let (sections, tallies) = rest.split_at_checked(32 * u32::from_le_bytes(*count) as usize)?;
        self.tallies = Tally::read(tallies).ok()?;
        self.sections = sections.as_chunks().0.iter().copied().map(Digest).collect();
        Some(())
    }

    /// Checks the header of one form, once every face is counted.
    pub fn check(&self, tables: &Tables, form: Reading) -> Result<()> {
        if form == Reading::Engine {
            return self.check_engine_form(tables);
        }
        let (shard, _) = tables.open(self.id.metric(), self.id.first())?;
        let inputs = self.id.inputs().iter().map(TableId::name).collect();
        let expected = Expected { inputs, sections: self.sections.clone(), summary: Tally::write(self.tallies) };
        expected.check(shard.path(), shard.header())
    }

    /// A probe reads the engine form as the proof has, provided that its pages are of equal length.
    /// Its content hash is that of the packed form, captures and threats included.
    fn check_engine_form(&self, tables: &Tables) -> Result<()> {
        let directory = tables.directory();
        let shard = directory.open_with(&ShardId { table: engine::name(self.id), number: 0 }, Access::Read)?;
        let header = shard.header();
        let wrong = |cause| Error::damaged(shard.path(), None, cause);
        let mut bytes = 0;
        shard.scan(|page| {
            let is_in_place = bytes % engine::PAGE == 0 && (1..=engine::PAGE).contains(&page.len());
            bytes += page.len();
            if is_in_place { Ok(()) } else { Err(wrong("its pages are not of equal length")) }
        })?;
        let mut summary = Summary::read(&mut Cursor(&header.summary)).map_err(shard.blame(None))?;
        let stated_bytes = summary.tallies.map(|tally| tally.bytes);
        if stated_bytes[0].checked_add(stated_bytes[1])
            != bytes.checked_sub(engine::END_PADDING).map(|bytes| bytes as u64)
        {
            return Err(wrong("its header miscounts its bytes"));
        } else if header.inputs_content != Digest::of([Digest::of([header.content])]) {
            return Err(wrong("its inputs hash is not that of its content"));
        }
        summary.tallies = self.tallies;
        summary.tallies.iter_mut().zip(stated_bytes).for_each(|(tally, bytes)| tally.bytes = bytes);
        let mut summary = summary.write();
        // Zeros bring the pages to a cache line.
        summary.resize(header.summary.len().max(summary.len()), 0);
        Expected { inputs: vec![self.id.name()], sections: self.sections.clone(), summary }.check(shard.path(), header)
    }
}
