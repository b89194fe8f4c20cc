//! Probing the engine form in place. Every offset is untrusted: a bad one is an error.

mod unpack;

pub use unpack::UnpackedPanel;

use super::code::{Decoder, State};
use super::panel::{GROUP_BYTES, OFFSET_BITS, SPANS_A_GROUP, index_bytes, rank_bits};
use super::{END_PADDING, PAGE, Panel, SIDE, Strips, Summary};
use crate::bytes::Cursor;
use crate::draughts::{Face, Lists, Material, Metric, Place, Placements, Slice, TableId, Tally, Wdl};
use crate::error::{Error, Malformed, Result, ensure};
use crate::pages::{Kept, LONGEST_SPAN, Pages};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Shard};
use setrograde_games::draughts::{Pieces, Variant};
use std::sync::{Arc, OnceLock};

struct SliceLayout {
    /// The mover's placements and the opponent's, and their strips.
    lists: [Arc<Placements>; 2],
    strips: [Strips; 2],
    panels: Vec<Panel>,
    decoder: Box<Decoder>,
}

struct Layout {
    tallies: [Tally; 2],
    slices: Vec<SliceLayout>,
    kept: Kept,
}

impl Layout {
    #[inline(always)]
    fn of(&self, slice: Slice) -> &SliceLayout {
        &self.slices[usize::from(slice.mover.number() < slice.opponent.number())]
    }

    fn read(id: TableId, lists: &Lists, shard: &Shard) -> Result<Layout, Malformed> {
        const WRONG: &str = "it has the wrong number of panels";
        let mut rest = Cursor(&shard.header().summary);
        let summary = Summary::read(&mut rest)?;
        ensure(rest.0.iter().all(|&byte| byte == 0), "there are bytes after its summary")?;
        ensure(summary.slices.len() == id.slices().count(), WRONG)?;
        let mut slices = Vec::new();
        for (slice, stored) in id.slices().zip(summary.slices) {
            let list = |side| lists.of(side).cloned().map_err(|_| Malformed(WRONG));
            let lists = [list(slice.mover)?, list(slice.opponent)?];
            let strips = [Strips::of(&lists[0]), Strips::of(&lists[1])];
            ensure(stored.panels.len() == strips[0].count() * strips[1].count(), WRONG)?;
            slices.push(SliceLayout { lists, strips, panels: stored.panels, decoder: stored.code.decoder() });
        }
        Ok(Layout { tallies: summary.tallies, slices, kept: Kept::new(shard) })
    }
}

/// The tables of one game that are in the engine form, each opened on first use.
pub struct EngineTables {
    variant: Variant,
    directory: Directory,
    cache: Arc<Cache>,
    lists: Arc<Lists>,
    /// By the materials of the first slice.
    tables: Box<[OnceLock<Box<Table<Layout>>>]>,
}

impl EngineTables {
    pub(in crate::draughts) fn new(
        variant: Variant,
        directory: Directory,
        cache: Arc<Cache>,
        lists: Arc<Lists>,
    ) -> Self {
        let tables = (0..Material::COUNT * Material::COUNT).map(|_| OnceLock::new()).collect();
        EngineTables { variant, directory, cache, lists, tables }
    }

    /// The table that holds a slice, if it is built. Unless it `waits`, one that has not been looked for is
    /// [`Error::NotInMemory`].
    #[inline(always)]
    fn table(&self, slice: Slice, waits: bool) -> Result<Option<&Opened<Layout>>> {
        let id = TableId::new(self.variant, Metric::Wdl, slice);
        if !id.fits() {
            return Ok(None);
        }
        let slot = &self.tables[id.first().mover.number() * Material::COUNT + id.first().opponent.number()];
        match slot.get().and_then(|table| table.known(0)) {
            Some(known) => Ok(known),
            None if waits => self.look_for(id, slot),
            None => Err(Error::NotInMemory),
        }
    }

    #[cold]
    fn look_for<'a>(&self, id: TableId, slot: &'a OnceLock<Box<Table<Layout>>>) -> Result<Option<&'a Opened<Layout>>> {
        let table = slot.get_or_init(|| Box::new(Table::new(&self.directory, super::name(id), 1, id.needs())));
        match table.shard(0, |shard| Layout::read(id, &self.lists, shard)) {
            Err(Error::NotCovered(_)) => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// Whether a slice is built in this form.
    ///
    /// # Errors
    /// If its file is missing or damaged; or, unless it `waits`, if it has not been looked for.
    #[inline]
    pub fn has(&self, slice: Slice, waits: bool) -> Result<bool> {
        self.table(slice, waits).map(|table| table.is_some())
    }

    /// The file that holds a slice, and the tallies of its table, if it is built.
    ///
    /// # Errors
    /// As [`has`](Self::has).
    pub fn file(&self, slice: Slice) -> Result<Option<(&Shard, [Tally; 2])>> {
        Ok(self.table(slice, true)?.map(|table| (&table.shard, table.layout.tallies)))
    }

    /// Checks every page of some slices, so that no probe of them waits. Unless they are mapped, they are copied into memory.
    ///
    /// # Errors
    /// As [`has`](Self::has), and if the memory limit does not hold the copies.
    pub fn preload(&self, slices: &[Slice]) -> Result<()> {
        let mut shards = Vec::new();
        for &slice in slices {
            shards.extend(self.table(slice, true)?.map(|table| (&table.shard, &table.layout.kept)));
        }
        for (shard, _) in shards.iter().filter(|(shard, _)| shard.is_mapped()) {
            (0..shard.header().blocks).try_for_each(|page| shard.block(page).map(drop))?;
        }
        if Kept::copy_all(shards, &self.cache)? {
            return Ok(());
        }
        Err(Error::Refused("the tables pass the memory limit: raise it, preload less, or map them".into()))
    }

    /// Starts the probe of a calm position's [`sides`](setrograde_games::draughts::Position::sides), if their slice is built.
    /// Of any other position, the value means nothing.
    ///
    /// # Errors
    /// As [`has`](Self::has).
    #[inline(always)]
    pub fn look_up(&self, sides: [Pieces; 2], waits: bool) -> Result<Option<Lookup<'_>>> {
        let slice = Slice::of(sides);
        let Some(table) = self.table(slice, waits)? else { return Ok(None) };
        let lists = &table.layout.of(slice).lists;
        self.look_up_places(table, slice, [lists[0].place(sides[0]), lists[1].place(sides[1])], waits).map(Some)
    }

    /// Every cell of the panel that starts at these offsets of a face's bands. If this succeeds, a probe finds these very values.
    ///
    /// # Errors
    /// As [`Lookup::value`], and if the face is not built in this form.
    pub fn unpack(&self, face: Face, offsets: [usize; 2]) -> Result<UnpackedPanel> {
        let absent = || Error::NotCovered(TableId::new(self.variant, Metric::Wdl, face.slice).needs());
        let table = self.table(face.slice, true)?.ok_or_else(absent)?;
        let places = [0, 1].map(|side| Place { band: face.bands[side], offset: offsets[side] });
        let mut lookup = self.look_up_places(table, face.slice, places, true)?;
        lookup.unpack().ok_or_else(|| lookup.pages.error())
    }

    #[inline(always)]
    fn look_up_places<'a>(
        &'a self,
        table: &'a Opened<Layout>,
        slice: Slice,
        places: [Place; 2],
        waits: bool,
    ) -> Result<Lookup<'a>> {
        let layout = table.layout.of(slice);
        // For the mover and the opponent: the placements in this strip, and which of them it is.
        let mut counts = [0; 2];
        let mut offsets = [0; 2];
        for side in 0..2 {
            let band = layout.lists[side].band_len(places[side].band);
            if places[side].offset >= band {
                return Err(Error::input("the pieces do not make a position"));
            }
            offsets[side] = places[side].offset % SIDE;
            counts[side] = SIDE.min(band - (places[side].offset - offsets[side]));
        }
        let [row_strip, column_strip] = [0, 1].map(|side| layout.strips[side].holding(places[side]));
        let panel = layout.panels[row_strip * layout.strips[1].count() + column_strip];
        let across = usize::from(panel.by_columns());
        let shape = Shape { lines: counts[across], cells: counts[1 - across] };
        let pages = Pages::new(&table.shard, &self.cache, &table.layout.kept, waits);
        Ok(Lookup::new(pages, &layout.decoder, panel, shape, offsets[across], offsets[1 - across]))
    }
}

/// The lines of a panel, and the cells in each.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub lines: usize,
    pub cells: usize,
}

/// Where a probe's runs are.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    bytes: usize,
    /// The cell wanted, counted from the start of the span.
    cell: usize,
}

/// A probe in progress. Each step asks for the memory that the next one reads, so a batch takes one step of every probe
/// before the next of any.
pub struct Lookup<'a> {
    pages: Pages<'a>,
    decoder: &'a Decoder,
    panel: Panel,
    shape: Shape,
    line: usize,
    place: usize,
    span: Option<Span>,
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub(super) fn new(
        pages: Pages<'a>,
        decoder: &'a Decoder,
        panel: Panel,
        shape: Shape,
        line: usize,
        place: usize,
    ) -> Self {
        Lookup { pages, decoder, panel, shape, line, place, span: None }
    }

    /// The page on which its panel starts.
    pub fn page(&self) -> usize {
        self.panel.offset() / PAGE
    }

    #[inline(always)]
    fn group_offset(&self) -> usize {
        self.panel.offset() + (self.line >> self.panel.span_shift()) / SPANS_A_GROUP * GROUP_BYTES
    }

    /// The bit at which its place's rank starts.
    #[inline(always)]
    fn rank_bit(&self) -> usize {
        let order = self.panel.offset() + index_bytes(self.shape.lines, self.panel.span_shift());
        8 * order + self.place * rank_bits(self.shape.cells)
    }

    /// The first step, which only a batch needs.
    #[inline(always)]
    pub fn ask_for_index(&self) {
        self.pages.prefetch(self.group_offset());
        self.pages.prefetch(self.rank_bit() / 8);
    }

    /// The second step, which only a batch needs. If it fails, so will the third.
    #[inline(always)]
    pub fn ask_for_span(&mut self) {
        self.span = if self.panel.is_uniform() { None } else { self.find_span() };
    }

    #[inline(always)]
    fn rank(&self) -> Option<usize> {
        if !self.panel.is_reordered() {
            return Some(self.place);
        }
        // Aligned halves of a word cannot cross a page.
        let bit = self.rank_bit();
        let half = |number: usize| self.pages.read(2 * number).map(|bytes| usize::from(u16::from_le_bytes(bytes)));
        let bits = half(bit / 16)? | half(bit / 16 + 1)? << 16;
        Some(bits >> (bit % 16) & ((1 << rank_bits(self.shape.cells)) - 1))
    }

    #[inline(always)]
    fn find_span(&self) -> Option<Span> {
        let group: [u8; GROUP_BYTES] = self.pages.read(self.group_offset())?;
        let rank = self.rank()?;
        let (head, sizes) = group.split_first_chunk()?;
        let head = u32::from_le_bytes(*head);
        let size_shift = head >> OFFSET_BITS;
        let first_span = self.panel.offset() + (head % (1 << OFFSET_BITS)) as usize;
        let in_group = (self.line >> self.panel.span_shift()) % SPANS_A_GROUP;
        let start = first_span + (sum_before(&group, in_group) << size_shift);
        self.pages.prefetch(start);
        self.pages.prefetch(start + 64);
        let line_in_span = self.line % (1 << self.panel.span_shift());
        Some(Span {
            start,
            bytes: usize::from(sizes[in_group]) << size_shift,
            cell: line_in_span * self.shape.cells + rank,
        })
    }

    /// The number of the value at a span's cell. `visit` is shown the first cell and the value of each later run on the way.
    #[inline(always)]
    fn decode(&self, span: Span, mut visit: impl FnMut(usize, usize)) -> Option<usize> {
        let mut table = Decoder::table(State::first(self.panel.background()));
        let mut cells_left = span.cell as u64;
        let mut start = span.start;
        let mut bits_left = 8 * span.bytes;
        let mut bit = 0;
        let mut copy = None;
        // Nearly every span is one piece.
        while bits_left > 0 {
            let piece = self.pages.span(start, LONGEST_SPAN.min((bit + bits_left) / 8 + END_PADDING), &mut copy)?;
            let word_at = |bit: usize| Some(u64::from_le_bytes(*piece.get(bit / 8..)?.first_chunk()?) >> (bit % 8));
            // A word has the bits of one run and the next one's code, so looking that up need not wait for the next word.
            let mut code = word_at(bit)?;
            while let Some(word) = word_at(bit) {
                let step = self.decoder.step(table, code);
                let length = step.length(word);
                // The last run is not written, and lasts to the end.
                if length > cells_left || step.run_bits() > bits_left {
                    return Some(Decoder::value(table));
                }
                cells_left -= length;
                bits_left -= step.run_bits();
                bit += step.run_bits();
                code = word >> step.run_bits();
                table = step.next_table();
                visit(span.cell - cells_left as usize, Decoder::value(table));
            }
            start += bit / 8;
            bit %= 8;
        }
        Some(Decoder::value(table))
    }

    /// The last step.
    ///
    /// # Errors
    /// If a page is damaged or cannot be read, or is not in memory and the probe must not wait.
    #[inline]
    pub fn value(&self) -> Result<Wdl> {
        let value = match self.span {
            _ if self.panel.is_uniform() => Some(self.panel.background()),
            span => span.or_else(|| self.find_span()).and_then(|span| self.decode(span, |_, _| ())),
        };
        value.and_then(|value| Wdl::ALL.get(value).copied()).ok_or_else(|| self.pages.error())
    }
}

/// The sum of the sizes of the first so many spans of a group. It takes no branch, and compiles to a few vector instructions.
#[inline(always)]
pub(super) fn sum_before(group: &[u8; GROUP_BYTES], spans: usize) -> usize {
    /// Any 64 of these bytes are a mask for the first few of a group.
    const MASKS: [[u8; GROUP_BYTES]; 2] = [[u8::MAX; GROUP_BYTES], [0; GROUP_BYTES]];
    let head = GROUP_BYTES - SPANS_A_GROUP;
    let mask = &MASKS.as_flattened()[SPANS_A_GROUP - spans..][..GROUP_BYTES];
    let with_head: u16 = group.iter().zip(mask).map(|(byte, mask)| u16::from(byte & mask)).sum();
    usize::from(with_head) - group[..head].iter().map(|&byte| usize::from(byte)).sum::<usize>()
}
