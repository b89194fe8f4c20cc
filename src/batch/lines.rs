//! The lines of a stream, each as soon as it has come.

use crate::input::unreadable;
use setrograde_probe::Result;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

pub const LONGEST_LINE: usize = 1 << 16;

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: BufReader<R>,
    after_return: bool,
    /// The line, cut off one byte past the limit.
    pub line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: BufReader<R>) -> Lines<R> {
        Lines { reader, after_return: false, line: Vec::new() }
    }

    /// Reads the next line, if there is one. `before_waiting` is called whenever more input must be asked for.
    pub fn advance(&mut self, path: &Path, mut before_waiting: impl FnMut() -> Result<()>) -> Result<bool> {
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
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let text = &buffer[..end.unwrap_or(buffer.len())];
            self.line.extend_from_slice(&text[..text.len().min(LONGEST_LINE + 1 - self.line.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
