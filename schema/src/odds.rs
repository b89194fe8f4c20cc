//! Bridge with hidden hands. Each list of chances is for at least 1 trick, at least 2, and so on.

use crate::bridge::Standing;
use serde::Serialize;

/// Double-dummy chances.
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

/// The chances of the best single plans that were found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct PlanChances {
    pub plan: Vec<f64>,
    /// Where they are proved, each with what no plan can pass. Where they are sampled, their 95% intervals.
    pub plan_intervals: Vec<[f64; 2]>,
}

/// How declarer fares, double dummy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ContractOutcome {
    pub makes: f64,
    pub makes_interval: [f64; 2],
    /// The mean.
    pub score: f64,
    pub score_error: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct CardChances {
    pub r#move: String,
    #[serde(flatten)]
    pub chances: Chances,
    #[serde(flatten)]
    pub plans: Option<PlanChances>,
    #[serde(flatten)]
    pub outcome: Option<ContractOutcome>,
}

/// The best single plans of the side that is seen.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct BlindPlans {
    #[serde(flatten)]
    pub chances: PlanChances,
    /// The number of tricks that the headline is for.
    pub plan_tricks: u8,
    /// On how many fresh layouts they were measured, unless they are proved.
    pub plan_samples: Option<u32>,
    pub blind_cards: Vec<Option<String>>,
    pub blind_side: String,
}

/// What is proved of those.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct PlanBounds {
    /// The chance of the best that was found, and a bound on that of any.
    pub blind: Vec<[f64; 2]>,
    /// The same in layouts of average weight.
    pub blind_counts: Vec<[u64; 2]>,
    /// The tricks that are safe against every layout.
    pub claim: u8,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ScoredContract {
    pub contract: String,
    #[serde(flatten)]
    pub outcome: ContractOutcome,
}

/// What one contract or card gains over another on a board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ScoreComparison {
    pub first: String,
    pub second: String,
    pub imps: f64,
    pub imps_error: f64,
    /// From 0 to 1.
    pub matchpoints: f64,
    pub matchpoints_error: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Scoring {
    pub contracts: Vec<ScoredContract>,
    pub comparisons: Vec<ScoreComparison>,
    /// The side for which those are made.
    pub comparisons_side: String,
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
    #[serde(flatten)]
    pub bounds: Option<PlanBounds>,
    #[serde(flatten)]
    pub scoring: Option<Scoring>,
    /// The deals that were sampled, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pbn: Option<String>,
    /// What the figures assume, where there is no plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// The best lines in one suit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct SuitAnswer {
    pub north: String,
    pub south: String,
    pub plan: Vec<f64>,
    /// The same, of the `layouts` of the defenders' 26 cards.
    pub counts: Vec<u64>,
    pub layouts: u64,
    /// In words; empty where no line succeeds.
    pub lines: Vec<String>,
}
