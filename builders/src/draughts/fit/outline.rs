//! What the headers of a table say of its size, and of the panels that it could do without.

use super::layout::Layout;
use crate::fit::RECORD_BYTES;
use setrograde_formats::draughts::values::{Panel, Panels, SIDE};
use setrograde_formats::draughts::{Bands, Material, Placements, Slice, TableId, Tally};
use setrograde_formats::{Directory, Result};
use std::collections::BTreeSet;

/// A position that is left out takes about so many times as long if it is not won, since then every move must be tried.
const SLOWER_UNLESS_WON: f64 = 3.0;
/// A king that steps, and one that flies, has about so many times the moves of a man.
const MOVES_OF_A_KING: [f64; 2] = [2.0, 6.0];

pub struct Outline {
    pub id: TableId,
    /// Only a table of values has these.
    layouts: Vec<Layout>,
    /// The records, and the files of any other table.
    fixed_bytes: u64,
}

/// A panel that may be left out.
pub struct Spare {
    pub number: usize,
    /// The bytes that it saves, for the time that it adds to probes.
    pub worth: f64,
}

impl Outline {
    /// `None` unless the table is whole.
    pub fn read(directory: &Directory, id: TableId) -> Result<Option<Outline>> {
        let Some(headers) = directory.headers(&id.name())? else { return Ok(None) };
        let mut outline = Outline { id, layouts: Vec::new(), fixed_bytes: headers.len() as u64 * RECORD_BYTES };
        for header in headers {
            if id == id.values() {
                outline.layouts.push(Layout::read(directory, id, header)?);
            } else {
                outline.fixed_bytes += header.length;
            }
        }
        Ok(Some(outline))
    }

    pub fn bytes_without(&self, left_out: &BTreeSet<usize>) -> u64 {
        self.fixed_bytes + self.layouts.iter().map(|layout| layout.length_without(left_out)).sum::<u64>()
    }

    /// Each panel's number, what the summary says of it, and its bytes.
    fn panels(&self) -> impl Iterator<Item = (usize, Panel, usize)> {
        self.layouts.iter().flat_map(|layout| {
            let panels = layout.numbers.clone().zip(&layout.summary.panels).zip(&layout.extents);
            panels.map(|((number, &panel), extent)| (number, panel, extent.len()))
        })
    }

    /// The number of the slice that has more bytes, or had before some were left out.
    fn larger_slice(&self, panels: Panels) -> usize {
        let mut bytes = [0, 0];
        for (number, panel, own_bytes) in self.panels() {
            if panel == Panel::LEFT_OUT {
                return number / panels.a_slice();
            }
            bytes[number / panels.a_slice()] += own_bytes as u64;
        }
        usize::from(bytes[1] > bytes[0])
    }

    /// The panels of its larger slice. If it has only one, they are those where the mover's men are the further advanced: a man's
    /// move then leads to a face that is kept, as a king's does.
    pub fn spares(&self) -> Vec<Spare> {
        let Some(first) = self.layouts.first() else { return Vec::new() };
        let panels = Panels::of(self.id);
        let slice = self.larger_slice(panels);
        let time_a_cell =
            self.time_a_cell(panels.corner(slice * panels.a_slice()).0.slice, &first.summary.tallies[slice]);
        let spare = |(number, _, bytes): (usize, Panel, usize)| {
            let (face, corner) = panels.corner(number);
            let is_symmetrical = face.slice == face.slice.reversed();
            let is_spare =
                if is_symmetrical { face.bands[0] < face.bands[1] } else { number / panels.a_slice() == slice };
            let bands = [face.slice.mover, face.slice.opponent].map(|side| Bands::of(self.id.variant().board(), side));
            let [rows, columns] = [0, 1].map(|side| SIDE.min(bands[side].len(face.bands[side]) - corner[side]) as f64);
            (is_spare && bytes > 0).then(|| Spare { number, worth: bytes as f64 / (rows * columns * time_a_cell) })
        };
        self.panels().filter_map(spare).collect()
    }

    /// What it adds to the time of probes to leave out a cell of a slice. Each number of pieces is taken to be probed as often.
    fn time_a_cell(&self, slice: Slice, tally: &Tally) -> f64 {
        let variant = self.id.variant();
        let placements = |pieces| -> f64 {
            Material::in_game(variant, pieces).map(|side| Placements::sizes(variant.board(), side).0).sum()
        };
        let pieces = slice.pieces();
        let cells_of_its_size = placements(pieces / 2) * placements(pieces.div_ceil(2)) * f64::from(1 + pieces % 2);
        let cells_of_the_slice = self.id.cells() / self.id.slices().count() as f64;

        let quiet = tally.positions().saturating_sub(tally.captures).max(1) as f64;
        let calm = quiet * quiet / tally.positions().max(1) as f64;
        let won = (tally.wins.saturating_sub(tally.winning_captures) as f64 / quiet).min(1.0);
        let of_a_king = MOVES_OF_A_KING[usize::from(variant.rules().flying_kings)];
        let moves = f64::from(slice.mover.men) + of_a_king * f64::from(slice.mover.kings);
        calm / cells_of_the_slice / cells_of_its_size * moves * (won + SLOWER_UNLESS_WON * (1.0 - won))
    }
}
