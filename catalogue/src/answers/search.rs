//! Answers of the search above the draughts tables.

use super::draughts::{draw_warning, joined};
use serde_json::{Value, json};
use setrograde_probe::Result;
use setrograde_probe::draughts::{Move, Wdl};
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
    /// For a solution.
    pub fn new(solution: Solution) -> SearchAnswer {
        let is_decided = solution.value().is_some_and(|value| value != Wdl::Draw);
        let warning = draw_warning(&solution.position, &solution.line).filter(|_| is_decided);
        SearchAnswer { solution, warnings: warning.into_iter().collect() }
    }

    /// As `setrograde solve GAME FEN --json` prints it.
    pub fn to_json(&self) -> Value {
        let Solution { position, at_least, at_most, best, line, nodes, .. } = &self.solution;
        json!({
            "game": position.variant().name(),
            "fen": position.to_string(),
            "mover": position.mover().name().to_lowercase(),
            "value": self.solution.value().map(|value| value.to_string()),
            "at_least": at_least.to_string(),
            "at_most": at_most.to_string(),
            "best": best.map(|played| position.notation(&played)),
            "line": position.line_notation(line),
            "nodes": nodes,
            "warning": joined(&self.warnings),
        })
    }
}

/// What is known of one game of a PDN file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameAnswer<'a> {
    /// The game, as it was read.
    pub game: &'a pdn::Game,
    /// What the search made of it, or why it could not.
    pub report: &'a Result<Report>,
}

impl<'a> GameAnswer<'a> {
    /// For a game and its report.
    pub fn new(game: &'a pdn::Game, report: &'a Result<Report>) -> GameAnswer<'a> {
        GameAnswer { game, report }
    }

    /// As `setrograde solve GAME FILE --json` prints it.
    pub fn to_json(&self) -> Value {
        let mut json = match self.report {
            Ok(report) => self.report_to_json(report),
            Err(error) => json!({"error": error.to_string()}),
        };
        json["number"] = self.game.number.into();
        json["file_line"] = self.game.line.into();
        json["tags"] = self.game.tags.iter().cloned().collect();
        json
    }

    fn report_to_json(&self, report: &Report) -> Value {
        let mut first = SearchAnswer::new(report.solution.clone());
        first.warnings.splice(..0, self.game.warnings.iter().map(|warning| sentence(warning)));
        let mut json = first.to_json();
        json["plies"] = self.game.plies.len().into();
        json["stopped"] = self.game.stop.as_ref().map(ToString::to_string).into();
        if let Some(review) = &report.review {
            json["mistakes"] = review.mistakes.iter().map(mistake_to_json).collect();
            json["settled_after"] = review.settled_after.into();
        }
        json
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn mistake_to_json(mistake: &Mistake) -> Value {
    let position = &mistake.position;
    let notations = |moves: &[Move]| moves.iter().map(|played| position.notation(played)).collect::<Value>();
    json!({
        "ply": mistake.ply,
        "move_number": mistake.number.to_string(),
        "move": position.notation(&mistake.played),
        "fen": position.to_string(),
        "mover": position.mover().name().to_lowercase(),
        "before": mistake.before.to_string(),
        "after": mistake.after.to_string(),
        "right": notations(&mistake.right),
        "unsettled": notations(&mistake.unsettled),
    })
}
