//! Richard's Bridge Notation: a line for each item, which starts with its letter, and an empty line after each record.

use super::auction::{Auction, split_calls};
use super::board::read_tricks;
use super::field::{Field, each_line};
use super::notes::Notes;
use super::play::Order;
use super::record::Source;
use super::{Board, Record};
use crate::bridge::notation::rbn_deal;
use crate::bridge::{Contract, Seat, Suit, Vulnerability};
use crate::input::{InputError, quote};

/// The last board. A record that leaves out `B` or `H` has the one before.
#[derive(Default)]
pub struct Previous {
    name: Option<String>,
    hands: Option<String>,
    dealer: Option<Seat>,
    vulnerability: Option<Vulnerability>,
}

/// Whether a line gives the hands, such as `H N:AK.QJ…`.
pub fn is_hands_line(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'H', b' ', b'N' | b'E' | b'S' | b'W', b':' | b';', ..])
}

/// Tricks between colons, such as `SK54T:SA87H3`. A card has its suit only if it is led, or is of another suit than that.
fn split_cards(field: &Field) -> Vec<Field> {
    let mut cards = Vec::new();
    for trick in field.text.split([':', ';']) {
        let mut led = None;
        let mut suit = None;
        let mut letters = trick.chars();
        while let Some(letter) = letters.next() {
            match letter {
                // The number of a note follows.
                '^' => drop(letters.next()),
                '!' | '?' | '*' | ' ' | 'Y' => {}
                _ if Suit::from_char(letter).is_some() => {
                    suit = Some(letter);
                    led.get_or_insert(letter);
                }
                // A card that does not matter, and is not named.
                '-' | '+' | '~' | '.' => cards.push("-".into()),
                rank => cards.push(suit.take().or(led).into_iter().chain([rank]).collect()),
            }
        }
    }
    cards.into_iter().map(|text| Field { text, at: field.at }).collect()
}

/// Such as `4SX:N`, with `R` for a redouble.
fn read_contract(text: &str) -> Result<Contract, InputError> {
    let contract = text
        .split_once(':')
        .and_then(|(bid, seats)| Contract::parse(&bid.replace('R', "XX"), seats.get(..1)?.parse().ok()?));
    contract.ok_or_else(|| {
        InputError::new(format!("the contract {} is not such as 4SX:N, and is passed over", quote(text)))
    })
}

/// Such as `SZ:1SP2SP:4SA`, which starts with the dealer and the vulnerability. Without those, West deals.
fn read_auction(board: &mut Board, field: &Field, notes: &mut Notes) -> Option<Auction> {
    let starts_with_call = field.text.starts_with(['1', '2', '3', '4', '5', '6', '7', 'P', 'A', 'Y']);
    let (conditions, calls) = if starts_with_call {
        ("W", field.text.as_str())
    } else {
        field.text.split_once(':').unwrap_or((&field.text, ""))
    };
    let letter = |place| conditions.chars().nth(place).filter(|letter| !"?X".contains(*letter));
    let part = |text: String| Field { text, at: field.at };
    board.dealer = notes.read(letter(0).map(|seat| part(seat.into())).as_ref(), str::parse::<Seat>).or(board.dealer);
    // Z is for zero.
    board.vulnerability = notes
        .read(letter(1).map(|sides| part(sides.to_string().replace('Z', "0"))).as_ref(), str::parse)
        .or(board.vulnerability);
    board.imply_conditions();
    Auction::read(board.dealer?, &split_calls(&part(calls.into())), notes)
}

/// The record at the start of some text.
pub fn record(text: &[u8], previous: &mut Previous, notes: &mut Notes) -> Record {
    let mut items: Vec<(char, Field)> = Vec::new();
    let mut length = 0;
    let mut is_in_comment = false;
    for (line, end) in each_line(text) {
        let label = match line.text.as_bytes() {
            [label] | [label, b' ', ..] if label.is_ascii_alphanumeric() && !is_in_comment => Some(char::from(*label)),
            _ => None,
        };
        if label.is_some_and(|label| "BH".contains(label) && items.iter().any(|(earlier, _)| *earlier == label)) {
            break;
        }
        length = end;
        match label {
            _ if line.text.is_empty() => break,
            _ if is_in_comment || line.text.starts_with('{') => is_in_comment = !line.text.ends_with('}'),
            Some(label) => items.push((label, Field { text: line.text[1..].trim().into(), at: line.at })),
            None if line.text.starts_with('%') => {}
            None => notes.warn(line.at, format!("{} has no label, and is passed over", quote(&line.text))),
        }
    }
    let item = |label: char| items.iter().find(|item| item.0 == label).map(|item| &item.1);
    let mut record = Record::new(&text[..length], Source::Text);
    let name = item('B').map(|name| name.text.split(':').next().unwrap_or_default().to_string());
    let is_same_name = name.is_none() || name == previous.name;
    previous.name = name.or(previous.name.take());
    let Some(first) = "HACPR".chars().find_map(item) else { return record };
    previous.hands = item('H').map(|hands| hands.text.clone()).or(previous.hands.take());
    let Some(hands) = &previous.hands else {
        notes.warn(first.at, "this record has no hands, and is passed over");
        return record;
    };

    let mut board = Board::new(rbn_deal(hands), first.at);
    board.name = previous.name.clone().filter(|name| !name.is_empty());
    if item('H').is_none() && is_same_name {
        board.dealer = previous.dealer;
        board.vulnerability = previous.vulnerability;
    } else if item('H').is_none() {
        notes.warn(first.at, "this board has a number of its own but no hands, so it has those of the board before");
    }
    let auction = item('A').and_then(|field| read_auction(&mut board, field, notes)).unwrap_or_default();
    board.imply_conditions();
    previous.dealer = board.dealer;
    previous.vulnerability = board.vulnerability;
    let cards = item('P').map(split_cards).unwrap_or_default();
    let contract = notes.read(item('C').filter(|contract| contract.text != "P"), read_contract);
    board.set_contract(contract.or_else(|| auction.likely_contract(!cards.is_empty(), notes)));
    board.follow(&cards, Order::AsPlayed, notes);
    // The score follows the tricks.
    let result = item('R').filter(|result| result.text.starts_with(|letter: char| letter.is_ascii_digit()));
    let tricks = notes.read(result, |text| read_tricks(text.split(['+', '-', ':', '=']).next().unwrap_or(text)));
    board.settle_result(tricks.zip(result.map(|result| result.at)), notes);
    record.board = Some(board);
    record
}
