//! Any other game. Positions and moves are in its own notation.

use crate::Value;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FiniteBoard {
    pub position: String,
    /// The lines of a picture, for a font of fixed width.
    pub diagram: Vec<String>,
}

/// A move, by the rules alone.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FinitePly {
    pub r#move: String,
    /// Which of the `sides` makes it.
    pub side: usize,
    /// What it gains at once.
    pub reward: i8,
    pub keeps_turn: bool,
}

/// Where some play has led. Each side keeps its place in the diagram.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FiniteGame {
    #[serde(flatten)]
    pub board: FiniteBoard,
    /// The position before the play.
    pub start: String,
    pub play: Vec<FinitePly>,
    /// The names of the players.
    pub sides: [String; 2],
    /// Which of them is to move.
    pub mover: usize,
    /// What rewards and values count, such as `stone`.
    pub unit: String,
    pub legal: Vec<FinitePly>,
    /// If there is no legal move, the value for the side to move.
    pub result: Option<Value>,
}

/// A legal move, and its value for the side that makes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FiniteMove {
    pub r#move: String,
    pub value: Value,
    pub plies: Option<u16>,
    /// What it gains at once.
    pub reward: i8,
    pub keeps_turn: bool,
    /// The position after it.
    pub position: String,
}

/// A position's value, moves and best line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FiniteAnswer {
    pub game: String,
    pub position: String,
    pub metric: String,
    pub value: Value,
    pub plies: Option<u16>,
    /// Best first.
    pub moves: Vec<FiniteMove>,
    pub line: Option<Vec<String>>,
    pub warning: Option<String>,
}
