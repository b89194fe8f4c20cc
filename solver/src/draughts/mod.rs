//! Draughts above the tables: solves a position, reviews a game, and chooses a move to play. It stops at whatever tables
//! there are, and works with none.
//!
//! ```
//! use setrograde_probe::draughts::{Position, Variant, Wdl};
//! use setrograde_solver::Options;
//! use setrograde_solver::draughts::{Limits, Solver};
//!
//! // White gives two men, and takes three.
//! let position = Position::from_fen(Variant::English, "W:W19,27,31:B5,12,17")?;
//! let solution = Solver::new(&Options::default()).solve(&position, Limits::nodes(100_000))?;
//! assert_eq!(solution.value(), Some(Wdl::Win));
//! assert_eq!(position.notation(&solution.best.unwrap()), "19-16");
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

mod bounds;
mod closure;
mod endings;
mod geometry;
mod guess;
mod history;
mod limits;
mod lookahead;
mod nodes;
mod play;
mod pool;
mod progress;
mod proof;
mod prover;
mod review;
mod ruling;
mod solver;

pub use limits::Limits;
pub use play::Choice;
pub use pool::Pool;
pub use review::{DrawnByRule, Mistake, Report, Review};
pub use setrograde_games::draughts::pdn;
pub use solver::{Solution, Solver};
