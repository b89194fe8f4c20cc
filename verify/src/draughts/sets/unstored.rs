//! The quiet positions that a table of values does not store: those with a threat, and those of any panel that it leaves out.
//! Each list has a grid by mover for each side of a tile.

use super::grid::Grid;
use super::score;
use super::side::Side;
use super::stored::Area;
use crate::GoOn;
use setrograde_formats::Result;
use setrograde_formats::draughts::Outcome;

/// The positions in which neither side has a capture, but for those of the areas that are left out.
fn stored(quiet: &[Grid<1>], left_out: &[Vec<Area>]) -> Vec<Grid<1>> {
    let of_side = |side: usize| {
        let mut stored = quiet[quiet.len() - 1 - side].transposed();
        stored.words.iter_mut().zip(&quiet[side].words).for_each(|([stored], [quiet])| *stored &= quiet);
        for [rows, columns] in &left_out[side] {
            rows.clone().for_each(|row| stored.line_mut(row)[columns.start / 64..columns.end / 64].fill([0]));
        }
        stored
    };
    (0..quiet.len()).map(of_side).collect()
}

/// Gives the unstored positions the values that follow from the others, as a probe would. They start as draws, and each is
/// decided once its successors allow.
pub fn solve<const N: usize, const EXIT: usize>(
    sides: &mut [Side<N, EXIT>],
    quiet: &[Grid<1>],
    left_out: &[Vec<Area>],
    go_on: GoOn,
) -> Result<()> {
    let stored = stored(quiet, left_out);
    let unstored = |side: usize, line, word: usize| quiet[side].line(line)[word][0] & !stored[side].line(line)[word][0];
    let mut by_mover: Vec<Grid<N>> = sides.iter().map(|side| side.values.transposed()).collect();
    for (side, grid) in by_mover.iter_mut().enumerate() {
        let changes = grid.rewrite(go_on, |line, _| {
            Some(move |word, scores| score::select(unstored(side, line, word), score::all(Outcome::DRAW), scores))
        })?;
        grid.transpose_changes(&changes, &mut sides[side].values);
    }
    for turn in 0.. {
        let side = turn % sides.len();
        let reverse = &sides[sides.len() - 1 - side].values;
        let changes = by_mover[side].rewrite(go_on, |line, _| {
            let worth_of = sides[side].successors.of_line(line, reverse);
            Some(move |word, scores| match unstored(side, line, word) & !score::decisive(scores) {
                0 => scores,
                undecided => score::select(undecided, worth_of(word).scores, scores),
            })
        })?;
        // A face learns only from its reverse.
        if !changes.any() && turn + 1 >= sides.len() {
            break;
        }
        by_mover[side].transpose_changes(&changes, &mut sides[side].values);
    }
    Ok(())
}
