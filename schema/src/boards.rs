//! The boards of Bridge files, and reviews of their play.

use crate::Order;
use serde::Serialize;

/// The first card that was not followed, and why.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Stop {
    /// Its place in the play, from 1.
    pub number: usize,
    pub cause: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct PlayedCard {
    pub player: String,
    pub card: String,
    /// With best play after it.
    pub declarer_tricks: u8,
    /// To its own side.
    pub cost: u8,
}

/// A card that cost tricks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Misplay {
    /// Its place in the play, from 1.
    pub number: usize,
    pub player: String,
    pub card: String,
    pub cost: u8,
    /// Every card that would have cost none.
    pub right: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Review {
    pub strain: String,
    pub leader: String,
    /// Before the first card.
    pub declarer_tricks: u8,
    pub cards: Vec<PlayedCard>,
    pub mistakes: Vec<Misplay>,
    /// The tricks that each seat's cards cost in all.
    pub lost: std::collections::BTreeMap<String, u8>,
    pub stop: Option<Stop>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ParContract {
    pub level: u8,
    pub strain: String,
    pub declarers: String,
    /// Negative for a sacrifice.
    pub overtricks: i8,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Par {
    /// For North–South.
    pub score: i32,
    pub contracts: Vec<ParContract>,
}

/// How one table did. Scores are for North–South.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct TableResult {
    pub tricks: u8,
    pub score: i32,
    pub against_par: i32,
    pub imps: i32,
}

/// A cell that a board's own double-dummy tag has wrong.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct WrongCell {
    pub tag: String,
    pub strain: String,
    pub declarer: String,
    pub stated: u8,
}

/// Which board of a file it is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BoardHeading {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its own name or number.
    pub board: Option<String>,
    pub line: usize,
    pub warnings: Vec<String>,
}

/// A board that could not be read or solved.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FailedBoard {
    #[serde(flatten)]
    pub heading: BoardHeading,
    pub error: String,
}

/// What the order of a deal's x's can change, cell by cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Spreads {
    pub fewest: Vec<Order>,
    pub most: Vec<Order>,
    /// False if some cell had too many orders to try.
    pub proved: bool,
    pub cells_proved: Vec<bool>,
}

/// What a check of a board's own tags found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct CheckedTags {
    pub mistakes: Vec<String>,
    pub wrong_cells: Vec<WrongCell>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct SolvedBoard {
    #[serde(flatten)]
    pub heading: BoardHeading,
    pub deal: String,
    pub dealer: String,
    pub vulnerable: String,
    /// Spades by North, East, South and West first, and no-trump last. The x's may leave a cell open.
    pub tricks: Vec<Option<u8>>,
    #[serde(flatten)]
    pub spreads: Option<Spreads>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<Par>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contract: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declarer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<TableResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub analysis: Option<Review>,
    #[serde(flatten)]
    pub checked: Option<CheckedTags>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum BoardAnswer {
    Solved(Box<SolvedBoard>),
    Failed(FailedBoard),
}

/// A board as its file has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct RecordedBoard {
    #[serde(flatten)]
    pub heading: BoardHeading,
    /// With any x's, and `-` for a hidden hand.
    pub deal: String,
    pub dealer: Option<String>,
    pub vulnerable: Option<String>,
    pub contract: Option<String>,
    pub declarer: Option<String>,
    pub strain: Option<String>,
    pub leader: Option<String>,
    pub play: Vec<String>,
    pub stop: Option<Stop>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum BoardRecord {
    Read(Box<RecordedBoard>),
    Failed(FailedBoard),
}
