//! `solve` for the boards of a Bridge file. A deal that was typed is a file of one board.

use super::Arguments;
use crate::exit::{self, Status};
use crate::input;
use crate::output::{Output, say};
use crate::wording;
use setrograde_catalogue::answers::BoardAnswer;
use setrograde_catalogue::{Answer, Records, Searcher, SolvedRecord};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use setrograde_solver::files::Board;
use std::path::Path;
use std::time::{Duration, Instant};

/// Each write costs a look at every table, which takes longer than to solve a small ending.
const BETWEEN_WRITES: Duration = Duration::from_millis(20);

/// How a file has gone so far.
struct Report<'a> {
    arguments: &'a Arguments,
    /// Otherwise it was typed, and its board needs no title.
    is_file: bool,
    /// Whether the next board may be long in coming, as from a pipe.
    is_stream: bool,
    output: Output,
    written: Instant,
    status: Status,
    boards: usize,
    failed: usize,
    warnings: usize,
    tagged: usize,
    checked: usize,
    wrong: usize,
}

/// After the word "board".
fn title(board: &Board) -> String {
    match board.name.as_ref().map(|name| name.escape_debug().to_string()) {
        Some(name) if name != board.number.to_string() => format!("{name} (number {} in the file)", board.number),
        _ => board.number.to_string(),
    }
}

impl Report<'_> {
    fn add(&mut self, record: SolvedRecord) -> Result<()> {
        self.warnings += record.warnings.len();
        record.warnings.iter().for_each(|warning| say(format_args!("setrograde: {warning}")));
        self.output.bytes(&record.text)?;
        if let Some(whole @ Answer::Board(answer)) = &record.answer {
            self.add_board(answer, whole)?;
        }
        if self.is_stream || self.written.elapsed() >= BETWEEN_WRITES {
            self.output.flush()?;
            self.written = Instant::now();
        }
        Ok(())
    }

    fn add_board(&mut self, answer: &BoardAnswer, whole: &Answer) -> Result<()> {
        let board = &answer.board;
        let checked = answer.checked.clone().unwrap_or_default();
        let mistakes = checked.mistakes();
        // A table that depends on the x's cannot be written as PBN.
        let failure = if self.arguments.pbn { answer.why_no_table() } else { answer.solved.as_ref().err() };
        let remarks = failure.map(ToString::to_string).into_iter().chain(mistakes.clone()).chain(checked.notes);
        let remarks =
            remarks.map(|remark| if self.is_file { format!("line {}: {remark}", board.line) } else { remark });
        let place = if self.is_file { format!("board {}, ", title(board)) } else { String::new() };
        remarks.chain(board.warnings.clone()).for_each(|remark| say(format_args!("setrograde: {place}{remark}")));

        self.status = self.status.and(failure.map_or(Status::SUCCESS, Status::of));
        self.status = self.status.and(if mistakes.is_empty() { Status::SUCCESS } else { Status::DAMAGED });
        self.boards += 1;
        self.failed += usize::from(failure.is_some());
        self.warnings += board.warnings.len();
        self.tagged += usize::from(!board.stated.is_empty());
        self.checked += usize::from(board.deal.is_ok() && failure.is_none() && !board.stated.is_empty());
        self.wrong += usize::from(!mistakes.is_empty());

        if self.arguments.json {
            self.output.line(whole.to_json())
        } else if self.arguments.pbn || failure.is_some() {
            Ok(())
        } else if self.is_file {
            self.output.line(format_args!("Board {}\n{}\n", title(board), wording::board::answer(answer).join("\n")))
        } else {
            self.output.line(wording::board::answer(answer).join("\n"))
        }
    }

    fn sum_up(&self) {
        let Report { boards, failed, warnings, tagged, checked, wrong, .. } = *self;
        if failed > 0 && self.is_file {
            say(format_args!("{failed} of {boards} boards could not be solved"));
        }
        if warnings > 0 && self.is_file {
            say(format_args!("{warnings} {} above", if warnings == 1 { "warning is" } else { "warnings are" }));
        }
        if self.arguments.check {
            let unchecked =
                if tagged > checked { format!(", {} could not be checked", tagged - checked) } else { String::new() };
            say(format_args!(
                "{tagged} of {boards} boards have double-dummy tags: {} agree, {wrong} do not{unchecked}",
                checked - wrong
            ));
        }
    }
}

impl Arguments {
    /// `path` is none for a deal that was typed.
    pub(super) fn solve_boards(
        &self,
        searcher: &mut Searcher,
        mut records: Records<impl std::io::Read>,
        path: Option<&Path>,
    ) -> Result<Status> {
        let mut report = Report {
            arguments: self,
            is_file: path.is_some(),
            is_stream: !path.is_some_and(Path::is_file),
            output: Output::new(),
            written: Instant::now(),
            status: Status::SUCCESS,
            boards: 0,
            failed: 0,
            warnings: 0,
            tagged: 0,
            checked: 0,
            wrong: 0,
        };
        let path = path.unwrap_or(Path::new("-"));
        let unreadable = |error| input::unreadable(path, error);
        let solved =
            records.solve(searcher, &self.request(), usize::MAX, &unreadable, &mut |record| report.add(record));
        if let Err(error) = solved.and(report.output.flush()) {
            return Ok(report.status.and(exit::report(&error)));
        }
        if report.boards == 0 {
            let remedy = "give PBN, LIN, RBN, CSV, a dealing machine's file, diagrams or a deal on each line, or name the game before a file of draughts";
            return Err(Error::input(format!("{} has no deal: {remedy}", quote(&path.to_string_lossy()))));
        }
        report.sum_up();
        Ok(report.status)
    }
}
