//! Solved faces, for as long as a build or a proof still needs them.
//!
//! A finished table of values has only calm positions, but to solve or prove a tile takes the threatened positions of the faces
//! that it leads to. So faces go first to scratch, which has every position in which the mover need not capture.
//!
//! Scratch is also how several machines share one table: its tiles are dealt out to [`Batch`]es.

mod batch;

pub use batch::{Batch, Portion};

use super::{Block, Face, ShardSize, TableId, Tally, Tiling};
use crate::bytes::{Cursor, put_string};
use crate::container::SCRATCH;
use crate::error::{Malformed, Result, ensure};
use crate::{Access, Digest, Directory, Shard, ShardId};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How the names of a table's scratch start, such as `checkers/scratch-wdl-1m2k-0m3k-`.
pub fn prefix(id: TableId) -> String {
    format!("{}/{SCRATCH}{}-{}-", id.variant().name(), id.kind(), id.first())
}

/// What the header of a finished table says of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    /// The hash of the hashes of its faces.
    pub content: Digest,
    /// Of the first slice, and of the reverse.
    pub tallies: [Tally; 2],
}

/// What a shard of scratch says of its faces.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    faces: Vec<Digest>,
    tallies: [Tally; 2],
    /// Those of the whole table, if some faces were copied from a finished file, which has no hash or tally for each.
    pub copied_from: Option<Totals>,
}

impl Summary {
    /// Counts the next face of a table.
    pub fn add(&mut self, id: TableId, face: Face, hash: Digest, tally: Tally) {
        self.faces.push(hash);
        self.tallies[usize::from(face.slice != id.first())].add(tally);
    }

    /// The stored form.
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, &self.faces.iter().flat_map(|hash| hash.0).collect::<Vec<_>>());
        put_string(&mut out, &Tally::write(self.tallies.clone()));
        if let Some(Totals { content, tallies }) = self.copied_from.clone() {
            out.extend(content.0);
            out.extend(Tally::write(tallies));
        }
        out
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(bytes: &[u8]) -> Result<Summary, Malformed> {
        let mut cursor = Cursor(bytes);
        let (faces, rest) = cursor.string()?.as_chunks();
        ensure(rest.is_empty(), "a hash is cut short")?;
        let tallies = Tally::read(cursor.string()?)?;
        let mut copied_from = None;
        if !cursor.0.is_empty() {
            copied_from = Some(Totals { content: Digest(cursor.array()?), tallies: Tally::read(cursor.0)? });
        }
        Ok(Summary { faces: faces.iter().copied().map(Digest).collect(), tallies, copied_from })
    }
}

/// A file with some consecutive blocks of a table.
struct Part {
    id: ShardId,
    first_block: usize,
    opened: OnceLock<Shard>,
}

/// The blocks of one table's solved faces. Files are read, never mapped, so that to delete one frees its disk.
pub struct SolvedFaces {
    directory: Directory,
    tiling: Tiling,
    parts: Vec<Part>,
}

impl SolvedFaces {
    fn in_scratch(directory: &Directory, id: TableId, size: ShardSize) -> SolvedFaces {
        let tiling = Tiling::new(id);
        let tiles: Vec<Face> = Tiling::waves(id).flatten().collect();
        let mut parts = Vec::new();
        for batch in Batch::all(id, size) {
            parts.extend(batch.shards.iter().zip(0..).map(|(shard, number)| Part {
                id: ShardId { table: batch.name(), number },
                first_block: tiling.first_block(tiles[shard.tiles.start]),
                opened: OnceLock::new(),
            }));
        }
        SolvedFaces { directory: directory.clone(), tiling, parts }
    }

    /// Those of a file that has all the blocks.
    pub(super) fn in_file(directory: &Directory, tiling: Tiling, shard: Shard) -> SolvedFaces {
        let part = Part { id: shard.header().id.clone(), first_block: 0, opened: shard.into() };
        SolvedFaces { directory: directory.clone(), tiling, parts: vec![part] }
    }

    /// The order of the blocks.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    fn open<'a>(&self, part: &'a Part) -> Result<&'a Shard> {
        match part.opened.get() {
            Some(shard) => Ok(shard),
            None => self.directory.open_with(&part.id, Access::Read).map(|shard| part.opened.get_or_init(|| shard)),
        }
    }

    /// The block of this number in the table.
    ///
    /// # Errors
    /// If its file is missing or damaged.
    pub fn block(&self, number: usize) -> Result<Block<'_>> {
        let part = &self.parts[self.parts.partition_point(|part| part.first_block <= number) - 1];
        Block::of(self.open(part)?, number - part.first_block)
    }

    /// What the summaries of the scratch add up to.
    ///
    /// # Errors
    /// As [`block`](Self::block).
    pub fn totals(&self) -> Result<Totals> {
        let mut faces = Vec::new();
        let mut tallies = <[Tally; 2]>::default();
        let mut copied_from = None;
        for part in &self.parts {
            let shard = self.open(part)?;
            let summary = Summary::read(&shard.header().summary).map_err(shard.blame(None))?;
            copied_from = copied_from.or(summary.copied_from);
            faces.extend(summary.faces);
            tallies.iter_mut().zip(summary.tallies).for_each(|(sum, tally)| sum.add(tally));
        }
        let Some(mut totals) = copied_from else { return Ok(Totals { content: Digest::of(&faces), tallies }) };
        for (copied, counted) in totals.tallies.iter_mut().zip(tallies) {
            copied.bytes = counted.bytes;
            copied.histogram = counted.histogram;
        }
        Ok(totals)
    }
}

/// The scratch of a game's tables in one directory.
pub struct Scratch {
    directory: Directory,
    size: ShardSize,
    tables: Mutex<FxHashMap<TableId, Arc<SolvedFaces>>>,
}

impl Scratch {
    /// That of a build or a proof with shards of this size. It touches no file.
    pub fn new(directory: Directory, size: ShardSize) -> Scratch {
        Scratch { directory, size, tables: Mutex::default() }
    }

    /// The size of its shards.
    pub fn size(&self) -> ShardSize {
        self.size
    }

    /// The faces of a table, which must [fit](TableId::fits).
    pub fn of(&self, id: TableId) -> Arc<SolvedFaces> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        tables.entry(id).or_insert_with(|| Arc::new(SolvedFaces::in_scratch(&self.directory, id, self.size))).clone()
    }
}
