//! A double-dummy Bridge solver for positions of 1 to 13 tricks. It stops at endgame tables if it has them, and works
//! without. [`odds`] is for hands that are hidden, and [`draughts`] has the same for draughts.
//!
//! ```
//! use setrograde_probe::bridge::{Seat, Strain};
//! use setrograde_solver::{Par, Solver, Vulnerability};
//!
//! let deal = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5".parse()?;
//! let table = Solver::new().table(&deal)?;
//! assert_eq!(table.tricks(Strain::NoTrump, Seat::South), 9);
//! assert_eq!(Par::new(&table, Seat::North, Vulnerability::Neither).to_string(), "NS +400: 3NT by NS");
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

mod answer;
mod boards;
pub mod draughts;
mod endings;
#[cfg(feature = "fit")]
pub mod fit;
mod history;
mod lanes;
mod layout;
pub mod odds;
mod options;
mod order;
mod patterns;
#[cfg(test)]
mod plain;
mod pool;
mod quick;
mod review;
mod root;
#[cfg(feature = "fit")]
mod sampler;
mod search;
mod solver;
mod threads;
mod timer;

pub use boards::SolvedBoard;
pub use options::Options;
pub use pool::Pool;
pub use review::{Mistake, Review};
pub use setrograde_games::bridge::{Par, ParContract, TrickTable, Vulnerability, files};
pub use solver::{Analysis, Effort, PlayedCard, Solver};
pub use threads::batch_size;
pub use timer::Timer;
