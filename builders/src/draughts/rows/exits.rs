//! The moves that leave a tile: captures, crownings, and men's moves to another band. They are scored once.

use super::TileSolver;
use super::captures::Captures;
use super::replies::Replies;
use super::route::{BY_PIECES, ITALIAN, NO_PRECEDENCE, bit_of};
use super::score::{Choice, PLAIN};
use super::views::Views;
use crate::draughts::bits::{Bits, or_into};
use crate::draughts::solved::{Solved, Values, WIN};
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Place};
use setrograde_games::draughts::{self, Board, Pieces, squares};

/// Threads share a face in parts of about this many words, and of at most so many rows.
const PART: usize = 1 << 19;
const MOST_ROWS: usize = 1 << 14;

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

/// Some rows of each matrix of an [`Exits`], which one thread fills.
struct Part<'a> {
    first_row: usize,
    values: Vec<&'a mut [u64]>,
    legal: &'a mut [u64],
    capture: &'a mut [u64],
    exists: &'a mut [u64],
}

impl Exits {
    fn zeros(planes: usize, size: [usize; 2]) -> Exits {
        let values = Values { planes: (0..planes).map(|_| Bits::zeros(size)).collect() };
        let solved = Solved { values, legal: Bits::zeros(size), capture: Bits::zeros(size) };
        Exits { solved, exists: Bits::zeros(size) }
    }

    /// Cuts a face of so many rows into parts.
    fn parts(&mut self, rows: usize) -> Vec<Part<'_>> {
        let Solved { values, legal, capture } = &mut self.solved;
        let rows_a_part = (PART / legal.width).clamp(1, MOST_ROWS);
        let words = rows_a_part * legal.width;
        let mut values: Vec<_> = values.planes.iter_mut().map(|plane| plane.words.chunks_mut(words)).collect();
        let mut legal = legal.words.chunks_mut(words);
        let mut capture = capture.words.chunks_mut(words);
        let mut exists = self.exists.words.chunks_mut(words);
        let part = |first_row| {
            let values = values.iter_mut().filter_map(Iterator::next).collect();
            Some(Part { first_row, values, legal: legal.next()?, capture: capture.next()?, exists: exists.next()? })
        };
        (0..rows).step_by(rows_a_part).map_while(part).collect()
    }
}

/// Scores the exits of a face from finished tiles with scores of `N` words.
pub fn score<const N: usize>(solver: &TileSolver, face: Face, leaving: Leaving) -> Result<Exits> {
    let score_part = match solver.workplace.variant().rules().choice {
        draughts::Choice::Free => score_part::<NO_PRECEDENCE, N>,
        draughts::Choice::MostPieces => score_part::<BY_PIECES, N>,
        draughts::Choice::Italian => score_part::<ITALIAN, N>,
    };
    let size = solver.workplace.size(face)?;
    let mut exits = Exits::zeros(N, size);
    fill_parts(&mut exits.parts(size[0]), &|part| score_part(solver, face, leaving, part))?;
    Ok(exits)
}

fn fill_parts(parts: &mut [Part], fill: &(dyn Fn(&mut Part) -> Result<()> + Sync)) -> Result<()> {
    let Some((first, others)) = parts.split_first_mut() else { return Ok(()) };
    // The first part goes alone, so that the faces which all parts need are unpacked only once.
    fill(first)?;
    others.par_iter_mut().try_for_each(fill)
}

/// The squares that some piece could step to, if the opponent leaves them free.
fn neighbours(board: Board, pieces: Pieces) -> u64 {
    let forward = board.step(pieces.all(), 0) | board.step(pieces.all(), 1);
    let backward = board.step(pieces.kings, 2) | board.step(pieces.kings, 3);
    (forward | backward) & !pieces.all()
}

fn score_part<const K: usize, const N: usize>(
    solver: &TileSolver,
    face: Face,
    leaving: Leaving,
    part: &mut Part,
) -> Result<()> {
    let workplace = solver.workplace;
    let rules = workplace.variant().rules();
    let board = rules.board;
    let [our_band, their_band] = face.bands;
    let numbering = solver.numbering();
    let list = workplace.list(face.slice.mover)?;
    let columns = numbering.columns(face.slice.opponent)?;
    let words = columns.band(their_band);
    let finished = |face| solver.reply::<N>(face);
    let views = Views::new(workplace.cpu(), numbering, columns.clone(), their_band);
    let replies = Replies::new(numbering.lists, &finished, face.slice.mover);
    let mut captures = Captures::<K, N>::new(rules, views, replies);

    let padding: Vec<u64> = words.clone().map(|word| !columns.valid(word)).collect();
    // These four are of the row in hand.
    let mut illegal = padding.clone();
    let mut best_capture = vec![Choice::NONE; words.len()];
    let mut best_quiet = vec![Choice::<NO_PRECEDENCE, N>::NONE; words.len()];
    let mut can_step = vec![0; words.len()];
    let rows = list.iter_from(Place { band: our_band, offset: part.first_row });
    for (start, pieces) in (0..part.legal.len()).step_by(words.len()).zip(rows) {
        workplace.go_on()?;
        illegal.copy_from_slice(&padding);
        for square in squares(pieces.all()) {
            or_into(&mut illegal, columns.occupied(square, &words));
        }
        captures.best(pieces, &mut best_capture)?;

        // The moves of men that leave.
        best_quiet.fill(Choice::NONE);
        let men = if leaving == Leaving::Captures { 0 } else { pieces.men };
        for from in squares(men).map(|square| 1 << square) {
            for direction in 0..2 {
                let to @ 1.. = board.step(from, direction) & !pieces.all() else { continue };
                let crowns = to & board.far_row() != 0;
                let next = pieces.without(from).with(to, crowns);
                if crowns || leaving == Leaving::Conversions || list.place(next).band != our_band {
                    let occupied = columns.occupied(bit_of(to), &words);
                    captures.replies.read(next, &columns, &words, |_, scores| {
                        for ((best, &score), occupied) in best_quiet.iter_mut().zip(scores).zip(occupied) {
                            best.improve(&Choice { exists: 0, precedence: [], score }, !occupied);
                            best.exists |= !occupied;
                        }
                    })?;
                }
            }
        }

        // A side with no move has the score 0, a loss on the spot. Only where it wins must such cells be found.
        if rules.giveaway {
            can_step.fill(0);
            for to in squares(neighbours(board, pieces)) {
                for (can_step, occupied) in can_step.iter_mut().zip(columns.occupied(to, &words)) {
                    *can_step |= !occupied;
                }
            }
        }

        for (word, (best_capture, best_quiet)) in best_capture.iter().zip(&best_quiet).enumerate() {
            let legal = !illegal[word];
            let capture = legal & best_capture.exists;
            let quiet = legal & !capture;
            let wins_by_no_move = if rules.giveaway { quiet & !can_step[word] } else { 0 };
            let score = |plane: usize| best_capture.score[plane] & capture | best_quiet.score[plane] & quiet;
            for (plane, values) in part.values[..N].iter_mut().enumerate() {
                // A score has the distance of a win inverted, and a value has it plain.
                values[start + word] =
                    if plane < PLAIN { score(plane) | wins_by_no_move } else { score(plane) ^ score(WIN) };
            }
            part.exists[start + word] = capture | best_quiet.exists & legal;
            part.capture[start + word] = capture;
            part.legal[start + word] = legal;
        }
    }
    workplace.count(captures.operations);
    Ok(())
}
