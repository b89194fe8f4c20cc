//! Checkers and its variants. A [`Situation`] is a position with the counts of the [`DrawRule`]s.
//!
//! ```
//! use setrograde_games::draughts::{Position, Variant};
//!
//! // White must take both men, and is crowned.
//! let position = Position::from_fen(Variant::English, "W:W18:B7,15,20")?;
//! let moves = position.moves();
//! assert_eq!(moves.len(), 1);
//! assert_eq!(position.notation(&moves[0]), "18x2");
//! assert_eq!(position.play_unchecked(&moves[0]).to_string(), "B:WK2:B20");
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

mod board;
mod captures;
mod counting;
mod draw_rules;
mod fen;
mod moves;
mod numbering;
mod pasted;
pub mod pdn;
mod pieces;
mod position;
mod rules;
mod streak;
mod variant;

pub use board::{Board, DIRECTIONS, squares};
pub use counting::{Clock, Count, Situation};
pub use draw_rules::{DrawRule, DrawRules, Force};
pub use moves::Move;
pub use pieces::{Colour, Pieces};
pub use position::Position;
pub use rules::{Choice, Crowning, Numbering, Rules, TableSizes};
pub use streak::Streak;
pub use variant::Variant;
