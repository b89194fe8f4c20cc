//! How a slice is cut into panels, and how one panel's bytes are arranged.

use super::ALIGNMENT;
use crate::draughts::{Place, Placements, Wdl};
use std::ops::Range;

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
    count: usize,
}

impl Strips {
    /// The strips of one material.
    pub fn of(list: &Placements) -> Strips {
        let a_band = list.band_len(0).div_ceil(SIDE);
        Strips { a_band, count: a_band * list.bands() }
    }

    /// How many there are.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.count
    }

    /// The number of the strip that holds a placement.
    #[inline(always)]
    pub fn holding(self, place: Place) -> usize {
        place.band * self.a_band + place.offset / SIDE
    }

    /// The offsets of each strip in a band of so many placements.
    pub fn in_band(placements: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        (0..placements).step_by(SIDE).map(move |start| start..placements.min(start + SIDE))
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
