//! The tables of one draughts game in a directory: from a position to its block and its stored value.

use super::engine::{self, EngineTables};
use super::masks::{GroupBits, Masks};
use super::{
    Cut, Face, Lists, Material, Matrix, Metric, Outcome, Patch, Placements, RunCode, Slice, TableId, Tally, Tiling,
    Wdl, unpack_distances,
};
use crate::cache::{Slots, Weigh};
use crate::error::{Error, Malformed, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, Shard, ShardId};
use setrograde_games::draughts::{Pieces, Variant};
use std::borrow::Cow;

use std::sync::{Arc, OnceLock};

/// What is kept of a block between probes.
enum Block {
    /// With the block itself if it is not mapped.
    Runs(RunCode, Option<Vec<u8>>),
    /// Whether the cells run column by column, and what [`Patch::unpack`] gives.
    Cells(bool, Vec<[u64; 2]>),
    Distances(Vec<u16>),
}

impl Weigh for Block {
    fn bytes(&self) -> usize {
        match self {
            Block::Runs(code, bytes) => code.bytes() + bytes.as_ref().map_or(0, Vec::len),
            Block::Cells(_, words) => size_of_val(&words[..]),
            Block::Distances(codes) => size_of_val(&codes[..]),
        }
    }
}

struct Layout {
    tiling: Tiling,
    blocks: Slots<Block>,
}

/// Where a position is stored.
struct Address<'a> {
    table: &'a Opened<Layout>,
    block: usize,
    patch: Patch<'a>,
    cell: [usize; 2],
}

/// Reads the tables of one draughts game, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    variant: Variant,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    pub(super) engine: EngineTables,
    unpack: bool,
    /// By the mover's material and the opponent's.
    preloaded: Box<[OnceLock<Box<Matrix>>]>,
    tables: Box<[OnceLock<Box<Table<Layout>>>]>,
    /// By material, then by band and group. All tight blocks share them.
    masks: [OnceLock<Slots<Masks>>; Material::COUNT],
}

impl Tables {
    /// Touches no file.
    pub fn new(variant: Variant, directory: Directory, cache: Arc<Cache>) -> Tables {
        let tables = (0..Metric::ALL.len() * Material::COUNT * Material::COUNT).map(|_| OnceLock::new()).collect();
        let preloaded = (0..Material::COUNT * Material::COUNT).map(|_| OnceLock::new()).collect();
        let lists = Arc::new(Lists::new(variant.board()));
        let engine = EngineTables::new(variant, directory.clone(), cache.clone(), lists.clone());
        let masks = [const { OnceLock::new() }; _];
        Tables { variant, directory, cache, lists, engine, unpack: false, preloaded, tables, masks }
    }

    /// Whether to unpack each block of wins and losses on first use, which pays where most of it will be read.
    #[must_use]
    pub fn unpacking(self, unpack: bool) -> Tables {
        Tables { unpack, ..self }
    }

    /// The game.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    /// The placements that number the rows and columns.
    #[inline]
    pub fn lists(&self) -> &Lists {
        &self.lists
    }

    #[inline]
    fn table(&self, metric: Metric, slice: Slice) -> Result<&Opened<Layout>> {
        let id = TableId::new(self.variant, metric, slice);
        if !id.fits() {
            return Err(Error::NotCovered(id.needs()));
        }
        let table = self.slot(id).get_or_init(|| Box::new(Table::new(&self.directory, id.name(), 1, id.needs())));
        table.shard(0, |shard| self.layout(id, shard.header()))
    }

    /// The table must fit.
    #[inline]
    fn slot(&self, id: TableId) -> &OnceLock<Box<Table<Layout>>> {
        let Slice { mover, opponent } = id.first();
        &self.tables[(id.metric() as usize * Material::COUNT + mover.number()) * Material::COUNT + opponent.number()]
    }

    /// Whether [`open`](Self::open) would make no system call.
    #[inline]
    pub fn has_looked_for(&self, metric: Metric, slice: Slice) -> bool {
        let id = TableId::new(self.variant, metric, slice);
        !id.fits() || self.slot(id).get().is_some_and(|table| table.known(0).is_some())
    }

    /// Whether [`stored_ignoring_captures`](Self::stored_ignoring_captures) would read only what is kept in memory.
    pub fn is_in_memory(&self, metric: Metric, sides: [Pieces; 2]) -> bool {
        let is_kept = |address: Address| address.table.layout.blocks.holds(address.block);
        self.has_looked_for(metric, Slice::of(sides)) && self.address(metric, sides).map_or(true, is_kept)
    }

    /// How much of the memory limit nothing is preloaded in.
    pub fn memory_left(&self) -> usize {
        self.cache.unreserved()
    }

    /// Whether any slice may be preloaded.
    #[inline(always)]
    pub fn has_preloaded(&self) -> bool {
        self.cache.has_reserved()
    }

    /// The values of a slice, if they are preloaded.
    #[inline(always)]
    pub fn preloaded(&self, Slice { mover, opponent }: Slice) -> Option<&Matrix> {
        let slot = self.preloaded.get(mover.number() * Material::COUNT + opponent.number());
        slot.filter(|_| opponent.number() < Material::COUNT)?.get().map(|matrix| &**matrix)
    }

    /// Unpacks the values of a slice and keeps them for good, unless they are kept already. `capture`, if given, gives
    /// the value of each pair of sides that is a position in which the mover must capture.
    ///
    /// # Errors
    /// Also [`Error::Refused`] if the memory limit does not hold them.
    #[allow(clippy::type_complexity)]
    pub fn preload(&self, slice: Slice, capture: Option<&dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>>) -> Result<()> {
        let (shard, tiling) = self.open(Metric::Wdl, slice)?;
        self.keep(slice, &|lists| {
            let mut matrix = Matrix::unpack(self.variant.rules(), lists, shard, tiling)?;
            capture.into_iter().try_for_each(|capture| matrix.add_captures(capture))?;
            Ok(matrix)
        })
    }

    pub(super) fn preload_by_probing(
        &self,
        slice: Slice,
        value: &dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>,
    ) -> Result<()> {
        self.keep(slice, &|lists| {
            let mut matrix = Matrix::new(lists)?;
            matrix.is_from_probes = true;
            matrix.add_captures(value).map(|()| matrix)
        })
    }

    /// Makes the matrix of a slice and keeps it for good, unless it has one.
    fn keep(&self, slice: Slice, make: &dyn Fn([Arc<Placements>; 2]) -> Result<Matrix>) -> Result<()> {
        let lists = [self.lists.of(slice.mover)?.clone(), self.lists.of(slice.opponent)?.clone()];
        let bytes = Matrix::bytes_needed([&lists[0], &lists[1]]);
        if self.preloaded(slice).is_some() {
            return Ok(());
        } else if !self.cache.reserve(bytes) {
            return Err(Error::Refused(format!(
                "{slice} needs {bytes} more bytes than are free: raise the memory limit, or preload less"
            )));
        }
        let slot = &self.preloaded[slice.mover.number() * Material::COUNT + slice.opponent.number()];
        // Another thread may have been quicker.
        let is_kept = make(lists).map(|matrix| slot.set(Box::new(matrix)).is_ok());
        self.cache.release(if matches!(is_kept, Ok(true)) { 0 } else { bytes });
        is_kept.map(drop)
    }

    #[cold]
    fn layout(&self, id: TableId, header: &Header) -> Result<Layout, Malformed> {
        const WRONG: &str = "it has the wrong number of blocks";
        // A tiling takes memory for each face, so the file must first show that it is long enough.
        let lists = self.lists.of_slice(id.first()).map_err(|_| Malformed(WRONG))?;
        ensure(lists[0].bands() * lists[1].bands() <= header.blocks, WRONG)?;
        let tiling = Tiling::new(id, lists);
        ensure(tiling.blocks() == header.blocks, WRONG)?;
        Ok(Layout { tiling, blocks: Slots::new(header.blocks) })
    }

    /// The file that holds a slice, and the order of its blocks.
    #[inline]
    pub fn open(&self, metric: Metric, slice: Slice) -> Result<(&Shard, &Tiling)> {
        self.table(metric, slice).map(|table| (&table.shard, &table.layout.tiling))
    }

    #[inline(always)]
    fn address(&self, metric: Metric, sides: [Pieces; 2]) -> Result<Address<'_>> {
        let slice = Slice::of(sides);
        let (table, lists) = (self.table(metric, slice)?, self.lists.of_slice(slice)?);
        let places = [lists[0].place(sides[0]), lists[1].place(sides[1])];
        let (size, cell) =
            ([0, 1].map(|side| lists[side].band_len(places[side].band)), places.map(|place| place.offset));
        if cell[0] >= size[0] || cell[1] >= size[1] {
            return Err(Error::input("the pieces do not make a position"));
        }
        let (block, area) = Cut::new(metric, size).locate(cell);
        let (bands, cell) = (places.map(|place| place.band), [cell[0] - area[0].start, cell[1] - area[1].start]);
        let block = table.layout.tiling.first_block(Face { slice, bands }) + block;
        Ok(Address { table, block, cell, patch: Patch { rules: self.variant.rules(), lists, bands, area } })
    }

    /// [`Masks::stored`], for a group of one side of a patch.
    fn stored_cells(&self, patch: &Patch, side: usize, group: usize, other: Pieces) -> Result<GroupBits> {
        let (list, band) = (patch.lists[side], patch.bands[side]);
        let groups = list.band_len(0).div_ceil(Masks::GROUP);
        let slots = self.masks[list.material().number()].get_or_init(|| Slots::new(list.bands() * groups));
        let load = || Ok(Masks::new(patch.rules, list, band, group));
        self.cache.with(slots, band * groups + group, load, |masks| masks.stored(patch.rules, other, side == 1))
    }

    /// The file and block that hold a position's [`sides`](setrograde_games::draughts::Position::sides).
    pub fn locate(&self, metric: Metric, sides: [Pieces; 2]) -> Result<(ShardId, usize)> {
        self.address(metric, sides).map(|address| (address.table.shard.header().id.clone(), address.block))
    }

    /// What a table stores for a position's [`sides`](setrograde_games::draughts::Position::sides). **Where the mover
    /// must capture, this is not the position's value.**
    #[inline]
    pub fn stored_ignoring_captures(&self, metric: Metric, sides: [Pieces; 2]) -> Result<Outcome> {
        let Address { table: Opened { shard, layout, .. }, block: number, patch, cell: [row, column] } =
            self.address(metric, sides)?;
        let ([rows, columns], blame) = (patch.area.each_ref().map(|range| range.len()), shard.blame(Some(number)));
        let load = || match (metric, shard.block(number)?) {
            (Metric::Wdl, bytes) => {
                let code = RunCode::new(&bytes).map_err(&blame)?;
                if self.unpack {
                    return Ok(Block::Cells(code.by_columns(), patch.unpack(&code, &bytes).map_err(&blame)?));
                }
                Ok(Block::Runs(code, if let Cow::Owned(bytes) = bytes { Some(bytes) } else { None }))
            }
            (_, bytes) => Ok(Block::Distances(unpack_distances([rows, columns], &bytes))),
        };
        self.cache.with(&layout.blocks, number, load, |block| match &**block {
            Block::Runs(code, bytes) => {
                let bytes = bytes.as_deref().map_or_else(|| shard.block(number), |bytes| Ok(bytes.into()))?;
                let cell = if code.by_columns() { column * rows + row } else { row * columns + column };
                let cell =
                    patch.number(code, cell, |side, group, other| self.stored_cells(&patch, side, group, other))?;
                Ok(Outcome { wdl: code.value(&bytes, cell).map_err(&blame)?, plies: 0 })
            }
            Block::Cells(by_columns, words) => {
                let cell = if *by_columns { column * rows + row } else { row * columns + column };
                let [win, not_loss] = words[cell / 64].map(|word| (word >> (cell % 64) & 1) as usize);
                Ok(Outcome { wdl: Wdl::ALL[win + not_loss], plies: 0 })
            }
            Block::Distances(codes) => Ok(Outcome::from_code(codes[row * columns + column])),
        })?
    }

    /// The tables that have a file, in either form, each after its inputs.
    pub fn present(&self) -> Result<Vec<TableId>> {
        let shards = self.directory.shards_anywhere(self.variant.name())?;
        let table = |id: &ShardId| engine::table_in_any_form(&id.table);
        let mut tables: Vec<_> = shards.iter().filter(|id| id.number == 0).filter_map(table).collect();
        tables.sort_by_key(TableId::order);
        tables.dedup();
        Ok(tables)
    }

    /// The counts of a slice. They are those of the engine form if there is no other.
    pub fn tally(&self, metric: Metric, slice: Slice) -> Result<Tally> {
        let tallies = match self.open(metric, slice) {
            Ok((shard, _)) => Tally::read(&shard.header().summary).map_err(shard.blame(None))?,
            Err(absent @ (Error::NotCovered(_) | Error::Missing(_))) if metric == Metric::Wdl => {
                self.engine.file(slice)?.ok_or(absent)?.1
            }
            Err(error) => return Err(error),
        };
        Ok(tallies[usize::from(TableId::new(self.variant, metric, slice).first() != slice)])
    }
}
