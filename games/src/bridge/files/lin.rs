//! Bridge Base Online's notation: keys of two letters and their values, each ended by a bar.

use super::auction::{Auction, split_calls};
use super::board::read_tricks;
use super::field::Field;
use super::notes::Notes;
use super::play::Order;
use super::record::Source;
use super::{Board, Record};
use crate::bridge::notation::lin_deal;
use crate::bridge::{Seat, Suit};
use crate::window::decode;

/// The keys that may come before a board's deal: its room, its players, two that reset the screen, its heading and its
/// vulnerability.
const HEADING_KEYS: [&str; 6] = ["qx", "pn", "st", "rh", "ah", "sv"];

struct Pair {
    key: String,
    /// Its offset is the key's.
    value: Field,
    starts_line: bool,
}

fn pairs(text: &[u8]) -> impl Iterator<Item = Pair> {
    let field = |at: usize| text[at..].split(|&byte| byte == b'|').next().unwrap_or_default();
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < text.len() {
            // What comes before the key on earlier lines is a title or a value that lacks its bar.
            let before_bar = field(at);
            let word = before_bar.trim_ascii_end();
            let key = word.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
            let key_at = at + word.len() - key.len();
            let key = decode(key).trim_start_matches('\u{feff}').to_lowercase();
            at = (at + before_bar.len() + 1).min(text.len());
            if key.len() == 2 {
                // Only chat runs over several lines.
                let value = field(at).split(|byte| key != "nt" && b"\r\n".contains(byte)).next().unwrap_or_default();
                at += value.len() + usize::from(text.get(at + value.len()) == Some(&b'|'));
                let value = Field { text: decode(value).trim().into(), at: key_at };
                return Some(Pair {
                    key,
                    value,
                    starts_line: text[..key_at].last().is_some_and(|byte| b"\r\n".contains(byte)),
                });
            }
        }
        None
    })
}

/// The pairs of the first board, and where the next starts.
fn first_board(text: &[u8]) -> (Vec<Pair>, usize) {
    let mut read: Vec<Pair> = Vec::new();
    let mut has_deal = false;
    for pair in pairs(text) {
        if has_deal && pair.key == "qx" {
            return (read, pair.value.at);
        }
        if has_deal && pair.key == "md" {
            // The headings just before this deal may be its own, or the last of the board before.
            let headings =
                read.iter().rposition(|pair| !HEADING_KEYS.contains(&pair.key.as_str())).map_or(0, |last| last + 1);
            let is_next = |&place: &usize| {
                let Pair { key, starts_line, .. } = &read[place];
                let is_repeated = read[..place].iter().any(|earlier| earlier.key == *key);
                let is_one_a_line = read[headings - 1].starts_line && pair.starts_line;
                is_repeated
                    || key == "pn" && !read[place..].iter().any(|later| later.starts_line)
                    || *starts_line && !is_one_a_line
            };
            let next = (headings..read.len()).find(is_next).unwrap_or(read.len());
            let end = read.get(next).unwrap_or(&pair).value.at;
            read.truncate(next);
            return (read, end);
        }
        has_deal |= pair.key == "md";
        read.push(pair);
    }
    (read, text.len())
}

/// One value may hold several cards, as in `SAS2`.
fn split_cards(field: &Field) -> Vec<Field> {
    let is_suit = |letter| Suit::from_char(letter).is_some();
    let letters: Vec<char> = field.text.chars().filter(|letter| !letter.is_whitespace()).collect();
    let cards = letters.chunk_by(|_, &next| !(is_suit(next) && is_suit(letters[0])));
    cards.map(|card| Field { text: card.iter().collect(), at: field.at }).collect()
}

/// The board at the start of some text.
pub fn record(text: &[u8], notes: &mut Notes) -> Record {
    let (pairs, length) = first_board(text);
    let values = |key: &'static str| pairs.iter().filter(move |pair| pair.key == key).map(|pair| &pair.value);
    let mut record = Record::new(&text[..length], Source::Text);
    let calls: Vec<Field> = values("mb").flat_map(split_calls).collect();
    let cards: Vec<Field> = values("pc").flat_map(split_cards).collect();
    let Some(deal) = values("md").next() else {
        calls
            .iter()
            .chain(&cards)
            .take(1)
            .for_each(|first| notes.warn(first.at, "calls and cards with no deal are passed over"));
        return record;
    };

    let mut board = Board::new(lin_deal(&deal.text), deal.at);
    let heading = values("ah").next().map(|name| name.text.trim_start_matches("Board").trim());
    let room = values("qx").rfind(|room| room.at < deal.at).and_then(|room| room.text.split(',').next());
    board.name = room.or(heading).filter(|name| !name.is_empty()).map(Into::into);
    board.dealer = deal.text.get(..1).and_then(|digit| "1234".find(digit)).map(|turn| Seat::South.after(turn));
    board.vulnerability = notes.read(values("sv").next(), str::parse);
    board.imply_conditions();

    if let Some(undo) = values("up").chain(values("ub")).next() {
        notes.warn(undo.at, "this takes back a call or a card, which is not followed");
    }
    match (board.dealer, calls.first()) {
        (None, Some(first)) => notes.warn(first.at, "the auction is passed over, since nothing says who dealt"),
        (None, None) => {}
        (Some(dealer), _) => {
            let auction = Auction::read(dealer, &calls, notes).unwrap_or_default();
            board.set_contract(auction.likely_contract(!cards.is_empty(), notes));
        }
    }
    board.follow(&cards, Order::AsPlayed, notes);
    let claim = values("mc").next_back().filter(|claim| board.contract.is_some() && !claim.text.is_empty());
    board.settle_result(notes.read(claim, read_tricks).zip(claim.map(|claim| claim.at)), notes);
    record.board = Some(board);
    record
}
