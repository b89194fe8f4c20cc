//! The games, and what there is of their tables.

use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Game {
    pub name: String,
    pub aliases: Vec<String>,
    pub title: String,
    /// `bridge`, `draughts` or `finite`.
    pub family: String,
    /// In draughts, who moves first from the opening: `white` or `black`.
    pub starts: Option<String>,
    /// A position to start from.
    pub example: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Games {
    pub games: Vec<Game>,
}

/// The most tricks up to which every ending is covered.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BridgeCoverage {
    pub tricks: u8,
    pub no_trump_tricks: u8,
}

/// Every position of up to `pieces` is covered, and none past the other two.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct DraughtsCoverage {
    pub pieces: u8,
    pub most_pieces: u8,
    pub most_a_side: u8,
}

/// How a table's positions stand for the side to move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Outcomes {
    pub table: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct FiniteCoverage {
    pub tables: Vec<String>,
    pub outcomes: Vec<Outcomes>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Coverage {
    Bridge(BridgeCoverage),
    /// By metric.
    Draughts(BTreeMap<String, DraughtsCoverage>),
    Finite(FiniteCoverage),
}

/// How a build stands, without its hosts, processes and messages.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BuildProgress {
    pub name: String,
    pub finished: bool,
    pub fraction: f64,
    pub shards: usize,
    pub shards_done: usize,
    pub bytes: u64,
    pub seconds_left: Option<f64>,
    pub running: usize,
    pub failures: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct GameTables {
    pub game: String,
    pub coverage: Option<Coverage>,
    pub builds: Vec<BuildProgress>,
    /// Rows of figures, by the names of their columns.
    pub stats: Vec<BTreeMap<String, serde_json::Value>>,
    /// Why one of its files cannot be read.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Overview {
    pub games: Vec<GameTables>,
}
