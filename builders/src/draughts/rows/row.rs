//! One placement of the mover against a band of the opponent's, while its [exits](super::exits) are scored.

use super::columns::Columns;
use super::replies::{Replies, ask_for};
use super::route::{NO_PRECEDENCE, bit_of};
use super::score::{Choice, PLAIN};
use super::setback::Attempt;
use super::steps::ManStep;
use crate::draughts::bits::or_into;
use crate::draughts::solved::WIN;
use setrograde_games::draughts::{Board, Colour, Pieces, Rules, squares};
use std::ops::Range;

/// The squares that some piece could step to, if the opponent leaves them free.
pub fn neighbours(board: Board, pieces: Pieces) -> u64 {
    let reach = |set, directions| squares(directions).fold(0, |reach, direction| reach | board.step(set, direction));
    (reach(pieces.men, board.forward(Colour::Black) | board.sideways()) | reach(pieces.free_kings(), 0b1111))
        & !pieces.all()
}

/// Where a row's result goes.
pub struct Cells<'a, const N: usize> {
    pub values: [&'a mut [u64]; N],
    pub legal: &'a mut [u64],
    pub capture: &'a mut [u64],
    /// Where there is an exit.
    pub exists: &'a mut [u64],
}

/// What is known of a row, but for its captures. One serves for each row in turn.
pub struct Row<'a, const N: usize> {
    rules: &'a Rules,
    columns: &'a Columns,
    words: Range<usize>,
    pieces: Pieces,
    /// The columns that are no placement.
    padding: Vec<u64>,
    illegal: Vec<u64>,
    best_quiet: Vec<Choice<NO_PRECEDENCE, N>>,
    /// Where a side that cannot capture has no move, if that wins. Elsewhere it has the score 0, a loss on the spot.
    wins_by_no_move: Vec<u64>,
}

impl<'a, const N: usize> Row<'a, N> {
    pub fn new(rules: &'a Rules, columns: &'a Columns, band: usize) -> Self {
        let words = columns.band(band);
        Row {
            rules,
            columns,
            pieces: Pieces::new(0, 0),
            padding: words.clone().map(|word| !columns.valid(word)).collect(),
            illegal: vec![0; words.len()],
            best_quiet: vec![Choice::NONE; words.len()],
            wins_by_no_move: vec![0; words.len()],
            words,
        }
    }

    /// Makes it the row of these pieces, with no exit yet.
    pub fn start(&mut self, pieces: Pieces) {
        self.pieces = pieces;
        self.best_quiet.fill(Choice::NONE);
        self.illegal.copy_from_slice(&self.padding);
        for square in squares(pieces.all()) {
            or_into(&mut self.illegal, self.columns.occupied(square, &self.words));
        }
        if self.rules.giveaway {
            self.wins_by_no_move.fill(!0);
            for to in squares(neighbours(self.rules.board, pieces)) {
                for (wins, occupied) in self.wins_by_no_move.iter_mut().zip(self.columns.occupied(to, &self.words)) {
                    *wins &= occupied;
                }
            }
        }
    }

    /// Scores a man's move wherever its way is free.
    #[inline(always)]
    pub fn add_step(&mut self, ManStep { from, to, crowns }: ManStep, replies: &mut Replies<N>) -> Attempt {
        if to & self.pieces.kings != 0 {
            return Ok(());
        }
        let occupied = self.columns.occupied(bit_of(to), &self.words);
        let ending = replies.locate(self.pieces.without(from).with(to, crowns), crowns);
        replies.read(&[ending], 1, self.columns, &self.words, |_, _, scores| {
            // The same move from the next placement mostly leads to the next row.
            ask_for(scores, scores.len());
            for ((best, &score), occupied) in self.best_quiet.iter_mut().zip(scores).zip(occupied) {
                best.improve(&Choice { exists: 0, precedence: [], score }, !occupied);
                best.exists |= !occupied;
            }
        })
    }

    /// Gives each cell its best capture, or else its best step.
    #[inline(always)]
    pub fn finish<'b, const K: usize>(&self, captures: impl Iterator<Item = &'b Choice<K, N>>, mut cells: Cells<N>) {
        for (word, (best_capture, best_quiet)) in captures.zip(&self.best_quiet).enumerate() {
            let legal = !self.illegal[word];
            let capture = legal & best_capture.exists;
            let quiet = legal & !capture;
            let wins_by_no_move = quiet & self.wins_by_no_move[word];
            let score = |plane: usize| best_capture.score[plane] & capture | best_quiet.score[plane] & quiet;
            for (plane, values) in cells.values.iter_mut().enumerate() {
                // A score has the distance of a win inverted, and a value has it plain.
                values[word] = if plane < PLAIN { score(plane) | wins_by_no_move } else { score(plane) ^ score(WIN) };
            }
            cells.exists[word] = capture | best_quiet.exists & legal;
            cells.capture[word] = capture;
            cells.legal[word] = legal;
        }
    }
}
