//! Files of boards, in PBN or LIN, read as a stream.
//!
//! ```
//! use setrograde_games::bridge::files::Records;
//!
//! let file = "[Board \"7\"]\n[Deal \"N:AQ... 32... 54... K6...\"]\n";
//! let board = Records::new(file.as_bytes()).next().unwrap()?.board.unwrap();
//! assert_eq!((board.name.as_deref(), board.deal.unwrap().cards().len()), (Some("7"), 8));
//! # Ok::<(), std::io::Error>(())
//! ```

mod board;
mod lin;
mod pbn;
mod tokens;
mod writing;

pub use board::{Board, StatedTable};

use crate::InputError;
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
    /// For PBN: the bytes of its `OptimumResultTable`, or the empty place for one.
    table: Option<Range<usize>>,
}

/// The [`Record`]s of a file. It is LIN if its start has `md|` and no `Deal` tag, and otherwise PBN.
///
/// The text is UTF-8 or Latin-1. Only reading can fail: a board that makes no sense says so in [`Board::deal`].
pub struct Records<R> {
    source: R,
    /// What has been read, and how much of it has been given out.
    window: Vec<u8>,
    used: usize,
    is_all_read: bool,
    is_lin: Option<bool>,
    previous: pbn::Previous,
    boards: usize,
    line: usize,
}

impl<R: Read> Records<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Records<R> {
        let (window, previous) = Default::default();
        Records { source, window, used: 0, is_all_read: false, is_lin: None, previous, boards: 0, line: 1 }
    }

    fn fill(&mut self) -> io::Result<()> {
        if !self.is_all_read && self.window.len() - self.used <= LONGEST_BOARD {
            self.window.drain(..std::mem::take(&mut self.used));
            let wanted = 2 * LONGEST_BOARD;
            // After a failure, what was read is not a whole board.
            let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.window);
            self.is_all_read = !read.as_ref().is_ok_and(|&read| read == wanted);
            read.inspect_err(|_| self.window.clear())?;
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        if let Err(error) = self.fill() {
            return Some(Err(error));
        }
        let rest = Some(&self.window[self.used..]).filter(|rest| !rest.is_empty())?;
        let rest = &rest[..rest.len().min(LONGEST_BOARD + 1)];
        let has = |word: &[u8]| rest.windows(word.len()).any(|bytes| bytes.eq_ignore_ascii_case(word));
        let mut record = match self.is_lin.get_or_insert_with(|| has(b"md|") && !has(b"[Deal")) {
            true => lin::record(rest),
            false => pbn::record(rest, &mut self.previous),
        };
        if record.text.len() > LONGEST_BOARD {
            let cause = format!("it has more than {LONGEST_BOARD} bytes: check that the file is PBN or LIN");
            record.board = Some(Board::new(Err(InputError::new(cause))));
        }
        if let Some(board) = &mut record.board {
            self.boards += 1;
            (board.number, board.line) = (self.boards, self.line + lines(&record.text[..board.line]));
        }
        (self.used, self.line) = (self.used + record.text.len(), self.line + lines(&record.text));
        Some(Ok(record))
    }
}

/// How many lines end in some text, by LF, CRLF or CR.
fn lines(text: &[u8]) -> usize {
    (0..text.len()).filter(|&at| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')).count()
}

fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Into::into)
}
