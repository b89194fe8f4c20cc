//! The layouts that format version 1 had for values and distances. Only migration reads them.
//!
//! | File | Layout |
//! |---|---|
//! | `wdl-SLICE`, *packed* | The blocks of today's [scratch](super::scratch) in one file, and some of them [tight](super::Patch) |
//! | `engine-SLICE` | The pages of today's [values](super::values) in one file, with the panels listed in another order |
//! | `dtc-SLICE`, `dtw-SLICE`, *packed* too | Today's blocks, each range-coded as a whole |

mod distances;
mod range_coder;

pub use distances::unpack_distances;

use super::scratch::{SolvedFaces, Totals};
use super::values::{Code, Panel, Panels, Strips, Summary};
use super::{Metric, Place, TableId, Tally, Tiling};
use crate::bytes::Cursor;
use crate::error::{Error, Malformed, Result, ensure};
use crate::{Access, Directory, FIRST_VERSION, Header, Shard, ShardId};
use setrograde_games::draughts::Variant;

const ENGINE: &str = "engine";

/// The `engine` file of a table of values.
pub fn engine_file(id: TableId) -> ShardId {
    ShardId { table: format!("{}/{ENGINE}-{}", id.variant().name(), id.first()), number: 0 }
}

/// The table whose `engine` file has this name.
pub fn named(table: &str) -> Option<TableId> {
    let (game, contents) = table.split_once('/')?;
    TableId::named(&format!("{game}/{}{}", Metric::Wdl.name(), contents.strip_prefix(ENGINE)?))
}

/// Whether this is the header of a packed file.
pub fn is_packed(header: &Header) -> bool {
    header.version == FIRST_VERSION && TableId::named(&header.id.table).is_some()
}

/// Fails if a table is there in an old layout alone. `first` is the header of its first shard, if that can be read.
pub(super) fn refuse(directory: &Directory, id: TableId, first: Option<&Header>) -> Result<()> {
    let holder = match first {
        Some(header) if is_packed(header) => directory.holding(&header.id),
        None if id == id.values() => directory.holding(&engine_file(id)),
        _ => None,
    };
    holder
        .map_or(Ok(()), |holder| Err(Error::OlderFormat { directory: holder.root().into(), game: id.variant().name() }))
}

/// The tables of a game that have a file in an old layout, each after its inputs.
///
/// # Errors
/// If its folder cannot be listed.
pub fn tables(directory: &Directory, variant: Variant) -> Result<Vec<TableId>> {
    let packed = |id: &ShardId| {
        TableId::named(&id.table).filter(|_| directory.header(id).is_ok_and(|header| is_packed(&header)))
    };
    let shards = directory.shards(variant.name())?;
    let mut tables: Vec<_> =
        shards.iter().filter(|id| id.number == 0).filter_map(|id| named(&id.table).or_else(|| packed(id))).collect();
    tables.sort_by_key(TableId::order);
    tables.dedup();
    Ok(tables)
}

/// A file of a directory, if it is there.
fn open(directory: &Directory, id: &ShardId) -> Result<Option<Shard>> {
    match directory.open_with(id, Access::Read) {
        Err(Error::Missing(_)) => Ok(None),
        shard => shard.map(Some),
    }
}

/// A packed file.
pub struct PackedFile {
    /// Its header.
    pub header: Header,
    /// Its content hash and tallies.
    pub totals: Totals,
    /// Its blocks.
    pub faces: SolvedFaces,
}

impl PackedFile {
    /// That of a table, if it has one.
    ///
    /// # Errors
    /// If it is damaged or cannot be read.
    pub fn open(directory: &Directory, id: TableId) -> Result<Option<PackedFile>> {
        let Some(shard) = open(directory, &id.shard(0))?.filter(|shard| is_packed(shard.header())) else {
            return Ok(None);
        };
        let header = shard.header().clone();
        let miscounted = || shard.blame(None)(Malformed("it has the wrong number of blocks"));
        // A tiling takes memory for each face, so the file must first show that it is long enough.
        let [ours, theirs] = id.bands();
        if ours.count() * theirs.count() > header.blocks {
            return Err(miscounted());
        }
        let tiling = Tiling::new(id);
        if tiling.blocks() != header.blocks {
            return Err(miscounted());
        }
        let totals =
            Totals { content: header.content, tallies: Tally::read(&header.summary).map_err(shard.blame(None))? };
        Ok(Some(PackedFile { header, totals, faces: SolvedFaces::in_file(directory, tiling, shard) }))
    }
}

/// An `engine` file.
pub struct EngineFile {
    /// Its blocks are the table's pages.
    pub shard: Shard,
    /// Its summary as it is written today.
    pub summary: Summary,
}

impl EngineFile {
    /// That of a table, if it has one.
    ///
    /// # Errors
    /// If it is damaged or cannot be read.
    pub fn open(directory: &Directory, id: TableId) -> Result<Option<EngineFile>> {
        let Some(shard) = open(directory, &engine_file(id))? else { return Ok(None) };
        let summary = read_summary(id, &shard.header().summary).map_err(shard.blame(None))?;
        Ok(Some(EngineFile { shard, summary }))
    }
}

/// Each slice has its code, and then its panels by the mover's strip and the opponent's.
fn read_summary(id: TableId, bytes: &[u8]) -> Result<Summary, Malformed> {
    const WRONG: &str = "it has the wrong number of panels";
    let numbering = Panels::of(id);
    ensure(numbering.count() <= bytes.len(), WRONG)?;
    let mut cursor = Cursor(bytes);
    let tallies = Tally::read(cursor.string()?)?;
    let mut summary = Summary { tallies, codes: Vec::new(), panels: vec![Panel::default(); numbering.count()] };
    let starts = id.bands().map(|bands| {
        let in_band =
            move |band| Strips::in_band(bands.len(band)).map(move |strip| Place { band, offset: strip.start });
        (0..bands.count()).flat_map(in_band).collect::<Vec<_>>()
    });
    ensure(cursor.count()? == id.slices().count(), WRONG)?;
    for slice in 0..id.slices().count() {
        summary.codes.push(Code::read(&mut cursor)?);
        ensure(cursor.count()? == starts[0].len() * starts[1].len(), WRONG)?;
        for &row in &starts[slice] {
            for &column in &starts[1 - slice] {
                summary.panels[numbering.holding(slice, [row, column])] = Panel::read(&mut cursor)?;
            }
        }
    }
    Ok(summary)
}
