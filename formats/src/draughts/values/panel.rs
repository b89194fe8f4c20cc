//! How a slice is cut into panels, and how one panel's bytes are arranged.

use crate::bytes::Cursor;
use crate::draughts::{Bands, Face, Place, Slice, TableId, Wdl};
use crate::error::{Malformed, ensure};
use std::ops::Range;

/// Panels start on a line of the processor's cache.
pub const ALIGNMENT: usize = 64;

/// The most rows or columns in a panel. It holds the 4,495 placements of three kings beside a man, so that most faces are
/// one panel.
pub const SIDE: usize = 9 * 512;

/// The index of a panel is a list of *groups*, each one line of the processor's cache: a u32, then a byte for the size of
/// each of its spans.
pub(super) const GROUP_BYTES: usize = 64;
pub(super) const SPANS_A_GROUP: usize = GROUP_BYTES - 4;
/// The u32 has the offset of the group's first span in these low bits. Above them is a shift for its sizes.
pub(super) const OFFSET_BITS: u32 = 28;

/// One side's placements, cut into the strips that make the rows or the columns of panels. No strip crosses a band.
#[derive(Clone, Copy, Debug)]
pub struct Strips {
    a_band: usize,
    bands: usize,
}

impl Strips {
    fn of(bands: Bands) -> Strips {
        Strips { a_band: bands.len(0).div_ceil(SIDE), bands: bands.count() }
    }

    /// The offsets of each strip in a band of so many placements.
    pub fn in_band(placements: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        (0..placements).step_by(SIDE).map(move |start| start..placements.min(start + SIDE))
    }
}

/// The order of a table's panels: by slice, then by face, then by strip, and each time the mover's first. Only bands that are all
/// alike have several strips, so every face has as many panels.
#[derive(Clone, Copy, Debug)]
pub struct Panels {
    first: Slice,
    /// Of the first slice's mover and opponent.
    strips: [Strips; 2],
    a_face: usize,
    a_slice: usize,
}

impl Panels {
    /// Those of a table, which must [fit](TableId::fits).
    pub fn of(id: TableId) -> Panels {
        let strips = id.bands().map(Strips::of);
        let a_face = strips[0].a_band * strips[1].a_band;
        Panels { first: id.first(), strips, a_face, a_slice: a_face * strips[0].bands * strips[1].bands }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.a_slice * if self.first == self.first.reversed() { 1 } else { 2 }
    }

    /// How many each face has.
    pub fn a_face(&self) -> usize {
        self.a_face
    }

    /// How many each slice has.
    pub fn a_slice(&self) -> usize {
        self.a_slice
    }

    /// The number of the panel that has the mover's and the opponent's places. `slice` is 0 for the first, and 1 for its reverse.
    #[inline(always)]
    pub fn holding(&self, slice: usize, [row, column]: [Place; 2]) -> usize {
        let across = self.strips[1 - slice];
        let face = row.band * across.bands + column.band;
        slice * self.a_slice + face * self.a_face + row.offset / SIDE * across.a_band + column.offset / SIDE
    }

    /// The face of the panel of this number, and the offsets of its first row and column.
    pub fn corner(&self, number: usize) -> (Face, [usize; 2]) {
        let is_reverse = number >= self.a_slice;
        let across = self.strips[usize::from(!is_reverse)];
        let face = number % self.a_slice / self.a_face;
        let in_face = number % self.a_face;
        let slice = if is_reverse { self.first.reversed() } else { self.first };
        let offsets = [in_face / across.a_band * SIDE, in_face % across.a_band * SIDE];
        (Face { slice, bands: [face / across.bands, face % across.bands] }, offsets)
    }
}

/// What a table's summary says of one panel. From the lowest bit up: the background (2), whether lines are columns (1),
/// whether cells are reordered (1), the span shift (4), and the offset in 64s of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panel(pub(super) u64);

impl Panel {
    const BY_COLUMNS: u64 = 1 << 2;
    const REORDERED: u64 = 1 << 3;
    /// In place of a span shift: every calm cell has the background's value, and the panel has no bytes.
    const UNIFORM: u32 = 15;
    /// A panel that a smaller set does without. A probe finds its values by search.
    pub const LEFT_OUT: Panel = Panel(3 | (Self::UNIFORM as u64) << 4);

    pub(in crate::draughts) fn read(cursor: &mut Cursor) -> Result<Panel, Malformed> {
        let panel = Panel(cursor.number()?);
        ensure(panel.background() < 3 && panel.0 >> 48 == 0 || panel == Self::LEFT_OUT, "a panel is out of range")?;
        Ok(panel)
    }

    /// A panel with one value throughout.
    pub fn uniform(value: Wdl) -> Panel {
        Panel::new(value, Self::UNIFORM)
    }

    /// A panel in which a span is `1 << span_shift` lines.
    pub fn new(background: Wdl, span_shift: u32) -> Panel {
        Panel(background as u64 | u64::from(span_shift) << 4)
    }

    /// With lines that are columns, or else rows; and with an order for their cells, or else none.
    #[must_use]
    pub fn arranged(self, by_columns: bool, reordered: bool) -> Panel {
        Panel(self.0 | if by_columns { Self::BY_COLUMNS } else { 0 } | if reordered { Self::REORDERED } else { 0 })
    }

    /// With its bytes at this offset, which is a multiple of [`ALIGNMENT`].
    #[must_use]
    pub fn at(self, offset: usize) -> Panel {
        Panel(self.0 & 0xff | ((offset / ALIGNMENT) as u64) << 8)
    }

    /// The value with which every span starts. 3 is no value.
    #[inline(always)]
    pub(super) fn background(self) -> usize {
        self.0 as usize & 3
    }

    #[inline(always)]
    pub(super) fn by_columns(self) -> bool {
        self.0 & Self::BY_COLUMNS != 0
    }

    #[inline(always)]
    pub(super) fn is_reordered(self) -> bool {
        self.0 & Self::REORDERED != 0
    }

    #[inline(always)]
    pub(super) fn span_shift(self) -> u32 {
        self.0 as u32 >> 4 & 15
    }

    #[inline(always)]
    pub(super) fn is_uniform(self) -> bool {
        self.span_shift() == Self::UNIFORM
    }

    #[inline(always)]
    pub(super) fn offset(self) -> usize {
        (self.0 >> 8) as usize * ALIGNMENT
    }
}

/// The bytes of the index of a panel with so many lines.
#[inline(always)]
pub(super) fn index_bytes(lines: usize, span_shift: u32) -> usize {
    let spans = (lines + (1 << span_shift) - 1) >> span_shift;
    spans.div_ceil(SPANS_A_GROUP) * GROUP_BYTES
}

/// The bits of one rank in the order of so many cells.
#[inline(always)]
pub(super) fn rank_bits(cells: usize) -> usize {
    cells.next_power_of_two().ilog2() as usize
}
