//! Answers in any finite game. Positions and moves are text, in the game's own notation.

use super::value::Value;
use setrograde_schema as schema;

const NO_PROGRESS: &str =
    "Without distances, a move that keeps the value may make no progress. The metric dtw has them.";

pub use schema::{FiniteBoard, FiniteGame};

/// A legal move, and what it is worth to the side that makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FiniteMove {
    /// Its name.
    pub name: String,
    /// The position after it.
    pub position: String,
    /// What it gains at once.
    pub reward: i8,
    /// That, with all that follows from best play.
    pub value: Value,
    /// The distance that goes with that value, this move included, if the answer has distances.
    pub plies: Option<u16>,
    /// Whether the same side moves again.
    pub keeps_turn: bool,
}

/// A position's value and moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FiniteAnswer {
    /// The game's name.
    pub game: &'static str,
    /// The position.
    pub board: FiniteBoard,
    /// Its value.
    pub value: Value,
    /// Every legal move, best first.
    pub moves: Vec<FiniteMove>,
    /// Whether distances were read.
    pub has_distances: bool,
    /// If so, its distance. The value of endless play, such as a draw, has none.
    pub plies: Option<u16>,
    /// If so, a move for each of those plies, unless the question was [`without_line`](crate::Question::without_line).
    pub line: Option<Vec<FiniteMove>>,
}

impl FiniteAnswer {
    /// Whether one of its moves is as good as any.
    pub fn is_best(&self, scored: &FiniteMove) -> bool {
        scored.value == self.value && scored.plies == self.plies
    }

    /// What a player should know before trusting the first move.
    pub fn warning(&self) -> Option<&'static str> {
        let best_moves = self.moves.iter().filter(|scored| self.is_best(scored)).count();
        (!self.has_distances && self.value.number() > 0 && best_moves > 1).then_some(NO_PROGRESS)
    }

    pub(super) fn schema(&self) -> schema::FiniteAnswer {
        let scored = |scored: &FiniteMove| schema::FiniteMove {
            r#move: scored.name.clone(),
            value: scored.value.schema(),
            plies: scored.plies,
            reward: scored.reward,
            keeps_turn: scored.keeps_turn,
            position: scored.position.clone(),
        };
        schema::FiniteAnswer {
            game: self.game.into(),
            position: self.board.position.clone(),
            metric: if self.has_distances { "dtw" } else { "wdl" }.into(),
            value: self.value.schema(),
            plies: self.plies,
            moves: self.moves.iter().map(scored).collect(),
            line: self.line.as_ref().map(|line| line.iter().map(|scored| scored.name.clone()).collect()),
            warning: self.warning().map(String::from),
        }
    }
}
