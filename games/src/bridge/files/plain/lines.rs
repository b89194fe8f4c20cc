//! The lines of plain text that are not empty, read only as far as they are needed.

use super::fact::Topic;
use super::heading::Heading;
use super::row;
use crate::bridge::files::field::Field;
use crate::bridge::notation::{diagram_length, plain};
use crate::window::decode;

/// No diagram has more, even with a line for each suit and each name.
const LONGEST_DIAGRAM: usize = 40;

pub struct Line {
    pub text: String,
    /// The offsets of its start, and of the next line's.
    pub at: usize,
    pub end: usize,
    /// Whether an empty line comes just before it.
    pub follows_gap: bool,
    /// Whether it has the look of a whole deal.
    pub is_deal: bool,
    pub heading: Heading,
}

impl Line {
    fn new(text: &[u8], field: Field, end: usize, follows_gap: bool) -> Line {
        // A tab at either end stands beside an empty cell.
        let is_padding =
            |letter: char| letter != '\t' && letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}');
        let cells = decode(&text[field.at..end]).trim_matches(is_padding).to_string();
        let is_comment = field.text.starts_with(['#', '%']);
        let is_titles = row::named_hands(&cells).is_some();
        let is_deal = !is_comment && !is_titles && row::is_deal(&cells);
        // A deal's own line is read with the deal, and a comment counts only if it is all heading.
        let heading = (!is_deal && !is_titles).then(|| Heading::of(&plain(&field.text)));
        let heading = heading.filter(|heading| !is_comment || heading.rest.is_empty()).unwrap_or_default();
        Line { text: if is_deal { cells } else { field.text }, at: field.at, end, follows_gap, is_deal, heading }
    }
}

pub struct Lines<'a, I> {
    text: &'a [u8],
    source: I,
    pub read: Vec<Line>,
}

impl<'a, I: Iterator<Item = (Field, usize)>> Lines<'a, I> {
    pub fn new(text: &'a [u8], source: I) -> Lines<'a, I> {
        Lines { text, source, read: Vec::new() }
    }

    fn get(&mut self, place: usize) -> Option<&Line> {
        let mut follows_gap = false;
        while self.read.len() <= place {
            let (field, end) = self.source.next()?;
            if field.text.is_empty() {
                follows_gap = true;
            } else {
                self.read.push(Line::new(self.text, field, end, std::mem::take(&mut follows_gap)));
            }
        }
        self.read.get(place)
    }

    /// Those of the first deal that starts on this line or later.
    pub fn next_deal(&mut self, from: usize) -> Option<std::ops::Range<usize>> {
        let mut has_number = false;
        for start in from.. {
            let line = self.get(start)?;
            if line.is_deal {
                return Some(start..start + 1);
            }
            has_number |= line.heading.tells(Topic::Number);
            if line.heading.rest.is_empty() {
                continue;
            }
            let is_next = |line: &Line| {
                line.is_deal || has_number && line.heading.tells(Topic::Number) && line.heading.rest.is_empty()
            };
            let limit = start + LONGEST_DIAGRAM;
            let end = (start + 1..limit).find(|&place| self.get(place).is_none_or(is_next)).unwrap_or(limit);
            let texts: Vec<&str> = self.read[start..end].iter().map(|line| line.heading.rest.as_str()).collect();
            if let Some(length) = diagram_length(&texts) {
                return Some(start..start + length);
            }
        }
        None
    }
}
