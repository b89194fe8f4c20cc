//! One stretch of a file, as each notation's reader gives it.

use super::board::Board;
use std::collections::BTreeMap;

/// The values that a PBN game has without writing them out, by the names of their tags in lower case.
pub type Inherited = BTreeMap<String, String>;

/// A stretch of a file: one board, or text that holds no deal. The records of a file, in order, are all of it. Of
/// boards that stand side by side, the first has the text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its bytes.
    pub text: Vec<u8>,
    /// The board, unless there is no deal.
    pub board: Option<Board>,
    /// As a board's, for a record that has none.
    pub warnings: Vec<String>,
    pub(super) source: Source,
}

/// What there is to keep of a record's text, when it is written as PBN.
#[derive(Clone, Debug)]
pub(super) enum Source {
    /// PBN, with the tags that it takes over from earlier games.
    Pbn(Inherited),
    /// Another notation, which may have names, calls and remarks.
    Text,
    /// Nothing that its board lacks.
    Bare,
}

impl Record {
    /// With no board yet.
    pub(super) fn new(text: &[u8], source: Source) -> Record {
        Record { text: text.into(), board: None, warnings: Vec::new(), source }
    }
}
