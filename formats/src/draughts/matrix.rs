//! A whole slice, unpacked: two bits a cell, and one read a probe.

use super::{Placements, Wdl};
use crate::error::Result;
use memmap2::MmapMut;
use setrograde_games::draughts::Pieces;
use std::sync::Arc;

/// For 64 cells: a word of "wins" and a word of "does not lose".
const PAIR: usize = 16;

/// The values of a slice. Lines are the placements of the side that has fewer, so that little is padding.
pub struct Matrix {
    lists: [Arc<Placements>; 2],
    /// For each side, the cells from one placement to the next, and from one band to the next.
    strides: [[usize; 2]; 2],
    bytes: MmapMut,
}

impl Matrix {
    /// The strides, and the bytes.
    fn plan(lists: [&Placements; 2]) -> ([[usize; 2]; 2], usize) {
        let along = usize::from(lists[1].bands() * lists[1].band_len(0) >= lists[0].bands() * lists[0].band_len(0));
        let band = lists[along].band_len(0).next_multiple_of(64);
        let mut strides = [[0; 2]; 2];
        let line = band * lists[along].bands();
        (strides[along], strides[1 - along]) = ([1, band], [line, line * lists[1 - along].band_len(0)]);
        (strides, strides[1 - along][1] * lists[1 - along].bands() / 64 * PAIR)
    }

    pub(super) fn bytes_needed(lists: [&Placements; 2]) -> usize {
        Self::plan(lists).1
    }

    /// `value` gives that of each pair of sides that is a position.
    pub(super) fn new(
        lists: [Arc<Placements>; 2],
        value: &dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>,
    ) -> Result<Matrix> {
        let (strides, length) = Self::plan([&lists[0], &lists[1]]);
        let mut matrix = Matrix { lists, strides, bytes: crate::memory::huge_pages(length)? };
        matrix.fill(value).map(|()| matrix)
    }

    fn fill(&mut self, value: &dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>) -> Result<()> {
        let along = usize::from(self.strides[1][0] == 1);
        let strides = self.strides;
        let placed = |side: usize| {
            let list = &self.lists[side];
            let band = move |band| {
                list.iter(band)
                    .zip(0..)
                    .map(move |(pieces, at)| (pieces, band * strides[side][1] + at * strides[side][0]))
            };
            (0..list.bands()).flat_map(band).collect::<Vec<_>>()
        };
        let lines = placed(1 - along);
        let cells = placed(along);
        for ((line, start), (cell, offset)) in lines.iter().flat_map(|line| cells.iter().map(move |cell| (line, cell)))
        {
            let Some(value) = value(if along == 1 { [*line, *cell] } else { [*cell, *line] })? else { continue };
            let byte = Self::byte(start + offset);
            let bit = 1 << ((start + offset) % 8);
            for (byte, is_set) in [(byte, value == Wdl::Win), (byte + 8, value != Wdl::Loss)] {
                self.bytes[byte] = self.bytes[byte] & !bit | if is_set { bit } else { 0 };
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn byte(cell: usize) -> usize {
        cell / 64 * PAIR + cell % 64 / 8
    }

    /// The cell of a position's [`sides`](setrograde_games::draughts::Position::sides), if they are of this slice.
    #[inline(always)]
    pub fn cell(&self, sides: [Pieces; 2]) -> usize {
        let part = |side: usize| {
            let place = self.lists[side].place(sides[side]);
            place.band * self.strides[side][1] + place.offset * self.strides[side][0]
        };
        part(0) + part(1)
    }

    /// Asks the processor for a cell.
    #[inline(always)]
    pub fn prefetch(&self, cell: usize) {
        crate::memory::prefetch(&self.bytes, Self::byte(cell));
    }

    /// The value in a cell, if there is such a cell.
    #[inline(always)]
    pub fn value(&self, cell: usize) -> Option<Wdl> {
        let bytes: &[u8; 9] = self.bytes.get(Self::byte(cell)..)?.first_chunk()?;
        Some(Wdl::ALL[usize::from((bytes[0] >> (cell % 8) & 1) + (bytes[8] >> (cell % 8) & 1))])
    }
}
