//! Files of games and problems in PDN 3.0, read as a stream.
//!
//! ```
//! use setrograde_games::draughts::Variant;
//! use setrograde_games::draughts::pdn::Records;
//!
//! let file = "[White \"Wyllie\"]\n1. 11-15 {the usual start} 22-18 (23-19) 2. 15x22 *";
//! let game = Records::new(Variant::English, file.as_bytes()).next().unwrap()?.game.unwrap();
//! assert_eq!(game.tag("White"), Some("Wyllie"));
//! assert_eq!(game.plies[2].to_string(), "2. 15x22");
//! # Ok::<(), std::io::Error>(())
//! ```

mod follow;
mod game;
mod game_type;
mod movetext;
mod ply;
mod record;
mod result;
mod tokens;
mod written_move;

pub use follow::Stop;
pub use game::Game;
pub use ply::{MoveNumber, Ply};
pub use record::Record;
pub use result::result_of;

use super::Variant;
use crate::InputError;
use crate::window::Window;
use std::io::{self, Read};
use tokens::{LONGEST_TAG, before_next_tag};

/// The most bytes of one record, with its comments.
pub const LONGEST_RECORD: usize = 1 << 20;

/// The [`Record`]s of a file.
///
/// The text is UTF-8 or Latin-1. Only reading can fail: a game that makes no sense says so in [`Game::start`], and one
/// that makes sense only so far in [`Game::stop`].
pub struct Records<R> {
    variant: Option<Variant>,
    window: Window<R>,
    games: usize,
    /// Whether what comes next is the rest of a record that was too long.
    is_passing_over: bool,
}

impl<R: Read> Records<R> {
    /// Reads nothing yet. A record's `GameType` or `Variant` tag chooses its game, and `variant` is for those with neither.
    pub fn new(variant: impl Into<Option<Variant>>, source: R) -> Records<R> {
        Records {
            variant: variant.into(),
            window: Window::new(source, LONGEST_RECORD),
            games: 0,
            is_passing_over: false,
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let line = self.window.line;
        let rest = match self.window.rest()? {
            Ok(rest) => rest,
            Err(error) => return Some(Err(error)),
        };
        // A tag may be cut in two at the edge of the window, so that is left for the next time.
        let whole = if rest.len() > LONGEST_RECORD { rest.len() - LONGEST_TAG } else { rest.len() };
        let mut record = if self.is_passing_over {
            let length = before_next_tag(rest);
            self.is_passing_over = length == rest.len();
            Record::unread(&rest[..if self.is_passing_over { whole } else { length }], None)
        } else {
            Record::read(self.variant, rest, line)
        };
        if record.text.len() > LONGEST_RECORD {
            let cause = format!("it has more than {LONGEST_RECORD} bytes: check that the file is PDN");
            let mut game = record.game.unwrap_or_else(|| Game::new(line));
            game.refuse(InputError::new(cause));
            record = Record::unread(&rest[..whole], Some(game));
            self.is_passing_over = true;
        }
        if let Some(game) = &mut record.game {
            self.games += 1;
            game.number = self.games;
        }
        self.window.advance(record.text.len());
        Some(Ok(record))
    }
}
