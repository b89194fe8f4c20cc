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
