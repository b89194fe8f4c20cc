//! Bridge positions, with all their cards known, or with x's.

use serde::Serialize;

/// Where play stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Standing {
    pub deal: String,
    pub strain: String,
    /// Who led, or is to lead, to the trick in progress.
    pub leader: String,
    /// The cards on the table.
    pub played: Vec<String>,
    pub mover: String,
    pub tricks_left: u8,
}

/// A legal card, and the tricks that it makes for the side that plays it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ScoredCard {
    pub r#move: String,
    pub value: u8,
}

/// The widest set of endings that share a value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct EndingSet {
    /// With an x for each card whose rank does not matter.
    pub deal: String,
    /// It is rounded beyond 2⁶⁴.
    pub endings: serde_json::Number,
    pub matter: Vec<String>,
    pub x: Vec<String>,
    /// For each suit from spades: 2 to 14, or 15 if no rank matters.
    pub lowest_ranks: [u8; 4],
}

/// A position's value, cards and best line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BridgeAnswer {
    #[serde(flatten)]
    pub standing: Standing,
    /// The tricks of the side to move.
    pub value: u8,
    /// Best first.
    pub moves: Vec<ScoredCard>,
    pub line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<EndingSet>,
}

/// One way in which a deal's x's may lie.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Order {
    pub tricks: u8,
    pub deal: String,
}

/// The tricks of a position with x's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct SketchAnswer {
    #[serde(flatten)]
    pub standing: Standing,
    /// It is none if the order of the x's matters.
    pub value: Option<u8>,
    pub fewest: Order,
    pub most: Order,
    /// False if there were too many orders to try.
    pub proved: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Trick {
    pub leader: String,
    pub cards: Vec<String>,
    pub winner: String,
}

/// A deal in play, as it is drawn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BridgeBoard {
    #[serde(flatten)]
    pub standing: Standing,
    /// The deal before any card was played.
    pub start: String,
    pub first_leader: String,
    /// Every card since.
    pub play: Vec<String>,
    /// The cards that hidden hands still hold, as one hand.
    pub hidden: Option<String>,
    /// Those that are finished.
    pub tricks: Vec<Trick>,
    /// By North–South, and by East–West.
    pub won: [usize; 2],
    pub legal: Vec<String>,
}
