//! Records as PBN, with their tables.

use super::stated::{DECLARERS, STRAINS};
use super::{Board, Record};
use crate::bridge::{Position, TrickTable};
use std::ops::Range;

fn tag(name: &str, value: Option<impl ToString>) -> String {
    let escaped = |value: String| value.replace(char::is_control, " ").replace('\\', r"\\").replace('"', "\\\"");
    value.map(|value| format!("[{name} \"{}\"]\n", escaped(value.to_string()))).unwrap_or_default()
}

fn optimum_results(table: &TrickTable) -> String {
    let rows = DECLARERS
        .iter()
        .flat_map(|&seat| STRAINS.map(|strain| format!("\n{seat} {strain:>2} {:2}", table.tricks(strain, seat))));
    rows.fold(r#"[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]"#.into(), |text, row| text + &row)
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
    text.extend(board.opening().filter(|_| !board.play.is_empty()).map(|opening| play(board, opening)));
    text
}

fn play(board: &Board, mut position: Position) -> String {
    let leader = position.leader();
    let usual_leader = board.declarer.filter(|_| position.tricks() == 13).map(|declarer| declarer.after(1));
    let first_column = usual_leader.unwrap_or(leader);
    let mut text = tag("Play", Some(first_column));
    let mut mark = if leader == first_column { "" } else { "^L " };
    for trick in board.play.chunks(4) {
        let mut row = ["-"; 4].map(String::from);
        for &card in trick {
            row[(position.mover() as usize + 4 - first_column as usize) % 4] =
                format!("{}{card}", std::mem::take(&mut mark));
            position = position.play(card).unwrap_or(position);
        }
        text += &(row.join(" ") + "\n");
    }
    text + if position.tricks() > 0 { "*\n" } else { "" }
}

impl Record {
    /// The record as PBN, with this table as its `OptimumResultTable`. Of PBN, every other byte is kept, and an empty line is
    /// added before a game that lacks one. Any other notation is [written anew](Self::to_tidy_pbn).
    pub fn to_pbn(&self, table: Option<&TrickTable>) -> Vec<u8> {
        let around = |place: &Range<usize>| Some((self.text.get(..place.start)?, self.text.get(place.end..)?));
        let Some((before, after)) = self.table.as_ref().and_then(around) else { return self.to_tidy_pbn(table) };
        let Some(results) = table.map(optimum_results) else { return self.text.clone() };

        let is_new = before.len() + after.len() == self.text.len();
        let ends = |end: &&str| self.text.windows(end.len()).any(|bytes| bytes == end.as_bytes());
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(ends).unwrap_or("\n");
        let is_line_open = !after.iter().any(|byte| b"\r\n".contains(byte));
        let lines = [if is_new { "\n" } else { "" }, &results, if is_line_open { "\n" } else { "" }];
        let gap = if self.runs_on { line_end } else { "" };
        [before, lines.concat().replace('\n', line_end).as_bytes(), after, gap.as_bytes()].concat()
    }

    /// The board's number, room, conditions, deal, contract, result and play, and this table, in PBN's usual spelling. A
    /// strict reader takes that even where it refuses the file itself.
    pub fn to_tidy_pbn(&self, table: Option<&TrickTable>) -> Vec<u8> {
        let results = table.map(|table| optimum_results(table) + "\n").unwrap_or_default();
        self.board.as_ref().map(|board| game(board) + &results + "\n").unwrap_or_default().into()
    }
}
