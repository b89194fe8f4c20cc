//! Shows that no win or loss of a tile rests on a cycle.
//!
//! Agreement with the successors proves a distance, since it falls along every win. It does not prove a plain win: two drawn
//! positions that lead only to each other agree when labelled won and lost. So each win and loss starts *in doubt*, and is cleared
//! only by positions that were cleared before it. Captures and men's moves forward can never be undone, so they lead out of any
//! cycle, and only the other moves are followed.

use super::grid::Grid;
use super::score::NOT_LOSS;
use super::side::Side;
use super::successors::{Moves, Successors};
use crate::GoOn;
use setrograde_formats::Result;

/// Clears all the doubts that it can, in a tile whose values agree with their successors. `doubts` are by mover, for each of the tile's one or two faces.
pub fn clear<const N: usize, const EXIT: usize>(
    sides: &[Side<N, EXIT>],
    doubts: &mut [Grid<1>],
    go_on: GoOn,
) -> Result<()> {
    let mut by_waiter: Vec<Grid<1>> = doubts.iter().map(Grid::transposed).collect();
    // A face learns only from its reverse. So once both have had a turn, the first turn that clears nothing is the last.
    for turn in 0.. {
        let this = turn % sides.len();
        let reverse = sides.len() - 1 - this;
        let Successors { steps, waiters, .. } = &sides[this].successors;
        let changes = doubts[this].rewrite(go_on, |line, doubts| {
            if doubts.as_flattened().iter().fold(0, |any, doubts| any | doubts) == 0 {
                return None;
            }
            let moves = Moves::new(steps.of_kings(line), waiters, |step| {
                (sides[reverse].values.line(step.offset as usize), by_waiter[reverse].line(step.offset as usize))
            });
            Some(move |word: usize, [doubts]: [u64; 1]| {
                if doubts == 0 {
                    return [0];
                }
                let mut leads_to_doubt = 0;
                let mut leads_to_sure_loss = 0;
                moves.for_each(word, |(replies, reply_doubts), open| {
                    let [reply_doubts] = reply_doubts[word];
                    leads_to_doubt |= open & reply_doubts;
                    leads_to_sure_loss |= open & !reply_doubts & !replies[word][NOT_LOSS];
                });
                // One sure loss for the other side clears a win. Nothing less than every move clears a loss.
                [doubts & leads_to_doubt & !leads_to_sure_loss]
            })
        })?;
        if !changes.any() && turn + 1 >= sides.len() {
            break;
        }
        doubts[this].transpose_changes(&changes, &mut by_waiter[this]);
    }
    Ok(())
}
