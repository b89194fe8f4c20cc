//! The moves that leave a tile: captures, crownings, and men's moves to another band. They are scored once.

use super::captures::Captures;
use super::replies::Replies;
use super::route::{NARROW, NARROWEST, NO_PRECEDENCE, WIDE, WIDER, WIDEST, precedence_bits};
use super::row::{Cells, Row};
use super::score::TIMED;
use super::setback::Attempt;
use super::sheet::Sheet;
use super::steps::ManStep;
use super::strips::{rows_a_part, rows_a_strip};
use super::supply::Supply;
use super::views::Views;
use crate::draughts::bits::Bits;
use crate::draughts::solved::{NOT_LOSS, Solved, Values, WIN};
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Metric, Place};
use setrograde_games::draughts::Pieces;
use std::ops::Range;

/// Which moves count as leaving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// Only captures: what a finished table lacks.
    Captures,
    /// Whatever leads to another tile.
    Tile,
    /// Every capture and move of a man.
    Conversions,
    /// Every move of a man, as if no capture were forced.
    Men,
}

impl Leaving {
    /// The moves that leave a tile of a table with this metric.
    pub fn of(metric: Metric) -> Leaving {
        if metric == Metric::Dtc { Leaving::Conversions } else { Leaving::Tile }
    }
}

/// Some rows of a face with the best move out of it, in place of the final value.
struct Exits {
    solved: Solved,
    /// Where there is such a move.
    exists: Bits,
}

/// Some rows of each matrix of an [`Exits`], which one thread fills.
struct Part<'a> {
    first_row: usize,
    values: Vec<&'a mut [u64]>,
    legal: &'a mut [u64],
    capture: &'a mut [u64],
    exists: &'a mut [u64],
    is_filled: bool,
}

impl Part<'_> {
    /// A row of `width` words.
    #[inline(always)]
    fn cells<const N: usize>(&mut self, row: usize, width: usize) -> Cells<'_, N> {
        let words = row * width..(row + 1) * width;
        let mut planes = self.values.iter_mut();
        Cells {
            values: std::array::from_fn(|_| planes.next().map_or(&mut [][..], |plane| &mut plane[words.clone()])),
            legal: &mut self.legal[words.clone()],
            capture: &mut self.capture[words.clone()],
            exists: &mut self.exists[words],
        }
    }

    /// Copies a row of `width` words from the one before.
    fn repeat_row(&mut self, row: usize, width: usize) {
        let planes = self.values.iter_mut().chain([&mut self.exists, &mut self.capture, &mut self.legal]);
        planes.for_each(|plane| plane.copy_within((row - 1) * width..row * width, row * width));
    }
}

impl Exits {
    fn zeros(planes: usize, size: [usize; 2]) -> Exits {
        let values = Values { planes: (0..planes).map(|_| Bits::zeros(size)).collect() };
        let solved = Solved { values, legal: Bits::zeros(size), capture: Bits::zeros(size) };
        Exits { solved, exists: Bits::zeros(size) }
    }

    /// Cuts these rows of a face, which are all that it has, into parts.
    fn parts(&mut self, rows: Range<usize>, rows_a_part: usize) -> Vec<Part<'_>> {
        let Solved { values, legal, capture } = &mut self.solved;
        let words = rows_a_part * legal.width;
        let mut values: Vec<_> = values.planes.iter_mut().map(|plane| plane.words.chunks_mut(words)).collect();
        let mut legal = legal.words.chunks_mut(words);
        let mut capture = capture.words.chunks_mut(words);
        let mut exists = self.exists.words.chunks_mut(words);
        let part = |first_row| {
            Some(Part {
                first_row,
                values: values.iter_mut().filter_map(Iterator::next).collect(),
                legal: legal.next()?,
                capture: capture.next()?,
                exists: exists.next()?,
                is_filled: false,
            })
        };
        rows.step_by(rows_a_part).map_while(part).collect()
    }

    fn finish(self, leaving: Leaving) -> Solved {
        let Exits { mut solved, exists } = self;
        if leaving == Leaving::Conversions {
            // Every conversion is at distance 1, whatever follows it. So only the lowest bit of a distance is set.
            let planes = &mut solved.values.planes;
            let decisive = planes[WIN].zip(&planes[NOT_LOSS], |win, not_loss| win | !not_loss);
            planes.resize_with(TIMED - 1, || Bits::zeros([exists.rows(), 64 * exists.width]));
            planes.push(decisive.zip(&exists, |decisive, exists| decisive & exists));
        }
        solved
    }
}

/// A whole face with the best exit of each cell as its value, from finished tiles with scores of `N` words.
pub fn score<const N: usize>(supply: &Supply<N>, face: Face, leaving: Leaving) -> Result<Solved> {
    let size = supply.solver.workplace.size(face)?;
    let mut exits = Exits::zeros(N, size);
    let mut parts = exits.parts(0..size[0], rows_a_part(size[1]));
    supply.retrying(&mut || fill_parts(&mut parts, &|part| fill(supply, face, leaving, part)))?;
    Ok(exits.finish(leaving))
}

/// As [`score`], for the strip that starts at this row, on one thread. Call it within [`Supply::retrying`].
pub fn score_strip<const N: usize>(supply: &Supply<N>, face: Face, leaving: Leaving, first: usize) -> Attempt<Solved> {
    let [rows, columns] = supply.solver.workplace.size(face)?;
    let strip = first..rows.min(first + rows_a_strip(columns));
    let mut exits = Exits::zeros(N, [strip.len(), columns]);
    for part in &mut exits.parts(strip.clone(), strip.len()) {
        fill(supply, face, leaving, part)?;
    }
    Ok(exits.finish(leaving))
}

fn fill_parts(parts: &mut [Part], fill: &(dyn Fn(&mut Part) -> Attempt + Sync)) -> Attempt {
    let Some((first, others)) = parts.split_first_mut() else { return Ok(()) };
    // The first part goes alone, so that the faces which all parts need are unpacked only once.
    fill(first)?;
    others.par_iter_mut().try_for_each(fill)
}

/// Scores a part, unless an earlier try has.
fn fill<const N: usize>(supply: &Supply<N>, face: Face, leaving: Leaving, part: &mut Part) -> Attempt {
    if !part.is_filled {
        match precedence_bits(supply.solver.workplace.variant().rules(), face.slice.opponent) {
            NO_PRECEDENCE => score_part::<NO_PRECEDENCE, N>(supply, face, leaving, part)?,
            NARROWEST => score_part::<NARROWEST, N>(supply, face, leaving, part)?,
            NARROW => score_part::<NARROW, N>(supply, face, leaving, part)?,
            WIDE => score_part::<WIDE, N>(supply, face, leaving, part)?,
            WIDER => score_part::<WIDER, N>(supply, face, leaving, part)?,
            _ => score_part::<WIDEST, N>(supply, face, leaving, part)?,
        }
        part.is_filled = true;
        supply.note_progress();
    }
    Ok(())
}

fn score_part<const K: usize, const N: usize>(
    supply: &Supply<N>,
    face: Face,
    leaving: Leaving,
    part: &mut Part,
) -> Attempt {
    let workplace = supply.solver.workplace;
    let rules = workplace.variant().rules();
    let [our_band, their_band] = face.bands;
    let numbering = supply.solver.numbering();
    let list = workplace.list(face.slice.mover)?;
    let columns = numbering.columns(face.slice.opponent)?;
    let width = columns.band(their_band).len();
    let finished = |face| supply.get(face);
    let views = Views::new(workplace.cpu(), numbering, columns.clone(), their_band);
    let replies = Replies::new(rules, numbering.lists, &finished, face.slice.mover)?;
    let mut captures = Captures::<K, N>::new(rules, views, replies);

    // Every exit ends a streak, so a row with one has the same as the row before.
    let all_rows = list.iter_from(Place { band: our_band, offset: part.first_row }).take(part.legal.len() / width);
    let (scored, repeated): (Vec<_>, Vec<_>) =
        all_rows.enumerate().partition(|(number, pieces)| pieces.streak.moves() == 0 || *number == 0);
    let (numbers, placements): (Vec<usize>, Vec<Pieces>) = scored.into_iter().unzip();

    let mut row = Row::new(rules, &columns, their_band);
    let mut best_captures = Sheet::default();
    // The men of the row before, and their moves that leave.
    let mut men = None;
    let mut steps = Vec::new();
    let height = captures.rows_at_a_time();
    for (numbers, in_hand) in numbers.chunks(height).zip(placements.chunks(height)) {
        workplace.go_on()?;
        best_captures.start(in_hand.len(), width, (1 << in_hand.len()) - 1);
        if leaving != Leaving::Men {
            captures.best(in_hand, &mut best_captures)?;
        }
        for (in_sheet, (&number, &pieces)) in numbers.iter().zip(in_hand).enumerate() {
            if leaving != Leaving::Captures && men.replace(pieces.men) != Some(pieces.men) {
                let leaves =
                    |step: &ManStep| leaving != Leaving::Tile || step.band_after(&list, pieces.men) != Some(our_band);
                steps.clear();
                steps.extend(ManStep::all(rules.board, pieces.men).filter(leaves));
            }
            row.start(pieces);
            for &step in &steps {
                row.add_step(step, &mut captures.replies)?;
            }
            row.finish(best_captures.row(in_sheet), part.cells(number, width));
        }
    }
    repeated.into_iter().for_each(|(number, _)| part.repeat_row(number, width));
    workplace.count(captures.operations);
    Ok(())
}
