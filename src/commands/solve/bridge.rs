//! `solve` for Bridge: what it was given, and the answer for one position.

use super::Arguments;
use crate::exit::Status;
use crate::input;
use crate::output::print;
use crate::place::Place;
use crate::{typed, wording};
use setrograde_catalogue::Question;
use setrograde_catalogue::answers::review_to_json;
use setrograde_probe::{Error, Result};
use setrograde_solver::Solver;
use std::path::Path;

impl Arguments {
    pub(super) fn question<'a>(&'a self, deal: &'a str) -> Question<'a> {
        let mut question = Question::about(deal);
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        question
    }

    /// `source` is none only with `--batch`.
    pub(super) fn solve_bridge(&self, place: &Place, source: Option<&Path>) -> Result<Status> {
        let mut pool = self.resources.bridge_pool(place);
        if let Some(path) = &self.batch {
            return self.solve_batch(place, &mut pool, path);
        }
        if self.moves || self.at_least.is_some() {
            return Err(Error::input(
                "--moves and --at-least are for --batch: leave them out, for every card is scored",
            ));
        }
        let source = source.unwrap_or(Path::new("-"));
        let text = source.to_string_lossy();
        let is_file = source.exists() || text == "-";
        match &self.strain {
            Some(_) if is_file => {
                let bytes = input::read_all(source, setrograde_solver::files::LONGEST_BOARD)?;
                self.solve_position(pool.solver(), &String::from_utf8_lossy(&bytes))
            }
            Some(_) => self.solve_position(pool.solver(), &text),
            None if !is_file && typed::looks_like_deal(&text) => {
                self.solve_boards(&mut pool, typed::as_file(&text, typed::has_equal_hands)?.as_bytes(), None)
            }
            None => self.solve_boards(&mut pool, input::open_unchanged(source)?, Some(source)),
        }
    }

    fn solve_position(&self, solver: &mut Solver, deal: &str) -> Result<Status> {
        let question = self.question(deal);
        if self.analyse {
            let review = question.review_bridge(solver)?;
            if self.json { print(review_to_json(&review)) } else { print(wording::board::review(&review)) }
        } else {
            let answer = question.solve_bridge(solver)?;
            if self.json { print(answer.to_json()) } else { print(wording::answer(&answer)) }
        }?;
        Ok(Status::SUCCESS)
    }
}
