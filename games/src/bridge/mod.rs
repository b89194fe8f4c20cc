//! Double-dummy Bridge: cards, deals, the play of tricks, scoring, and files of boards.

mod cards;
mod contract;
mod deal;
pub mod files;
mod par;
mod position;
mod seat;
mod table;

pub use cards::{Card, Cards, Strain, Suit};
pub use contract::{Contract, Vulnerability};
pub use deal::Deal;
pub use par::{Par, ParContract};
pub use position::Position;
pub use seat::Seat;
pub use table::TrickTable;
