//! Files of boards, in PBN, LIN, RBN, plain text or the forms of dealing machines, read as a stream.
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
mod dlm;
mod dup;
mod field;
mod lin;
mod notes;
mod pbn;
mod plain;
mod play;
mod rbn;
mod record;
mod stated;
mod writing;

pub use board::Board;
pub use record::Record;
pub use stated::StatedTable;

use super::notation::is_link;
use crate::InputError;
use crate::window::{Window, lines};
use field::each_line;
use notes::Notes;
use record::Source;
use std::collections::VecDeque;
use std::io::{self, Read};

/// The most bytes of one board, with its comments.
pub const LONGEST_BOARD: usize = 1 << 18;

/// A file's notation, with what its reader keeps from one record to the next.
enum Notation {
    Pbn(Box<pbn::Previous>),
    Lin,
    Rbn(rbn::Previous),
    Dup(dup::Reader),
    Dlm(dlm::Header),
    Plain(plain::Reader),
}

impl Notation {
    /// From the start of a file.
    fn of(text: &[u8]) -> Notation {
        let lines = || each_line(text).map(|(line, _)| line.text);
        let is_deal_tag = |bytes: &[u8]| bytes[..5].eq_ignore_ascii_case(b"[Deal") && !bytes[5].is_ascii_alphabetic();
        let has_deal_tag = text.windows(6).any(is_deal_tag);
        let has_lin_deal = text.windows(3).any(|bytes| bytes.eq_ignore_ascii_case(b"md|"));
        // Labels and chat in LIN may quote PBN, and comments in PBN may quote LIN.
        let starts_as_lin =
            || lines().find(|line| is_pbn_line(line) || is_lin_line(line)).is_some_and(|line| is_lin_line(&line));
        if let Some(reader) = dup::Reader::of(text) {
            Notation::Dup(reader)
        } else if has_lin_deal && (!has_deal_tag || starts_as_lin()) && !lines().any(|line| is_link_to_deal(&line)) {
            Notation::Lin
        } else if has_deal_tag {
            Notation::Pbn(Box::default())
        } else if lines().any(|line| line.eq_ignore_ascii_case("[Document]")) {
            Notation::Dlm(dlm::Header::default())
        } else if lines().any(|line| rbn::is_hands_line(line.as_bytes())) {
            Notation::Rbn(rbn::Previous::default())
        } else if lines().any(|line| is_pbn_line(&line)) {
            Notation::Pbn(Box::default())
        } else {
            Notation::Plain(plain::Reader::default())
        }
    }

    /// The record at the start of some text, and any boards that stand beside its own.
    fn record(&mut self, text: &[u8], first_line: usize) -> (Record, Vec<Board>) {
        let mut notes = Notes::new();
        let mut beside = Vec::new();
        let mut record = match self {
            Notation::Pbn(previous) => pbn::record(text, previous, &mut notes),
            Notation::Lin => lin::record(text, &mut notes),
            Notation::Rbn(previous) => rbn::record(text, previous, &mut notes),
            Notation::Dup(reader) => reader.record(text),
            Notation::Dlm(header) => header.record(text),
            Notation::Plain(reader) => reader.record(text, &mut beside, &mut notes),
        };
        record.warnings = notes.into_warnings(&record.text, first_line);
        (record, beside)
    }
}

fn is_pbn_line(line: &str) -> bool {
    line.starts_with('[') && line.contains('"') || line.starts_with("% PBN")
}

fn is_lin_line(line: &str) -> bool {
    line.as_bytes().get(2) == Some(&b'|') && line.starts_with(|letter: char| letter.is_ascii_alphabetic())
}

/// Chat in LIN may have links too.
fn is_link_to_deal(line: &str) -> bool {
    is_link(line) && line.contains("lin=")
}

/// Whether some text is of a file's notations, and more than a bare deal.
pub(super) fn is_record(text: &str) -> bool {
    // A bare PBN deal is by far the commonest, and must be told quickly.
    let has_sign = text.contains(['[', '|', '\n', '\r']) || text.starts_with("H ");
    has_sign && !matches!(Notation::of(text.as_bytes()), Notation::Plain(_))
}

/// The [`Record`]s of a file. Its start tells whether it is PBN, LIN, RBN, DUP, BRI, DGE or DLM. Any other text may have a
/// deal or a link on each line, and diagrams.
///
/// The text is UTF-8 or Latin-1. Only reading can fail: a board that makes no sense says so in [`Board::deal`]. So does a
/// line that is too long for any board, and nothing after that is read.
pub struct Records<R> {
    window: Window<R>,
    notation: Option<Notation>,
    /// The boards that stood beside the last one given.
    waiting: VecDeque<Board>,
    boards: usize,
    has_given_up: bool,
}

impl<R: Read> Records<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Records<R> {
        let window = Window::new(source, LONGEST_BOARD);
        Records { window, notation: None, waiting: VecDeque::new(), boards: 0, has_given_up: false }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        if let Some(board) = self.waiting.pop_front() {
            return Some(Ok(Record { board: Some(board), ..Record::new(&[], Source::Bare) }));
        }
        if self.has_given_up {
            return None;
        }
        let first_line = self.window.line;
        let rest = match self.window.rest()? {
            Ok(rest) => rest,
            Err(error) => return Some(Err(error)),
        };
        let notation = self.notation.get_or_insert_with(|| Notation::of(rest));
        let (mut record, mut beside) = notation.record(rest, first_line);
        let last_line = || rest.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
        if record.text.len() > LONGEST_BOARD && (1..LONGEST_BOARD / 2).contains(&last_line()) {
            // The fault is that line's, so what comes before it is a record of its own.
            (record, beside) = notation.record(&rest[..last_line()], first_line);
        }
        let is_too_long = record.text.len() > LONGEST_BOARD;
        // A line may have any number of boards, so long as they are boards. Dealing machines write no lines at all.
        let is_faulty = is_too_long || record.board.as_ref().is_some_and(|board| board.sketch.is_err());
        let has_lines = !matches!(notation, Notation::Dup(_));
        self.has_given_up =
            is_faulty && has_lines && rest.len() > LONGEST_BOARD && !rest.contains(&b'\n') && !rest.contains(&b'\r');
        if is_too_long || self.has_given_up {
            let outcome = if self.has_given_up { " on one line, so the file is read no further" } else { "" };
            let cause = format!("it has more than {LONGEST_BOARD} bytes{outcome}: check that this is a file of deals");
            record.board = Some(Board::new(Err(InputError::new(cause)), 0));
            record.warnings.clear();
            beside.clear();
        }
        for board in record.board.iter_mut().chain(&mut beside) {
            self.boards += 1;
            board.number = self.boards;
            board.line = first_line + lines(&record.text[..board.line]);
            board.warnings = std::mem::take(&mut record.warnings);
        }
        self.waiting = beside.into();
        self.window.advance(record.text.len());
        Some(Ok(record))
    }
}
