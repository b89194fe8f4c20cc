//! `solve` for Bridge.

use super::Arguments;
use super::bridge_report::{self, Report, Worded};
use crate::batch;
use crate::exit::{self, Status};
use crate::input;
use crate::output::{Output, print, say};
use crate::place::Place;
use crate::wording;
use setrograde_catalogue::answers::BridgeAnswer;
use setrograde_catalogue::{Answer, Question};
use setrograde_games::quote;
use setrograde_probe::bridge::{Deal, Position, Seat, Strain};
use setrograde_probe::{Error, Result};
use setrograde_solver::files::{Record, Records};
use setrograde_solver::{Pool, Solver, TrickTable};
use std::path::Path;

/// How a file has gone so far.
#[derive(Default)]
struct BoardCounts {
    boards: usize,
    failed: usize,
    checked: usize,
    wrong: usize,
}

impl Arguments {
    fn bridge_pool(&self, place: &Place) -> Pool {
        let mut options = self.options(place);
        options.table_tricks = self.table_tricks.unwrap_or(options.table_tricks);
        options.packed = self.table_tricks.is_some();
        options.portable = self.portable;
        Pool::new(&options, self.threads())
    }

    /// `source` is none only with `--batch`.
    pub(super) fn solve_bridge(&self, place: &Place, source: Option<&Path>) -> Result<Status> {
        let mut pool = self.bridge_pool(place);
        if let Some(path) = &self.batch {
            let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
            return batch::run_in_groups(
                path,
                None,
                pool.batch_size(),
                &mut |lines| count_lines(&mut pool, lines),
                &advise,
            );
        }
        let source = source.unwrap_or(Path::new("-"));
        let text = source.to_string_lossy();
        // A deal with a slip in it should be refused as a deal, and a wrong path as a path.
        let has_seat = text
            .split_once(':')
            .is_some_and(|(seat, rest)| seat.parse::<Seat>().is_ok() && !rest.contains(['/', '\\']));
        let has_hands = text.contains(' ') && text.matches(['.', '…']).count() > 3;
        let is_deal = !source.exists() && (self.strain.is_some() || has_seat || has_hands);
        if self.strain.is_some() {
            if !is_deal {
                return Err(Error::input("--strain is for one deal: leave it out for a file, or give the deal itself"));
            }
            return self.solve_position(pool.solver(), &text);
        }
        if is_deal {
            let deal = Position::new(text.parse()?, Strain::NoTrump, Seat::North)?;
            let game = format!("[Deal \"{}\"]\n", deal.deal());
            return self.solve_file(&mut pool, Records::new(game.as_bytes()), source, false);
        }
        self.solve_file(&mut pool, Records::new(input::open_unchanged(source)?), source, true)
    }

    fn solve_position(&self, solver: &mut Solver, deal: &str) -> Result<Status> {
        let mut question = Question::about(deal);
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        let worded = if self.analyse {
            let (start, play) = question.bridge_opening()?;
            bridge_report::analysis(&start, &solver.analyse(&start, &play)?)
        } else {
            let now = question.bridge_position()?;
            let value = solver.value(&now)?;
            let answer = Answer::Bridge(BridgeAnswer::new(now, value, solver.moves(&now)?, solver.best_line(&now)?));
            Worded { text: wording::answer(&answer), json: answer.to_json() }
        };
        if self.json { print(worded.json) } else { print(worded.text) }.map(|()| Status::SUCCESS)
    }

    fn solve_file(
        &self,
        pool: &mut Pool,
        records: Records<impl std::io::Read>,
        path: &Path,
        is_file: bool,
    ) -> Result<Status> {
        let mut output = Output::new();
        let mut status = Status::SUCCESS;
        let mut counts = BoardCounts::default();
        let records = records.map(|record| record.map_err(|error| input::unreadable(path, error)));
        let written = pool.solve_records(records, |solver, record: &Record, table: Option<Result<TrickTable>>| {
            if self.pbn {
                output.bytes(&record.to_pbn(table.as_ref().and_then(|table| table.as_ref().ok())))?;
            }
            let (Some(board), Some(table)) = (&record.board, table) else { return Ok(()) };
            let report = Report::new(self, solver, board, table, is_file);
            report.remarks().for_each(|remark| say(format_args!("setrograde: {remark}")));
            status = status.and(report.status());
            counts.boards += 1;
            counts.failed += usize::from(report.has_failed());
            counts.checked += usize::from(!report.has_failed() && !board.stated.is_empty());
            counts.wrong += usize::from(report.status() == Status::DAMAGED && !report.has_failed());
            match report.answer() {
                answer if self.json => output.line(answer.json)?,
                answer if !self.pbn && !report.has_failed() => output.line(answer.text)?,
                _ => {}
            }
            output.flush()
        });
        if let Err(error) = written.and_then(|()| output.flush()) {
            return Ok(status.and(exit::report(&error)));
        }
        let BoardCounts { boards, failed, checked, wrong } = counts;
        if boards == 0 {
            let remedy = "give a PBN file with Deal tags or a LIN file with md|, use --batch for a deal on each line, \
                or name the game before a file of draughts";
            return Err(Error::input(format!("{} has no deal: {remedy}", quote(&path.to_string_lossy()))));
        }
        if failed > 0 && is_file {
            say(format_args!("{failed} of {boards} boards could not be solved"));
        }
        if self.check {
            say(format_args!(
                "{checked} of {boards} boards have double-dummy tags: {} agree, {wrong} do not",
                checked - wrong
            ));
        }
        Ok(status)
    }
}

fn count_lines(pool: &mut Pool, lines: &[Vec<&str>]) -> Vec<Result<String>> {
    let deals: Vec<Result<Deal>> = lines.iter().map(|columns| Ok(columns[0].parse()?)).collect();
    let mut tables = pool.tables(&deals.iter().flatten().copied().collect::<Vec<_>>()).into_iter();
    let counts = |table: TrickTable| table.cells().iter().map(u8::to_string).collect::<Vec<_>>().join("\t");
    let table = |deal: Result<Deal>| deal.map_or_else(|error| Some(Err(error)), |_| tables.next());
    deals.into_iter().filter_map(table).map(|table| table.map(counts)).collect()
}
