//! Answers in draughts.

use super::value::{Valuation, word};
use crate::requests::Question;
use setrograde_games::draughts::pdn::Ply;
use setrograde_games::draughts::squares;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Colour, Draughts, Metric, Move, Outcome, Position, ScoredMove, Variant, Wdl};
use setrograde_schema as schema;

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress: \
    build them with --metric dtw to be sure of winning.";

/// Says so if a line of best play would be cut off by one of its game's draw rules.
pub(super) fn draw_warning(position: &Position, line: &[Move]) -> Option<String> {
    let (rule, plies) = position.draw_rule_passed(line)?;
    Some(format!(
        "After {plies} plies, this line of best play passes the limit of {rule}. \
        Values ignore that rule, so over the board the game may be a draw."
    ))
}

/// Sentences as one `warning`.
pub(super) fn joined(warnings: &[String]) -> Option<String> {
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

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
    /// What a player should know before trusting it, a sentence or two each.
    pub warnings: Vec<String>,
}

impl DraughtsAnswer {
    /// The answer to a question, whose position this is.
    pub(crate) fn new(tables: Draughts, position: Position, question: &Question) -> Result<DraughtsAnswer> {
        let metric = question.metric.map_or_else(|| tables.best_metric(&position), Ok)?;
        let outcome = tables.outcome(&position, metric)?;
        let moves = tables.moves(&position, metric)?;
        let has_line = metric != Metric::Wdl && !question.without_line;
        let line = has_line.then(|| tables.best_line(&position, metric)).transpose()?;
        let may_circle = metric == Metric::Wdl && outcome.wdl == Wdl::Win && !moves.is_empty();
        let warnings =
            [may_circle.then(|| NO_PROGRESS.into()), line.as_ref().and_then(|line| draw_warning(&position, line))];
        Ok(DraughtsAnswer {
            position,
            metric,
            outcome,
            moves,
            line,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    pub(super) fn schema(&self) -> schema::DraughtsAnswer {
        let position = &self.position;
        let scored = |scored: &ScoredMove| schema::ScoredMove {
            r#move: position.notation(&scored.played),
            outcome: outcome(scored.outcome, self.metric),
            fen: position.play_unchecked(&scored.played).to_string(),
        };
        schema::DraughtsAnswer {
            game: position.variant().name().into(),
            fen: position.to_string(),
            mover: mover(position),
            metric: self.metric.name().into(),
            outcome: outcome(self.outcome, self.metric),
            moves: self.moves.iter().map(scored).collect(),
            line: self.line.as_ref().map(|line| position.line_notation(line)),
            pdn: self.line.as_ref().map(|line| pdn(position, &Ply::line(position, line))),
            warning: joined(&self.warnings),
        }
    }
}

pub(super) fn mover(position: &Position) -> String {
    position.mover().name().to_lowercase()
}

pub(crate) fn outcome(outcome: Outcome, metric: Metric) -> schema::Outcome {
    schema::Outcome { value: word(outcome.wdl), plies: Valuation::of(outcome, metric).plies }
}

/// A game from this position, in Portable Draughts Notation.
pub(super) fn pdn(position: &Position, plies: &[Ply]) -> String {
    const PLIES_A_LINE: usize = 6;
    let word = |(place, ply): (usize, &Ply)| match plies[..place].last() {
        Some(before) if before.after() != ply.position => format!("/FEN \"{}\"/ {ply}", ply.position),
        Some(before) if ply.number.is_reply && before.number.next() == ply.number => ply.notation(),
        _ => ply.to_string(),
    };
    let words: Vec<String> = plies.iter().enumerate().map(word).chain(["*".into()]).collect();
    let lines: Vec<String> = words.chunks(PLIES_A_LINE).map(|words| words.join(" ")).collect();
    let tag = match position.variant().rules().pdn_type {
        Some(number) => format!("[GameType \"{number}\"]\n"),
        None => format!("[Variant \"{}\"]\n", position.variant().name()),
    };
    format!("{tag}[FEN \"{position}\"]\n\n{}\n", lines.join("\n"))
}

/// A move as it is drawn, with the position after it.
pub(super) fn drawn_move(position: &Position, played: &Move) -> schema::DrawnMove {
    let name = |bit| position.variant().square_name(bit);
    schema::DrawnMove {
        r#move: position.notation(played),
        fen: position.play_unchecked(played).to_string(),
        route: played.route().map(name).collect(),
        captured: squares(played.captured()).map(name).collect(),
        set_up: None,
    }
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

    pub(super) fn schema(&self) -> schema::DraughtsBoard {
        let square = |bit| {
            let (row, column) = self.variant.coordinates(bit);
            schema::Square {
                name: self.variant.square_name(bit),
                row,
                column,
                piece: self.piece(bit).map(String::from),
            }
        };
        let moves = |position: Position| position.moves().iter().map(|played| drawn_move(&position, played)).collect();
        schema::DraughtsBoard {
            fen: self.position.map(|position| position.to_string()),
            mover: self.position.as_ref().map(mover),
            size: 2 * self.variant.board().width(),
            squares: squares(self.variant.board().all()).map(square).collect(),
            moves: self.position.map(moves).unwrap_or_default(),
        }
    }
}
