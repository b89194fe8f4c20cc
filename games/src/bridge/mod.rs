//! Double-dummy Bridge: cards, deals and the play of tricks.

mod cards;
mod deal;
mod position;
mod seat;

pub use cards::{Card, Cards, Strain, Suit};
pub use deal::Deal;
pub use position::Position;
pub use seat::Seat;
