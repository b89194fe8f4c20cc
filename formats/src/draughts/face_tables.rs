//! Tables that are stored face by face, which are those of distances and of marks: from a position to its block.

use super::files::Found;
use super::{Block, Cut, Face, Lists, Patch, Slice, Split, TableId, Tally, Tiling};
use crate::cache::{Slots, Weigh};
use crate::error::{Error, Malformed, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, Shard, ShardId};
use setrograde_games::draughts::Pieces;
use std::sync::Arc;

const MISCOUNTED: Malformed = Malformed("it has the wrong number of blocks");

struct ShardLayout<T> {
    /// The number in the table of its first block.
    first_block: usize,
    blocks: Slots<T>,
}

struct FaceTable<T> {
    tiling: Tiling,
    split: Split,
    /// Whether its tallies count any position.
    counts_any: bool,
    shards: Table<ShardLayout<T>>,
}

impl<T> FaceTable<T> {
    fn new(directory: &Directory, id: TableId, first: &Header) -> Result<FaceTable<T>> {
        let shards = first.shards as usize;
        // A tiling takes memory for each face, so the files must first show that they are long enough.
        let [ours, theirs] = id.bands();
        if ours.count() * theirs.count() > (first.blocks + 1) * shards {
            return Err(Error::damaged(&directory.file(&first.id), None, MISCOUNTED));
        }
        let tiling = Tiling::new(id);
        let split = Split { items: tiling.blocks(), shards };
        let blame = |cause| Error::damaged(&directory.file(&first.id), None, cause);
        let counts_any = Tally::read(&first.summary).map_err(blame)?.iter().any(|tally| tally.positions() > 0);
        Ok(FaceTable { tiling, split, counts_any, shards: Table::new(directory, id.name(), shards, id.needs()) })
    }

    #[inline]
    fn shard(&self, number: usize, waits: bool) -> Result<&Opened<ShardLayout<T>>> {
        self.shards.shard_if(waits, number, |shard| {
            let blocks = self.split.range(number);
            ensure(shard.header().blocks == blocks.len(), MISCOUNTED.0)?;
            Ok(ShardLayout { first_block: blocks.start, blocks: Slots::new(blocks.len()) })
        })
    }

    /// The shard that has a block of a face, and the block's number there.
    #[inline]
    fn locate(&self, face: Face, in_face: usize, waits: bool) -> Result<(&Opened<ShardLayout<T>>, usize)> {
        let number = self.tiling.first_block(face) + in_face;
        let opened = self.shard(self.split.holding(number), waits)?;
        Ok((opened, number - opened.layout.first_block))
    }
}

/// Where a position is stored.
struct Address<'a, T> {
    opened: &'a Opened<ShardLayout<T>>,
    block: usize,
    /// The part of its face that the block has.
    patch: Patch<'a>,
    /// The row and column in that.
    cell: [usize; 2],
}

/// The tables of one game and one kind, each opened on first use. A block is kept in memory as a `T`.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it cannot be
/// read. Unless it `waits`, it fails with [`Error::NotInMemory`] rather than read a file.
pub struct FaceTables<T> {
    /// Any one of them.
    kind: TableId,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    tables: Found<FaceTable<T>>,
}

impl<T> FaceTables<T> {
    pub(super) fn new(kind: TableId, directory: Directory, cache: Arc<Cache>, lists: Arc<Lists>) -> Self {
        FaceTables { kind, directory, cache, lists, tables: Found::new() }
    }

    pub(super) fn kind(&self) -> TableId {
        self.kind
    }

    #[inline]
    fn table(&self, slice: Slice, waits: bool) -> Result<&FaceTable<T>> {
        let id = self.kind.of_slice(slice);
        self.tables.get(&self.directory, id, waits, |first| FaceTable::new(&self.directory, id, &first))
    }

    /// Checks that a slice is built.
    #[inline]
    pub fn check_built(&self, slice: Slice, waits: bool) -> Result<()> {
        self.table(slice, waits).map(drop)
    }

    /// Whether the tallies of the table that holds a slice count any position.
    #[inline]
    pub(super) fn counts_any(&self, slice: Slice) -> Result<bool> {
        Ok(self.table(slice, true)?.counts_any)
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
    fn address(&self, sides: [Pieces; 2], waits: bool) -> Result<Address<'_, T>> {
        let slice = Slice::of(sides);
        let table = self.table(slice, waits)?;
        let lists = self.lists.of_slice(slice)?;
        let places = [lists[0].place(sides[0]), lists[1].place(sides[1])];
        let size = [0, 1].map(|side| lists[side].band_len(places[side].band));
        let cell = places.map(|place| place.offset);
        if cell[0] >= size[0] || cell[1] >= size[1] {
            return Err(Error::input("the pieces do not make a position"));
        }
        let (in_face, area) = Cut::new(self.kind.metric(), size).locate(cell);
        let bands = places.map(|place| place.band);
        let (opened, block) = table.locate(Face { slice, bands }, in_face, waits)?;
        let cell = [0, 1].map(|side| cell[side] - area[side].start);
        Ok(Address { opened, block, patch: Patch { rules: self.kind.variant().rules(), lists, bands, area }, cell })
    }

    /// The file and block that hold a position's [`sides`](setrograde_games::draughts::Position::sides).
    pub fn locate(&self, sides: [Pieces; 2]) -> Result<(ShardId, usize)> {
        self.address(sides, true).map(|address| (address.opened.shard.header().id.clone(), address.block))
    }

    /// Shows `read` the block that holds some sides, its rows and columns, and their row and column in it. `load` makes the
    /// block from its bytes.
    #[inline]
    pub(super) fn with_block<R>(
        &self,
        sides: [Pieces; 2],
        waits: bool,
        load: impl FnOnce(&[u8], &Patch) -> Result<T, Malformed>,
        read: impl FnOnce(&T, [usize; 2], [usize; 2]) -> Result<R, Malformed>,
    ) -> Result<R>
    where
        T: Weigh + Send + Sync + 'static,
    {
        let Address { opened, block, patch, cell } = self.address(sides, waits)?;
        let size = patch.area.each_ref().map(|side| side.len());
        let load = || {
            let bytes = if waits { opened.shard.block(block)? } else { return Err(Error::NotInMemory) };
            load(&bytes, &patch).map_err(opened.shard.blame(Some(block)))
        };
        let found = self.cache.with(&opened.layout.blocks, block, load, |kept| read(kept, size, cell))?;
        found.map_err(opened.shard.blame(Some(block)))
    }
}

impl FaceTables<Vec<u8>> {
    /// Shows `read` the bytes of the block that holds some sides, and their row and column in it.
    pub(super) fn with_bytes<R>(
        &self,
        sides: [Pieces; 2],
        waits: bool,
        read: impl FnOnce(&[u8], &Patch, [usize; 2]) -> Result<R, Malformed>,
    ) -> Result<R> {
        let Address { opened: Opened { shard, layout, .. }, block, patch, cell } = self.address(sides, waits)?;
        let load = || if waits { shard.block(block) } else { Err(Error::NotInMemory) };
        let found = if shard.is_checked(block) {
            read(&shard.block(block)?, &patch, cell)
        } else if shard.is_mapped() {
            read(&load().inspect(|_| self.cache.count_load())?, &patch, cell)
        } else {
            self.cache.with(&layout.blocks, block, || load().map(Vec::from), |bytes| read(bytes, &patch, cell))?
        };
        found.map_err(shard.blame(Some(block)))
    }
}
