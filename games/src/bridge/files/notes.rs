//! What a reader passes over, guesses or cannot follow in one record, each with its line.

use super::field::Field;
use crate::InputError;
use crate::window::lines;
use std::fmt::Display;

/// Further warnings of a record are only counted.
const MOST_WARNINGS: usize = 20;

pub struct Notes {
    /// Each with its offset in the record.
    warnings: Vec<Field>,
    count: usize,
}

impl Notes {
    pub fn new() -> Notes {
        Notes { warnings: Vec::new(), count: 0 }
    }

    pub fn warn(&mut self, at: usize, warning: impl Display) {
        self.count += 1;
        if self.count <= MOST_WARNINGS {
            self.warnings.push(Field { text: warning.to_string(), at });
        }
    }

    /// Takes over the warnings of some text that was decoded from a place in the record.
    pub fn adopt(&mut self, inner: Notes, at: usize) {
        inner.warnings.into_iter().for_each(|warning| self.warn(at, warning.text));
    }

    /// What a field says, if it is given and can be read.
    pub fn read<T>(&mut self, field: Option<&Field>, read: impl FnOnce(&str) -> Result<T, InputError>) -> Option<T> {
        let field = field?;
        read(&field.text).map_err(|error| self.warn(field.at, error)).ok()
    }

    /// The warnings of a record that starts on some line.
    pub fn into_warnings(mut self, record: &[u8], first_line: usize) -> Vec<String> {
        self.warnings.sort_by_key(|warning| warning.at);
        let line = |at: usize| first_line + lines(&record[..at.min(record.len())]);
        let mut all: Vec<String> =
            self.warnings.iter().map(|warning| format!("line {}: {}", line(warning.at), warning.text)).collect();
        let more = self.count - all.len();
        all.extend((more > 0).then(|| format!("line {first_line}: this stretch has {more} more warnings")));
        all
    }
}
