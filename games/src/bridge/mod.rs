//! Double-dummy Bridge: cards, deals, the play of tricks, scoring, and files of boards.
//!
//! ```
//! use setrograde_games::bridge::{Card, Deal, Position, Seat, Strain};
//!
//! // East ruffs South's ace, and leads to the next trick.
//! let deal: Deal = "N:KJ..5. QT...T 5..A.9 97.9..".parse()?;
//! let position = Position::after(deal, Strain::Clubs, Seat::South, &Card::parse_list("DA H9 D5 CT")?)?;
//! assert_eq!(position.leader(), Seat::East);
//! assert_eq!(position.deal().to_string(), "N:KJ... QT... 5...9 97...");
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

mod cards;
mod contract;
mod deal;
pub mod files;
mod notation;
mod par;
mod pasted;
mod position;
mod seat;
mod sketch;
mod table;

pub use cards::{Card, Cards, Strain, Suit};
pub use contract::{Contract, Vulnerability, imps};
pub use deal::Deal;
pub use par::{Par, ParContract};
pub use position::Position;
pub use seat::Seat;
pub use sketch::Sketch;
pub use table::TrickTable;
