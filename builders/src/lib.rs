//! Builds tables. A game and a method give a [`Recipe`], whose [`Plan`] lists shards and what they need; [`Build`]
//! runs the plan, keeping whatever is already finished.
//!
//! | Game | Recipe |
//! |---|---|
//! | Bridge | [`bridge::Endings`] |
//! | Checkers and its variants | [`draughts::Endings`] |
//! | Awari, Chinese checkers, and your own | [`finite::Endings`] |
//!
//! # Building
//!
//! A plan says what a build will cost before it starts. A build that is run again finds its work done.
//!
//! ```
//! use setrograde_builders::{Build, Method, Recipe, bridge};
//!
//! let recipe = bridge::Endings::new(2, Method::Setrograde, bridge::Strains::All)?;
//! assert_eq!(recipe.plan().tables[3].name, "bridge/sets-2-trumps");
//!
//! let folder = tempfile::tempdir()?;
//! let mut build = Build::new(folder.path());
//! build.threads = 1;
//! build.check_fits(&recipe.plan().cost())?;
//! let first = build.run(&recipe, |_progress| ())?;
//! assert_eq!(first.built, 4);
//! let second = build.run(&recipe, |_progress| ())?;
//! assert_eq!(second.built, 0);
//! assert_eq!(second.kept, 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Bridge tables for an engine
//!
//! A build writes packed tables. A [`Conversion`](bridge::Conversion) makes them larger and far quicker to probe.
//!
//! ```
//! use setrograde_builders::bridge::{Conversion, Endings, Strains};
//! use setrograde_builders::{Build, Method};
//! use setrograde_formats::bridge::Form;
//! use setrograde_games::bridge::{Position, Seat, Strain};
//! use setrograde_probe::Tablebase;
//!
//! let folder = tempfile::tempdir()?;
//! let build = Build::new(folder.path());
//! build.run(&Endings::new(2, Method::Setrograde, Strains::NoTrump)?, |_progress| ())?;
//! let [engine, _packed] = Conversion::to(Form::Engine).run(&build, |_done, _in_all| ())?;
//! assert_eq!(engine.shards, 2);
//!
//! // North leads towards South's ace and queen, and East has the king.
//! let finesse = Position::new("N:32... K4... AQ... 65...".parse()?, Strain::NoTrump, Seat::North)?;
//! assert_eq!(Tablebase::open(folder.path()).bridge().value(&finesse)?.0, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Other games
//!
//! Any [`Game`](setrograde_games::finite::Game) is built in the same way. Awari has a table for each number of stones.
//!
//! ```
//! use setrograde_builders::{Build, finite};
//! use setrograde_games::finite::awari::{Awari, Position};
//! use setrograde_probe::Tablebase;
//!
//! let folder = tempfile::tempdir()?;
//! Build::new(folder.path()).run(&finite::Endings::new(Awari, 0..=3)?, |_progress| ())?;
//!
//! let tablebase = Tablebase::open(folder.path());
//! let awari = tablebase.finite(&Awari);
//! // The mover sows its one stone, and captures two. It then has no stone, so the opponent keeps the last.
//! let position = Position::new([0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0])?;
//! assert_eq!(awari.value(&position)?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bridge;
mod build;
mod copy;
mod cpu;
pub mod draughts;
pub mod finite;
mod fit;
mod forecast;
mod heartbeat;
mod job;
mod machine;
mod plan;
mod progress;
mod running;
mod schedule;
mod scratch;
#[cfg(test)]
mod seeded;
mod stages;
mod status;
mod survey;
mod task;
#[cfg(test)]
mod tour;
pub mod units;

pub use build::{Build, Outcome};
pub use cpu::Cpu;
pub use forecast::Forecast;
pub use heartbeat::{Run, RunState};
pub use job::Job;
pub use machine::{available_memory, default_memory, release_freed_memory};
pub use plan::{Builder, Cost, Method, Plan, Recipe, ScratchPlan, TablePlan};
pub use progress::Progress;
pub use scratch::{NewScratch, Peak};
pub use stages::{Batching, Stage};
pub use status::{Status, TableStatus};
pub use survey::Survey;
