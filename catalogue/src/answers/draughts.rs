//! Answers in draughts.

use serde_json::{Value, json};
use setrograde_games::draughts::squares;
use setrograde_probe::draughts::{Colour, Metric, Move, Outcome, Position, ScoredMove, Variant, Wdl};

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress: \
    build them with --metric dtw to be sure of winning.";

/// A draughts position's value, moves and best line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DraughtsAnswer {
    /// The position.
    pub position: Position,
    /// What the distances count.
    pub metric: Metric,
    /// Its value.
    pub outcome: Outcome,
    /// Every legal move, best first.
    pub moves: Vec<ScoredMove>,
    /// Best play to the end, unless it was spared or the tables have no distances.
    pub line: Option<Vec<Move>>,
}

impl DraughtsAnswer {
    /// What a player should know before trusting the first move.
    pub fn warning(&self) -> Option<&'static str> {
        let may_circle = self.metric == Metric::Wdl && self.outcome.wdl == Wdl::Win && !self.moves.is_empty();
        may_circle.then_some(NO_PROGRESS)
    }

    /// A draw has no distance, nor has anything by the metric `wdl`.
    fn plies(&self, outcome: Outcome) -> Option<u16> {
        (self.metric != Metric::Wdl && outcome.wdl != Wdl::Draw).then_some(outcome.plies)
    }

    pub(super) fn to_json(&self) -> Value {
        let position = &self.position;
        let scored = |scored: &ScoredMove| {
            json!({
                "move": position.notation(&scored.played),
                "value": scored.outcome.wdl.to_string(),
                "plies": self.plies(scored.outcome),
                "fen": position.play_unchecked(&scored.played).to_string(),
            })
        };
        let line = self.line.as_ref().map(|line| position.line_notation(line));
        json!({
            "game": position.variant().name(),
            "fen": position.to_string(),
            "mover": position.mover().name().to_lowercase(),
            "metric": self.metric.name(),
            "value": self.outcome.wdl.to_string(),
            "plies": self.plies(self.outcome),
            "moves": self.moves.iter().map(scored).collect::<Value>(),
            "pdn": line.as_ref().map(|line| pdn(position, line)),
            "line": line,
            "warning": self.warning(),
        })
    }
}

/// A game from this position, in Portable Draughts Notation.
fn pdn(position: &Position, line: &[String]) -> String {
    const PLIES_A_LINE: usize = 6;
    let game_type = position.variant().pdn_type();
    // PDN numbers a move by the side that starts the game: Black in English (21) and Pool (23) checkers, and giveaway.
    let starter = if matches!(game_type, None | Some(21 | 23)) { Colour::Black } else { Colour::White };
    let first_ply = usize::from(position.mover() != starter);
    let word = |(ply, name): (usize, &String)| match ply {
        _ if ply % 2 == 0 => format!("{}. {name}", ply / 2 + 1),
        _ if ply == first_ply => format!("1... {name}"),
        _ => name.clone(),
    };
    let words: Vec<String> = (first_ply..).zip(line).map(word).chain(["*".into()]).collect();
    let lines: Vec<String> = words.chunks(PLIES_A_LINE).map(|words| words.join(" ")).collect();
    let tag = game_type.map(|number| format!("[GameType \"{number}\"]\n")).unwrap_or_default();
    format!("{tag}[FEN \"{position}\"]\n\n{}\n", lines.join("\n"))
}

/// A variant's board, with or without a position on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DraughtsBoard {
    /// The game.
    pub variant: Variant,
    /// None for the empty board.
    pub position: Option<Position>,
}

impl DraughtsBoard {
    /// The board of a position.
    pub fn of(position: Position) -> DraughtsBoard {
        DraughtsBoard { variant: position.variant(), position: Some(position) }
    }

    /// What stands on the square of this bit: `b` and `w` are men, and `B` and `W` kings.
    pub fn piece(&self, bit: usize) -> Option<&'static str> {
        let black = self.position?.pieces(Colour::Black);
        let white = self.position?.pieces(Colour::White);
        let signs = [(black.men, "b"), (black.kings, "B"), (white.men, "w"), (white.kings, "W")];
        signs.into_iter().find(|(set, _)| set >> bit & 1 == 1).map(|(_, sign)| sign)
    }

    pub(super) fn to_json(&self) -> Value {
        let square = |bit| {
            let (row, column) = self.variant.coordinates(bit);
            json!({"name": self.variant.square_name(bit), "row": row, "column": column, "piece": self.piece(bit)})
        };
        json!({
            "fen": self.position.map(|position| position.to_string()),
            "mover": self.position.map(|position| position.mover().name().to_lowercase()),
            "size": 2 * self.variant.board().width(),
            "squares": squares(self.variant.board().all()).map(square).collect::<Value>(),
        })
    }
}
