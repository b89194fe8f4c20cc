//! `solve` for draughts.

use super::Arguments;
use crate::batch;
use crate::exit::{self, Status};
use crate::guard::Guard;
use crate::input;
use crate::output::{Output, guard_results, print, say};
use crate::place::Place;
use crate::solving::SECONDS_IN_A_FILE;
use crate::typed;
use crate::wording::draughts as wording;
use setrograde_catalogue::Question;
use setrograde_catalogue::answers::{GameAnswer, SearchAnswer};
use setrograde_games::quote;
use setrograde_probe::draughts::{Position, Variant, Wdl};
use setrograde_probe::{Access, Error, Result};
use setrograde_solver::draughts::pdn::{Record, Records};
use setrograde_solver::draughts::{Limits, Pool, Report, Solver};
use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const SECONDS_FOR_ONE: f64 = 10.0;
/// Enough of a file for the tags of its first record.
const FIRST_BYTES: u64 = 1 << 13;

/// Whether a file is PDN, by its name or by a tag for its game. Nothing is used up of standard input or a pipe.
pub(super) fn is_pdn(path: &Path) -> bool {
    let names_its_game = |start: &mut dyn Read| {
        let first = Records::new(None, input::decode(start, true)).flatten().find_map(|record| record.game);
        first.is_some_and(|game| game.names_its_game() && game.tag("Deal").is_none())
    };
    if path == Path::new("-") {
        return io::stdin().lock().fill_buf().is_ok_and(|mut start| names_its_game(&mut start));
    }
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"))
        || path.is_file() && input::open_bytes(path).is_ok_and(|file| names_its_game(&mut file.take(FIRST_BYTES)))
}

fn values_of_lines(pool: &mut Pool, variant: Variant, lines: &[Vec<&str>], limits: Limits) -> Vec<Result<String>> {
    let read = |columns: &Vec<&str>| Ok(Position::from_fen(variant, columns[0])?);
    let positions: Vec<Result<Position>> = lines.iter().map(read).collect();
    let legal: Vec<Position> = positions.iter().flatten().copied().collect();
    let mut found = pool.bounds(&legal, limits).into_iter();
    let bounds = |position: Result<Position>| position.map_or_else(|error| Some(Err(error)), |_| found.next());
    let word = |bounds: RangeInclusive<Wdl>| match bounds.into_inner() {
        (at_least, at_most) if at_least == at_most => at_least.to_string(),
        _ => "unknown".into(),
    };
    positions.into_iter().filter_map(bounds).map(|bounds| bounds.map(word)).collect()
}

impl Arguments {
    /// `source` is none only with `--batch`.
    pub(super) fn solve_draughts(&self, place: &Place, variant: Variant, source: Option<&Path>) -> Result<Status> {
        if let Some(fen) = source.filter(|source| !source.exists() && typed::looks_like_fen(&source.to_string_lossy()))
        {
            return self.solve_fen(place, variant, &fen.to_string_lossy());
        }
        let Some(path) = &self.batch else {
            return self.solve_games(place, Some(variant), source.unwrap_or(Path::new("-")));
        };
        let limits = Limits::seconds(self.seconds.unwrap_or(SECONDS_IN_A_FILE))?;
        let mut pool = Pool::new(&self.resources.options(place), self.resources.threads());
        let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
        let group = pool.batch_size();
        batch::run(path, Some(variant), group, &mut |lines| values_of_lines(&mut pool, variant, lines, limits), &advise)
    }

    fn solve_fen(&self, place: &Place, variant: Variant, fen: &str) -> Result<Status> {
        if self.analyse || self.pdn {
            return Err(Error::input("--analyse and --pdn are for a file of games: leave them out for a FEN"));
        }
        let position = Position::from_fen(variant, fen)?;
        let limits = Limits::seconds(self.seconds.unwrap_or(SECONDS_FOR_ONE))?;
        // One thread has all of the memory.
        let mut options = self.resources.options(place);
        options.memory = self.resources.memory.map_or(options.memory, |bytes| bytes as usize);
        let answer = SearchAnswer::new(Solver::new(&options).solve(&position, limits)?);
        if self.json { print(answer.to_json()) } else { print(wording::search(&answer)) }.map(|()| Status::SUCCESS)
    }

    /// `variant` is for the records whose tags name no game.
    pub(super) fn solve_games(&self, place: &Place, variant: Option<Variant>, path: &Path) -> Result<Status> {
        if place.access == Access::Mapped {
            // A record may be of any variant.
            let folders: Vec<PathBuf> = Variant::ALL.iter().map(|variant| place.dir.join(variant.name())).collect();
            guard_results(Guard::new(&folders, ""));
        }
        let limits = Limits::seconds(self.seconds.unwrap_or(SECONDS_IN_A_FILE))?;
        let mut pool = Pool::new(&self.resources.options(place), self.resources.threads());
        let records = Records::new(variant, input::open_unchanged(path)?);
        let mut records = records.map(|record| record.map_err(|error| input::unreadable(path, error)));
        let mut output = Output::new();
        let mut status = Status::SUCCESS;
        let mut games = 0;
        let mut failed = 0;
        let mut write = |record: &Record, report: Option<Result<Report>>| {
            if self.pdn {
                let report = report.as_ref().and_then(|report| report.as_ref().ok());
                output.bytes(&report.map_or_else(|| record.text.clone(), |report| report.to_pdn(record)))?;
            }
            let (Some(game), Some(report)) = (&record.game, report) else { return Ok(()) };
            let stop = game.stop.as_ref().map(|stop| Error::input(stop.to_string()));
            let failure = report.as_ref().err().or(stop.as_ref());
            for remark in failure.map(Error::to_string).iter().chain(&game.warnings) {
                say(format_args!("setrograde: record {}, line {}: {remark}", game.number, game.line));
            }
            status = status.and(failure.map_or(Status::SUCCESS, Status::of));
            games += 1;
            failed += usize::from(failure.is_some());
            match &report {
                _ if self.json => output.line(GameAnswer::new(game, &report).to_json())?,
                Ok(report) if !self.pdn => output.line(wording::game(game, report))?,
                _ => {}
            }
            output.flush()
        };
        let written = pool.report_on_records(&mut records, self.analyse || self.pdn, limits, &mut write);
        if let Err(error) = written.and_then(|()| output.flush()) {
            return Ok(status.and(exit::report(&error)));
        }
        if games == 0 {
            let remedy = "give a PDN file with moves or FEN tags";
            return Err(Error::input(format!("{} has no game: {remedy}", quote(&path.to_string_lossy()))));
        } else if failed > 0 {
            say(format_args!("{failed} of {games} records could not be solved in full"));
        }
        Ok(status)
    }
}
