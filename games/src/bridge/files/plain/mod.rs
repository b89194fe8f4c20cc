//! Plain text: deals or links on lines of their own, and diagrams, with whatever is written around them.

mod conditions;
mod fact;
mod heading;
mod lines;
mod row;

use super::field::each_line;
use super::notes::Notes;
use super::record::Source;
use super::{Board, Record};
use crate::bridge::Seat;
use crate::bridge::notation::{names_hands, read_diagrams};
use crate::input::quote;
use lines::{Line, Lines};

#[derive(Default)]
pub struct Reader {
    /// Whose hands a spreadsheet's columns have, if its first row says.
    columns: Option<[Seat; 4]>,
}

/// The boards of a diagram. The last two lines `above` it may have a seat, and its player.
fn boards_of_diagram(above: &[Line], diagram: &[Line]) -> Vec<Board> {
    let nearest = above.iter().rev().map(|line| line.heading.rest.as_str()).filter(|rest| !rest.is_empty());
    let names = nearest.take(2).enumerate().find(|(_, rest)| names_hands(rest));
    // With a line between, four names are the top of an auction.
    let names = names.filter(|(place, rest)| *place == 0 || rest.split_whitespace().count() < 4).map(|(_, rest)| rest);
    let lines: Vec<&str> = names.into_iter().chain(diagram.iter().map(|line| line.heading.rest.as_str())).collect();
    let at = diagram.first().map_or(0, |line| line.at);
    read_diagrams(&lines.join("\n")).into_iter().map(|sketch| Board::new(sketch, at)).collect()
}

impl Reader {
    /// The first deal of some text, with what comes before it and its caption. Any boards to its right go `beside`.
    pub fn record(&mut self, text: &[u8], beside: &mut Vec<Board>, notes: &mut Notes) -> Record {
        let mut lines = Lines::new(text, each_line(text));
        let Some(deal) = lines.next_deal(0) else {
            if let Some(line) = lines.read.iter().find(|line| !line.text.starts_with(['#', '%'])) {
                notes.warn(line.at, format!("text that is no deal is passed over, from {}", quote(&line.text)));
            }
            return Record::new(text, Source::Text);
        };
        let next = lines.next_deal(deal.end).map(|next| next.start);
        let lines = lines.read;
        let below = &lines[deal.end..next.unwrap_or(lines.len())];
        let end =
            deal.end + conditions::caption_length(&lines[..deal.end], below, next.map(|next| &lines[next]), notes);

        let above = &lines[..deal.start];
        let first = &lines[deal.start];
        let mut source = Source::Text;
        let mut boards = if first.is_deal {
            self.columns = above.iter().rev().find_map(|line| row::named_hands(&line.text)).or(self.columns);
            let (board, is_bare) = row::board(&first.text, first.at, self.columns.unwrap_or(Seat::ALL), notes);
            if is_bare && end == 1 {
                source = Source::Bare;
            }
            vec![board]
        } else {
            boards_of_diagram(above, &lines[deal])
        };
        conditions::settle(&mut boards, &lines[..end], notes);
        let mut boards = boards.into_iter();
        let record = Record { board: boards.next(), ..Record::new(&text[..lines[end - 1].end], source) };
        beside.extend(boards);
        record
    }
}
