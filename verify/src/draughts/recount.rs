//! The last steps of a table's proof: every block decodes, and the header's tallies and content hash are those of the values.
//!
//! The proof goes by regions, but the hash goes by faces, so this is a pass of its own.

use crate::GoOn;
use crate::header::Expected;
use rayon::prelude::*;
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::{Cut, Face, LONGEST, Longest, Patch, RunCode, TableId, Tally, Tiling};
use setrograde_formats::internal::engine::{self, Summary};
use setrograde_formats::{Access, Digest, Error, Result, ShardId};
use setrograde_games::draughts::{Pieces, Position};
use setrograde_probe::draughts::{Draughts, Metric, Outcome, Wdl};
use setrograde_probe::internal::Reading;

/// The bit matrices in the hash of a face: "wins", "does not lose", and any plies from the highest bit down.
pub fn planes(metric: Metric) -> usize {
    if metric == Metric::Wdl { 2 } else { 2 + LONGEST.count_ones() as usize }
}

/// The hashes and tallies of a table's first few faces.
pub struct Recount<'a> {
    tables: Draughts<'a>,
    id: TableId,
    form: Reading,
    /// Every face, in the order of the file.
    faces: Vec<Face>,
    sections: Vec<Digest>,
    /// Of the table's first slice, and of the reverse.
    tallies: [Tally; 2],
}

impl<'a> Recount<'a> {
    pub fn new(tables: Draughts<'a>, id: TableId, form: Reading) -> Result<Recount<'a>> {
        let tiles = Tiling::waves(tables.tables().lists().of_slice(id.first())?).flatten();
        let faces = tiles.flat_map(Face::with_reverse).collect();
        Ok(Recount { tables, id, form, faces, sections: Vec::new(), tallies: Default::default() })
    }

    pub fn faces(&self) -> usize {
        self.faces.len()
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

    /// Counts the faces up to and including this one. After the last, it checks the header.
    pub fn advance_to(&mut self, last: usize, go_on: GoOn) -> Result<()> {
        while let Some(&face) = self.faces.get(self.sections.len()).filter(|_| self.sections.len() <= last) {
            let (section, mut tally) = self.count_face(face, go_on)?;
            if self.form == Reading::Packed {
                tally.bytes = self.check_blocks(face)?;
            }
            self.sections.push(section);
            self.tallies[usize::from(face.slice != self.id.first())].add(tally);
        }
        if last + 1 < self.faces.len() {
            return Ok(());
        } else if self.form == Reading::Engine {
            return self.check_engine_form();
        }
        let (shard, _) = self.tables.tables().open(self.id.metric(), self.id.first())?;
        let inputs = self.id.inputs().iter().map(TableId::name).collect();
        let expected = Expected { inputs, sections: self.sections.clone(), summary: Tally::write(self.tallies) };
        expected.check(shard.path(), shard.header())
    }

    /// The engine form has only one way to be read, which the proof has taken, provided that its pages are of equal length.
    /// Its content hash is that of the packed form, captures and threats included.
    fn check_engine_form(&self) -> Result<()> {
        let directory = self.tables.tables().directory();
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

    /// Decodes the blocks of a face, even those with no position in them, as preloading would. Returns their bytes.
    fn check_blocks(&self, face: Face) -> Result<u64> {
        let files = self.tables.tables();
        let (shard, tiling) = files.open(self.id.metric(), face.slice)?;
        let lists = files.lists().of_slice(face.slice)?;
        let cut = Cut::new(self.id.metric(), files.lists().size(face)?);
        let check = |in_face: usize| {
            let number = tiling.first_block(face) + in_face;
            let block = shard.block(number)?;
            // Any bytes decode as distances, and there is but one way to read them.
            if self.id.metric() == Metric::Wdl {
                let patch =
                    Patch { rules: self.id.variant().rules(), lists, bands: face.bands, area: cut.area(in_face) };
                RunCode::new(&block).and_then(|code| patch.unpack(&code, &block)).map_err(shard.blame(Some(number)))?;
            }
            Ok(block.len() as u64)
        };
        (0..cut.blocks()).into_par_iter().map(check).sum()
    }

    fn count_face(&self, face: Face, go_on: GoOn) -> Result<(Digest, Tally)> {
        let [movers, opponents] = self.tables.tables().lists().of_slice(face.slice)?;
        let rows: Vec<Pieces> = movers.iter(face.bands[0]).collect();
        let columns: Vec<Pieces> = opponents.iter(face.bands[1]).collect();
        let planes = planes(self.id.metric());
        // For each row, its bits in each plane in turn. Zeros bring the rows and the columns to multiples of 64.
        let plane_bytes = 8 * columns.len().div_ceil(64);
        let mut bits = vec![0u8; rows.len().next_multiple_of(64) * planes * plane_bytes];
        let count_row = |(bits, &mover)| go_on().and_then(|()| self.count_row(mover, &columns, bits));
        let tallies: Vec<Tally> =
            bits.par_chunks_mut(planes * plane_bytes).zip(&rows).map(count_row).collect::<Result<_>>()?;
        let mut total = Tally::default();
        tallies.into_iter().for_each(|tally| total.add(tally));
        let rows_of = |plane| bits.chunks(plane_bytes).skip(plane).step_by(planes);
        Ok((Digest::of((0..planes).flat_map(rows_of)), total))
    }

    fn count_row(&self, mover: Pieces, columns: &[Pieces], bits: &mut [u8]) -> Result<Tally> {
        let variant = self.id.variant();
        let metric = self.id.metric();
        let plane_bytes = bits.len() / planes(metric);
        let mut tally = Tally::default();
        for (column, &opponent) in columns.iter().enumerate() {
            let white = opponent.turned(variant.board());
            if white.all() & mover.all() != 0 {
                continue;
            }
            let position = Position::black_to_move_unchecked(variant, mover, white);
            let Outcome { wdl, plies } = self.tables.outcome(&position, metric)?;
            let mut set =
                |plane: usize, bit: bool| bits[plane * plane_bytes + column / 8] |= u8::from(bit) << (column % 8);
            set(0, wdl == Wdl::Win);
            set(1, wdl != Wdl::Loss);
            for (power, plane) in (2..planes(metric)).rev().enumerate() {
                set(plane, plies >> power & 1 == 1);
            }
            tally.wins += u64::from(wdl == Wdl::Win);
            tally.losses += u64::from(wdl == Wdl::Loss);
            tally.draws += u64::from(wdl == Wdl::Draw);
            if position.must_capture() {
                tally.captures += 1;
                tally.winning_captures += u64::from(wdl == Wdl::Win);
            }
            if metric != Metric::Wdl && wdl != Wdl::Draw {
                let longest = &mut tally.longest[usize::from(wdl == Wdl::Loss)];
                if longest.is_none_or(|longest| plies > longest.plies) {
                    *longest = Some(Longest { plies, sides: [mover, opponent] });
                }
            }
        }
        Ok(tally)
    }
}
