//! What a verification found.

use super::repair::Repair;
use setrograde_schema as schema;
use setrograde_verify::{Check, Comparison, Failure};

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

    /// As its JSON has it. `command` gives the shell command for a repair, where there is one.
    pub fn schema(&self, command: impl Fn(&Repair) -> Option<String>) -> schema::Findings {
        let check = |Check { what, checked, failed, unsettled, rules_out }| schema::Check {
            what,
            checked,
            failed,
            unsettled,
            rules_out,
        };
        let failure = |repair: &Repair| {
            let Failure { file, block, cause, position, stored, right, .. } = repair.failure.clone();
            schema::Failure { file, block, cause, position, stored, right, repair: command(repair) }
        };
        let compared =
            |Comparison { matched, different, unlisted, .. }| schema::Comparison { matched, different, unlisted };
        schema::Findings {
            passed: self.passed(),
            checks: self.checks.iter().cloned().map(check).collect(),
            failures: self.repairs.iter().map(failure).collect(),
            notes: self.notes.clone(),
            published: self.published.clone().map(compared),
            seed: self.seed,
        }
    }
}
