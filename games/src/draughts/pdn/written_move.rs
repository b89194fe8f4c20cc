//! From a move as it is written to a legal move.

use super::tokens::squares_of_move;
use crate::draughts::{Board, Move, Position};
use crate::input::{InputError, quote, refuse};
use std::ops::Range;

/// Every square that a move passes or stops on, in order, as sets of one.
fn path(board: Board, played: &Move) -> Vec<u64> {
    let mut path = vec![played.from()];
    for stop in played.route().skip(1).map(|bit| 1 << bit) {
        let from = path[path.len() - 1];
        for direction in 0..4 {
            let next = |&square: &u64| Some(board.step(square, direction)).filter(|&next| next != 0);
            let ray: Vec<u64> = std::iter::successors(next(&from), next).collect();
            path.extend(ray.iter().position(|&square| square == stop).map_or(&[][..], |last| &ray[..=last]));
        }
    }
    path
}

impl Position {
    /// Reads a move: `11-15`, `c3b4`, or a capture by its ends alone or with the squares between.
    ///
    /// # Errors
    /// If it is no legal move, or might be either of two.
    pub fn parse_move(&self, text: &str) -> Result<Move, InputError> {
        match self.meanings(text.trim())?[..] {
            [only] => Ok(only),
            ref all => refuse!("{} is ambiguous: write one of {}", quote(text), self.notations(all)),
        }
    }

    fn notations(&self, moves: &[Move]) -> String {
        moves.iter().map(|played| self.notation(played)).collect::<Vec<_>>().join(", ")
    }

    /// The legal moves that some text may mean, of which there is at least one. Its separators do not matter, since old
    /// books write captures with a hyphen.
    pub(super) fn meanings(&self, text: &str) -> Result<Vec<Move>, InputError> {
        let places = squares_of_move(text.as_bytes());
        let is_all_read = |last: &Range<usize>| text[last.end..].trim_matches(['!', '?', '*']).is_empty();
        if places.len() < 2 || !places.last().is_some_and(is_all_read) {
            refuse!("{} is not a move: write its squares, as in 11-15 or 22x15x6", quote(text));
        }
        let square = |place: Range<usize>| self.variant().square_named(&text[place]).map(|bit| 1 << bit);
        let written = places.into_iter().map(square).collect::<Result<Vec<u64>, _>>()?;

        let mut exact = Vec::new();
        let mut loose = Vec::new();
        self.for_each_route(|route| {
            if (route.from(), route.to()) != (written[0], written[written.len() - 1]) {
                return;
            }
            // A flying king that goes straight on may be written as landing anywhere between two pieces.
            let mut passed = path(self.variant().board(), route).into_iter();
            if written.len() > 2 && route.route().map(|bit| 1 << bit).eq(written.iter().copied()) {
                exact.push(self.play_unchecked(route));
            } else if written.iter().all(|&square| passed.any(|passed| passed == square)) {
                loose.push(self.play_unchecked(route));
            }
        });
        let results = if exact.is_empty() { loose } else { exact };
        let mut moves = self.moves();
        if !results.is_empty() {
            moves.retain(|played| results.contains(&self.play_unchecked(played)));
            return Ok(moves);
        }
        let remedy = if moves.is_empty() {
            "the game is over".into()
        } else {
            format!("write one of {}", self.notations(&moves))
        };
        refuse!("{} is not legal in {self}: {remedy}", quote(text))
    }
}
