//! `solve`.

mod report;

use crate::batch;
use crate::choices;
use crate::exit::{self, Status};
use crate::input;
use crate::output::{Output, print, say};
use crate::place::Place;
use crate::wording;
use report::{Report, Worded};
use setrograde_builders::units;
use setrograde_catalogue::answers::BridgeAnswer;
use setrograde_catalogue::{Answer, Question};
use setrograde_games::quote;
use setrograde_probe::bridge::{Deal, Position, Seat, Strain};
use setrograde_probe::{Error, Result};
use setrograde_solver::files::{Record, Records};
use setrograde_solver::{Options, Pool, Solver, TrickTable, Vulnerability};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  setrograde solve \"N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5\" --vulnerable NS
  setrograde solve \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde solve hands.pbn --pbn > solved.pbn
  setrograde solve hands.pbn --check
  setrograde solve match.lin --analyse
  setrograde solve --batch deals.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A PBN deal, or a PBN or LIN file, or - for standard input
    #[arg(value_name = "FILE|DEAL", required_unless_present = "batch")]
    source: Option<PathBuf>,
    /// For a deal: score every card in this strain, in place of the table
    #[arg(long, value_parser = choices::strain(), conflicts_with_all = ["pbn", "check", "dealer", "vulnerable", "batch"])]
    strain: Option<String>,
    /// With --strain: who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT", requires = "strain")]
    leader: Option<String>,
    /// With --strain: the cards played so far, in order. The deal lists all of them or none
    #[arg(long, value_name = "CARDS", requires = "strain")]
    played: Option<String>,
    /// For par, where the board does not say [default: N]
    #[arg(long, value_name = "SEAT")]
    dealer: Option<Seat>,
    /// For par, where the board does not say: None, NS, EW or All [default: None]
    #[arg(long, value_name = "SIDES")]
    vulnerable: Option<Vulnerability>,
    /// Give the value after each card that was played, and what each mistake cost
    #[arg(long, alias = "analyze")]
    analyse: bool,
    /// Compare the file's own double-dummy tags, and exit with 1 if one is wrong
    #[arg(long)]
    check: bool,
    /// Write one JSON object a board
    #[arg(long)]
    json: bool,
    /// Write PBN, with an OptimumResultTable for each board and everything else kept
    #[arg(long, conflicts_with_all = ["json", "analyse"])]
    pbn: bool,
    /// Write the 20 counts for the deal on each line of a file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["source", "dealer", "vulnerable", "analyse", "check", "json", "pbn"])]
    batch: Option<PathBuf>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Pool::MOST_THREADS as i64))]
    threads: Option<u16>,
    /// The most memory for the positions that all threads remember [default: 256M a thread]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Probe the tables, in any form, with up to so many tricks left; 0 for none [default: those in place, up to 5]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(..=13))]
    table_tricks: Option<u8>,
    /// Use only the instructions that every processor has
    #[arg(long)]
    portable: bool,
}

/// How a file has gone so far.
#[derive(Default)]
struct BoardCounts {
    boards: usize,
    failed: usize,
    checked: usize,
    wrong: usize,
}

impl Arguments {
    fn pool(&self, place: &Place) -> Pool {
        let mut options = Options::with_tables(Arc::new(place.open()));
        let threads =
            self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        options.memory = self.memory.map_or(options.memory, |bytes| bytes as usize / threads);
        options.table_tricks = self.table_tricks.unwrap_or(options.table_tricks);
        (options.packed, options.portable) = (self.table_tricks.is_some(), self.portable);
        Pool::new(&options, threads)
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let mut pool = self.pool(place);
        if let Some(path) = &self.batch {
            let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
            return batch::run_in_groups(path, pool.batch_size(), &mut |lines| count_lines(&mut pool, lines), &advise);
        }
        let source = self.source.as_deref().unwrap_or(Path::new("-"));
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
            report::analysis(&start, &solver.analyse(&start, &play)?)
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
            let remedy =
                "give a PBN file with Deal tags or a LIN file with md|, or use --batch for a deal on each line";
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
