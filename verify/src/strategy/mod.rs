//! Proofs of single positions: strategies as AND/OR graphs, which anyone can check from the rules alone.
//! `docs/verification.md` specifies their JSON.

mod bridge;
mod draughts;
mod graph;
mod limits;

use serde::{Deserialize, Serialize};
use setrograde_formats::{Error, Result};
use setrograde_games::draughts::Variant;
use setrograde_games::quote;

/// The most nodes in one graph.
pub const MOST_NODES: usize = 250_000;
/// The most bytes in a proof's JSON.
pub const MOST_BYTES: usize = 256 << 20;
const VERSION: u32 = 1;

/// A position's value, and the strategies that show it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// The version of this layout.
    pub proof_version: u32,
    /// The game's name.
    pub game: String,
    /// A FEN; or the deal, strain, leader and cards on the table, with a slash between them.
    pub position: String,
    /// The value for the side to move.
    #[serde(deserialize_with = "limits::value")]
    pub value: serde_json::Value,
    /// One graph for a win or a loss. For a draw or a count of tricks, the mover's and then the opponent's.
    #[serde(deserialize_with = "limits::graphs")]
    pub graphs: Vec<Graph>,
}

/// One side's strategy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// What it shows, such as `White never loses`.
    pub claim: String,
    /// The first is the root.
    #[serde(deserialize_with = "limits::nodes")]
    pub nodes: Vec<Node>,
}

/// A position in a strategy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// As [`Proof::position`]; in Bridge, followed by the tricks still needed.
    pub position: String,
    /// One move of the side that follows the strategy, or every move of the other, each with the node that it leads to.
    #[serde(deserialize_with = "limits::moves")]
    pub moves: Vec<(String, usize)>,
}

impl Proof {
    /// Reads a proof's JSON.
    ///
    /// # Errors
    /// If it is not a proof of this version, or passes a limit such as [`MOST_BYTES`] or [`MOST_NODES`].
    pub fn parse(json: &[u8]) -> Result<Proof> {
        let refuse = |cause: String| Error::input(format!("this is no proof ({cause}): write one with probe --proof"));
        if json.len() > MOST_BYTES {
            return Err(refuse(format!("it has more than {MOST_BYTES} bytes")));
        }
        limits::check_strings(json).map_err(refuse)?;
        let proof: Proof = serde_json::from_slice(json).map_err(|error| refuse(quote(&error.to_string())))?;
        match proof.proof_version {
            VERSION => Ok(proof),
            other => Err(refuse(format!("it has version {other}, and this setrograde reads {VERSION}"))),
        }
    }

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
