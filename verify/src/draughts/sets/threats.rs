//! The positions with a threat, which a table of values leaves out. Each list has a grid by mover for each side of a tile.

use super::grid::Grid;
use super::score;
use super::side::Side;
use crate::GoOn;
use setrograde_formats::Result;
use setrograde_formats::draughts::Outcome;

/// The positions in which neither side has a capture.
fn calm(quiet: &[Grid<1>]) -> Vec<Grid<1>> {
    let of_side = |(ours, theirs): (&Grid<1>, &Grid<1>)| {
        let mut calm = theirs.transposed();
        calm.words.iter_mut().zip(&ours.words).for_each(|([calm], [ours])| *calm &= ours);
        calm
    };
    quiet.iter().zip(quiet.iter().rev()).map(of_side).collect()
}

/// Gives the positions with a threat the values that follow from the others, as a probe would. They start as draws, and each is
/// decided once its successors allow.
pub fn solve<const N: usize, const EXIT: usize>(
    sides: &mut [Side<N, EXIT>],
    quiet: &[Grid<1>],
    go_on: GoOn,
) -> Result<()> {
    let calm = calm(quiet);
    let threatened = |side: usize, line, word: usize| quiet[side].line(line)[word][0] & !calm[side].line(line)[word][0];
    let mut by_mover: Vec<Grid<N>> = sides.iter().map(|side| side.values.transposed()).collect();
    for (side, grid) in by_mover.iter_mut().enumerate() {
        let changes = grid.rewrite(go_on, |line, _| {
            Some(move |word, scores| score::select(threatened(side, line, word), score::all(Outcome::DRAW), scores))
        })?;
        grid.transpose_changes(&changes, &mut sides[side].values);
    }
    for turn in 0.. {
        let side = turn % sides.len();
        let reverse = &sides[sides.len() - 1 - side].values;
        let changes = by_mover[side].rewrite(go_on, |line, _| {
            let worth_of = sides[side].successors.of_line(line, reverse);
            Some(move |word, scores| match threatened(side, line, word) & !score::decisive(scores) {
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
