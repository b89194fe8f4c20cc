//! `--batch`: one line out for each line in, as it goes.

use crate::exit::{self, Status};
use crate::input::{self, unreadable};
use crate::output::{Output, say};
use setrograde::{Error, Result};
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

/// The lines that wait for their answers, and how the run has gone.
struct Batch<F> {
    answer: F,
    waiting: Vec<(u64, Option<String>)>,
    output: Output,
    status: Status,
    unknown: Option<(u64, Error)>,
}

fn columns(line: &str) -> impl Iterator<Item = &str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{1a}');
    line.split('\t').map(move |column| column.trim_matches(is_padding))
}

impl<F: FnMut(&[Vec<&str>]) -> Vec<Result<String>>> Batch<F> {
    fn answer_waiting(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let lines: Vec<Vec<&str>> =
            waiting.iter().flat_map(|line| &line.1).map(|line| columns(line).collect()).collect();
        let mut answers = (self.answer)(&lines).into_iter();
        for (number, line) in &waiting {
            let long = || Error::input(format!("it is longer than {LONGEST_LINE} bytes: put one position on a line"));
            let result = line.as_ref().and_then(|_| answers.next()).unwrap_or_else(|| Err(long()));
            self.status = self.status.and(result.as_ref().map_or_else(Status::of, |_| Status::SUCCESS));
            match result {
                Ok(value) => self.output.line(value)?,
                Err(error @ Error::NotCovered(_)) => {
                    self.unknown.get_or_insert((*number, error));
                    self.output.line("unknown")?;
                }
                Err(error) => {
                    say(format_args!("setrograde: line {number}: {error}"));
                    self.output.line("error")?;
                }
            }
        }
        self.output.flush()
    }
}

/// Answers each line of a file, or of standard input for `-`. `answer` gets the line's columns.
pub fn run(path: &Path, answer: impl Fn(&[&str]) -> Result<String>) -> Result<Status> {
    run_in_groups(path, 1024, |lines| lines.iter().map(|columns| answer(columns)).collect())
}

/// As [`run`], with up to so many lines at a time. No line waits for input that has not come.
pub fn run_in_groups(
    path: &Path,
    most: usize,
    answer: impl FnMut(&[Vec<&str>]) -> Vec<Result<String>>,
) -> Result<Status> {
    let source = input::open(path)?;
    let mut lines = Lines { reader: BufReader::with_capacity(1 << 16, source), after_return: false, line: Vec::new() };
    let mut batch =
        Batch { answer, waiting: Vec::new(), output: Output::new(), status: Status::SUCCESS, unknown: None };
    let mut number = 0u64;
    let mut answer_all = || {
        while lines.advance(path, || batch.answer_waiting())? {
            number += 1;
            let line = String::from_utf8_lossy(&lines.line);
            if columns(&line).find(|column| !column.is_empty()).is_some_and(|first| !first.starts_with('#')) {
                batch.waiting.push((number, (lines.line.len() <= LONGEST_LINE).then(|| line.into())));
            }
            if batch.waiting.len() >= most {
                batch.answer_waiting()?;
            }
        }
        batch.answer_waiting()
    };
    let status = answer_all().map_or_else(|error| exit::report(&error), |()| Status::SUCCESS);
    if let Some((number, error)) = batch.unknown {
        say(format_args!("setrograde: line {number}, the first unknown, is {error}"));
    }
    Ok(status.and(batch.status))
}
