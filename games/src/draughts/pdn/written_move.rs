//! From a move as it is written to a legal move.

use super::tokens::squares_of_move;
use crate::draughts::{Board, Move, Position, squares};
use crate::input::{InputError, quote, refuse};
use std::ops::Range;

/// From which side of the board the squares are named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Usual,
    /// From Black's side, as PlayStrategy writes checkers.
    Turned,
}

/// Every square that a move passes or stops on, in order, as sets of one.
fn path(board: Board, played: &Move) -> Vec<u64> {
    let mut path = vec![played.from()];
    for stop in played.route().skip(1).map(|bit| 1 << bit) {
        let from = path[path.len() - 1];
        for direction in 0..board.directions() {
            let next = |&square: &u64| Some(board.step(square, direction)).filter(|&next| next != 0);
            let ray: Vec<u64> = std::iter::successors(next(&from), next).collect();
            path.extend(ray.iter().position(|&square| square == stop).map_or(&[][..], |last| &ray[..=last]));
        }
    }
    path
}

impl Position {
    /// Reads a move: `11-15`, `c3b4`, `cb4`, or a capture by its ends alone or with the squares between.
    ///
    /// # Errors
    /// If it is no legal move, or might be either of two.
    pub fn parse_move(&self, text: &str) -> Result<Move, InputError> {
        match self.meanings(text.trim(), View::Usual)?[..] {
            [only] => Ok(only),
            ref all => refuse!("{} is ambiguous: write one of {}", quote(text), self.notations(all)),
        }
    }

    fn notations(&self, moves: &[Move]) -> String {
        moves.iter().map(|played| self.notation(played)).collect::<Vec<_>>().join(", ")
    }

    /// The squares that a name may mean: one, or all of a file for a letter alone.
    fn squares_named(&self, name: &str, view: View) -> Result<u64, InputError> {
        let variant = self.variant();
        let set = match *name.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'j'] => squares(variant.board().all())
                .filter(|&bit| variant.coordinates(bit).1 == usize::from(file - b'a'))
                .fold(0, |set, bit| set | 1 << bit),
            _ => 1 << variant.square_named(name)?,
        };
        Ok(if view == View::Turned { variant.board().turn(set) } else { set })
    }

    /// The legal moves that some text may mean, of which there is at least one. Its separators do not matter, since old
    /// books write captures with a hyphen.
    pub(super) fn meanings(&self, text: &str, view: View) -> Result<Vec<Move>, InputError> {
        let places = squares_of_move(text.as_bytes());
        let is_all_read = |last: &Range<usize>| text[last.end..].trim_matches(['!', '?', '*']).is_empty();
        if places.len() < 2 || !places.last().is_some_and(is_all_read) {
            refuse!("{} is not a move: write its squares, as in 11-15 or 22x15x6", quote(text));
        }
        let square = |place: Range<usize>| self.squares_named(&text[place], view);
        let written = places.into_iter().map(square).collect::<Result<Vec<u64>, _>>()?;

        let mut exact = Vec::new();
        let mut loose = Vec::new();
        self.for_each_route(|route| {
            if route.from() & written[0] == 0 || route.to() != written[written.len() - 1] {
                return;
            }
            // A flying king that goes straight on may be written as landing anywhere between two pieces.
            let mut passed = path(self.variant().board(), route).into_iter();
            if written.len() > 2 && route.route().skip(1).map(|bit| 1 << bit).eq(written[1..].iter().copied()) {
                exact.push(self.play_unchecked(route));
            } else if written.iter().all(|&square| passed.any(|passed| passed & square != 0)) {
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
