//! Solves a tile of a table of [marks](setrograde_formats::draughts::marks), whose values are solved already.
//!
//! It is solved as one of values is, but a move that starts the counts again leads to the result under the rules, and
//! the quiet moves are followed one ply at a time, for as many as a rule allows.
//!
//! | Module | Its job |
//! |---|---|
//! | [`curses`] | The results under the rules of the faces that moves lead to |
//! | [`material`], [`both`] | The needs of a material count, where there is one: first alone, and then beside the idle count |
//! | [`idle`] | Those of the idle count, and the cursed positions |
//! | [`layers`], [`scattered`] | The blocks that are written, and sets of a few cells |

mod both;
mod curses;
mod idle;
mod layers;
mod material;
mod scattered;

pub use curses::Curses;

use super::TileSolver;
use super::supply::Supply;
use crate::draughts::shelf::Kept;
use idle::Marked;
use material::Needs;
use scattered::Scattered;
use setrograde_formats::draughts::marks::{Layers, ScratchBlock};
use setrograde_formats::draughts::{Cut, Face, Metric, Tally};
use setrograde_formats::{Digest, Result, Section};
use std::sync::Arc;

/// A section for each face of a tile, and its wins and losses under the rules. In a table that is blank, there are none.
pub fn solve(solver: &TileSolver, tile: Face) -> Result<Vec<(Section, Tally)>> {
    let workplace = solver.workplace;
    let cut = |face| workplace.size(face).map(|size| Cut::new(Metric::Wdl, size));
    if workplace.tables.marks().is_blank(workplace.id)? {
        let blank = |face| Ok((section(vec![(Vec::new(), Vec::new()); cut(face)?.blocks()]), Tally::default()));
        return tile.with_reverse().map(blank).collect();
    }

    let curses = Curses { are_below: workplace.tables.marks().has_curses_below(workplace.id)?, tile, own: &[] };
    let solve_needs = |scale| material::solve(&TileSolver { curses: Some(curses), ..*solver }, tile, scale);
    let needs = workplace.id.material_scale().map(solve_needs).transpose()?;
    let faces = solve_idle(solver, curses, needs.as_deref())?;

    let mut sections = Vec::new();
    for (side, (face, solved)) in tile.with_reverse().zip(faces).enumerate() {
        let cut = cut(face)?;
        let block = |(number, idle): (usize, &Vec<Vec<u8>>)| {
            workplace.go_on()?;
            let area = cut.area(number);
            let cursed =
                solved.cursed.part(&area).map(|cells| layers::of_set(workplace.cpu(), cells)).unwrap_or_default();
            let material = needs.as_ref().map(|needs| needs[side].pack(workplace.cpu(), &area)).transpose()?;
            let material::Packed { layers: material, exact } = material.unwrap_or_default();
            let layers = Layers {
                cursed: &cursed,
                idle: idle.iter().map(Vec::as_slice).collect(),
                material: material.iter().map(Vec::as_slice).collect(),
            };
            Ok((layers.write(), exact))
        };
        sections.push((section(solved.layers.iter().enumerate().map(block).collect::<Result<_>>()?), solved.tally));
    }
    Ok(sections)
}

/// A man's step may stay in the tile, so what is cursed there is first guessed. Men cannot go back, so each try is right for
/// one more row of their advance.
fn solve_idle(solver: &TileSolver, curses: Curses, needs: Option<&[Needs]>) -> Result<Vec<Marked>> {
    let Curses { tile, are_below, .. } = curses;
    let unheld = TileSolver { curses: Some(curses), ..*solver };
    let [rows, columns] = solver.workplace.size(tile)?;
    let has_steps = has_steps_of_men(solver, tile)?;
    if !has_steps && rows * columns > solver.large.reply {
        return idle::solve(&unheld, &unheld, tile, needs);
    }

    // Working out a face's captures costs more than all the rest, so it is done once, for this tile and the later ones.
    let uncursed = tile.with_reverse().map(|face| Supply::new(&unheld).fetch(face)).collect::<Result<Vec<_>>>()?;
    let before_any_guess = TileSolver { curses: Some(Curses { own: &uncursed, ..curses }), ..*solver };
    let mut guess = vec![Scattered::NONE; uncursed.len()];
    let mut own = uncursed.clone();
    loop {
        let guessing = TileSolver { curses: Some(Curses { own: &own, ..curses }), ..*solver };
        let faces = idle::solve(&guessing, &before_any_guess, tile, needs)?;
        let was_right = faces.iter().map(|face| &face.cursed).eq(&guess);
        if !was_right {
            guess = faces.iter().map(|face| face.cursed.clone()).collect();
            own = uncursed.iter().zip(&guess).map(|(face, cursed)| Arc::new(face.with_draws(cursed.cells()))).collect();
        }
        if was_right || !has_steps {
            drop(uncursed);
            for (face, ruled) in tile.with_reverse().zip(own).filter(|_| are_below) {
                let bytes = ruled.bytes();
                solver.workplace.shelf.put((Kept::Ruled, face), Arc::unwrap_or_clone(ruled), bytes);
            }
            return Ok(faces);
        }
    }
}

/// Whether a man's step can stay in a tile.
fn has_steps_of_men(solver: &TileSolver, tile: Face) -> Result<bool> {
    tile.with_reverse().try_fold(false, |any, face| Ok(any || solver.steps(face, true)?.has_men))
}

/// A face's scratch, from the lasting part of each block and its exact needs.
fn section(blocks: Vec<(Vec<u8>, Vec<u8>)>) -> Section {
    let content = Digest::of(blocks.iter().map(|(lasting, _)| Digest::of([lasting])));
    Section { blocks: blocks.iter().map(|(lasting, exact)| ScratchBlock { lasting, exact }.write()).collect(), content }
}
