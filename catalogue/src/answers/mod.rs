//! What a game answers. Each `to_json` gives the fields that `docs/commands.md` and `docs/server.md` list.

mod board;
mod bridge;
mod bridge_board;
mod draughts;
mod finite;
mod odds;
mod records;
mod search;
mod tables;
mod value;

pub use board::{BoardAnswer, TableResult, review_to_json};
pub use bridge::BridgeAnswer;
pub use bridge_board::{BridgeBoard, Trick};
pub use draughts::{DraughtsAnswer, DraughtsBoard};
pub use finite::{FiniteAnswer, FiniteBoard, FiniteMove};
pub use odds::{OddsAnswer, SketchAnswer};
pub use records::{board_record_to_json, fen_record_to_json, game_record_to_json};
pub use search::{GameAnswer, SearchAnswer};
pub use tables::{Coverage, FiniteTable, Survey};
#[cfg(feature = "build")]
pub use tables::{Solved, Summary};
pub use value::{Valuation, Value};

/// A probed position, with every move.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant for each family")]
pub enum Answer {
    Bridge(BridgeAnswer),
    Draughts(DraughtsAnswer),
    Finite(FiniteAnswer),
    /// A Bridge deal with x's, which has no moves.
    Sketch(SketchAnswer),
}

impl Answer {
    /// As `setrograde probe --json` prints it.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Answer::Bridge(answer) => answer.to_json(),
            Answer::Draughts(answer) => answer.to_json(),
            Answer::Finite(answer) => answer.to_json(),
            Answer::Sketch(answer) => answer.to_json(),
        }
    }
}

/// A position as it is drawn, from the rules alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant for each family")]
pub enum Board {
    Bridge(BridgeBoard),
    Draughts(DraughtsBoard),
    Finite(FiniteBoard),
}

impl Board {
    /// As the server gives it to the page.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Board::Bridge(board) => board.to_json(),
            Board::Draughts(board) => board.to_json(),
            Board::Finite(board) => board.to_json(),
        }
    }
}
