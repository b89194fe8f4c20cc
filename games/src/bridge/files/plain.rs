//! Plain text: deals or links on lines of their own, and diagrams.

use super::notes::Notes;
use super::{Board, Record, each_line, lin};
use crate::bridge::notation::{holdings_in_line, is_deal_line, is_link, lin_of_link, read_hands, read_unmarked};
use crate::input::{quote, untag};
use crate::window::decode;

/// The board of a line. What follows a tab is taken for other columns.
fn board_of_line(line: &str, at: usize, notes: &mut Notes) -> Board {
    let first_column = line.split('\t').next().filter(|column| is_deal_line(column)).unwrap_or(line);
    let deal = untag(first_column, "Deal");
    if !is_link(deal) {
        return Board::new(read_hands(deal), at);
    }
    let mut in_link = Notes::new();
    let board = lin_of_link(deal).and_then(|lin| {
        let record = lin::record(lin.as_bytes(), &mut in_link);
        if record.text.len() < lin.trim_end().len() {
            in_link.warn(0, "only the link's first board is read");
        }
        record.board.ok_or_else(|| crate::InputError::new("the link's LIN has no deal: copy the whole link"))
    });
    notes.adopt(in_link, at);
    Board { line: at, ..board.unwrap_or_else(|error| Board::new(Err(error), at)) }
}

/// The deal at the start of some text, with what comes before it.
pub fn record(text: &[u8], notes: &mut Notes) -> Record {
    let mut record = Record::new(&[]);
    let mut length = 0;
    let mut first_holding = None;
    let mut holdings = 0;
    let mut first_prose = None;
    for (line, end) in each_line(text) {
        let is_comment = line.text.starts_with(['#', '%']);
        if !is_comment && is_deal_line(&line.text) {
            if first_holding.is_none() {
                record.board = Some(board_of_line(&line.text, line.at, notes));
                length = end;
            }
            break;
        }
        let more = if is_comment { 0 } else { holdings_in_line(&line.text) };
        // Without marks, two holdings that stand close count as one.
        if holdings >= 16 || holdings >= 12 && more > 0 && read_unmarked(&decode(&text[..length])).is_some() {
            break;
        }
        if ["dealer", "deals", "vul"].iter().any(|word| !is_comment && line.text.to_lowercase().contains(word)) {
            notes.warn(
                line.at,
                "a dealer or a vulnerability in plain text is not read, so par takes them from the options",
            );
        }
        length = end;
        holdings += more;
        if more > 0 {
            first_holding.get_or_insert(line.at);
        } else if !is_comment && !line.text.is_empty() {
            first_prose.get_or_insert(line);
        }
    }
    match (first_holding, first_prose) {
        // A word or two of prose can look like a holding.
        (Some(at), _) if holdings >= 4 => record.board = Some(Board::new(read_hands(&decode(&text[..length])), at)),
        (_, Some(line)) => {
            notes.warn(line.at, format!("text that is no deal is passed over, from {}", quote(&line.text)))
        }
        (Some(at), None) => notes.warn(at, "text that is no whole deal is passed over"),
        (None, None) => {}
    }
    record.text = text[..length].into();
    record
}
