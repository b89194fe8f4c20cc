//! The tables of values of one game: from a position to its panel.

use super::code::Decoder;
use super::read::Shape;
use super::{Code, Lookup, Panel, Panels, SIDE, Summary, UnpackedPanel};
use crate::draughts::files::Found;
use crate::draughts::{Face, Lists, Metric, Place, Placements, Slice, Split, TableId, Tally};
use crate::error::{Error, Malformed, Result};
use crate::pages::{Kept, Pages};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, Shard, ShardId};
use setrograde_games::draughts::{Pieces, Variant};
use std::sync::Arc;

struct ShardLayout {
    tallies: [Tally; 2],
    /// One for each slice.
    decoders: Vec<Box<Decoder>>,
    /// The number in the table of the first of its panels.
    first_panel: usize,
    panels: Vec<Panel>,
    kept: Kept,
}

struct ValueTable {
    id: TableId,
    /// The placements of the first slice's mover and opponent.
    lists: [Arc<Placements>; 2],
    panels: Panels,
    split: Split,
    shards: Table<ShardLayout>,
}

impl ValueTable {
    fn read_layout(&self, shard: &Shard) -> Result<ShardLayout, Malformed> {
        let header = shard.header();
        let numbers = self.split.range(header.id.number as usize);
        let Summary { tallies, codes, panels } = Summary::of_shard(self.id, header, numbers.len())?;
        let decoders = codes.iter().map(Code::decoder).collect();
        Ok(ShardLayout { tallies, decoders, first_panel: numbers.start, panels, kept: Kept::new(shard) })
    }

    #[inline(always)]
    fn shard(&self, number: usize, waits: bool) -> Result<&Opened<ShardLayout>> {
        self.shards.shard_if(waits, number, |shard| self.read_layout(shard))
    }

    fn all_shards(&self) -> Result<Vec<&Opened<ShardLayout>>> {
        (0..self.split.shards).map(|number| self.shard(number, true)).collect()
    }

    /// The places of the mover and the opponent, in the slice of this number.
    #[inline(always)]
    fn places(&self, slice: usize, sides: [Pieces; 2]) -> [Place; 2] {
        [self.lists[slice].place(sides[0]), self.lists[1 - slice].place(sides[1])]
    }
}

/// 0 for the first slice of its table, and 1 for the reverse.
#[inline(always)]
fn number_of(slice: Slice) -> usize {
    usize::from(slice.mover.number() < slice.opponent.number())
}

/// The tables of wins, draws and losses of one game, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it cannot be
/// read. Unless it `waits`, it fails with [`Error::NotInMemory`] rather than read a file.
pub struct ValueTables {
    variant: Variant,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    tables: Found<ValueTable>,
}

impl ValueTables {
    pub(in crate::draughts) fn new(
        variant: Variant,
        directory: Directory,
        cache: Arc<Cache>,
        lists: Arc<Lists>,
    ) -> Self {
        ValueTables { variant, directory, cache, lists, tables: Found::new() }
    }

    #[inline(always)]
    fn table(&self, slice: Slice, waits: bool) -> Result<&ValueTable> {
        let id = TableId::new(self.variant, Metric::Wdl, slice);
        self.tables.get(&self.directory, id, waits, |first| self.open(id, &first))
    }

    fn open(&self, id: TableId, first: &Header) -> Result<ValueTable> {
        let panels = Panels::of(id);
        let shards = first.shards as usize;
        Ok(ValueTable {
            id,
            lists: [self.lists.of(id.first().mover)?.clone(), self.lists.of(id.first().opponent)?.clone()],
            panels,
            split: Split { items: panels.count(), shards },
            shards: Table::new(&self.directory, id.name(), shards, id.needs()),
        })
    }

    /// Checks that a slice is built.
    #[inline]
    pub fn check_built(&self, slice: Slice, waits: bool) -> Result<()> {
        self.table(slice, waits).map(drop)
    }

    /// The tallies of the table that holds a slice.
    pub fn tallies(&self, slice: Slice) -> Result<[Tally; 2]> {
        let shards = self.table(slice, true)?.all_shards()?;
        Ok(std::array::from_fn(|slice| {
            let mut tally = shards[0].layout.tallies[slice].clone();
            tally.bytes = shards.iter().fold(0, |sum, opened| sum.saturating_add(opened.layout.tallies[slice].bytes));
            tally
        }))
    }

    /// Checks every page of the table that holds a slice, so that no probe of it waits. Unless they are mapped, they are
    /// copied into memory, and it is an error if the memory limit does not hold them.
    pub fn preload(&self, slice: Slice) -> Result<()> {
        let shards = self.table(slice, true)?.all_shards()?;
        for Opened { shard, .. } in shards.iter().filter(|opened| opened.shard.is_mapped()) {
            (0..shard.header().blocks).try_for_each(|page| shard.block(page).map(drop))?;
        }
        if Kept::copy_all(shards.iter().map(|opened| (&opened.shard, &opened.layout.kept)).collect(), &self.cache)? {
            return Ok(());
        }
        Err(Error::Refused("the tables pass the memory limit: raise it, preload less, or map them".into()))
    }

    /// Starts the probe of a calm position's [`sides`](setrograde_games::draughts::Position::sides). Of any other position,
    /// the value means nothing.
    #[inline(always)]
    pub fn look_up(&self, sides: [Pieces; 2], waits: bool) -> Result<Lookup<'_>> {
        let slice = Slice::of(sides);
        let table = self.table(slice, waits)?;
        self.look_up_places(table, number_of(slice), table.places(number_of(slice), sides), waits)
    }

    /// The file that holds some sides, and the page on which their panel starts.
    pub fn locate(&self, sides: [Pieces; 2]) -> Result<(ShardId, usize)> {
        let page = self.look_up(sides, true)?.page();
        let slice = Slice::of(sides);
        let table = self.table(slice, true)?;
        let panel = table.panels.holding(number_of(slice), table.places(number_of(slice), sides));
        Ok((table.id.shard(table.split.holding(panel)), page))
    }

    /// Every cell of the panel that starts at these offsets of a face's bands, unless it is left out. A probe finds these very values.
    pub fn unpack(&self, face: Face, offsets: [usize; 2]) -> Result<Option<UnpackedPanel>> {
        let places = [0, 1].map(|side| Place { band: face.bands[side], offset: offsets[side] });
        self.look_up_places(self.table(face.slice, true)?, number_of(face.slice), places, true)?.unpack()
    }

    #[inline(always)]
    fn look_up_places<'a>(
        &'a self,
        table: &'a ValueTable,
        slice: usize,
        places: [Place; 2],
        waits: bool,
    ) -> Result<Lookup<'a>> {
        // For the mover and the opponent: the placements in this strip, and which of them it is.
        let mut counts = [0; 2];
        let mut offsets = [0; 2];
        for side in 0..2 {
            let band = table.lists[side ^ slice].band_len(places[side].band);
            if places[side].offset >= band {
                return Err(Error::input("the pieces do not make a position"));
            }
            offsets[side] = places[side].offset % SIDE;
            counts[side] = SIDE.min(band - (places[side].offset - offsets[side]));
        }
        let number = table.panels.holding(slice, places);
        let Opened { shard, layout, .. } = table.shard(table.split.holding(number), waits)?;
        let panel = layout.panels[number - layout.first_panel];
        let across = usize::from(panel.by_columns());
        // A uniform panel has no offset, which leaves the one before it with no hint.
        let next = layout.panels.get(number - layout.first_panel + 1).map_or(0, |next| next.offset());
        let shape =
            Shape { lines: counts[across], cells: counts[1 - across], bytes: next.saturating_sub(panel.offset()) };
        let pages = Pages::new(shard, &self.cache, &layout.kept, waits);
        Ok(Lookup::new(pages, &layout.decoders[slice], panel, shape, offsets[across], offsets[1 - across]))
    }
}
