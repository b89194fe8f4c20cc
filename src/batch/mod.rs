//! `--batch`: one line out for each line in, as it goes.

mod group;
pub mod lines;

use crate::exit::{self, Status};
use crate::input::{self, unreadable};
use crate::output::{Output, say};
use group::{Group, Line};
use lines::{LONGEST_LINE, Lines};
use setrograde_formats::Needs;
use setrograde_games::draughts::{Variant, pdn};
use setrograde_probe::{Error, Result};
use setrograde_schema::{Json, Refusal};
use std::io::{self, BufReader, Read};
use std::path::Path;

/// Answers some lines, each given as its columns.
type Answering<'a> = &'a mut dyn FnMut(&[&[&str]]) -> Vec<Result<String>>;

/// Words the miss of a line, given its columns.
type Advising<'a> = &'a dyn Fn(Needs, &[&str]) -> String;

/// What a line that has no answer gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failures {
    /// `unknown` or `error`.
    Word,
    /// An object with `error`.
    Json,
}

/// The first line that the tables did not cover.
struct Unknown {
    number: usize,
    columns: Vec<String>,
    needs: Needs,
}

/// The lines that wait for their answers, and how the run has gone.
struct Batch<'a> {
    path: &'a Path,
    /// The game, if it is draughts.
    variant: Option<Variant>,
    answer: Answering<'a>,
    waiting: Group,
    most_waiting: usize,
    failures: Failures,
    output: Output,
    status: Status,
    first_unknown: Option<Unknown>,
}

/// The start of a stream, up to the first byte after its first word. It waits for no second line.
fn first_word(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    let mut is_in_word = false;
    while start.len() < LONGEST_LINE && source.by_ref().take(1).read_to_end(&mut start)? == 1 {
        let is_space = start[start.len() - 1].is_ascii_whitespace();
        if is_in_word && is_space {
            break;
        }
        is_in_word = !is_space;
    }
    Ok(start)
}

/// Whether a file that starts so is PDN. A list may have its FENs in their tags, and any name.
fn is_pdn(path: &Path, start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let is_named_so = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"));
    match start {
        [b'[', name @ ..] => is_named_so || !name.get(..3).is_some_and(|name| name.eq_ignore_ascii_case(b"FEN")),
        [b'{' | b'%', ..] => true,
        _ => is_named_so && start.first().is_some_and(u8::is_ascii_digit),
    }
}

impl Batch<'_> {
    fn add(&mut self, line: Line) -> Result<()> {
        self.waiting.lines.push(line);
        if self.waiting.lines.len() < self.most_waiting { Ok(()) } else { self.answer_waiting() }
    }

    fn answer_waiting(&mut self) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.waiting);
        let all_columns = waiting.columns();
        let readable = waiting.lines.iter().filter_map(|line| line.columns.as_ref().ok());
        let lines: Vec<&[&str]> = readable.map(|columns| &all_columns[columns.clone()]).collect();
        let mut answers = (self.answer)(&lines).into_iter().zip(lines);
        for line in &waiting.lines {
            match &line.columns {
                Ok(_) => match answers.next() {
                    Some((Ok(value), _)) => {
                        self.output.bytes(value.as_bytes()).and_then(|()| self.output.bytes(b"\n"))?
                    }
                    Some((Err(error), columns)) => self.fail(line.number, columns, &error)?,
                    None => break,
                },
                Err(error) => self.fail(line.number, &[], error)?,
            }
        }
        waiting.clear();
        self.waiting = waiting;
        self.output.flush()
    }

    fn fail(&mut self, number: usize, columns: &[&str], error: &Error) -> Result<()> {
        self.status = self.status.and(Status::of(error));
        let word = if let Error::NotCovered(needs) = *error {
            let columns = || columns.iter().map(|&column| column.into()).collect();
            self.first_unknown.get_or_insert_with(|| Unknown { number, columns: columns(), needs });
            "unknown"
        } else {
            say(format_args!("setrograde: line {number}: {error}"));
            "error"
        };
        match self.failures {
            Failures::Word => self.output.line(word),
            Failures::Json => self.output.line(Refusal { error: error.to_string(), fields: None }.to_json()),
        }
    }

    fn add_lines(&mut self, mut lines: Lines<impl Read>) -> Result<()> {
        let mut number = 0;
        while lines.advance(self.path, || self.answer_waiting())? {
            number += 1;
            if let Some(columns) = self.waiting.cut(&String::from_utf8_lossy(&lines.line)) {
                let long =
                    || Error::input(format!("it is longer than {LONGEST_LINE} bytes: put one position on a line"));
                let columns = (lines.line.len() <= LONGEST_LINE).then_some(columns).ok_or_else(long);
                self.add(Line { number, columns })?;
            }
        }
        Ok(())
    }

    /// A record stands for its first position.
    fn add_records(&mut self, records: pdn::Records<impl Read>) -> Result<()> {
        for record in records {
            let Some(game) = record.map_err(|error| unreadable(self.path, error))?.game else { continue };
            if let Some(stop) = &game.stop {
                say(format_args!("setrograde: line {}: {stop}", game.line));
            }
            let text = game.situation().map_err(Error::from).and_then(|start| match start.position.variant() {
                own if Some(own) == self.variant => Ok(start.to_string()),
                other => Err(Error::input(format!("by its tags it is {}: choose that game", other.name()))),
            });
            let columns = text.map(|text| self.waiting.cut(&text)).transpose();
            columns.map_or(Ok(()), |columns| self.add(Line { number: game.line, columns }))?;
        }
        Ok(())
    }

    fn answer_all(&mut self, mut source: impl Read) -> Result<()> {
        let start = first_word(&mut source).map_err(|error| unreadable(self.path, error))?;
        let variant = self.variant.filter(|_| is_pdn(self.path, &start));
        let source = start.as_slice().chain(source);
        match variant {
            Some(variant) => self.add_records(pdn::Records::new(variant, source))?,
            None => self.add_lines(Lines::new(BufReader::with_capacity(1 << 20, source)))?,
        }
        self.answer_waiting()
    }
}

/// Answers each line of a file, or of standard input for `-`, up to so many at a time. No line waits for input that has not
/// come. For a `variant` of draughts the file may be PDN.
pub fn run(
    path: &Path,
    variant: Option<Variant>,
    most_waiting: usize,
    failures: Failures,
    answer: Answering,
    advise: Advising,
) -> Result<Status> {
    let source = input::open(path)?;
    let mut batch = Batch {
        path,
        variant,
        answer,
        waiting: Group::default(),
        most_waiting,
        failures,
        output: Output::new(),
        status: Status::SUCCESS,
        first_unknown: None,
    };
    let status = batch.answer_all(source).map_or_else(|error| exit::report(&error), |()| Status::SUCCESS);
    if let Some(Unknown { number, columns, needs }) = batch.first_unknown {
        let message = advise(needs, &columns.iter().map(String::as_str).collect::<Vec<_>>());
        say(format_args!("setrograde: line {number}, the first unknown, is {message}"));
    }
    Ok(status.and(batch.status))
}
