//! The tables of one distance metric: from a position to its block, which is unpacked whole.

use super::files::Found;
use super::{Block, Cut, Face, Lists, Metric, Outcome, Slice, Split, TableId, Tally, Tiling, unpack_distances};
use crate::cache::{Slots, Weigh};
use crate::error::{Error, Malformed, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, Shard, ShardId};
use setrograde_games::draughts::{Pieces, Variant};
use std::ops::Range;
use std::sync::Arc;

const MISCOUNTED: Malformed = Malformed("it has the wrong number of blocks");

/// The [`Outcome::code`] of each cell of a block.
struct Codes(Vec<u16>);

impl Weigh for Codes {
    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

struct ShardLayout {
    /// The number in the table of its first block.
    first_block: usize,
    blocks: Slots<Codes>,
}

struct DistanceTable {
    tiling: Tiling,
    split: Split,
    shards: Table<ShardLayout>,
}

impl DistanceTable {
    fn new(directory: &Directory, id: TableId, first: &Header) -> Result<DistanceTable> {
        let shards = first.shards as usize;
        // A tiling takes memory for each face, so the files must first show that they are long enough.
        let [ours, theirs] = id.bands();
        if ours.count() * theirs.count() > (first.blocks + 1) * shards {
            return Err(Error::damaged(&directory.file(&first.id), None, MISCOUNTED));
        }
        let tiling = Tiling::new(id);
        let split = Split { items: tiling.blocks(), shards };
        Ok(DistanceTable { tiling, split, shards: Table::new(directory, id.name(), shards, id.needs()) })
    }

    #[inline]
    fn shard(&self, number: usize, waits: bool) -> Result<&Opened<ShardLayout>> {
        self.shards.shard_if(waits, number, |shard| {
            let blocks = self.split.range(number);
            ensure(shard.header().blocks == blocks.len(), MISCOUNTED.0)?;
            Ok(ShardLayout { first_block: blocks.start, blocks: Slots::new(blocks.len()) })
        })
    }

    /// The shard that has a block of a face, and the block's number there.
    #[inline]
    fn locate(&self, face: Face, in_face: usize, waits: bool) -> Result<(&Opened<ShardLayout>, usize)> {
        let number = self.tiling.first_block(face) + in_face;
        let opened = self.shard(self.split.holding(number), waits)?;
        Ok((opened, number - opened.layout.first_block))
    }
}

/// Where a position is stored.
struct Address<'a> {
    opened: &'a Opened<ShardLayout>,
    block: usize,
    /// The rows and columns that the block has of its face.
    area: [Range<usize>; 2],
    /// The row and column in the face.
    cell: [usize; 2],
}

/// The tables of one game and one metric with distances, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it cannot be
/// read. Unless it `waits`, it fails with [`Error::NotInMemory`] rather than read a file.
pub struct DistanceTables {
    variant: Variant,
    metric: Metric,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    tables: Found<DistanceTable>,
}

impl DistanceTables {
    pub(super) fn new(
        variant: Variant,
        metric: Metric,
        directory: Directory,
        cache: Arc<Cache>,
        lists: Arc<Lists>,
    ) -> Self {
        DistanceTables { variant, metric, directory, cache, lists, tables: Found::new() }
    }

    #[inline]
    fn table(&self, slice: Slice, waits: bool) -> Result<&DistanceTable> {
        let id = TableId::new(self.variant, self.metric, slice);
        self.tables.get(&self.directory, id, waits, |first| DistanceTable::new(&self.directory, id, &first))
    }

    /// Checks that a slice is built.
    #[inline]
    pub fn check_built(&self, slice: Slice, waits: bool) -> Result<()> {
        self.table(slice, waits).map(drop)
    }

    /// One file of the table that holds a slice.
    pub fn shard(&self, slice: Slice, number: usize) -> Result<&Shard> {
        Ok(&self.table(slice, true)?.shard(number, true)?.shard)
    }

    /// The tallies of the table that holds a slice.
    pub fn tallies(&self, slice: Slice) -> Result<[Tally; 2]> {
        let shard = self.shard(slice, 0)?;
        Tally::read(&shard.header().summary).map_err(shard.blame(None))
    }

    /// One block of a face.
    pub fn block(&self, face: Face, in_face: usize) -> Result<Block<'_>> {
        let (opened, number) = self.table(face.slice, true)?.locate(face, in_face, true)?;
        Block::of(&opened.shard, number)
    }

    #[inline(always)]
    fn address(&self, sides: [Pieces; 2], waits: bool) -> Result<Address<'_>> {
        let slice = Slice::of(sides);
        let table = self.table(slice, waits)?;
        let lists = self.lists.of_slice(slice)?;
        let places = [lists[0].place(sides[0]), lists[1].place(sides[1])];
        let size = [0, 1].map(|side| lists[side].band_len(places[side].band));
        let cell = places.map(|place| place.offset);
        if cell[0] >= size[0] || cell[1] >= size[1] {
            return Err(Error::input("the pieces do not make a position"));
        }
        let (in_face, area) = Cut::new(self.metric, size).locate(cell);
        let (opened, block) = table.locate(Face { slice, bands: places.map(|place| place.band) }, in_face, waits)?;
        Ok(Address { opened, block, area, cell })
    }

    /// The file and block that hold a position's [`sides`](setrograde_games::draughts::Position::sides).
    pub fn locate(&self, sides: [Pieces; 2]) -> Result<(ShardId, usize)> {
        self.address(sides, true).map(|address| (address.opened.shard.header().id.clone(), address.block))
    }

    /// What a table stores for a position's [`sides`](setrograde_games::draughts::Position::sides). **Where the mover
    /// must capture, this is not the position's outcome.**
    #[inline]
    pub fn stored_ignoring_captures(&self, sides: [Pieces; 2], waits: bool) -> Result<Outcome> {
        let Address { opened, block, area: [rows, columns], cell: [row, column] } = self.address(sides, waits)?;
        let load = || {
            let bytes = if waits { opened.shard.block(block)? } else { return Err(Error::NotInMemory) };
            Ok(Codes(unpack_distances([rows.len(), columns.len()], &bytes)))
        };
        let cell = (row - rows.start) * columns.len() + column - columns.start;
        self.cache.with(&opened.layout.blocks, block, load, |codes| Outcome::from_code(codes.0[cell]))
    }
}
