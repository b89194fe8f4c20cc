//! A whole slice, unpacked: two bits a cell, and one read a probe.

use super::{Cut, Face, Metric, Patch, Placements, RunCode, Slice, Tiling, Wdl};
use crate::Shard;
use crate::error::Result;
use memmap2::MmapMut;
use setrograde_games::draughts::{Pieces, Rules};
use std::sync::Arc;

/// For 64 cells: a word of "wins" and a word of "does not lose".
const PAIR: usize = 16;

/// The values of a slice. Lines are the placements of the side that has fewer, so that little is padding.
pub struct Matrix {
    lists: [Arc<Placements>; 2],
    /// For each side, the cells from one placement to the next, and from one band to the next.
    strides: [[usize; 2]; 2],
    bytes: MmapMut,
    has_captures: bool,
    /// Whether it was filled by probing the engine form, and not by unpacking.
    pub(super) is_from_probes: bool,
}

fn transpose(words: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for row in (0..64).filter(|row| row & size == 0) {
            let differ = (words[row] >> size ^ words[row + size]) & mask;
            (words[row], words[row + size]) = (words[row] ^ differ << size, words[row + size] ^ differ);
        }
    }
}

impl Matrix {
    /// The strides, and the bytes.
    fn plan(lists: [&Placements; 2]) -> ([[usize; 2]; 2], usize) {
        let along = usize::from(lists[1].bands() * lists[1].band_len(0) >= lists[0].bands() * lists[0].band_len(0));
        let (band, mut strides) = (lists[along].band_len(0).next_multiple_of(64), [[0; 2]; 2]);
        let line = band * lists[along].bands();
        (strides[along], strides[1 - along]) = ([1, band], [line, line * lists[1 - along].band_len(0)]);
        (strides, strides[1 - along][1] * lists[1 - along].bands() / 64 * PAIR)
    }

    pub(super) fn bytes_needed(lists: [&Placements; 2]) -> usize {
        Self::plan(lists).1
    }

    /// With every cell a loss.
    pub(super) fn new(lists: [Arc<Placements>; 2]) -> Result<Matrix> {
        let (strides, length) = Self::plan([&lists[0], &lists[1]]);
        Ok(Matrix {
            lists,
            strides,
            bytes: crate::memory::huge_pages(length)?,
            has_captures: false,
            is_from_probes: false,
        })
    }

    pub(super) fn unpack(rules: &Rules, lists: [Arc<Placements>; 2], shard: &Shard, tiling: &Tiling) -> Result<Matrix> {
        let slice = Slice { mover: lists[0].material(), opponent: lists[1].material() };
        let mut matrix = Matrix::new(lists.clone())?;
        let strides = matrix.strides;
        for bands in (0..lists[0].bands()).flat_map(|ours| (0..lists[1].bands()).map(move |theirs| [ours, theirs])) {
            let size = [0, 1].map(|side| lists[side].band_len(bands[side]));
            let (cut, first) = (Cut::new(Metric::Wdl, size), tiling.first_block(Face { slice, bands }));
            for number in 0..cut.blocks() {
                let (block, area, blame) =
                    (shard.block(first + number)?, cut.area(number), shard.blame(Some(first + number)));
                let code = RunCode::new(&block).map_err(&blame)?;
                let patch = Patch { rules, lists: [&lists[0], &lists[1]], bands, area: area.clone() };
                let words = patch.unpack(&code, &block).map_err(&blame)?;
                let (runs, along) = (usize::from(!code.by_columns()), usize::from(strides[1][0] == 1));
                let width = area[runs].len() / 64;
                for (line, word) in
                    (0..area[1 - runs].len()).step_by(64).flat_map(|line| (0..width).map(move |word| (line, word)))
                {
                    let mut planes =
                        [0, 1].map(|plane| std::array::from_fn(|more| words[(line + more) * width + word][plane]));
                    planes.iter_mut().filter(|_| runs != along).for_each(transpose);
                    let mut corner = [area[0].start, area[1].start];
                    (corner[1 - runs], corner[runs]) = (corner[1 - runs] + line, corner[runs] + 64 * word);
                    let start: usize = [0, 1]
                        .map(|side| bands[side] * strides[side][1] + corner[side] * strides[side][0])
                        .iter()
                        .sum();
                    for (more, (win, not_loss)) in
                        (0..size[1 - along] - corner[1 - along]).zip(planes[0].into_iter().zip(planes[1]))
                    {
                        let pair = [win, not_loss].map(u64::to_le_bytes);
                        matrix.bytes[(start + more * strides[1 - along][0]) / 64 * PAIR..][..PAIR]
                            .copy_from_slice(pair.as_flattened());
                    }
                }
            }
        }
        Ok(matrix)
    }

    /// Fills in the cells for which `capture` gives a value, which must be all where the mover must capture.
    pub(super) fn add_captures(&mut self, capture: &dyn Fn([Pieces; 2]) -> Result<Option<Wdl>>) -> Result<()> {
        let (along, strides) = (usize::from(self.strides[1][0] == 1), self.strides);
        let placed = |side: usize| {
            let list = &self.lists[side];
            let band = move |band| {
                list.iter(band)
                    .zip(0..)
                    .map(move |(pieces, at)| (pieces, band * strides[side][1] + at * strides[side][0]))
            };
            (0..list.bands()).flat_map(band).collect::<Vec<_>>()
        };
        let (lines, cells) = (placed(1 - along), placed(along));
        for ((line, start), (cell, offset)) in lines.iter().flat_map(|line| cells.iter().map(move |cell| (line, cell)))
        {
            let Some(value) = capture(if along == 1 { [*line, *cell] } else { [*cell, *line] })? else { continue };
            let (byte, bit) = (Self::byte(start + offset), 1 << ((start + offset) % 8));
            for (byte, is_set) in [(byte, value == Wdl::Win), (byte + 8, value != Wdl::Loss)] {
                self.bytes[byte] = self.bytes[byte] & !bit | if is_set { bit } else { 0 };
            }
        }
        self.has_captures = true;
        Ok(())
    }

    /// Whether it is right where the mover must capture, too.
    #[inline]
    pub fn has_captures(&self) -> bool {
        self.has_captures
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
