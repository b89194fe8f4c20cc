//! Answers in any finite game. Positions and moves are text, in the game's own notation.

use super::value::Value;
use serde_json::json;

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress.";

/// A position as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FiniteBoard {
    /// As the game writes it.
    pub position: String,
    /// The lines of a picture, for a font of fixed width. A game may have none.
    pub diagram: Vec<String>,
}

impl FiniteBoard {
    pub(super) fn to_json(&self) -> serde_json::Value {
        json!({"diagram": self.diagram, "position": self.position})
    }
}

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
}

impl FiniteAnswer {
    /// What a player should know before trusting the first move.
    pub fn warning(&self) -> Option<&'static str> {
        let best_moves = self.moves.iter().filter(|scored| scored.value == self.value).count();
        (self.value.number() > 0 && best_moves > 1).then_some(NO_PROGRESS)
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let scored = |FiniteMove { name, position, reward, value }: &FiniteMove| json!({"move": name, "value": value.to_json(), "reward": reward, "position": position});
        json!({
            "game": self.game,
            "position": self.board.position,
            "value": self.value.to_json(),
            "moves": self.moves.iter().map(scored).collect::<serde_json::Value>(),
            "warning": self.warning(),
        })
    }
}
