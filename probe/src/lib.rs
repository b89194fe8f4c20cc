//! What an engine links: open a directory of tables, probe a position, rank its moves.
//!
//! ```
//! use setrograde_probe::Tablebase;
//! use setrograde_probe::bridge::{MoverTricks, Position, Seat, Strain};
//!
//! # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-1/finished");
//! // After `setrograde build bridge --tricks 2`.
//! let tables = Tablebase::open(directory);
//! let finesse = Position::new("N:AQ... 32... 54... K6...".parse()?, Strain::NoTrump, Seat::South)?;
//! assert_eq!(tables.bridge().value(&finesse)?, MoverTricks(2));
//! assert_eq!(tables.bridge().best_line(&finesse)?.len(), 8);
//! # Ok::<(), setrograde_probe::Error>(())
//! ```
//!
//! A probe gives the right value or an [`Error`]: a position that is not covered, a missing file and a damaged file
//! each have their own. The one thing that no check can see is a file that another program changes in place, or a disk
//! that fails, while the file is mapped. Choose [`Access::Read`] where that can happen.

pub mod bridge;
mod counters;
pub mod draughts;
mod explanation;
pub mod finite;
mod tablebase;
mod tricks;

pub use counters::Counters;
pub use setrograde_formats::{Access, Bytes, Error, Filesystem, Limit, Needs, Result, Source};
pub use tablebase::{Options, Tablebase};
