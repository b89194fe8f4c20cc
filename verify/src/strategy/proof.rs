//! A proof as it is written and read.

use super::{Graph, MOST_BYTES, limits};
use serde::{Deserialize, Serialize};
use setrograde_formats::{Error, Result};
use setrograde_games::quote;

pub(super) const VERSION: u32 = 1;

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

impl Proof {
    /// Reads a proof's JSON.
    ///
    /// # Errors
    /// If it is not a proof of this version, or passes a limit such as [`MOST_BYTES`] or [`MOST_NODES`](super::MOST_NODES).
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
}
