//! `solve` for the boards of a Bridge file. A deal that was typed is a file of one board.

use super::Arguments;
use crate::exit::{self, Status};
use crate::input;
use crate::output::{Output, say};
use crate::wording;
use setrograde_catalogue::answers::BoardAnswer;
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use setrograde_solver::files::{Board, Record, Records};
use setrograde_solver::{Pool, SolvedBoard};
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

/// What a board's own double-dummy tags have wrong, and what was allowed for.
fn check(answer: &BoardAnswer) -> [Vec<String>; 2] {
    let mut mistakes = Vec::new();
    let mut notes = Vec::new();
    let (Ok(deal), Some(table)) = (&answer.board.deal, answer.table()) else { return [mistakes, notes] };
    for stated in &answer.board.stated {
        let tag = stated.tag;
        for (strain, seat, tricks) in stated.mistakes(deal, table) {
            mistakes
                .push(format!("{tag} says {tricks} in {strain} by {seat}, but it is {}", table.tricks(strain, seat)));
        }
        notes
            .extend(stated.floor(deal, table).map(|floor| format!("{tag} is floored at {floor}, and right otherwise")));
    }
    [mistakes, notes]
}

impl Report<'_> {
    fn add(&mut self, record: &Record, solved: Option<Result<SolvedBoard>>) -> Result<()> {
        self.warnings += record.warnings.len();
        record.warnings.iter().for_each(|warning| say(format_args!("setrograde: {warning}")));
        let answer = record.board.clone().zip(solved).map(|(board, solved)| BoardAnswer::new(board, solved));
        if self.arguments.pbn {
            let table = answer.as_ref().and_then(BoardAnswer::table);
            self.output.bytes(&record.to_pbn(table))?;
        }
        if let Some(answer) = answer {
            self.add_board(&answer.with_defaults(self.arguments.dealer, self.arguments.vulnerable))?;
        }
        if self.is_stream || self.written.elapsed() >= BETWEEN_WRITES {
            self.output.flush()?;
            self.written = Instant::now();
        }
        Ok(())
    }

    fn add_board(&mut self, answer: &BoardAnswer) -> Result<()> {
        let board = &answer.board;
        let [mistakes, notes] = if self.arguments.check { check(answer) } else { Default::default() };
        // A table that depends on the x's cannot be written as PBN.
        let unwritten =
            answer.solved.as_ref().ok().and_then(|solved| solved.table.as_ref().err()).filter(|_| self.arguments.pbn);
        let failure = answer.solved.as_ref().err().or(unwritten);
        let remarks = failure.map(ToString::to_string).into_iter().chain(mistakes.clone()).chain(notes);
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
            let mut object = answer.to_json();
            if self.arguments.check && failure.is_none() {
                object["mistakes"] = mistakes.into();
            }
            self.output.line(object)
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
        pool: &mut Pool,
        source: impl std::io::Read,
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
        let records = Records::new(source).map(|record| record.map_err(|error| input::unreadable(path, error)));
        let solved = pool.review_records(records, self.analyse, |_, record, solved| report.add(record, solved));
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
