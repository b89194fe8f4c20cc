//! Builds tables. A game and a method give a [`Recipe`], whose [`Plan`] lists shards and what they need; [`Build`]
//! runs the plan, keeping whatever is already finished.
//!
//! ```
//! use setrograde_builders::{Build, Method, bridge};
//!
//! let folder = tempfile::tempdir()?;
//! let recipe = bridge::Endings::new(2, Method::Setrograde, bridge::Strains::All)?;
//! let outcome = Build::new(folder.path()).run(&recipe, |_progress| ())?;
//! assert_eq!((outcome.built, outcome.kept), (4, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bridge;
mod build;
mod cpu;
pub mod draughts;
pub mod finite;
mod heartbeat;
mod job;
mod machine;
mod plan;
mod schedule;
#[cfg(test)]
mod seeded;
mod stages;
mod status;
mod survey;
pub mod units;

pub use build::{Build, Outcome};
pub use cpu::Cpu;
pub use heartbeat::{Run, RunState};
pub use job::Job;
pub use machine::{available_memory, default_memory};
pub use plan::{Builder, Cost, Method, Plan, Recipe, TablePlan};
pub use schedule::Progress;
pub use stages::{Batching, Stage};
pub use status::{Status, TableStatus};
pub use survey::Survey;
