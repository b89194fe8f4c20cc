//! Proofs of single positions: strategies as AND/OR graphs, which anyone can check from the rules alone.
//! `docs/verification.md` specifies their JSON.

mod bridge;
mod draughts;
mod graph;
mod limits;
mod proof;

pub use graph::{Graph, Node};
pub use limits::{MOST_BYTES, MOST_NODES};
pub use proof::Proof;

use setrograde_formats::Result;
use setrograde_games::draughts::Variant;
use setrograde_games::quote;

impl Proof {
    /// Checks it from the rules alone.
    ///
    /// # Errors
    /// With the first flaw.
    pub fn check(&self) -> Result<(), String> {
        match Variant::named(&self.game) {
            Some(variant) => draughts::check(variant, self),
            None if self.game == setrograde_formats::bridge::GAME => bridge::check(self),
            None => Err(format!("there are no proofs for the game {}", quote(&self.game))),
        }
    }
}
