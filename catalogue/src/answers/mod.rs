//! What a game answers. An answer has positions and moves as types, and its JSON is that of `setrograde-schema`.

mod board;
mod bridge;
mod bridge_board;
mod brief;
mod draughts;
mod finite;
mod odds;
mod records;
mod ruling;
mod search;
mod tables;
mod value;

pub use board::{BoardAnswer, CheckedTags, par};
pub use bridge::BridgeAnswer;
pub use bridge_board::{BridgeBoard, Trick};
pub use brief::Brief;
pub(crate) use draughts::outcome;
pub use draughts::{DraughtsAnswer, DraughtsBoard, DraughtsMove};
pub use finite::{FiniteAnswer, FiniteBoard, FiniteGame, FiniteMove};
pub use odds::{OddsAnswer, SketchAnswer};
pub use records::{board_record, fen_record, game_record};
pub(crate) use ruling::obeys_rules;
pub use search::{GameAnswer, SearchAnswer};
pub use tables::{Coverage, FiniteTable, Survey};
#[cfg(feature = "build")]
pub use tables::{Solved, Summary};
pub(crate) use value::word;
pub use value::{Valuation, Value};

use setrograde_schema::{self as schema, Json};
use setrograde_solver::Review;
use setrograde_solver::odds::SuitOdds;

/// What a probe or a search gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// A Bridge position, with every card.
    Bridge(BridgeAnswer),
    /// One with x's, which has no moves.
    Sketch(SketchAnswer),
    /// One with hidden hands.
    Odds(Box<OddsAnswer>),
    /// One suit by itself.
    Suit(SuitOdds),
    /// The play of a Bridge deal.
    Review(Review),
    /// A Bridge board: its table, par and play.
    Board(Box<BoardAnswer>),
    /// A draughts position in the tables, with every move.
    Draughts(DraughtsAnswer),
    /// One that was searched.
    Search(SearchAnswer),
    /// A game of draughts.
    Game(Box<GameAnswer>),
    /// A position of any other game, with every move.
    Finite(FiniteAnswer),
}

impl Answer {
    /// As `--json` prints it.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Answer::Bridge(answer) => answer.schema().to_json(),
            Answer::Sketch(answer) => answer.schema().to_json(),
            Answer::Odds(answer) => answer.schema().to_json(),
            Answer::Suit(answer) => odds::suit(answer).to_json(),
            Answer::Review(review) => board::review(review).to_json(),
            Answer::Board(answer) => answer.schema().to_json(),
            Answer::Draughts(answer) => answer.schema().to_json(),
            Answer::Search(answer) => answer.schema().to_json(),
            Answer::Game(answer) => answer.schema().to_json(),
            Answer::Finite(answer) => answer.schema().to_json(),
        }
    }

    /// The same, for a probe whose question was [`without_line`](crate::Question::without_line).
    pub fn to_json_without_line(&self) -> serde_json::Value {
        let mut json = self.to_json();
        json.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, _| name != "line" && name != "pdn"));
        json
    }

    /// A probe's best line, by itself.
    pub fn line(&self) -> schema::Line {
        let none = schema::Line { value: None, line: None, pdn: None, warning: None };
        let tricks = |tricks: u8| schema::Value::Number(tricks as i8);
        match self {
            Answer::Bridge(answer) => {
                schema::Line { value: Some(tricks(answer.value.0)), line: Some(answer.schema().line), ..none }
            }
            Answer::Sketch(answer) => schema::Line { value: answer.spread.value().ok().map(tricks), ..none },
            Answer::Draughts(answer) => {
                let schema::DraughtsAnswer { outcome, line, pdn, warning, .. } = answer.schema();
                schema::Line { value: Some(schema::Value::Word(outcome.value)), line, pdn, warning }
            }
            Answer::Finite(answer) => {
                let schema::FiniteAnswer { value, line, warning, .. } = answer.schema();
                schema::Line { value: Some(value), line, warning, ..none }
            }
            _ => none,
        }
    }

    /// A probe's moves, best first: each one's name, and its value with any distance.
    pub fn moves(&self) -> Vec<(String, Valuation)> {
        match self {
            Answer::Bridge(answer) => answer
                .moves
                .iter()
                .map(|scored| (scored.card.to_string(), Value::Tricks(scored.tricks).into()))
                .collect(),
            Answer::Draughts(DraughtsAnswer { position, metric, moves, .. }) => moves
                .iter()
                .map(|scored| (position.notation(&scored.played), Valuation::of(scored.outcome, *metric)))
                .collect(),
            Answer::Finite(FiniteAnswer { moves, has_distances: has_metric, .. }) => {
                let valued = |scored: &FiniteMove| Valuation {
                    value: scored.value,
                    has_metric: *has_metric,
                    plies: scored.plies,
                };
                moves.iter().map(|scored| (scored.name.clone(), valued(scored))).collect()
            }
            _ => Vec::new(),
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
    Finite(FiniteGame),
}

impl Board {
    /// As the server gives it to the page.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Board::Bridge(board) => board.schema().to_json(),
            Board::Draughts(board) => board.schema().to_json(),
            Board::Finite(board) => board.to_json(),
        }
    }
}
