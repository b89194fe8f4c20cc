//! What an engine links: open a directory of tables, probe a position, rank its moves.
//!
//! ```no_run
//! use setrograde_probe::Tablebase;
//! use setrograde_probe::bridge::{MoverTricks, Position, Seat, Strain};
//!
//! // After `setrograde build bridge --tricks 3`.
//! let tables = Tablebase::open("tables");
//! let squeeze = Position::new("N:KJ..5. QT...T 5..A.9 97.9..".parse()?, Strain::NoTrump, Seat::South)?;
//! assert_eq!(tables.bridge().value(&squeeze)?, MoverTricks(3));
//! assert_eq!(tables.bridge().moves(&squeeze)?[0].card.to_string(), "DA");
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

pub use counters::Counters;
pub use setrograde_formats::{Access, Error, Result};
pub use tablebase::{Options, Tablebase};
