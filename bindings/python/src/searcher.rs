//! Searching, in any game that has a search.

use crate::errors::{detached, exception};
use crate::games::{CATALOGUE, Deal, question, variant};
use crate::signals::{hearing_signals, lock};
use crate::tablebase::Handle;
use crate::text::text_of;
use pyo3::prelude::*;
use setrograde_catalogue::answers::{self, Brief};
use setrograde_catalogue::{self as catalogue, Answer, DrawRules, Game, OddsRequest, Question, SolveRequest};
use setrograde_probe::bridge::ScoredCard;
use setrograde_probe::draughts::Situation;
use setrograde_probe::{Error, Result};
use setrograde_schema::Json;
use setrograde_solver::draughts::Limits;
use setrograde_solver::odds::Combination;
use setrograde_solver::{Options, Par, TrickTable};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const SHORT_STEP: Duration = Duration::from_millis(20);
/// In a position's scores, for a card that may not be played.
const ILLEGAL: u8 = -1i8 as u8;

#[pyclass(frozen, module = "setrograde._native")]
pub struct Searcher {
    pub game: &'static Game,
    pub rules: Option<DrawRules>,
    searcher: Mutex<catalogue::Searcher>,
}

/// The tricks after each card, at that card's number.
pub fn scores(moves: &[ScoredCard]) -> [u8; 64] {
    let mut scores = [ILLEGAL; 64];
    for scored in moves {
        scores[16 * scored.card.suit() as usize + usize::from(scored.card.rank())] = scored.tricks.0;
    }
    scores
}

/// An answer as NumPy reads it, or else as a line of JSON.
fn bytes(brief: Brief) -> Result<Vec<u8>> {
    Ok(match brief {
        Brief::Tricks(tricks) => vec![tricks.0],
        Brief::Spread(spread) => vec![spread.value()?],
        Brief::AtLeast(holds) => vec![holds.into()],
        Brief::Cards(moves) => scores(&moves).into(),
        Brief::Table(table) => table.cells().into(),
        Brief::TableOfSketch(solved) => solved.table?.cells().into(),
        Brief::Bounds(bounds) => vec![*bounds.start() as u8, *bounds.end() as u8],
        Brief::Solution(answer) => format!("{}\n", Answer::Search(*answer).to_json()).into(),
    })
}

impl Searcher {
    pub fn lock(&self) -> MutexGuard<'_, catalogue::Searcher> {
        lock(&self.searcher)
    }

    /// Works through a batch a little at a time, so that Ctrl-C is heard.
    pub fn in_steps<T: Sync>(
        &self,
        py: Python,
        items: &[T],
        work: impl Fn(&mut catalogue::Searcher, &[T], catalogue::Stop) -> Result<Vec<u8>> + Sync,
    ) -> PyResult<Vec<u8>> {
        let mut results = Vec::new();
        let mut step = py.detach(|| self.lock().batch_size());
        let mut rest = items;
        while !rest.is_empty() {
            let part;
            (part, rest) = rest.split_at(step.min(rest.len()));
            let started = Instant::now();
            results.extend(hearing_signals(py, |stop| work(&mut self.lock(), part, stop))?);
            py.check_signals()?;
            // Each step starts its threads anew, so quick items go in larger ones.
            step *= if started.elapsed() < SHORT_STEP { 2 } else { 1 };
        }
        Ok(results)
    }

    /// Reads every question before any is solved, and says which is at fault.
    fn solve_all(&self, py: Python, questions: &[Question], moves: bool, seconds: Option<f64>) -> PyResult<Vec<u8>> {
        let noun = if self.game.variant().is_some() { "position" } else { "deal" };
        for (number, question) in questions.iter().enumerate() {
            let blame =
                |error| if questions.len() == 1 { error } else { Error::input(format!("{noun} {number}: {error}")) };
            self.game.check_position(question).map_err(blame).map_err(exception)?;
        }
        self.in_steps(py, questions, |searcher, questions, stop| {
            let mut request = SolveRequest::default();
            request.moves = moves;
            request.rules = self.rules;
            request.seconds = seconds;
            request.stop = Some(stop);
            let questions: Vec<_> = questions.iter().copied().map(Ok).collect();
            let answers = self.game.solve_all(searcher, &questions, &request)?.into_iter();
            Ok(answers.map(|brief| bytes(brief?)).collect::<Result<Vec<_>>>()?.concat())
        })
    }
}

#[pymethods]
impl Searcher {
    /// With no `draughts` game it is for Bridge.
    #[new]
    #[pyo3(signature = (draughts, tables, memory, threads, rules = None))]
    fn new(
        draughts: Option<&str>,
        tables: Option<&Handle>,
        memory: usize,
        threads: usize,
        rules: Option<&str>,
    ) -> PyResult<Searcher> {
        let name = draughts.map_or(Ok("bridge"), |name| variant(name).map(|variant| variant.name()));
        let game = name.and_then(|name| CATALOGUE.named(name)).map_err(exception)?;
        let mut options = tables.map(|handle| Options::with_tables(handle.tables.clone())).unwrap_or_default();
        options.memory = memory;
        let rules = rules.map(DrawRules::named).transpose().map_err(exception)?;
        Ok(Searcher { game, rules, searcher: catalogue::Searcher::new(options, threads).into() })
    }

    /// Bridge: the JSON of a position, or of the review of its play.
    #[pyo3(signature = (deal, *, analyse = false, line = false))]
    fn solve(&self, py: Python, deal: Deal, analyse: bool, line: bool) -> PyResult<String> {
        detached(py, || {
            let mut question = question(&deal);
            question.without_line = !line;
            let mut request = SolveRequest::default();
            request.analyse = analyse;
            Ok(self.game.solve(&mut self.lock(), &question, &request)?.to_json().to_string())
        })
    }

    /// Bridge: a byte for each position's value; or with `moves`, its 64 scores.
    fn solve_deals(&self, py: Python, deals: Vec<Deal>, moves: bool) -> PyResult<Vec<u8>> {
        self.solve_all(py, &Vec::from_iter(deals.iter().map(question)), moves, None)
    }

    /// The 20 cells of each Bridge deal; or with `seconds`, a line of JSON for each FEN.
    #[pyo3(signature = (positions, seconds = None))]
    fn solve_texts(&self, py: Python, positions: Vec<String>, seconds: Option<f64>) -> PyResult<Vec<u8>> {
        let questions = Vec::from_iter(positions.iter().map(|position| Question::about(position)));
        self.solve_all(py, &questions, seconds.is_some(), seconds)
    }

    /// As JSON. A strain or a leader that is empty is left to the contract.
    #[pyo3(signature = (deal, *, hidden, given, contract, vulnerable, deals, write_deals, samples, seed, double_dummy, blind, seconds))]
    #[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's `odds`")]
    fn odds(
        &self,
        py: Python,
        deal: Deal,
        hidden: Option<&str>,
        given: &str,
        contract: &str,
        vulnerable: &str,
        deals: Option<PathBuf>,
        write_deals: bool,
        samples: u32,
        seed: u64,
        double_dummy: bool,
        blind: bool,
        seconds: Option<f64>,
    ) -> PyResult<String> {
        hearing_signals(py, |stop| {
            let mut question = question(&deal);
            question.strain.take_if(|strain| strain.is_empty());
            question.leader.take_if(|leader| leader.is_empty());
            let deals = deals.as_deref().map(text_of).transpose()?;
            let mut request = OddsRequest::default();
            request.hidden = hidden;
            request.given = given;
            request.contracts = contract;
            request.deals = deals.as_deref();
            request.search.vulnerable = vulnerable.parse()?;
            request.search.keeps_deals = write_deals;
            request.search.samples = samples;
            request.search.seed = seed;
            request.search.double_dummy = double_dummy;
            request.search.blind = blind;
            request.search.seconds = seconds;
            request.search.stop = Some(stop);
            Ok(Answer::Odds(self.game.odds(&mut self.lock(), &question, &request)?.into()).to_json().to_string())
        })
    }

    /// Draughts: the expected line, the value if it is proved, and the score.
    fn choose_move(
        &self,
        py: Python,
        fen: &str,
        moves: Vec<String>,
        seconds: f64,
    ) -> PyResult<(Vec<String>, Option<String>, i32)> {
        hearing_signals(py, |stop| {
            let mut limits = Limits::seconds(seconds)?;
            limits.stop = Some(stop);
            limits.ignores_draw_rules = self.rules == Some(DrawRules::None);
            let mut now = Situation::from_fen(variant(self.game.name())?, fen)?;
            let mut game = vec![now];
            for text in &moves {
                now = now.play_unchecked(&now.position.parse_move(text)?);
                game.push(now);
            }
            let choice = self.lock().draughts().solver().choose_move(&game, limits, &mut |_| ())?;
            Ok((now.position.line_notation(&choice.line), choice.value.map(|value| value.to_string()), choice.score))
        })
    }
}

/// As JSON.
#[pyfunction]
pub fn par(py: Python, tricks: [u8; 20], dealer: &str, vulnerable: &str) -> PyResult<String> {
    let table = TrickTable(std::array::from_fn(|strain| tricks.as_chunks().0[strain]));
    detached(py, || Ok(answers::par(&Par::new(&table, dealer.parse()?, vulnerable.parse()?)).to_json().to_string()))
}

/// As JSON.
#[pyfunction]
pub fn suit(py: Python, north: &str, south: &str) -> PyResult<String> {
    detached(py, || Ok(Answer::Suit(Combination::parse(north, south)?.odds()).to_json().to_string()))
}
