//! `--batch`: one line out for each line in, as it goes.

pub mod lines;

use crate::exit::{self, Status};
use crate::input::{self, unreadable};
use crate::output::{Output, say};
use lines::{LONGEST_LINE, Lines};
use setrograde_formats::Needs;
use setrograde_games::draughts::{Variant, pdn};
use setrograde_probe::{Error, Result};
use setrograde_schema::{Json, Refusal};
use std::io::{self, BufReader, Read};
use std::path::Path;

/// Answers some lines, each given as its columns.
type Answering<'a> = &'a mut dyn FnMut(&[Vec<&str>]) -> Vec<Result<String>>;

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

struct Line {
    number: usize,
    /// Its text, or why it cannot be answered.
    text: Result<String>,
}

/// The lines that wait for their answers, and how the run has gone.
struct Batch<'a> {
    path: &'a Path,
    /// The game, if it is draughts.
    variant: Option<Variant>,
    answer: Answering<'a>,
    waiting: Vec<Line>,
    most_waiting: usize,
    failures: Failures,
    output: Output,
    status: Status,
    first_unknown: Option<(Line, Needs)>,
}

fn columns(line: &str) -> impl Iterator<Item = &str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{1a}');
    line.split('\t').map(move |column| column.trim_matches(is_padding))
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
        self.waiting.push(line);
        if self.waiting.len() < self.most_waiting { Ok(()) } else { self.answer_waiting() }
    }

    fn answer_waiting(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let texts = waiting.iter().flat_map(|line| &line.text);
        let lines: Vec<Vec<&str>> = texts.map(|text| columns(text).collect()).collect();
        let mut answers = (self.answer)(&lines).into_iter();
        for line in waiting {
            let result = match &line.text {
                Ok(_) => {
                    let Some(answer) = answers.next() else { break };
                    answer
                }
                Err(error) => Err(error.clone()),
            };
            self.status = self.status.and(result.as_ref().map_or_else(Status::of, |_| Status::SUCCESS));
            match result {
                Ok(value) => self.output.line(value)?,
                Err(error) => self.fail(line, &error)?,
            }
        }
        self.output.flush()
    }

    fn fail(&mut self, line: Line, error: &Error) -> Result<()> {
        let word = if let Error::NotCovered(needs) = *error {
            self.first_unknown.get_or_insert((line, needs));
            "unknown"
        } else {
            say(format_args!("setrograde: line {}: {error}", line.number));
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
            let text = String::from_utf8_lossy(&lines.line);
            if columns(&text).find(|column| !column.is_empty()).is_some_and(|first| !first.starts_with('#')) {
                let long =
                    || Error::input(format!("it is longer than {LONGEST_LINE} bytes: put one position on a line"));
                let text = (lines.line.len() <= LONGEST_LINE).then(|| text.into()).ok_or_else(long);
                self.add(Line { number, text })?;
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
                other => Err(Error::input(format!("by its tags it is {}: name that game", other.name()))),
            });
            self.add(Line { number: game.line, text })?;
        }
        Ok(())
    }

    fn answer_all(&mut self, mut source: impl Read) -> Result<()> {
        let start = first_word(&mut source).map_err(|error| unreadable(self.path, error))?;
        let variant = self.variant.filter(|_| is_pdn(self.path, &start));
        let source = start.as_slice().chain(source);
        match variant {
            Some(variant) => self.add_records(pdn::Records::new(variant, source))?,
            None => self.add_lines(Lines::new(BufReader::with_capacity(1 << 18, source)))?,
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
        waiting: Vec::new(),
        most_waiting,
        failures,
        output: Output::new(),
        status: Status::SUCCESS,
        first_unknown: None,
    };
    let status = batch.answer_all(source).map_or_else(|error| exit::report(&error), |()| Status::SUCCESS);
    if let Some((Line { number, text }, needs)) = batch.first_unknown {
        let message = advise(needs, &columns(&text.unwrap_or_default()).collect::<Vec<_>>());
        say(format_args!("setrograde: line {number}, the first unknown, is {message}"));
    }
    Ok(status.and(batch.status))
}
