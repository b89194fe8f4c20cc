//! Rules, positions, moves and notation. Nothing here touches a file or a thread.
//!
//! ```
//! use setrograde_games::bridge::{Position, Seat, Strain};
//!
//! let position = Position::new("N:KJ..5. QT...T 5..A.9 97.9..".parse()?, Strain::NoTrump, Seat::South)?;
//! let position = position.play("DA".parse()?)?;
//! assert_eq!(position.mover(), Seat::West);
//! assert_eq!(position.legal_cards().len(), 3);
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

pub mod bridge;
pub mod draughts;
pub mod finite;
mod input;
mod window;

pub use input::{InputError, quote};
