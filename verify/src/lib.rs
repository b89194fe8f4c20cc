//! Checks tables. It shares only the rules and the reader with the builders: its searches are its own, and it makes
//! positions from the rules.
//!
//! ```
//! let empty = std::env::temp_dir().join("no-tables-here");
//! let tables = setrograde_probe::Tablebase::open(empty);
//! let report = setrograde_verify::check_bytes(tables.directory(), "bridge")?;
//! assert_eq!(report.checks[0].checked, 0);
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

pub mod bridge;
mod bytes;
mod cost;
pub mod draughts;
pub mod finite;
mod header;
mod induction;
#[doc(hidden)]
pub mod internal;
mod records;
mod remedy;
mod report;
pub mod strategy;

pub use bytes::check_bytes;
pub use induction::{GoOn, Induction, Step};
pub use report::{Check, Failure, Report, Sampling};
