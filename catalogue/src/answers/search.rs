//! Answers of the search above the draughts tables.

use super::draughts::{joined, mover};
use super::ruling::{ruling, unchecked_warnings};
use super::value::word;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Move, Wdl};
use setrograde_schema as schema;
use setrograde_solver::draughts::{Mistake, Report, Solution, pdn};

/// What a search proved of a draughts position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchAnswer {
    /// Its bounds, best move and line.
    pub solution: Solution,
    /// What a player should know before trusting it, a sentence or two each.
    pub warnings: Vec<String>,
}

impl SearchAnswer {
    pub(crate) fn new(solution: Solution, ignores_draw_rules: bool) -> SearchAnswer {
        let is_in_doubt = !solution.is_checked && solution.value().is_some_and(|value| value != Wdl::Draw);
        let warnings = is_in_doubt.then(|| unchecked_warnings(&solution.position, &solution.line, ignores_draw_rules));
        SearchAnswer { warnings: warnings.unwrap_or_default(), solution }
    }

    pub(super) fn schema(&self) -> schema::SearchAnswer {
        let Solution { position, at_least, at_most, best, line, nodes, .. } = &self.solution;
        schema::SearchAnswer {
            game: position.variant().name().into(),
            fen: position.to_string(),
            mover: mover(position),
            value: self.solution.value().map(word),
            at_least: word(*at_least),
            at_most: word(*at_most),
            unlimited: self.solution.unlimited.map(word),
            ruling: ruling(self.solution.clock, self.solution.is_checked, self.solution.margin),
            best: best.map(|played| position.notation(&played)),
            line: position.line_notation(line),
            nodes: *nodes,
            warning: joined(&self.warnings),
        }
    }
}

/// What is known of one game of a PDN file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameAnswer {
    /// The game, as it was read.
    pub game: pdn::Game,
    /// What the search made of it, or why it could not.
    pub report: Result<Report>,
    /// Whether it was asked to leave out the rules that count moves.
    pub ignores_draw_rules: bool,
}

impl GameAnswer {
    /// What a player should know before trusting its values.
    pub fn warnings(&self) -> Vec<String> {
        let of_first = |report: &Report| SearchAnswer::new(report.solution.clone(), self.ignores_draw_rules).warnings;
        self.report.as_ref().map(of_first).unwrap_or_default()
    }

    pub(super) fn schema(&self) -> schema::GameAnswer {
        let game = &self.game;
        let heading = schema::GameHeading {
            number: game.number,
            file_line: game.line,
            tags: game.tags.iter().cloned().collect(),
        };
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return schema::GameAnswer::Failed(schema::FailedGame { heading, error: error.to_string() }),
        };
        let mut first = SearchAnswer::new(report.solution.clone(), self.ignores_draw_rules);
        first.warnings.splice(..0, game.warnings.iter().map(|warning| sentence(warning)));
        let review = report.review.as_ref().map(|review| schema::GameReview {
            mistakes: review.mistakes.iter().map(mistake).collect(),
            settled_after: review.settled_after,
            drawn_after: review.drawn.map(|drawn| drawn.plies),
            drawn_by: review.drawn.map(|drawn| drawn.rule.to_string()),
        });
        schema::GameAnswer::Solved(Box::new(schema::SolvedGame {
            heading,
            first: first.schema(),
            plies: game.plies.len(),
            stopped: game.stop.as_ref().map(ToString::to_string),
            review,
        }))
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn mistake(mistake: &Mistake) -> schema::Mistake {
    let position = &mistake.position;
    let notations = |moves: &[Move]| moves.iter().map(|played| position.notation(played)).collect();
    schema::Mistake {
        ply: mistake.ply,
        move_number: mistake.number.to_string(),
        r#move: position.notation(&mistake.played),
        fen: position.to_string(),
        mover: mover(position),
        before: word(mistake.before),
        after: word(mistake.after),
        rule: mistake.rule.map(ToString::to_string),
        right: notations(&mistake.right),
        unsettled: notations(&mistake.unsettled),
    }
}
