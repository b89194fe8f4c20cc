//! Duplimate's DLM: lines such as `To board=16`, and one for each of 99 boards, whether or not it is in use.

use super::dup::deal_of_holders;
use super::field::each_line;
use super::record::Source;
use super::{Board, Record};
use crate::bridge::{Seat, Sketch};
use crate::input::{InputError, quote, refuse};

/// What the lines before the boards say.
#[derive(Default)]
pub struct Header {
    first_board: Option<u32>,
    last_board: Option<u32>,
    is_encrypted: bool,
}

/// Each of 26 letters, from `a` to `p`, gives the holders of two cards. Three digits follow: the exclusive or of those
/// letters and the board's number.
fn deal(number: u32, value: &str) -> Result<Sketch, InputError> {
    let remedy = "copy the file again from the program that made it";
    let are_letters = |(letters, _): &(&str, &str)| letters.bytes().all(|letter| (b'a'..=b'p').contains(&letter));
    let Some((letters, checksum)) = value.split_at_checked(26).filter(are_letters) else {
        refuse!("{} is not 26 letters from a to p and a checksum: {remedy}", quote(value))
    };
    if checksum.parse() != Ok(letters.bytes().fold(number, |sum, letter| sum ^ u32::from(letter))) {
        refuse!("the checksum {} does not fit the deal: {remedy}", quote(checksum));
    }
    deal_of_holders(std::array::from_fn(|card| {
        let pair = usize::from(letters.as_bytes()[card / 2] - b'a');
        Seat::ALL[if card % 2 == 0 { pair / 4 } else { pair % 4 }]
    }))
}

impl Header {
    fn is_in_use(&self, number: u32) -> bool {
        (self.first_board.unwrap_or(1)..=self.last_board.unwrap_or(u32::MAX)).contains(&number)
    }

    /// The first board in use of some text, with what comes before it.
    pub fn record(&mut self, text: &[u8]) -> Record {
        for (line, end) in each_line(text) {
            let Some((key, value)) = line.text.split_once('=') else { continue };
            let key = key.trim().to_lowercase();
            let value = value.trim();
            match key.as_str() {
                "from board" => self.first_board = value.parse().ok(),
                "to board" => self.last_board = value.parse().ok(),
                "crypto key" => self.is_encrypted = !["", "0"].contains(&value),
                _ => {}
            }
            let number = key.strip_prefix("board").and_then(|number| number.trim().parse().ok());
            if let Some(number) = number.filter(|&number| self.is_in_use(number)) {
                let encrypted = || InputError::new("the file is encrypted: save it with no key, or as PBN");
                let sketch = if self.is_encrypted { Err(encrypted()) } else { deal(number, value) };
                let board = Board::new(sketch, line.at).numbered(Some(number));
                return Record { board: Some(board), ..Record::new(&text[..end], Source::Bare) };
            }
        }
        Record::new(text, Source::Bare)
    }
}
