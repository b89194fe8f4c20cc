//! Bridge positions, with all their cards known or not.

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

/// Double-dummy chances of at least 1 trick, at least 2, and so on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Chances {
    pub at_least: Vec<f64>,
    /// The ends of each one's 95% interval.
    pub intervals: Vec<[f64; 2]>,
    pub counts: Vec<u64>,
    pub mean: f64,
    /// Half of the mean's interval.
    pub mean_error: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct CardChances {
    pub r#move: String,
    #[serde(flatten)]
    pub chances: Chances,
}

/// The best single plan for at least 1 trick, at least 2, and so on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BlindPlans {
    /// The chance of the best that was found, and a bound on that of any.
    pub blind: Vec<[f64; 2]>,
    /// The same in layouts.
    pub blind_counts: Vec<[u64; 2]>,
    pub blind_cards: Vec<Option<String>>,
    pub blind_side: String,
    /// The tricks that are safe against every layout.
    pub claim: u8,
}

/// The odds of a position with hidden hands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct OddsAnswer {
    #[serde(flatten)]
    pub standing: Standing,
    pub hidden: String,
    pub layouts: u64,
    pub exact: bool,
    pub samples: Option<u32>,
    #[serde(flatten)]
    pub overall: Chances,
    /// Best first.
    pub moves: Vec<CardChances>,
    #[serde(flatten)]
    pub plans: Option<BlindPlans>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}
