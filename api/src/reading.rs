//! What was pasted or uploaded, as records. It takes only the rules.

use encoding_rs_io::DecodeReaderBytesBuilder;
use setrograde_catalogue::answers::{board_record, fen_record, game_record};
use setrograde_catalogue::{Family, Game, typed};
use setrograde_probe::draughts::Variant;
use setrograde_probe::{Error, Result};
use setrograde_schema::Json;
use setrograde_solver::draughts::pdn;
use setrograde_solver::files::Records;
use std::io::Read;

/// A real file within the limit on bytes has fewer. Each record makes far more JSON than the few bytes that it may take.
const MOST_RECORDS: usize = 10_000;

/// The records so far. They are kept as text, which takes a tenth of the memory.
#[derive(Default)]
struct Reading {
    records: Vec<String>,
    first_error: Option<String>,
    warnings: Vec<String>,
}

impl Reading {
    fn add(&mut self, record: &dyn Json) -> Result<()> {
        let record = record.to_json();
        if self.records.is_empty() {
            self.first_error = record["error"].as_str().map(String::from);
        } else if self.records.len() == MOST_RECORDS {
            return Err(Error::input(format!("there are more than {MOST_RECORDS} records: split the file")));
        }
        self.records.push(record.to_string());
        Ok(())
    }

    /// `if_empty` is the refusal of a text with no record.
    fn finish(self, if_empty: &str) -> Result<String> {
        match (self.records.len(), self.first_error) {
            (0, _) => Err(Error::input(if_empty)),
            (1, Some(error)) => Err(Error::input(error)),
            _ => {
                let warnings = serde_json::Value::from(self.warnings);
                Ok(format!(r#"{{"records":[{}],"warnings":{warnings}}}"#, self.records.join(",")))
            }
        }
    }
}

/// A body as the commands would read it from a file.
pub fn decoded(body: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(body).read_to_end(&mut bytes);
    read.map_err(|error| Error::input(format!("the text cannot be read ({error}): save it as UTF-8")))?;
    Ok(bytes)
}

fn bridge_file(file: &[u8]) -> Result<String> {
    let mut reading = Reading::default();
    for record in Records::new(file).flatten() {
        reading.warnings.extend(record.warnings);
        if let Some(board) = &record.board {
            reading.add(&board_record(board))?;
        }
    }
    reading.finish("the text has no deal: give PBN, LIN, RBN, a link, a diagram or a deal on each line")
}

fn bridge(bytes: &[u8]) -> Result<String> {
    let text = String::from_utf8_lossy(bytes);
    // Hands may be hidden here, and the record says so if they are unequal.
    match typed::as_file(&text, |_| Ok(())) {
        Ok(file) if file != text => bridge_file(file.as_bytes()),
        Err(error) if typed::looks_like_deal(&text) => bridge_file(bytes).or(Err(error)),
        // The bytes may be Latin-1.
        _ => bridge_file(bytes),
    }
}

/// A FEN starts with a side. Russian moves have colons too, but each after a square.
fn is_bare_fen(line: &str) -> bool {
    let starts_with_side =
        |(side, _): (&str, &str)| side.trim_matches([' ', '"', '\'']).chars().all(char::is_alphabetic);
    line.split_once(':').is_some_and(starts_with_side)
}

fn draughts(variant: Variant, bytes: &[u8]) -> Result<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let mut reading = Reading::default();
    if lines().all(is_bare_fen) {
        for (number, line) in (1..).zip(lines()) {
            // As in a batch, what follows a tab is other columns.
            reading.add(&fen_record(variant, number, line.split('\t').next().unwrap_or(line)))?;
        }
    } else {
        for game in games(variant, bytes) {
            reading.add(&game_record(&game))?;
        }
    }
    reading.finish("the text has no game: give a FEN, or PDN with moves or FEN tags")
}

fn games(variant: Variant, bytes: &[u8]) -> impl Iterator<Item = pdn::Game> {
    pdn::Records::new(variant, bytes).flatten().filter_map(|record| record.game)
}

/// The text of a body that should have just one game.
pub fn one_game(variant: Variant, body: &[u8]) -> Result<Vec<u8>> {
    let bytes = decoded(body)?;
    match games(variant, &bytes).take(2).count() {
        1 => Ok(bytes),
        2.. => Err(Error::input("the text has several games: send one at a time")),
        0 => Err(Error::input("the text has no game: give PDN with moves or a FEN tag")),
    }
}

pub fn read(game: &Game, body: &[u8]) -> Result<String> {
    match game.variant() {
        Some(variant) => draughts(variant, &decoded(body)?),
        None if game.family() == Family::Bridge => bridge(&decoded(body)?),
        None => Err(Error::input(format!("{} has no files to read: give a position to its other routes", game.name()))),
    }
}
