//! Answers in draughts.

use super::ruling::{clock, obeys_rules, ruling, unchecked_warnings};
use super::value::{Valuation, word};
use crate::requests::{DrawRules, Question};
use setrograde_games::draughts::pdn::{Ply, result_of};
use setrograde_games::draughts::squares;
use setrograde_probe::Result;
use setrograde_probe::draughts::{
    Clock, Colour, Draughts, Margin, Metric, Move, Outcome, Position, Referee, RuledMove, ScoredMove, Situation,
    Variant, Wdl,
};
use setrograde_schema as schema;

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress: \
    build them with --metric dtw to be sure of winning.";

/// Sentences as one `warning`.
pub(super) fn joined(warnings: &[String]) -> Option<String> {
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

/// A legal move, and what it leads to for the side that makes it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DraughtsMove {
    /// The move.
    pub played: Move,
    /// The outcome with best play after it.
    pub outcome: Outcome,
    /// Its value without the rules that count moves.
    pub unlimited: Wdl,
}

/// A draughts position's value, moves and best line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DraughtsAnswer {
    /// The position.
    pub position: Position,
    /// The counts of the draw rules there.
    pub clock: Clock,
    /// What the distances count. They are those of play without the rules that count moves.
    pub metric: Metric,
    /// Its value.
    pub outcome: Outcome,
    /// Its value without those rules.
    pub unlimited: Wdl,
    /// Whether they were applied.
    pub is_checked: bool,
    /// The one that is nearest to deciding.
    pub margin: Option<Margin>,
    /// Every legal move, best first.
    pub moves: Vec<DraughtsMove>,
    /// Best play to the end, unless it was spared, or the tables have neither the rules nor distances.
    pub line: Option<Vec<Move>>,
    /// What a player should know before trusting it, a sentence or two each.
    pub warnings: Vec<String>,
}

/// An outcome that the rules have left with this value.
fn with_value(outcome: Outcome, value: Wdl) -> Outcome {
    if value == outcome.wdl { outcome } else { Outcome::DRAW }
}

impl DraughtsAnswer {
    /// The answer to a question, whose position and clock these are.
    pub(crate) fn new(tables: Draughts, situation: &Situation, question: &Question) -> Result<DraughtsAnswer> {
        let Situation { position, clock } = *situation;
        let metric = question.metric.map_or_else(|| tables.best_metric(&position), Ok)?;
        let outcome = tables.outcome(&position, metric)?;
        let unruled = |ScoredMove { played, outcome }| DraughtsMove { played, outcome, unlimited: outcome.wdl };
        let moves = if question.value_only { Vec::new() } else { tables.moves(&position, metric)? };
        let mut answer = DraughtsAnswer {
            position,
            clock,
            metric,
            outcome,
            unlimited: outcome.wdl,
            is_checked: obeys_rules(tables, &position, question)?,
            margin: None,
            moves: moves.into_iter().map(unruled).collect(),
            line: None,
            warnings: Vec::new(),
        };
        if answer.is_checked {
            answer.apply_rules(&mut Referee::new(tables), question)?;
            return Ok(answer);
        }
        let has_line = metric != Metric::Wdl && !question.without_line && !question.value_only;
        answer.line = has_line.then(|| tables.best_line(&position, metric)).transpose()?;
        let may_circle = metric == Metric::Wdl && outcome.wdl == Wdl::Win && !answer.moves.is_empty();
        answer.warnings.extend(may_circle.then(|| NO_PROGRESS.into()));
        if outcome.wdl != Wdl::Draw {
            let line = answer.line.as_deref().unwrap_or_default();
            answer.warnings.extend(unchecked_warnings(&position, line, question.rules == Some(DrawRules::None)));
        }
        Ok(answer)
    }

    fn apply_rules(&mut self, referee: &mut Referee, question: &Question) -> Result<()> {
        let situation = self.position.with_clock(self.clock);
        if question.value_only {
            self.outcome = with_value(self.outcome, referee.value(&situation)?);
            return Ok(());
        }
        let verdict = referee.verdict(&situation)?;
        self.outcome = with_value(self.outcome, verdict.value);
        self.margin = verdict.margin;
        let ruled = |played| verdict.moves.iter().find(|ruled: &&RuledMove| ruled.played == played);
        for scored in &mut self.moves {
            scored.outcome = with_value(scored.outcome, ruled(scored.played).map_or(Wdl::Draw, |ruled| ruled.value));
        }
        // The order of their distances is kept among equals, after the referee's own choice.
        let best = verdict.keeping().next();
        self.moves.sort_by_key(|scored| (Some(scored.played) != best, -scored.outcome.wdl, -scored.unlimited));
        self.line = (!question.without_line).then(|| referee.line(&situation)).transpose()?;
        Ok(())
    }

    pub(super) fn schema(&self) -> schema::DraughtsAnswer {
        let position = &self.position;
        let situation = position.with_clock(self.clock);
        let scored = |scored: &DraughtsMove| {
            let next = situation.play_unchecked(&scored.played);
            schema::ScoredMove {
                r#move: position.notation(&scored.played),
                outcome: outcome(scored.outcome, self.metric),
                unlimited: word(scored.unlimited),
                fen: next.position.to_string(),
                clock: clock(next.clock),
            }
        };
        schema::DraughtsAnswer {
            game: position.variant().name().into(),
            fen: position.to_string(),
            mover: mover(position),
            metric: self.metric.name().into(),
            outcome: outcome(self.outcome, self.metric),
            unlimited: word(self.unlimited),
            ruling: ruling(self.clock, self.is_checked, self.margin),
            moves: self.moves.iter().map(scored).collect(),
            line: self.line.as_ref().map(|line| position.line_notation(line)),
            pdn: self.line.as_ref().map(|line| pdn(&situation, &Ply::line(situation, line))),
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
pub(super) fn pdn(start: &Situation, plies: &[Ply]) -> String {
    let position = &start.position;
    const PLIES_A_LINE: usize = 6;
    let result = result_of(&plies.last().map_or(*start, Ply::after));
    let word = |(place, ply): (usize, &Ply)| match plies[..place].last() {
        Some(before) if before.after() != ply.before() => format!("/FEN \"{}\"/ {ply}", ply.before()),
        Some(before) if ply.number.is_reply && before.number.next() == ply.number => ply.notation(),
        _ => ply.to_string(),
    };
    let words: Vec<String> = plies.iter().enumerate().map(word).chain([result.unwrap_or("*").into()]).collect();
    let lines: Vec<String> = words.chunks(PLIES_A_LINE).map(|words| words.join(" ")).collect();
    let tag = match position.variant().rules().pdn_type {
        Some(number) => format!("[GameType \"{number}\"]\n"),
        None => format!("[Variant \"{}\"]\n", position.variant().name()),
    };
    let result = result.map(|result| format!("[Result \"{result}\"]\n")).unwrap_or_default();
    format!("{tag}{result}[FEN \"{start}\"]\n\n{}\n", lines.join("\n"))
}

/// A move as it is drawn, with the position after it.
pub(super) fn drawn_move(situation: &Situation, played: &Move) -> schema::DrawnMove {
    let position = &situation.position;
    let next = situation.play_unchecked(played);
    let name = |bit| position.variant().square_name(bit);
    schema::DrawnMove {
        r#move: position.notation(played),
        fen: next.position.to_string(),
        clock: clock(next.clock),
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
    pub situation: Option<Situation>,
}

impl DraughtsBoard {
    /// The board of a position.
    pub fn of(position: Position) -> DraughtsBoard {
        DraughtsBoard { variant: position.variant(), situation: Some(position.into()) }
    }

    /// What stands on the square of this bit: `b` and `w` are men, and `B` and `W` kings.
    pub fn piece(&self, bit: usize) -> Option<&'static str> {
        let black = self.situation?.position.pieces(Colour::Black);
        let white = self.situation?.position.pieces(Colour::White);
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
        let moves = |now: Situation| now.position.moves().iter().map(|played| drawn_move(&now, played)).collect();
        schema::DraughtsBoard {
            fen: self.situation.map(|now| now.position.to_string()),
            mover: self.situation.map(|now| mover(&now.position)),
            clock: clock(self.situation.map(|now| now.clock).unwrap_or_default()),
            drawn_by: self.situation.and_then(|now| now.drawn_by()).map(ToString::to_string),
            size: self.variant.board().side(),
            squares: squares(self.variant.board().all()).map(square).collect(),
            moves: self.situation.map(moves).unwrap_or_default(),
        }
    }
}
