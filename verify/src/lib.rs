//! Checks tables. It shares only the rules and the reader with the builders: its searches are its own, and it makes
//! positions from the rules.
//!
//! ```
//! use setrograde_probe::Tablebase;
//! use setrograde_probe::draughts::Variant;
//! use setrograde_probe::finite::awari::Awari;
//! use setrograde_verify::{Records, Sampling, check_bytes, draughts, finite};
//!
//! # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-2/finished");
//! let tables = Tablebase::open(directory);
//! // The three levels: checksums, a sample against search, and a proof of every value.
//! let records = Records::read(tables.directory())?;
//! assert!(records.report().and(check_bytes(tables.directory(), "checkers", &records)?).passed());
//! let sample = draughts::sample(tables.draughts(Variant::English), Sampling { seed: 1, positions: 100 })?;
//! assert!(sample.passed() && sample.checks[0].checked >= 100);
//! assert!(finite::prove(&tables, &Awari)?.passed());
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

pub mod bridge;
mod bytes;
mod cost;
pub mod draughts;
mod expected;
pub mod finite;
mod header;
mod induction;
mod published;
mod records;
mod remedy;
mod report;
pub mod strategy;

pub use bytes::check_bytes;
pub use cost::ProofCost;
pub use expected::{Expected, Standing};
pub use induction::{GoOn, Induction, Step};
pub use published::{Comparison, Hashes, check_published};
pub use records::Records;
pub use remedy::Remedy;
pub use report::{Check, Failure, FailureKind, MOST_LISTED, Report, Sampling};
