//! Files of boards, in PBN, LIN, RBN or plain text, read as a stream.
//!
//! ```
//! use setrograde_games::bridge::files::Records;
//!
//! let file = "[Board \"7\"]\n[Deal \"N:AQ... 32... 54... K6...\"]\n";
//! let board = Records::new(file.as_bytes()).next().unwrap()?.board.unwrap();
//! assert_eq!((board.name.as_deref(), board.deal.unwrap().cards().len()), (Some("7"), 8));
//! # Ok::<(), std::io::Error>(())
//! ```

mod auction;
mod board;
mod lin;
mod notes;
mod pbn;
mod plain;
mod play;
mod rbn;
mod stated;
mod writing;

pub use board::Board;
pub use stated::StatedTable;

use super::notation::is_link;
use crate::InputError;
use crate::window::{Window, decode, lines};
use notes::{Field, Notes};
use std::io::{self, Read};
use std::ops::Range;

/// The most bytes of one board, with its comments.
pub const LONGEST_BOARD: usize = 1 << 18;

/// A stretch of a file: one board, or text that holds no deal. The records of a file, in order, are all of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its bytes.
    pub text: Vec<u8>,
    /// The board, unless there is no deal.
    pub board: Option<Board>,
    /// As a board's, for a record that has none.
    pub warnings: Vec<String>,
    /// For PBN: the bytes of its `OptimumResultTable`, or the empty place for one.
    table: Option<Range<usize>>,
    /// For PBN: whether the next game follows with no empty line.
    runs_on: bool,
}

impl Record {
    /// With no board yet.
    fn new(text: &[u8]) -> Record {
        Record { text: text.into(), board: None, warnings: Vec::new(), table: None, runs_on: false }
    }
}

/// Each line without the spaces around it, and the offset after its end.
fn each_line(text: &[u8]) -> impl Iterator<Item = (Field, usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end;
        let line = text.get(at..).filter(|rest| !rest.is_empty())?.split(|byte| b"\r\n".contains(byte)).next()?;
        let line_end = [&b"\r\r\n"[..], b"\r\n"].into_iter().find(|ending| text[at + line.len()..].starts_with(ending));
        end = (at + line.len() + line_end.map_or(1, <[u8]>::len)).min(text.len());
        let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}');
        Some((Field { text: decode(line).trim_matches(is_padding).into(), at }, end))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Pbn,
    Lin,
    Rbn,
    Plain,
}

impl Notation {
    /// From the start of a file.
    fn of(text: &[u8]) -> Notation {
        let has = |word: &[u8]| text.windows(word.len()).any(|bytes| bytes.eq_ignore_ascii_case(word));
        let any_line = |test: &dyn Fn(&str) -> bool| each_line(text).any(|(line, _)| test(&line.text));
        if has(b"[Deal") {
            Notation::Pbn
        } else if has(b"md|") && !any_line(&is_link_to_deal) {
            Notation::Lin
        } else if any_line(&|line| rbn::is_hands_line(line.as_bytes())) {
            Notation::Rbn
        } else if any_line(&|line| line.starts_with('[') && line.contains('"') || line.starts_with("% PBN")) {
            Notation::Pbn
        } else {
            Notation::Plain
        }
    }
}

/// Chat in LIN may have links too.
fn is_link_to_deal(line: &str) -> bool {
    is_link(line) && line.contains("lin=")
}

/// Whether some text is of a file's notations, and more than a bare deal.
pub(super) fn is_record(text: &str) -> bool {
    // A bare PBN deal is by far the commonest, and must be told quickly.
    let has_sign = text.contains(['[', '|', '\n', '\r']) || text.starts_with("H ");
    has_sign && Notation::of(text.as_bytes()) != Notation::Plain
}

/// The [`Record`]s of a file. Its start tells whether it is PBN, LIN or RBN. Any other text may have a deal or a link on
/// each line, and diagrams.
///
/// The text is UTF-8 or Latin-1. Only reading can fail: a board that makes no sense says so in [`Board::deal`].
pub struct Records<R> {
    window: Window<R>,
    notation: Option<Notation>,
    previous: pbn::Previous,
    boards: usize,
}

impl<R: Read> Records<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Records<R> {
        Records { window: Window::new(source, LONGEST_BOARD), notation: None, previous: Default::default(), boards: 0 }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let rest = match self.window.rest()? {
            Ok(rest) => rest,
            Err(error) => return Some(Err(error)),
        };
        let mut notes = Notes::new();
        let mut record = match self.notation.get_or_insert_with(|| Notation::of(rest)) {
            Notation::Pbn => pbn::record(rest, &mut self.previous, &mut notes),
            Notation::Lin => lin::record(rest, &mut notes),
            Notation::Rbn => rbn::record(rest, &mut notes),
            Notation::Plain => plain::record(rest, &mut notes),
        };
        record.warnings = notes.into_warnings(&record.text, self.window.line);
        if record.text.len() > LONGEST_BOARD {
            let cause = format!("it has more than {LONGEST_BOARD} bytes: check that the file is PBN or LIN");
            record.board = Some(Board::new(Err(InputError::new(cause)), 0));
            record.warnings.clear();
        }
        if let Some(board) = &mut record.board {
            self.boards += 1;
            board.number = self.boards;
            board.line = self.window.line + lines(&record.text[..board.line]);
            board.warnings = std::mem::take(&mut record.warnings);
        }
        self.window.advance(record.text.len());
        Some(Ok(record))
    }
}
