//! `solve` for the games of a PDN file.

use super::Arguments;
use crate::exit::{self, Status};
use crate::guard::Guard;
use crate::input;
use crate::output::{Output, guard_results, say};
use crate::place::Place;
use crate::wording::draughts as wording;
use setrograde_catalogue::answers::GameAnswer;
use setrograde_catalogue::{Answer, Records, SolvedRecord};
use setrograde_games::draughts::pdn;
use setrograde_games::quote;
use setrograde_probe::draughts::Variant;
use setrograde_probe::{Access, Error, Result};
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

/// Enough of a file for the tags of its first record.
const FIRST_BYTES: u64 = 1 << 13;

/// Whether a file is PDN, by its name or by a tag for its game. Nothing is used up of standard input or a pipe.
pub(super) fn is_pdn(path: &Path) -> bool {
    let names_its_game = |start: &mut dyn Read| {
        let first = pdn::Records::new(None, input::decode(start, true)).flatten().find_map(|record| record.game);
        first.is_some_and(|game| game.names_its_game() && game.tag("Deal").is_none())
    };
    if path == Path::new("-") {
        return io::stdin().lock().fill_buf().is_ok_and(|mut start| names_its_game(&mut start));
    }
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"))
        || path.is_file() && input::open_bytes(path).is_ok_and(|file| names_its_game(&mut file.take(FIRST_BYTES)))
}

impl Arguments {
    /// `variant` is for the records whose tags name no game.
    pub(super) fn solve_games(&self, place: &Place, variant: Option<Variant>, path: &Path) -> Result<Status> {
        if self.clock.is_some() {
            return Err(Error::input(
                "--clock is for a FEN or a batch: in a record, end the FEN tag with a field such as :H28",
            ));
        }
        if place.access == Access::Mapped {
            // A record may be of any variant.
            let folders: Vec<PathBuf> = Variant::ALL.iter().map(|variant| place.dir.join(variant.name())).collect();
            guard_results(Guard::new(&folders, ""));
        }
        let mut searcher = self.resources.searcher(place, self.resources.threads());
        let mut records = Records::of_pdn(variant, input::open_unchanged(path)?);
        let mut output = Output::new();
        let mut status = Status::SUCCESS;
        let mut games = 0;
        let mut failed = 0;
        let mut write = |record: SolvedRecord| {
            output.bytes(&record.text)?;
            let Some(whole @ Answer::Game(answer)) = &record.answer else { return Ok(()) };
            let GameAnswer { game, report, .. } = &**answer;
            let stop = game.stop.as_ref().map(|stop| Error::input(stop.to_string()));
            let failure = report.as_ref().err().or(stop.as_ref());
            for remark in failure.map(Error::to_string).iter().chain(&game.warnings) {
                say(format_args!("setrograde: record {}, line {}: {remark}", game.number, game.line));
            }
            status = status.and(failure.map_or(Status::SUCCESS, Status::of));
            games += 1;
            failed += usize::from(failure.is_some());
            match report {
                _ if self.json => output.line(whole.to_json())?,
                Ok(report) if !self.pdn => output.line(wording::game(game, report, &answer.warnings()))?,
                _ => {}
            }
            output.flush()
        };
        let unreadable = |error| input::unreadable(path, error);
        let written = records.solve(&mut searcher, &self.request(), usize::MAX, &unreadable, &mut write);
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
