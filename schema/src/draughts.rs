//! Draughts positions and games.

use crate::Wdl;
use serde::Serialize;
use std::collections::BTreeMap;

/// The distance is none for a draw, and by the metric `wdl`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    pub value: Wdl,
    pub plies: Option<u16>,
}

/// The rule that counts moves and is nearest to deciding a win or a loss, or that has made it a draw.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Rule {
    /// Such as `15 moves with no capture and no man moved`.
    pub name: String,
    /// The plies that it allows.
    pub limit: u16,
    /// Those that it has counted.
    pub counted: u16,
    /// Those that the winner needs from here. There are none if a later count runs out, or if it needs over twice the limit.
    pub needed: Option<u16>,
}

/// What the rules that count moves have to say.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Ruling {
    /// The plies since the last capture or move of a man, and then those of a material rule that has counted more.
    pub clock: Vec<u16>,
    /// Whether `value` is under the rules.
    pub rules_checked: bool,
    pub rule: Option<Rule>,
}

/// A legal move, and its outcome for the side that makes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ScoredMove {
    pub r#move: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The value without the rules that count moves.
    pub unlimited: Wdl,
    /// The position after it.
    pub fen: String,
    /// The clock there.
    pub clock: Vec<u16>,
}

/// A position's value, moves and best line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct DraughtsAnswer {
    pub game: String,
    pub fen: String,
    pub mover: String,
    pub metric: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The value without the rules that count moves.
    pub unlimited: Wdl,
    #[serde(flatten)]
    pub ruling: Ruling,
    /// Best first.
    pub moves: Vec<ScoredMove>,
    pub line: Option<Vec<String>>,
    pub pdn: Option<String>,
    pub warning: Option<String>,
}

/// One position of a dump.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct DumpedPosition {
    pub fen: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The only move that wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#move: Option<String>,
    /// The mover's value if it could pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub if_passing: Option<Wdl>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Square {
    pub name: String,
    pub row: usize,
    pub column: usize,
    /// `b` and `w` are men, and `B` and `W` kings.
    pub piece: Option<String>,
}

/// A move as it is drawn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct DrawnMove {
    pub r#move: String,
    /// The position after it.
    pub fen: String,
    /// The clock there.
    pub clock: Vec<u16>,
    /// Every square that the piece stands on.
    pub route: Vec<String>,
    pub captured: Vec<String>,
    /// True where the record goes on from a new position, which is then the `fen`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_up: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct DraughtsBoard {
    /// It is none for the empty board.
    pub fen: Option<String>,
    pub mover: Option<String>,
    pub clock: Vec<u16>,
    /// The rule by which the game is drawn already.
    pub drawn_by: Option<String>,
    pub size: usize,
    pub squares: Vec<Square>,
    pub moves: Vec<DrawnMove>,
}

/// What a search proved.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct SearchAnswer {
    pub game: String,
    pub fen: String,
    pub mover: String,
    /// It is none unless the bounds meet.
    pub value: Option<Wdl>,
    pub at_least: Wdl,
    pub at_most: Wdl,
    /// The value without the rules that count moves, if that is proved.
    pub unlimited: Option<Wdl>,
    #[serde(flatten)]
    pub ruling: Ruling,
    pub best: Option<String>,
    pub line: Vec<String>,
    pub nodes: u64,
    pub warning: Option<String>,
}

/// A move that changed the result for the side that made it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Mistake {
    /// From 1.
    pub ply: usize,
    /// As the file has it.
    pub move_number: String,
    pub r#move: String,
    /// The position before it.
    pub fen: String,
    pub mover: String,
    pub before: Wdl,
    pub after: Wdl,
    /// The rule that the win no longer fits, if it is still won without that.
    pub rule: Option<String>,
    /// The moves that are proved to keep the value.
    pub right: Vec<String>,
    /// Those that may.
    pub unsettled: Vec<String>,
}

/// Which game of a file it is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct GameHeading {
    pub number: usize,
    pub file_line: usize,
    pub tags: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct GameReview {
    pub mistakes: Vec<Mistake>,
    /// Every position from so many plies on is settled.
    pub settled_after: Option<usize>,
    /// After so many plies a rule made the game a draw, and no later move is judged.
    pub drawn_after: Option<usize>,
    /// That rule.
    pub drawn_by: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct SolvedGame {
    #[serde(flatten)]
    pub heading: GameHeading,
    /// Of its first position.
    #[serde(flatten)]
    pub first: SearchAnswer,
    /// Those that could be followed.
    pub plies: usize,
    /// Where and why they end, if there are more.
    pub stopped: Option<String>,
    #[serde(flatten)]
    pub review: Option<GameReview>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FailedGame {
    #[serde(flatten)]
    pub heading: GameHeading,
    pub error: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum GameAnswer {
    Solved(Box<SolvedGame>),
    Failed(FailedGame),
}

/// What every record of a PDN file has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct RecordHeading {
    pub number: usize,
    pub tags: BTreeMap<String, String>,
    pub warnings: Vec<String>,
    pub stopped: Option<String>,
}

/// A game as its file has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct RecordedGame {
    #[serde(flatten)]
    pub heading: RecordHeading,
    pub game: String,
    /// Its first position.
    pub fen: String,
    pub clock: Vec<u16>,
    pub moves: Vec<DrawnMove>,
    pub move_numbers: Vec<String>,
    /// The game, written anew.
    pub pdn: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct UnreadGame {
    #[serde(flatten)]
    pub heading: RecordHeading,
    pub error: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum GameRecord {
    Read(RecordedGame),
    Failed(UnreadGame),
}
