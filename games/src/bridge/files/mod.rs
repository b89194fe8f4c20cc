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
use crate::window::{Window, decode, lines};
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
    window: Window<R>,
    is_lin: Option<bool>,
    previous: pbn::Previous,
    boards: usize,
}

impl<R: Read> Records<R> {
    /// Reads nothing yet.
    pub fn new(source: R) -> Records<R> {
        Records { window: Window::new(source, LONGEST_BOARD), is_lin: None, previous: Default::default(), boards: 0 }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let rest = match self.window.rest()? {
            Ok(rest) => rest,
            Err(error) => return Some(Err(error)),
        };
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
            board.number = self.boards;
            board.line = self.window.line + lines(&record.text[..board.line]);
        }
        self.window.advance(record.text.len());
        Some(Ok(record))
    }
}
