//! Solving the records of a file, a few at a time.

use crate::answers::{Answer, BoardAnswer, GameAnswer};
use crate::requests::{DrawRules, SolveRequest};
use crate::searcher::Searcher;
use setrograde_probe::draughts::Variant;
use setrograde_probe::{Error, Result};
use setrograde_solver::draughts::{Limits, pdn};
use setrograde_solver::files;
use std::io::{self, Read};

const SECONDS_A_POSITION: f64 = 1.0;

/// The limits on a search of one draughts position, with the time that is `usual` unless the request has its own.
pub(crate) fn limits<'a>(request: &SolveRequest<'a>, usual: Option<f64>) -> Result<Limits<'a>> {
    let mut limits = Limits::seconds(request.seconds.or(usual).unwrap_or(SECONDS_A_POSITION))?;
    limits.stop = request.stop;
    limits.timer = request.timer;
    limits.ignores_draw_rules = request.rules == Some(DrawRules::None);
    Ok(limits)
}

/// A stretch of a file, and what was found of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolvedRecord {
    /// An [`Answer::Board`] or an [`Answer::Game`], unless it is only text between those.
    pub answer: Option<Answer>,
    /// What was passed over in such text.
    pub warnings: Vec<String>,
    /// If the request was to [`annotate`](SolveRequest::annotate): the record as PBN or PDN, with what was found.
    pub text: Vec<u8>,
}

/// The records of a file, in UTF-8 or Latin-1. [`Game::records`](crate::Game::records) chooses the kind.
pub enum Records<R> {
    /// Of any of the formats for deals.
    Bridge(files::Records<R>),
    /// Of PDN.
    Draughts(pdn::Records<R>),
}

impl<R: Read> Records<R> {
    /// Of a PDN file. The `variant` is for the records whose tags name no game.
    pub fn of_pdn(variant: Option<Variant>, source: R) -> Records<R> {
        Records::Draughts(pdn::Records::new(variant, source))
    }

    /// Shows `each` up to so many more records, in order. A record that cannot be solved has
    /// the cause in its answer.
    ///
    /// # Errors
    /// The first of `each`, or what `unreadable` makes of a failure to read.
    pub fn solve(
        &mut self,
        searcher: &mut Searcher,
        request: &SolveRequest,
        most: usize,
        unreadable: &dyn Fn(io::Error) -> Error,
        each: &mut dyn FnMut(SolvedRecord) -> Result<()>,
    ) -> Result<()> {
        match self {
            Records::Bridge(records) => {
                solve_boards(searcher, &mut records.take(most).map(|record| record.map_err(unreadable)), request, each)
            }
            Records::Draughts(records) => {
                solve_games(searcher, &mut records.take(most).map(|record| record.map_err(unreadable)), request, each)
            }
        }
    }
}

pub(crate) fn solve_boards(
    searcher: &mut Searcher,
    records: &mut dyn Iterator<Item = Result<files::Record>>,
    request: &SolveRequest,
    each: &mut dyn FnMut(SolvedRecord) -> Result<()>,
) -> Result<()> {
    searcher.bridge().review_records(records, request.analyse, |_, record, solved| {
        let answer = record.board.clone().zip(solved).map(|(board, solved)| BoardAnswer::new(board, solved, request));
        let text =
            if request.annotate { record.to_pbn(answer.as_ref().and_then(BoardAnswer::table)) } else { Vec::new() };
        let answer = answer.map(|answer| Answer::Board(answer.into()));
        each(SolvedRecord { answer, warnings: record.warnings.clone(), text })
    })
}

fn solve_games(
    searcher: &mut Searcher,
    records: &mut dyn Iterator<Item = Result<pdn::Record>>,
    request: &SolveRequest,
    each: &mut dyn FnMut(SolvedRecord) -> Result<()>,
) -> Result<()> {
    let analyse = request.analyse || request.annotate;
    let limits @ Limits { ignores_draw_rules, .. } = limits(request, None)?;
    searcher.draughts().report_on_records(records, analyse, limits, |record, report| {
        let text = match &report {
            _ if !request.annotate => Vec::new(),
            Some(Ok(report)) => report.to_pdn(record),
            _ => record.text.clone(),
        };
        let answer = record
            .game
            .clone()
            .zip(report)
            .map(|(game, report)| Answer::Game(GameAnswer { game, report, ignores_draw_rules }.into()));
        each(SolvedRecord { answer, warnings: Vec::new(), text })
    })
}
