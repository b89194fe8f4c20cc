//! What a position is worth.

use serde::Serialize;

/// The result for the side to move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Wdl {
    Win,
    Draw,
    Loss,
}

/// Tricks or points, or else a win, a draw or a loss.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Value {
    Number(i8),
    Word(Wdl),
}

/// The line of best play. It is none without distances.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Line {
    pub value: Option<Value>,
    pub line: Option<Vec<String>>,
    /// Draughts: the same as a game.
    pub pdn: Option<String>,
    pub warning: Option<String>,
}

/// Why there is no answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Refusal {
    pub error: String,
    /// The parameters at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<Vec<String>>,
}
