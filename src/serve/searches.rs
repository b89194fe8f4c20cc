//! The answers that take a search, as JSON text. Each has a solver of its own, whose memory goes when it ends.

use super::query::Query;
use super::reading;
use super::workers::Stop;
use crate::solving::SECONDS_IN_A_FILE;
use crate::typed;
use setrograde_catalogue::answers::{BoardAnswer, GameAnswer, OddsAnswer, SearchAnswer, review_to_json};
use setrograde_catalogue::{Game, Question};
use setrograde_probe::bridge::Seat;
use setrograde_probe::draughts::{Position, Variant};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_solver::draughts::{self, Limits};
use setrograde_solver::files::Records;
use setrograde_solver::odds::Request;
use setrograde_solver::{Options, Pool, Vulnerability};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Less than the command takes, since someone is looking at a page.
const SECONDS_FOR_A_FEN: f64 = 2.0;
/// The layouts are all drawn before any is solved, so this bounds their memory.
const MOST_SAMPLES: u32 = 100_000;

/// What one search may use.
pub struct Search {
    pub tables: Arc<Tablebase>,
    pub memory: usize,
    /// It is set when the time is up, or the client goes.
    pub stop: Stop,
    pub time_left: Duration,
}

/// Refuses the parameters of other searches, since to ignore them would mislead.
fn check_absent(query: &Query, names: &[&str], context: &str) -> Result<()> {
    for name in names {
        if query.filled(name)?.is_some() {
            return Err(Error::input(format!("{name} is not for {context}: leave it out")));
        }
    }
    Ok(())
}

/// The question of a search in this game.
fn question<'a>(game: &Game, query: &'a Query) -> Result<Question<'a>> {
    let mut question = query.question();
    for field in [&mut question.strain, &mut question.leader, &mut question.played] {
        field.take_if(|value| value.trim().is_empty());
    }
    if question.explain || question.metric.is_some() {
        return Err(Error::input("explain and metric are for probes: leave them out"));
    }
    game.check_question(&question)?;
    Ok(question)
}

impl Search {
    /// For a Bridge solver with no tables, which is what a probe of x's has.
    pub fn plain_options(&self) -> Options {
        let mut options = Options::default();
        options.memory = self.memory;
        options.stop = Some(self.stop.clone());
        options
    }

    fn options(&self) -> Options {
        let mut options = self.plain_options();
        options.tables = Some(self.tables.clone());
        options
    }

    pub fn bridge(&self, game: &Game, query: &Query) -> Result<String> {
        let question = question(game, query)?;
        check_absent(query, &["seconds"], "a deal")?;
        if question.strain.is_none() {
            return self.board(&question, query);
        }
        check_absent(query, &["dealer", "vulnerable"], "one strain")?;
        let mut solver = self.options().solver();
        let json = if query.flag("analyse")? {
            review_to_json(&question.review_bridge(&mut solver)?)
        } else {
            question.solve_bridge(&mut solver)?.to_json()
        };
        Ok(json.to_string())
    }

    /// A deal's table and par.
    fn board(&self, question: &Question, query: &Query) -> Result<String> {
        if question.leader.is_some() || question.played.is_some() {
            return Err(Error::input("leader and played are for one strain: add the strain, or leave them out"));
        }
        let dealer: Option<Seat> = query.filled("dealer")?.map(str::parse).transpose()?;
        let vulnerable: Option<Vulnerability> = query.filled("vulnerable")?.map(str::parse).transpose()?;
        let file = typed::as_file(question.position, typed::has_equal_hands)?;
        let records: Vec<_> = Records::new(file.as_bytes()).flatten().filter(|record| record.board.is_some()).collect();
        if records.len() != 1 {
            return Err(Error::input("the text has several boards: give one deal"));
        }
        let mut json = String::new();
        let mut pool = Pool::new(&self.options(), 1);
        pool.review_records(records.into_iter().map(Ok), query.flag("analyse")?, |_, record, solved| {
            if let Some((board, solved)) = record.board.clone().zip(solved) {
                json = BoardAnswer::new(board, Ok(solved?)).with_defaults(dealer, vulnerable).to_json().to_string();
            }
            Ok(())
        })?;
        Ok(json)
    }

    pub fn odds(&self, game: &Game, query: &Query) -> Result<String> {
        let position = question(game, query)?.bridge_hidden(query.text("hidden")?, &query.list("given"))?;
        let is_stopped = || self.stop.load(Relaxed);
        let mut request = Request::default();
        request.stop = Some(&is_stopped);
        request.samples = query.number("samples")?.unwrap_or(request.samples);
        request.seed = query.number("seed")?.unwrap_or(request.seed);
        request.blind = query.flag("blind")?;
        if !request.blind {
            check_absent(query, &["seconds"], "odds without blind")?;
        }
        if request.samples > MOST_SAMPLES {
            return Err(Error::input(format!(
                "the server draws at most {MOST_SAMPLES} samples: use the command `odds`"
            )));
        }
        // A blind search that ends by its own clock still has bounds to give.
        let seconds = query.number("seconds")?.unwrap_or(request.seconds);
        Limits::seconds(seconds)?;
        request.seconds = seconds.min(0.9 * self.time_left.as_secs_f64());

        let mut options = self.options();
        if request.blind {
            // The plans are remembered apart from the positions, in as much memory again.
            options.memory /= 2;
        }
        let odds = Pool::new(&options, 1).odds(&position, &request)?;
        Ok(OddsAnswer::new(position, odds).to_json().to_string())
    }

    /// A FEN's value, or the report on the game in a `body`. Once stopped, it gives what it has proved.
    pub fn draughts(&self, game: &Game, variant: Variant, query: &Query, body: Option<&[u8]>) -> Result<String> {
        let fen = question(game, query)?.position;
        check_absent(query, &["dealer", "vulnerable"], game.name())?;
        let is_stopped = || self.stop.load(Relaxed);
        let usual_seconds = if body.is_some() { SECONDS_IN_A_FILE } else { SECONDS_FOR_A_FEN };
        let mut limits = Limits::seconds(query.number("seconds")?.unwrap_or(usual_seconds))?;
        limits.stop = Some(&is_stopped);

        let mut solver = draughts::Solver::new(&self.options());
        let analyse = query.flag("analyse")?;
        let json = match body {
            Some(_) if !fen.is_empty() => return Err(Error::input("both a FEN and a game are given: leave one out")),
            Some(body) => {
                let game = reading::only_game(variant, body)?;
                let report = solver.report(&game, analyse, limits)?;
                GameAnswer::new(&game, &Ok(report)).to_json()
            }
            None if analyse => return Err(Error::input("analyse is for a game: post its PDN, or leave that out")),
            None => SearchAnswer::new(solver.solve(&Position::from_fen(variant, fen)?, limits)?).to_json(),
        };
        Ok(json.to_string())
    }
}
