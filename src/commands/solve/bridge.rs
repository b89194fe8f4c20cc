//! `solve` for Bridge: what it was given, and the answer for one position.

use super::Arguments;
use crate::exit::Status;
use crate::input;
use crate::output::print;
use crate::place::Place;
use crate::wording;
use setrograde_catalogue::Question;
use setrograde_catalogue::answers::review_to_json;
use setrograde_probe::bridge::{Cards, Position, Seat, Sketch, Strain, Suit};
use setrograde_probe::{Error, Result};
use setrograde_solver::Solver;
use setrograde_solver::files::Records;
use std::path::Path;

/// A deal with a slip in it should be refused as a deal, and a wrong path as a path.
fn looks_like_deal(text: &str) -> bool {
    let has_seat =
        text.split_once(':').is_some_and(|(seat, rest)| seat.parse::<Seat>().is_ok() && !rest.contains(['/', '\\']));
    let has_hands = text.contains(' ') && text.matches(['.', '…']).count() > 3;
    let has_sign = text.contains(['\n', '|']) || text.contains("://") || text.contains(Suit::ALL.map(Suit::symbol));
    has_seat || has_hands || has_sign || text.parse::<Sketch>().is_ok()
}

/// Typed text as a file. A link or some LIN stays as it is, since it may have an auction and a play too.
fn as_file(text: &str) -> Result<String> {
    let sketch = text.parse::<Sketch>();
    let mut boards = Records::new(text.as_bytes()).flatten().filter_map(|record| record.board);
    match (boards.next(), boards.next()) {
        (Some(_), Some(_)) => Ok(text.into()),
        (board, _) => {
            let sketch = sketch?;
            Position::new(sketch.example(Cards::NONE)?, Strain::NoTrump, Seat::North)?;
            let is_read_alike = board.is_some_and(|board| board.sketch == Ok(sketch));
            Ok(if is_read_alike { text.into() } else { format!("[Deal \"{sketch}\"]\n") })
        }
    }
}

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
        let source = source.unwrap_or(Path::new("-"));
        let text = source.to_string_lossy();
        let is_file = source.exists() || text == "-";
        match &self.strain {
            Some(_) if is_file => {
                let bytes = input::read_all(source, setrograde_solver::files::LONGEST_BOARD)?;
                self.solve_position(pool.solver(), &String::from_utf8_lossy(&bytes))
            }
            Some(_) => self.solve_position(pool.solver(), &text),
            None if !is_file && looks_like_deal(&text) => {
                self.solve_boards(&mut pool, as_file(&text)?.as_bytes(), None)
            }
            None => self.solve_boards(&mut pool, input::open_unchanged(source)?, Some(source)),
        }
    }

    fn solve_position(&self, solver: &mut Solver, deal: &str) -> Result<Status> {
        if self.moves || self.at_least.is_some() {
            return Err(Error::input(
                "--moves and --at-least are for --batch: leave them out, for every card is scored",
            ));
        }
        let question = self.question(deal);
        if self.analyse {
            let (start, play) = question.bridge_opening()?;
            let review = solver.review(&start, &play, start.leader().after(3))?;
            if self.json { print(review_to_json(&review)) } else { print(wording::board::review(&review)) }
        } else {
            let answer = question.solve_bridge(solver)?;
            if self.json { print(answer.to_json()) } else { print(wording::answer(&answer)) }
        }?;
        Ok(Status::SUCCESS)
    }
}
