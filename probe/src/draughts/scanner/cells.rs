//! The panels that a scanner has unpacked, and the way from a position to its cell.

use crate::Result;
use crate::draughts::{Colour, Pieces, Position, Wdl};
use setrograde_formats::draughts::values::{SIDE, UnpackedPanel};
use setrograde_formats::draughts::{Face, Material, Metric, Slice, Tables};
use setrograde_formats::following_replacements;

/// To unpack a panel takes about as long as to probe one in so many of its cells. It is probed until that is spent.
const CELLS_A_PROBE: usize = 256;
/// The places of 2 to this power placements are remembered.
const PLACE_BITS: u32 = 15;

/// Where one side's pieces are in their list.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The pieces as they stand.
    pieces: Pieces,
    is_white: bool,
    /// Counted through all the bands.
    strip: u32,
    /// In the strip.
    offset: u16,
    /// Its [`Material::number`].
    material: u8,
}

struct Unpacked {
    /// There are none if the table leaves the panel out.
    stored: Option<UnpackedPanel>,
    columns: usize,
    /// Two bits for each cell, row by row: 0, or 1 more than the number of its value.
    notes: Vec<u8>,
}

enum Panel {
    /// It is unpacked after so many more probes.
    Packed(usize),
    Unpacked(Box<Unpacked>),
}

/// The panels of a slice, by the mover's strip and the opponent's. There are none until it is first read.
#[derive(Default)]
struct Panels {
    across: usize,
    panels: Vec<Panel>,
}

/// Where a position is kept.
#[derive(Clone, Copy)]
pub struct Cell {
    slice: usize,
    panel: usize,
    row: usize,
    column: usize,
}

pub struct Cells<'a> {
    tables: &'a Tables,
    places: Vec<Place>,
    /// By the mover's material and the opponent's.
    slices: Vec<Panels>,
    /// Of the unpacked panels.
    bytes: usize,
}

impl<'a> Cells<'a> {
    pub fn new(tables: &'a Tables) -> Cells<'a> {
        let slices = (0..Material::COUNT * Material::COUNT).map(|_| Panels::default()).collect();
        Cells { tables, places: vec![Place::default(); 1 << PLACE_BITS], slices, bytes: 0 }
    }

    #[inline(always)]
    fn place(&mut self, position: &Position, colour: Colour) -> Result<Place> {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let pieces = position.pieces(colour);
        let is_white = colour == Colour::White;
        let men = pieces.men.wrapping_add(u64::from(pieces.streak.byte()) << 1 | u64::from(is_white));
        let slot = ((men.wrapping_mul(MIXER).rotate_left(29) ^ pieces.kings).wrapping_mul(MIXER) >> (64 - PLACE_BITS))
            as usize;
        if self.places[slot].pieces != pieces || self.places[slot].is_white != is_white {
            self.places[slot] = self.new_place(position, colour)?;
        }
        Ok(self.places[slot])
    }

    #[inline(never)]
    fn new_place(&self, position: &Position, colour: Colour) -> Result<Place> {
        let sides = position.sides();
        // The list of a side that no table has may be vast.
        self.tables.check_built(Metric::Wdl, Slice::of(sides), true)?;
        let pieces = sides[usize::from(colour != position.mover())];
        let list = self.tables.lists().of(Material::of(pieces))?;
        let place = list.place(pieces);
        Ok(Place {
            pieces: position.pieces(colour),
            is_white: colour == Colour::White,
            strip: (place.band * list.band_len(0).div_ceil(SIDE) + place.offset / SIDE) as u32,
            offset: (place.offset % SIDE) as u16,
            material: list.material().number() as u8,
        })
    }

    /// The cell of a position with pieces on both sides, if its panel is unpacked.
    #[inline(always)]
    pub fn find(&mut self, position: &Position) -> Result<Option<Cell>> {
        let row = self.place(position, position.mover())?;
        let column = self.place(position, !position.mover())?;
        let slice = usize::from(row.material) * Material::COUNT + usize::from(column.material);
        let panel = row.strip as usize * self.slices[slice].across + column.strip as usize;
        let cell = Cell { slice, panel, row: row.offset.into(), column: column.offset.into() };
        if self.unpacked(cell).is_some() {
            return Ok(Some(cell));
        }
        self.count_probe(position, cell).map(|()| None)
    }

    #[inline(always)]
    fn unpacked(&mut self, cell: Cell) -> Option<&mut Unpacked> {
        match self.slices[cell.slice].panels.get_mut(cell.panel)? {
            Panel::Unpacked(panel) => Some(panel),
            Panel::Packed(_) => None,
        }
    }

    /// Counts a probe of a packed panel, and unpacks it if its time has come.
    #[inline(never)]
    fn count_probe(&mut self, position: &Position, cell: Cell) -> Result<()> {
        match self.slices[cell.slice].panels.get_mut(cell.panel) {
            Some(Panel::Packed(left @ 1..)) => *left -= 1,
            Some(_) => self.unpack(position.sides(), cell)?,
            None => self.slices[cell.slice] = self.packed_panels(Slice::of(position.sides()))?,
        }
        Ok(())
    }

    fn packed_panels(&self, slice: Slice) -> Result<Panels> {
        self.tables.check_built(Metric::Wdl, slice, true)?;
        let lists = self.tables.lists().of_slice(slice)?;
        let [down, across] = lists.map(|list| list.bands() * list.band_len(0).div_ceil(SIDE));
        let [rows, columns] = lists.map(|list| list.band_len(0).min(SIDE));
        // A cell takes four bits: two as it is stored, and two for its note.
        let fits = rows * columns / 2 <= self.tables.memory_limit() / 2;
        let probes = if fits { rows * columns / CELLS_A_PROBE } else { usize::MAX };
        Ok(Panels { across, panels: (0..down * across).map(|_| Panel::Packed(probes)).collect() })
    }

    /// Where the memory is full, it forgets every panel instead.
    fn unpack(&mut self, sides: [Pieces; 2], cell: Cell) -> Result<()> {
        let slice = Slice::of(sides);
        let lists = self.tables.lists().of_slice(slice)?;
        let places = [0, 1].map(|side| lists[side].place(sides[side]));
        let corner = places.map(|place| place.offset / SIDE * SIDE);
        let [rows, columns] = [0, 1].map(|side| SIDE.min(lists[side].band_len(places[side].band) - corner[side]));
        self.bytes += rows * columns / 2;
        if self.bytes > self.tables.memory_limit() / 2 {
            self.slices.fill_with(Panels::default);
            self.bytes = 0;
            return Ok(());
        }
        let face = Face { slice, bands: places.map(|place| place.band) };
        let stored = following_replacements(|| self.tables.values().unpack(face, corner))?;
        let unpacked = Unpacked { stored, columns, notes: vec![0; (rows * columns).div_ceil(4)] };
        self.slices[cell.slice].panels[cell.panel] = Panel::Unpacked(unpacked.into());
        Ok(())
    }

    /// The value of a calm position, unless it is left out.
    #[inline(always)]
    pub fn stored(&mut self, cell: Cell) -> Option<Wdl> {
        self.unpacked(cell)?.stored.as_ref()?.value(cell.row, cell.column)
    }

    /// The byte with a cell's note, and the shift of its bits. There is none if its panel has been forgotten.
    #[inline(always)]
    fn note_of(&mut self, cell: Cell) -> Option<(&mut u8, usize)> {
        let panel = self.unpacked(cell)?;
        let number = cell.row * panel.columns + cell.column;
        Some((panel.notes.get_mut(number / 4)?, number % 4 * 2))
    }

    #[inline(always)]
    pub fn noted(&mut self, cell: Cell) -> Option<Wdl> {
        let (byte, shift) = self.note_of(cell)?;
        Wdl::ALL.get(usize::from(*byte >> shift & 3).wrapping_sub(1)).copied()
    }

    #[inline(always)]
    pub fn note(&mut self, cell: Cell, value: Wdl) {
        if let Some((byte, shift)) = self.note_of(cell) {
            *byte |= (value as u8 + 1) << shift;
        }
    }
}
