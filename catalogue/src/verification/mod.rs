//! Checking a directory: its records, then for each game its files, its values, and another directory's.

mod findings;
mod induction;
mod repair;
mod request;
mod run;

pub use findings::Findings;
pub(crate) use induction::receipts_folder;
pub use repair::{Repair, RepairStep};
pub use request::{Level, VerifyRequest};
pub use run::{ProofRun, Prover, Scope, verify_with};
