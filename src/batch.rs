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

/// Answers each line of a file, or of standard input for `-`. `answer` gets the line's columns.
pub fn run(path: &Path, answer: impl Fn(&[&str]) -> Result<String>) -> Result<Status> {
    let source = input::open(path)?;
    let mut lines = Lines { reader: BufReader::with_capacity(1 << 16, source), after_return: false, line: Vec::new() };
    let (mut output, mut status, mut unknown) = (Output::new(), Status::SUCCESS, None);
    let mut number = 0u64;
    let mut answer_all = || {
        while lines.advance(path, || output.flush())? {
            number += 1;
            let line = String::from_utf8_lossy(&lines.line);
            let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{1a}');
            let columns: Vec<&str> = line.split('\t').map(|column| column.trim_matches(is_padding)).collect();
            if columns.iter().find(|column| !column.is_empty()).is_none_or(|first| first.starts_with('#')) {
                continue;
            }
            let result = match lines.line.len() {
                ..=LONGEST_LINE => answer(&columns),
                _ => Err(Error::input(format!("it is longer than {LONGEST_LINE} bytes: put one position on a line"))),
            };
            status = status.and(result.as_ref().map_or_else(Status::of, |_| Status::SUCCESS));
            match result {
                Ok(value) => output.line(value)?,
                Err(error @ Error::NotCovered(_)) => {
                    unknown.get_or_insert((number, error));
                    output.line("unknown")?;
                }
                Err(error) => {
                    say(format_args!("setrograde: line {number}: {error}"));
                    output.line("error")?;
                }
            }
        }
        output.flush()
    };
    if let Err(error) = answer_all() {
        status = status.and(exit::report(&error));
    }
    if let Some((number, error)) = unknown {
        say(format_args!("setrograde: line {number}, the first unknown, is {error}"));
    }
    Ok(status)
}
