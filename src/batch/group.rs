//! The lines that wait for their answers. They share one text, so that a line costs no memory of its own.

use setrograde_probe::Result;
use std::ops::Range;

pub struct Line {
    pub number: usize,
    /// The numbers of its columns in the group, or why it cannot be answered.
    pub columns: Result<Range<usize>>,
}

#[derive(Default)]
pub struct Group {
    pub lines: Vec<Line>,
    text: String,
    /// Where each column ends in that.
    ends: Vec<usize>,
}

fn trimmed(column: &str) -> &str {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && byte != b'"';
    match column.as_bytes() {
        &[first, .., last] | &[first @ last] if is_plain(first) && is_plain(last) => column,
        _ => column.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{1a}')),
    }
}

impl Group {
    /// Cuts a line into its columns, and gives their numbers. A blank line or a comment has none.
    pub fn cut(&mut self, mut line: &str) -> Option<Range<usize>> {
        let first_column = self.ends.len();
        let start = self.text.len();
        while let Some(tab) = memchr::memchr(b'\t', line.as_bytes()) {
            self.push_column(&line[..tab]);
            line = &line[tab + 1..];
        }
        self.push_column(line);
        if matches!(self.text.as_bytes().get(start), None | Some(b'#')) {
            self.ends.truncate(first_column);
            self.text.truncate(start);
            return None;
        }
        Some(first_column..self.ends.len())
    }

    fn push_column(&mut self, column: &str) {
        self.text.push_str(trimmed(column));
        self.ends.push(self.text.len());
    }

    /// It keeps its memory.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.text.clear();
        self.ends.clear();
    }

    /// The columns of all its lines.
    pub fn columns(&self) -> Vec<&str> {
        let mut start = 0;
        self.ends.iter().map(|&end| &self.text[std::mem::replace(&mut start, end)..end]).collect()
    }
}
