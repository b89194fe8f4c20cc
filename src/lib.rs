//! Builds, probes and verifies endgame databases. This crate gathers the others, and has the command line: see
//! [`run_command_line`]. An engine that only probes should depend on `setrograde-probe`, which compiles far less.
//!
//! ```
//! use setrograde::bridge::{MoverTricks, Position, Seat, Strain};
//! use setrograde::builders::{Build, Method, bridge};
//!
//! let folder = tempfile::tempdir()?;
//! Build::new(folder.path()).run(&bridge::Endings::new(2, Method::Setrograde, bridge::Strains::All)?, |_| ())?;
//!
//! let tables = setrograde::Tablebase::open(folder.path());
//! let finesse = Position::new("N:AQ... 32... 54... K6...".parse()?, Strain::NoTrump, Seat::South)?;
//! assert_eq!(tables.bridge().value(&finesse)?, MoverTricks(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod choices;
mod command_line;
mod commands;
mod exit;
mod guard;
mod hub;
mod input;
mod job;
mod output;
mod place;
mod preparing;
mod progress;
mod serve;
mod signals;
mod size_options;
mod slurm;
mod solving;
mod wording;
mod work;

pub use command_line::run_command_line;
pub use setrograde_builders as builders;
pub use setrograde_catalogue as catalogue;
pub use setrograde_formats as formats;
pub use setrograde_games as games;
pub use setrograde_probe::*;
pub use setrograde_records::PUBLISHED_HASHES;
pub use setrograde_schema as schema;
pub use setrograde_solver as solver;
pub use setrograde_verify as verify;

/// Compiles the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
