//! What the files hold for a face, with a line for each placement of the waiter. A cell that is not stored has any value.

use super::grid::{Grid, transpose};
use super::score::{self, Scores, VALUES};
use crate::GoOn;
use setrograde_formats::Result;
use setrograde_formats::draughts::values::Strips;
use setrograde_formats::draughts::{Cut, Face, Metric, Patch, Tables, unpack_distances};
use std::array::from_fn;
use std::ops::Range;

/// A rectangle of the mover's and the waiter's placements, whose sides are multiples of 64.
pub type Area = [Range<usize>; 2];

/// Copies an area into a face. `scores` gives its
/// words in order: column by column, which is as in the face, or else row by row.
#[inline]
pub fn paste<const N: usize>(
    face: &mut Grid<N>,
    [rows, columns]: &Area,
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

/// A face of distances, and the bytes of its blocks.
pub fn distances<const N: usize>(tables: &Tables, metric: Metric, face: Face, go_on: GoOn) -> Result<(Grid<N>, u64)> {
    let size = tables.lists().size(face)?;
    let cut = Cut::new(metric, size);
    let lists = tables.lists().of_slice(face.slice)?;
    let mut grid = Grid::zeros(size[1], size[0]);
    let mut bytes = 0;
    for in_face in 0..cut.blocks() {
        go_on()?;
        let block = tables.distances(metric).block(face, in_face)?;
        let patch = Patch { rules: tables.variant().rules(), lists, bands: face.bands, area: cut.area(in_face) };
        bytes += block.bytes.len() as u64;
        let words = unpack_distances(&block.bytes, &patch).map_err(block.blame())?;
        paste(&mut grid, &patch.area, false, |word| from_fn(|plane| words[word][plane]));
    }
    Ok((grid, bytes))
}

/// A face of values, and the areas of the panels that it leaves out. Each other is decoded by the steps of a probe.
pub fn values<const N: usize>(tables: &Tables, face: Face, go_on: GoOn) -> Result<(Grid<N>, Vec<Area>)> {
    let size = tables.lists().size(face)?;
    let mut grid = Grid::zeros(size[1], size[0]);
    let mut left_out = Vec::new();
    for rows in Strips::in_band(size[0]) {
        for columns in Strips::in_band(size[1]) {
            go_on()?;
            let area = [&rows, &columns].map(|strip| strip.start..strip.end.next_multiple_of(64));
            let Some(panel) = tables.values().unpack(face, [rows.start, columns.start])? else {
                left_out.push(area);
                continue;
            };
            let mut lines = Grid::<VALUES>::zeros(panel.lines, panel.ranks.len());
            lines.words[..panel.words.len()].copy_from_slice(&panel.words);

            // The lines of the transposed panel are its ranks, and whole lines are easy to put in order.
            let by_rank = lines.transposed();
            let width = by_rank.width();
            let by_place = |word: usize| match panel.ranks.get(word / width) {
                Some(&rank) => score::widened(by_rank.line(rank)[word % width]),
                None => [0; N],
            };
            paste(&mut grid, &area, !panel.by_columns, by_place);
        }
    }
    Ok((grid, left_out))
}
