//! Portable Bridge Notation.

use super::tokens::{Token, Tokens};
use super::{Board, Record, StatedTable};
use crate::bridge::{Contract, Seat, Strain};
use crate::input::{InputError, quote};
use std::collections::HashMap;
use std::ops::Range;

/// The order of the digits in `DoubleDummyTricks`, and of the rows of an `OptimumResultTable`.
pub const DECLARERS: [Seat; 4] = [Seat::North, Seat::South, Seat::East, Seat::West];
pub const STRAINS: [Strain; 5] = [Strain::NoTrump, Strain::Spades, Strain::Hearts, Strain::Diamonds, Strain::Clubs];

struct Tag {
    value: String,
    section: Vec<String>,
    bytes: Range<usize>,
}

/// The values that a later game may take over by writing `#`.
#[derive(Default)]
pub struct Previous(HashMap<&'static str, String>);

struct Game(HashMap<String, Tag>);

/// The game at the start of some text. It ends at an empty line, or where a tag that no game has twice comes again.
pub fn record(text: &[u8], previous: &mut Previous) -> Record {
    let (mut tags, mut last, mut length) = (HashMap::new(), String::new(), text.len());
    for (token, bytes) in Tokens::new(text) {
        let is_again = |name: &str| {
            ["deal", "board", "event", "dealer"].contains(&name) && tags.contains_key(name) && tags.contains_key("deal")
        };
        match token {
            Token::EmptyLine => length = bytes.end,
            Token::Tag { name, .. } if is_again(&name) => length = bytes.start,
            Token::Tag { name, value } => {
                last.clone_from(&name);
                tags.insert(name, Tag { value, section: Vec::new(), bytes });
                continue;
            }
            Token::Word(word) => {
                if let Some(tag) = tags.get_mut(&last) {
                    tag.bytes.end = bytes.end;
                    tag.section.push(word);
                }
                continue;
            }
        }
        break;
    }
    let (mut game, text) = (Game(tags), &text[..length]);
    game.inherit(previous);
    let end = text.trim_ascii_end().len();
    let table = game.0.get("optimumresulttable").map_or(end..end, |tag| tag.bytes.clone());
    Record { text: text.into(), board: game.board(), table: Some(table) }
}

/// The words of an auction or a play, without notes and marks.
fn actions(tag: &Tag) -> Vec<&str> {
    let words = tag.section.iter().filter(|word| !word.starts_with(['$', '=', '^']));
    words.filter_map(|word| word.split(['!', '?', '=', '$']).next()).filter(|word| !word.is_empty()).collect()
}

impl Game {
    fn inherit(&mut self, previous: &mut Previous) {
        for name in ["deal", "board", "dealer", "vulnerable", "contract", "declarer"] {
            let Some(tag) = self.0.get_mut(name) else { continue };
            tag.value = match tag.value.as_str() {
                "#" => previous.0.get(name).cloned().unwrap_or_default(),
                value => value.trim_start_matches("##").into(),
            };
            previous.0.insert(name, tag.value.clone());
        }
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|tag| tag.value.as_str()).filter(|value| !["", "?"].contains(value))
    }

    fn board(&self) -> Option<Board> {
        let tag = self.0.get("deal")?;
        let empty = || Err(InputError::new("its Deal tag is empty: fill it in, or remove the board"));
        let mut board = Board::new(self.value("deal").map_or_else(empty, str::parse));
        (board.line, board.name) = (tag.bytes.start, self.value("board").map(Into::into));
        board.dealer = board.readable(self.value("dealer").filter(|&dealer| dealer != "-").map(str::parse));
        board.vulnerability = board.readable(self.value("vulnerable").map(str::parse));
        board.imply_conditions();
        board.contract = self.contract();
        if let Some((play, Ok(first))) = self.0.get("play").map(|tag| (actions(tag), tag.value.parse::<Seat>())) {
            // A row is a trick, and its columns are seats from the opening leader.
            let play = play.split(|&word| word == "*" || word == "+").next().unwrap_or_default();
            let column = |mover: Seat| (mover as usize + 4 - first as usize) % 4;
            board.play_out(|count, mover| {
                play.get(count / 4 * 4 + column(mover)).copied().filter(|word| !word.starts_with('-'))
            });
        }
        let digits = self.value("doubledummytricks").map(digits);
        let rows = self.0.get("optimumresulttable").map(rows);
        board.stated = [digits, rows].into_iter().filter_map(|table| board.readable(table)).collect();
        Some(board)
    }

    fn contract(&self) -> Option<Contract> {
        let declarer = self.value("declarer").and_then(|seat| seat.trim_start_matches('^').parse().ok());
        let of_auction = || {
            let auction = self.0.get("auction")?;
            Contract::of_auction(auction.value.parse().ok()?, actions(auction).into_iter())
        };
        self.value("contract").zip(declarer).and_then(|(text, seat)| Contract::parse(text, seat)).or_else(of_auction)
    }
}

fn digits(text: &str) -> Result<StatedTable, InputError> {
    let digit = |letter: char| letter.to_digit(16).map(|digit| Some(digit as u8).filter(|&digit| digit < 14));
    let digits = text.chars().map(|letter| digit(letter).or("*-?".contains(letter).then_some(None)));
    let Some(digits) = digits.collect::<Option<Vec<_>>>().filter(|digits| digits.len() == 20) else {
        return Err(InputError::new(format!("DoubleDummyTricks {} is not 20 hexadecimal digits", quote(text))));
    };
    let mut table = StatedTable { tag: "DoubleDummyTricks", cells: Default::default() };
    for (place, tricks) in digits.into_iter().enumerate() {
        table.cells[STRAINS[place % 5] as usize][DECLARERS[place / 5] as usize] = tricks;
    }
    Ok(table)
}

fn rows(tag: &Tag) -> Result<StatedTable, InputError> {
    let heading: Vec<String> =
        tag.value.split(';').map(|column| column.trim_matches(['+', '-', ' ']).to_lowercase()).collect();
    let mut table = StatedTable { tag: "OptimumResultTable", cells: Default::default() };
    for row in tag.section.chunks(heading.len()) {
        let cell = |name| Some(row.get(heading.iter().position(|column| column.starts_with(name))?)?.trim_matches('"'));
        let mut read = || {
            let (strain, seat) =
                (cell("denomination")?.parse::<Strain>().ok()?, cell("declarer")?.parse::<Seat>().ok()?);
            let tricks = cell("result")?;
            table.cells[strain as usize][seat as usize] =
                if ["-", "?"].contains(&tricks) { None } else { Some(tricks.parse().ok()?) };
            Some(())
        };
        let wrong =
            || format!("the OptimumResultTable row {} is not a declarer, a strain and tricks", quote(&row.join(" ")));
        read().ok_or_else(|| InputError::new(wrong()))?;
    }
    Ok(table)
}
