//! The full check: each shard is proved right, given that the smaller tables are.

use crate::Report;
use setrograde_formats::Result;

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
}

/// The proof of one shard, in steps of a second or so. A step may assume those before it.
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
