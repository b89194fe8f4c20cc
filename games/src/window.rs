//! A stream, seen one record's worth at a time.

use std::io::{self, Read};

/// Holds enough of a stream for the longest record, and one byte more.
pub struct Window<R> {
    source: R,
    longest: usize,
    /// What has been read, and how much of it has been given out.
    bytes: Vec<u8>,
    used: usize,
    is_all_read: bool,
    /// The line on which the rest starts, from 1.
    pub line: usize,
}

impl<R: Read> Window<R> {
    /// Reads nothing yet.
    pub fn new(source: R, longest: usize) -> Window<R> {
        Window { source, longest, bytes: Vec::new(), used: 0, is_all_read: false, line: 1 }
    }

    /// The start of what is left, or `None` at the end.
    pub fn rest(&mut self) -> Option<io::Result<&[u8]>> {
        if !self.is_all_read && self.bytes.len() - self.used <= self.longest {
            self.bytes.drain(..std::mem::take(&mut self.used));
            let wanted = 2 * self.longest;
            let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.bytes);
            self.is_all_read = !read.as_ref().is_ok_and(|&read| read == wanted);
            if let Err(error) = read {
                // What was read is not a whole record.
                self.bytes.clear();
                return Some(Err(error));
            }
        }
        let rest = &self.bytes[self.used..];
        (!rest.is_empty()).then(|| Ok(&rest[..rest.len().min(self.longest + 1)]))
    }

    /// Passes over so many bytes of the [`rest`](Self::rest).
    pub fn advance(&mut self, bytes: usize) {
        self.line += lines(&self.bytes[self.used..][..bytes]);
        self.used += bytes;
    }
}

/// How many lines end in some text, by LF, CRLF or CR.
pub fn lines(text: &[u8]) -> usize {
    (0..text.len()).filter(|&at| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')).count()
}

/// UTF-8, or else Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Into::into)
}
