//! What the files hold for a face, with a line for each placement of the waiter. A cell that is not stored has any value.

use super::grid::{Grid, transpose};
use super::score::{self, Scores, VALUES};
use crate::GoOn;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Cut, Face, Metric, Outcome, Patch, RunCode, Tables, unpack_distances};
use setrograde_formats::internal::engine::{self, Strips};
use std::array::from_fn;
use std::ops::Range;

/// Copies a rectangle of the mover's and the waiter's placements, whose sides are multiples of 64, into a face. `scores` gives its
/// words in order: column by column, which is as in the face, or else row by row.
#[inline]
fn paste<const N: usize>(
    face: &mut Grid<N>,
    [rows, columns]: &[Range<usize>; 2],
    by_columns: bool,
    scores: impl Fn(usize) -> Scores<N>,
) {
    let height = rows.len() / 64;
    let width = columns.len() / 64;
    for (across, down) in (0..width).flat_map(|across| (0..height).map(move |down| (across, down))) {
        let mut square;
        if by_columns {
            square = from_fn(|column| scores((64 * across + column) * height + down));
        } else {
            square = from_fn(|row| scores((64 * down + row) * width + across));
            transpose(&mut square);
        }
        for (column, scores) in (columns.start + 64 * across..).zip(square) {
            face.line_mut(column)[rows.start / 64 + down] = scores;
        }
    }
}

/// A face of the packed form, and the bytes of its blocks. Each is decoded whole, which shows that a probe that reads it in place
/// finds the same.
pub fn packed<const N: usize>(tables: &Tables, metric: Metric, face: Face, go_on: GoOn) -> Result<(Grid<N>, u64)> {
    let (shard, tiling) = tables.open(metric, face.slice)?;
    let lists = tables.lists().of_slice(face.slice)?;
    let size = tables.lists().size(face)?;
    let cut = Cut::new(metric, size);
    let mut grid = Grid::zeros(size[1], size[0]);
    let mut bytes = 0;
    for in_face in 0..cut.blocks() {
        go_on()?;
        let number = tiling.first_block(face) + in_face;
        let block = shard.block(number)?;
        let area = cut.area(in_face);
        bytes += block.len() as u64;
        if metric == Metric::Wdl {
            let blame = shard.blame(Some(number));
            let code = RunCode::new(&block).map_err(&blame)?;
            let patch = Patch { rules: tables.variant().rules(), lists, bands: face.bands, area };
            let words = patch.unpack(&code, &block).map_err(&blame)?;
            paste(&mut grid, &patch.area, code.by_columns(), |word| score::widened(words[word]));
        } else {
            let codes = unpack_distances([area[0].len(), area[1].len()], &block);
            paste(&mut grid, &area, false, |word| of_codes(&codes.as_chunks().0[word]));
        }
    }
    Ok((grid, bytes))
}

/// From 64 [`Outcome::code`]s.
#[inline]
fn of_codes<const N: usize>(codes: &[u16; 64]) -> Scores<N> {
    let mut scores = [0; N];
    for (lane, &code) in codes.iter().enumerate() {
        // Neighbours are mostly equal, so each run fills the lanes from its own up.
        if lane == 0 || code != codes[lane - 1] {
            scores = score::select(u64::MAX << lane, score::all(Outcome::from_code(code)), scores);
        }
    }
    scores
}

/// A face of the engine form.
pub fn engine_form<const N: usize>(tables: &Tables, face: Face, go_on: GoOn) -> Result<Grid<N>> {
    let size = tables.lists().size(face)?;
    let mut grid = Grid::zeros(size[1], size[0]);
    for rows in Strips::in_band(size[0]) {
        for columns in Strips::in_band(size[1]) {
            go_on()?;
            let panel = engine::of(tables).unpack(face, [rows.start, columns.start])?;
            let mut lines = Grid::<VALUES>::zeros(panel.lines, panel.ranks.len());
            lines.words[..panel.words.len()].copy_from_slice(&panel.words);

            // The lines of the transposed panel are its ranks, and whole lines are easy to put in order.
            let by_rank = lines.transposed();
            let width = by_rank.width();
            let by_place = |word: usize| match panel.ranks.get(word / width) {
                Some(&rank) => score::widened(by_rank.line(rank)[word % width]),
                None => [0; N],
            };
            let area = [&rows, &columns].map(|strip| strip.start..strip.end.next_multiple_of(64));
            paste(&mut grid, &area, !panel.by_columns, by_place);
        }
    }
    Ok(grid)
}
