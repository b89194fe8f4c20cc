//! Records as PBN, with their tables.

use super::stated::{DECLARERS, STRAINS};
use super::{Board, Record};
use crate::bridge::TrickTable;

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
        tag("Contract", board.contract),
        tag("Result", board.result),
        tag("Room", room),
    ]
    .concat();
    if let Some(mut position) = board.opening().filter(|_| !board.play.is_empty()) {
        let first = position.leader();
        text += &tag("Play", Some(first));
        for trick in board.play.chunks(4) {
            let mut row = ["-"; 4].map(String::from);
            for &card in trick {
                row[(position.mover() as usize + 4 - first as usize) % 4] = card.to_string();
                position = position.play(card).unwrap_or(position);
            }
            text += &(row.join(" ") + "\n");
        }
        text += if position.tricks() > 0 { "*\n" } else { "" };
    }
    text
}

impl Record {
    /// The record as PBN, with this table as its `OptimumResultTable`. Of PBN, every other byte is kept. Of the other
    /// notations, the board's name, conditions, deal, contract, result and play are.
    pub fn to_pbn(&self, table: Option<&TrickTable>) -> Vec<u8> {
        let around =
            self.table.clone().and_then(|place| Some((self.text.get(..place.start)?, self.text.get(place.end..)?)));
        match (around, table.map(optimum_results)) {
            (Some((before, after)), Some(results)) => {
                let is_new = before.len() + after.len() == self.text.len();
                let ends = |end: &&str| self.text.windows(end.len()).any(|bytes| bytes == end.as_bytes());
                let line_end = ["\r\n", "\n", "\r"].into_iter().find(ends).unwrap_or("\n");
                let is_line_open = !after.iter().any(|byte| b"\r\n".contains(byte));
                let lines = [if is_new { "\n" } else { "" }, &results, if is_line_open { "\n" } else { "" }];
                [before, lines.concat().replace('\n', line_end).as_bytes(), after].concat()
            }
            (Some(_), None) => self.text.clone(),
            (None, results) => {
                let results = results.map(|results| results + "\n").unwrap_or_default();
                self.board.as_ref().map(|board| game(board) + &results + "\n").unwrap_or_default().into()
            }
        }
    }
}
