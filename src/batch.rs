//! `--batch`: one line out for each line in, as it goes.

use crate::exit::{self, Status};
use crate::input::{self, unreadable};
use crate::output::{Output, say};
use setrograde_formats::Needs;
use setrograde_probe::{Error, Result};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const LONGEST_LINE: usize = 1 << 16;

/// Lines that end in LF, CRLF or CR.
struct Lines<R> {
    reader: BufReader<R>,
    after_return: bool,
    /// The line, cut off one byte past the limit.
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    /// Reads the next line, if there is one. `before_waiting` is called whenever more input must be asked for.
    fn advance(&mut self, path: &Path, mut before_waiting: impl FnMut() -> Result<()>) -> Result<bool> {
        self.line.clear();
        loop {
            if self.reader.buffer().is_empty() {
                before_waiting()?;
            }
            let buffer = self.reader.fill_buf().map_err(|error| unreadable(path, error))?;
            if buffer.is_empty() {
                return Ok(!self.line.is_empty());
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let text = &buffer[..end.unwrap_or(buffer.len())];
            self.line.extend(&text[..text.len().min(LONGEST_LINE + 1 - self.line.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Answers some lines, each given as its columns.
type Answering<'a> = &'a mut dyn FnMut(&[Vec<&str>]) -> Vec<Result<String>>;

/// Words the miss of a line, given its columns.
type Advising<'a> = &'a dyn Fn(Needs, &[&str]) -> String;

struct Line {
    number: u64,
    /// None if it is too long.
    text: Option<String>,
}

/// The lines that wait for their answers, and how the run has gone.
struct Batch<'a> {
    answer: Answering<'a>,
    waiting: Vec<Line>,
    output: Output,
    status: Status,
    first_unknown: Option<(Line, Needs)>,
}

fn columns(line: &str) -> impl Iterator<Item = &str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{1a}');
    line.split('\t').map(move |column| column.trim_matches(is_padding))
}

impl Batch<'_> {
    fn answer_waiting(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let texts = waiting.iter().flat_map(|line| &line.text);
        let lines: Vec<Vec<&str>> = texts.map(|text| columns(text).collect()).collect();
        let mut answers = (self.answer)(&lines).into_iter();
        for line in waiting {
            let long = || Error::input(format!("it is longer than {LONGEST_LINE} bytes: put one position on a line"));
            let result = line.text.as_ref().and_then(|_| answers.next()).unwrap_or_else(|| Err(long()));
            self.status = self.status.and(result.as_ref().map_or_else(Status::of, |_| Status::SUCCESS));
            match result {
                Ok(value) => self.output.line(value)?,
                Err(Error::NotCovered(needs)) => {
                    self.first_unknown.get_or_insert((line, needs));
                    self.output.line("unknown")?;
                }
                Err(error) => {
                    say(format_args!("setrograde: line {}: {error}", line.number));
                    self.output.line("error")?;
                }
            }
        }
        self.output.flush()
    }
}

/// Answers each line of a file, or of standard input for `-`. `answer` gets the line's columns.
pub fn run(path: &Path, answer: &dyn Fn(&[&str]) -> Result<String>, advise: Advising) -> Result<Status> {
    run_in_groups(path, 1024, &mut |lines| lines.iter().map(|columns| answer(columns)).collect(), advise)
}

/// As [`run`], with up to so many lines at a time. No line waits for input that has not come.
pub fn run_in_groups(path: &Path, most: usize, answer: Answering, advise: Advising) -> Result<Status> {
    let source = input::open(path)?;
    let mut lines = Lines { reader: BufReader::with_capacity(1 << 16, source), after_return: false, line: Vec::new() };
    let mut batch =
        Batch { answer, waiting: Vec::new(), output: Output::new(), status: Status::SUCCESS, first_unknown: None };
    let mut number = 0u64;
    let mut answer_all = || {
        while lines.advance(path, || batch.answer_waiting())? {
            number += 1;
            let text = String::from_utf8_lossy(&lines.line);
            if columns(&text).find(|column| !column.is_empty()).is_some_and(|first| !first.starts_with('#')) {
                batch.waiting.push(Line { number, text: (lines.line.len() <= LONGEST_LINE).then(|| text.into()) });
            }
            if batch.waiting.len() >= most {
                batch.answer_waiting()?;
            }
        }
        batch.answer_waiting()
    };
    let status = answer_all().map_or_else(|error| exit::report(&error), |()| Status::SUCCESS);
    if let Some((Line { number, text }, needs)) = batch.first_unknown {
        let message = advise(needs, &columns(&text.unwrap_or_default()).collect::<Vec<_>>());
        say(format_args!("setrograde: line {number}, the first unknown, is {message}"));
    }
    Ok(status.and(batch.status))
}
