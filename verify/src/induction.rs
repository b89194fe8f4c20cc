//! The full check: each shard is proved right, given that the smaller tables are.

use crate::{Failure, Report};
use setrograde_formats::{Directory, Result};

/// Asked every second or sooner. Its error ends the step.
pub type GoOn<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// What one step of a proof covered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Step {
    /// The positions that it proved right.
    pub states: f64,
    /// What it found wrong.
    pub report: Report,
    /// In a proof's scratch, what later shards will read: the blocks of its file.
    pub blocks: Vec<Vec<u8>>,
    /// The summary of that file.
    pub summary: Vec<u8>,
}

impl Step {
    /// A step that proves no position, and checks the file itself.
    pub(crate) fn of_file_check(what: String, directory: &Directory, checked: Result<()>) -> Result<Step> {
        let failure = checked.err().map(|error| Failure::of_error(error, directory.root())).transpose()?;
        Ok(Step { states: 0.0, report: Report::of_many(what, 0, failure.into_iter().collect()), ..Step::default() })
    }
}

/// The proof of one shard, in steps of a second or so. A step may assume those before it.
///
/// The last steps check the rest of the file: that every way of probing it finds the values that were proved, and that the
/// tallies and content hash in its header are theirs.
pub trait Induction {
    /// What is proved, in words. Shards of one size share them.
    fn what(&self) -> String;

    /// How many steps there are. This depends only on the shard's name.
    fn steps(&self) -> usize;

    /// Takes one step.
    ///
    /// # Errors
    /// If a table cannot be read, or `go_on` fails. Wrong values are in the report.
    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step>;
}
