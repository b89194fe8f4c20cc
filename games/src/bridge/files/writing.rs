//! Records as PBN, with their tables.

use super::pbn::{comment_lines, export, play_section, tag_pair};
use super::record::{Inherited, Source};
use super::{Board, Record};
use crate::bridge::TrickTable;
use crate::window::decode;

fn tag(name: &str, value: Option<impl ToString>) -> String {
    value.map(|value| tag_pair(name, &value.to_string()) + "\n").unwrap_or_default()
}

fn game(board: &Board) -> String {
    // PBN's boards have plain numbers, and another tag for the room.
    let number = board.name_number();
    let room = board.name.as_deref().filter(|_| number.is_some()).and_then(|name| match name.get(..1) {
        Some("o") => Some("Open"),
        Some("c") => Some("Closed"),
        _ => None,
    });
    let mut text = [
        tag("Board", number.map(|number| number.to_string()).or(board.name.clone())),
        tag("Dealer", board.dealer),
        tag("Vulnerable", board.vulnerability),
        tag("Deal", board.sketch.as_ref().ok()),
        tag("Declarer", board.declarer),
        tag(
            "Contract",
            board.contract.map(|contract| contract.to_string()).or(board.strain.map(|strain| strain.to_string())),
        ),
        tag("Result", board.result),
        tag("Room", room),
    ]
    .concat();
    if let Some((first_column, rows)) = play_section(board) {
        text += &tag("Play", Some(first_column));
        text.extend(rows.into_iter().map(|row| row + "\n"));
    }
    text
}

impl Record {
    /// The record as PBN that a strict reader takes, with this table as its `OptimumResultTable`.
    ///
    /// PBN keeps its tags, comments, encoding and line ends. What is spelt anew, and stray text, stays as a comment. Another
    /// notation gives the board's number, room, conditions, deal, contract, result and play, and its own text as a comment.
    pub fn to_pbn(&self, table: Option<&TrickTable>) -> Vec<u8> {
        let text = decode(&self.text);
        let board = self.board.as_ref();
        let anew = |comments: Vec<String>| {
            let pbn = board.map(game).unwrap_or_default() + &comments.join("\n");
            export(&pbn, &Inherited::new(), board, table).into_bytes()
        };
        match &self.source {
            Source::Bare => anew(Vec::new()),
            Source::Text => anew(comment_lines(&text)),
            Source::Pbn(inherited) => {
                let pbn = export(&text, inherited, board, table);
                let is_latin_1 = str::from_utf8(&self.text).is_err();
                if is_latin_1 {
                    pbn.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect()
                } else {
                    pbn.into()
                }
            }
        }
    }
}
