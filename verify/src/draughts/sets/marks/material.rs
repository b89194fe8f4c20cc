//! The needs of a material count. In round n, each win or loss whose successors make it last at most n plies takes that distance.

use super::layers::Of;
use super::{Checked, Side, both};
use crate::draughts::sets::faces::Faces;
use crate::draughts::sets::grid::Grid;
use crate::draughts::sets::score::{self, DISTANCES, WIN};
use crate::draughts::sets::successors::Successors;
use setrograde_formats::Result;
use setrograde_formats::draughts::Outcome;
use setrograde_formats::draughts::marks::Scale;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The needs of each face by waiter, if there were no idle rule. One that passes the limit is a draw.
fn alone(faces: &Faces, sides: &[Side], limit: u16) -> Result<Vec<Grid<DISTANCES>>> {
    let mut by_waiter = Vec::new();
    let mut successors = Vec::new();
    for side in sides {
        let draws = side.quiet.map(|_| score::all(Outcome::DRAW));
        by_waiter.push(faces.with_ruled_captures::<DISTANCES>(side.face, draws)?.values);
        successors.push(Successors::<DISTANCES>::new::<DISTANCES>(faces, side.face)?);
    }
    let mut by_mover: Vec<Grid<DISTANCES>> = by_waiter.iter().map(Grid::transposed).collect();
    let decisive: Vec<Grid<1>> = sides.iter().map(|side| side.decisive().transposed()).collect();
    for ply in 0..=limit {
        let is_busy = &AtomicBool::new(false);
        for number in 0..sides.len() {
            let reverse = &by_waiter[sides.len() - 1 - number];
            let changes = by_mover[number].rewrite(faces.go_on, |line, scores| {
                let decisive = decisive[number].line(line);
                let unsettled = move |word: usize, scores| decisive[word][0] & !score::decisive(scores);
                scores.iter().enumerate().find(|&(word, &scores)| unsettled(word, scores) != 0)?;
                let worth_of = successors[number].of_line(line, reverse);
                Some(move |word, scores| match unsettled(word, scores) {
                    0 => scores,
                    unsettled => {
                        let worth = worth_of(word).scores;
                        let decided = unsettled & score::decisive(worth);
                        is_busy.fetch_or(decided != 0, Relaxed);
                        score::select(decided & !score::longer_than(worth, ply), worth, scores)
                    }
                })
            })?;
            by_mover[number].transpose_changes(&changes, &mut by_waiter[number]);
        }
        if !is_busy.load(Relaxed) {
            break;
        }
    }
    Ok(by_waiter)
}

/// Checks the marks of a tile. Returns the needs of each face, by waiter.
pub(super) fn check(faces: &Faces, sides: &[Side], scale: Scale) -> Checked<Vec<Grid<DISTANCES>>> {
    let mut needs = alone(faces, sides, scale.limit)?;
    both::obey_idle_rule(faces, sides, &mut needs, scale.limit)?;
    for (side, needs) in sides.iter().zip(&needs) {
        let mut wins = needs.zip(&side.quiet, |scores, [quiet]| [scores[WIN] & quiet]);
        for (number, mark) in scale.marks().enumerate() {
            if wins.count() == 0 {
                break;
            }
            let against = needs.map(|scores| [mark, mark - 1].map(|plies| score::longer_than(scores, plies)));
            side.stored.check_mark(Of::Material, (number, mark), &wins, &against)?;
            wins = wins.zip(&against, |[wins], [above, _]| [wins & above]);
        }
    }
    Ok(needs)
}
