//! Checkers and its variants. Endless play is a draw; rules that count moves are ignored.

mod board;
mod fen;
mod moves;
mod position;
mod variant;

pub use board::{Board, squares};
pub use moves::Move;
pub use position::{Colour, Pieces, Position};
pub use variant::{Choice, Crowning, Numbering, Rules, Variant};
