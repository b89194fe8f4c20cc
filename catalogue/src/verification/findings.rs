//! What a verification found.

use super::repair::Repair;
use setrograde_verify::{Check, Comparison};

/// The result of [`Catalogue::verify`](crate::Catalogue::verify).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// What was checked.
    pub checks: Vec<Check>,
    /// Each failure, with what mends it, in the order in which to mend them.
    pub repairs: Vec<Repair>,
    /// What is not wrong but should be known, such as an unfinished table.
    pub notes: Vec<String>,
    /// The seed of the sample, if one was drawn.
    pub seed: Option<u64>,
    /// How each file compares with the published hashes, if the request had some.
    pub published: Option<Comparison>,
}

impl Findings {
    /// Whether nothing was found wrong.
    pub fn passed(&self) -> bool {
        self.repairs.is_empty()
    }
}
