//! Checkers and its variants. Endless play is a draw; rules that count moves are ignored.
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
mod fen;
mod moves;
mod position;
mod variant;

pub use board::{Board, squares};
pub use moves::Move;
pub use position::{Colour, Pieces, Position};
pub use variant::{Choice, Crowning, Numbering, Rules, Variant};
