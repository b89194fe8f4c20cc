//! The moves that leave a tile: captures, crownings, and men's moves to another band. They are scored once.

use super::Solver;
use super::captures::{Captures, or_into};
use super::replies::Replies;
use super::score::{Choice, PLAIN};
use crate::draughts::bits::Bits;
use crate::draughts::solved::{Solved, Values};
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Place};
use setrograde_games::draughts::{self, Pieces, squares};

/// Threads share a face in parts of about this many words.
const PART: usize = 1 << 19;

/// Which moves count as leaving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// Only captures: what a finished table lacks.
    Captures,
    /// Whatever leads to another tile.
    Tile,
    /// Every capture and move of a man.
    Conversions,
}

/// A face with the best move out of it, in place of the final value.
pub struct Exits {
    pub solved: Solved,
    /// Where there is such a move.
    pub exists: Bits,
}

/// Scores the exits of a face from finished tiles with scores of `N` words.
pub fn score<const N: usize>(solver: &Solver, face: Face, leaving: Leaving) -> Result<Exits> {
    let size = solver.size(face)?;
    let mut planes: Vec<Bits> = (0..N + 3).map(|_| Bits::zeros(size)).collect();
    let width = planes[0].width;
    let rows_a_part = (PART / width).clamp(1, 1 << 14);
    let mut parts: Vec<Vec<&mut [u64]>> = (0..size[0].div_ceil(rows_a_part)).map(|_| Vec::new()).collect();
    for plane in &mut planes {
        parts.iter_mut().zip(plane.words.chunks_mut(rows_a_part * width)).for_each(|(part, words)| part.push(words));
    }
    let score_part = |(part, planes): (usize, &mut Vec<&mut [u64]>)| match solver.variant().rules().choice {
        draughts::Choice::Free => score_rows::<0, N>(solver, face, leaving, part * rows_a_part, planes),
        draughts::Choice::MostPieces => score_rows::<4, N>(solver, face, leaving, part * rows_a_part, planes),
        draughts::Choice::Italian => score_rows::<18, N>(solver, face, leaving, part * rows_a_part, planes),
    };
    // The first part goes alone, so that the faces which all parts need are unpacked only once.
    parts.iter_mut().enumerate().take(1).try_for_each(score_part)?;
    parts.par_iter_mut().enumerate().skip(1).try_for_each(score_part)?;
    let [legal, capture, exists] = [N + 2, N + 1, N].map(|_| planes.pop().unwrap_or_else(|| Bits::zeros(size)));
    Ok(Exits { solved: Solved { values: Values { planes }, legal, capture }, exists })
}

/// Fills rows of `N` planes of values, and then of "has an exit", "must capture" and "is legal".
fn score_rows<const K: usize, const N: usize>(
    solver: &Solver,
    face: Face,
    leaving: Leaving,
    first: usize,
    planes: &mut [&mut [u64]],
) -> Result<()> {
    let (rules, list, columns) =
        (solver.variant().rules(), solver.list(face.slice.mover)?, solver.columns(face.slice.opponent)?);
    let (board, words) = (rules.board, columns.band(face.bands[1]));
    let mut captures =
        Captures::<K, N>::new(solver, Replies::new(solver, face.slice.mover), columns.clone(), face.bands[1]);
    let absent: Vec<u64> = words.clone().map(|word| !columns.valid(word)).collect();
    let (mut best, mut illegal, mut moves) = (vec![Choice::NONE; words.len()], absent.clone(), vec![0; words.len()]);
    let mut quiet = vec![Choice::<0, N>::NONE; words.len()];
    let rows = list.iter_from(Place { band: face.bands[0], offset: first });
    for (start, pieces) in (0..planes[0].len()).step_by(words.len()).zip(rows) {
        solver.go_on()?;
        illegal.copy_from_slice(&absent);
        squares(pieces.all()).for_each(|square| or_into(&mut illegal, columns.occupied(square, &words)));
        captures.best(pieces, &mut best)?;
        quiet.fill(Choice::NONE);
        moves.fill(0);
        let men = if leaving == Leaving::Captures { 0 } else { pieces.men };
        for (from, direction) in squares(men).flat_map(|square| [(1 << square, 0), (1 << square, 1)]) {
            let to @ 1.. = board.step(from, direction) & !pieces.all() else { continue };
            let crowns = to & board.far_row() != 0;
            let next: Pieces = pieces.without(from).with(to, crowns);
            if crowns || leaving == Leaving::Conversions || list.place(next).band != face.bands[0] {
                let occupied = columns.occupied(to.trailing_zeros() as usize, &words);
                captures.replies.read(next, &columns, &words, |_, scores| {
                    for ((quiet, &score), occupied) in quiet.iter_mut().zip(scores).zip(occupied) {
                        quiet.improve(&Choice { exists: 0, precedence: [], score }, !occupied);
                        quiet.exists |= !occupied;
                    }
                })?;
            }
        }
        if rules.giveaway {
            let steps =
                (0..4).map(|direction| board.step(if direction < 2 { pieces.all() } else { pieces.kings }, direction));
            for to in squares(steps.fold(0, |all, step| all | step) & !pieces.all()) {
                moves.iter_mut().zip(columns.occupied(to, &words)).for_each(|(moves, occupied)| *moves |= !occupied);
            }
        }
        for (word, (best, quiet)) in best.iter().zip(&quiet).enumerate() {
            let (legal, capture) = (!illegal[word], best.exists & !illegal[word]);
            let stuck = if rules.giveaway { legal & !capture & !moves[word] } else { 0 };
            let pick = |plane: usize| best.score[plane] & capture | quiet.score[plane] & legal & !capture;
            for (plane, out) in planes[..N].iter_mut().enumerate() {
                out[start + word] = if plane < PLAIN { pick(plane) | stuck } else { pick(plane) ^ pick(0) };
            }
            planes[N][start + word] = capture | quiet.exists & legal;
            planes[N + 1][start + word] = capture;
            planes[N + 2][start + word] = legal;
        }
    }
    solver.count(captures.operations);
    Ok(())
}
