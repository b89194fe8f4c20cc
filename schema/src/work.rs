//! Plans of builds, and what verification finds.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Estimate {
    pub cpu_seconds: f64,
    pub bytes: f64,
    /// The least budget.
    pub memory: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct PlannedShard {
    pub file: String,
    pub finished: bool,
    pub estimate: Estimate,
    pub command: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct PlannedTable {
    pub name: String,
    pub scratch: bool,
    pub inputs: Vec<String>,
    pub shards: Vec<PlannedShard>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Seconds {
    pub least: f64,
    pub most: f64,
}

/// For one process.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Forecast {
    pub threads: usize,
    pub cpu_seconds: Seconds,
    pub seconds: Seconds,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Plan {
    pub game: String,
    pub left: Estimate,
    pub peak_scratch: f64,
    pub forecast: Forecast,
    /// Each after its inputs.
    pub tables: Vec<PlannedTable>,
    /// The command to run last.
    pub finish: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Check {
    pub what: String,
    pub checked: u64,
    pub failed: u64,
    pub unsettled: u64,
    /// For a sample with no failure: the error rate that it rules out, at 95% confidence.
    pub rules_out: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Failure {
    pub file: String,
    pub block: Option<usize>,
    pub cause: String,
    /// One that shows a wrong value.
    pub position: Option<String>,
    pub stored: Option<String>,
    pub right: Option<String>,
    /// The shell command that mends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<String>,
}

/// The files that have a published hash, those that have another, and those of which the list says nothing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Comparison {
    pub matched: Vec<String>,
    pub different: Vec<String>,
    pub unlisted: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct Findings {
    pub passed: bool,
    pub checks: Vec<Check>,
    /// In the order in which to mend them.
    pub failures: Vec<Failure>,
    pub notes: Vec<String>,
    pub published: Option<Comparison>,
    pub seed: Option<u64>,
}

/// The verdict on a proof of one position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
pub struct ProofVerdict {
    pub passed: bool,
    pub flaw: Option<String>,
    pub game: String,
    pub position: String,
    /// As the proof has it.
    pub value: serde_json::Value,
    pub nodes: usize,
}
