//! The files of dealing machines that have records of a fixed length, for boards in turn.
//!
//! | File | Bytes | A record has |
//! |---|---|---|
//! | BRI | 128 | Two digits for each card of North, East and South: 01 is the ace of spades, and 52 the two of clubs |
//! | DGE | 128 | The four hands from North, with each suit after its symbol in the character set of DOS |
//! | DUP | 156 | Both of those, and then two letters and the number of the file's first board |

use super::record::Source;
use super::{Board, Record};
use crate::bridge::sketch::Holdings;
use crate::bridge::{Cards, Seat, Sketch, Suit};
use crate::input::InputError;

const NUMBERS_BYTES: usize = 2 * 39;
const HANDS_BYTES: usize = 16 + 52;
/// Where DUP has the number of its first board.
const FIRST_BOARD: std::ops::Range<usize> = NUMBERS_BYTES + HANDS_BYTES + 2..NUMBERS_BYTES + HANDS_BYTES + 5;
const SUIT_SYMBOLS: [u8; 4] = [6, 3, 4, 5];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Bri,
    Dge,
    Dup,
}

pub struct Reader {
    layout: Layout,
    next_board: u32,
}

/// The deal in which these seats hold the cards of the pack, from the ace of spades down to the two of clubs.
pub fn deal_of_holders(holders: [Seat; 52]) -> Result<Sketch, InputError> {
    let mut holdings = Holdings::default();
    let ranks = Cards::PACK.ranks(Suit::Spades);
    for (suit, holders) in holders.chunks(13).enumerate() {
        ranks.chars().zip(holders).for_each(|(rank, &seat)| holdings[seat as usize][suit].to_mut().push(rank));
    }
    Sketch::of(&holdings)
}

fn damaged(cause: &str) -> InputError {
    InputError::new(format!("the record {cause}: copy the file again from the program that made it"))
}

fn numbered_cards(record: &[u8]) -> Result<Sketch, InputError> {
    let digits = record.get(..NUMBERS_BYTES).ok_or_else(|| damaged("is cut short"))?;
    let mut holders = [Seat::West; 52];
    for (place, pair) in digits.chunks(2).enumerate() {
        let card = str::from_utf8(pair).ok().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let holder = card.and_then(|card| holders.get_mut(card)).filter(|holder| **holder == Seat::West);
        *holder.ok_or_else(|| damaged("does not have 39 different cards from 01 to 52"))? = Seat::ALL[place / 13];
    }
    deal_of_holders(holders)
}

fn marked_hands(record: &[u8]) -> Result<Sketch, InputError> {
    let hands = record.get(..HANDS_BYTES).ok_or_else(|| damaged("is cut short"))?;
    let symbols = hands.iter().filter(|byte| SUIT_SYMBOLS.contains(byte));
    if !symbols.eq(SUIT_SYMBOLS.iter().cycle().take(16)) {
        return Err(damaged("does not have four hands of four suits"));
    }
    let mut holdings = Holdings::default();
    for (holding, ranks) in
        holdings.as_flattened_mut().iter_mut().zip(hands.split(|byte| SUIT_SYMBOLS.contains(byte)).skip(1))
    {
        *holding = String::from_utf8_lossy(ranks);
    }
    Sketch::of(&holdings)
}

fn both_halves(record: &[u8]) -> Result<Sketch, InputError> {
    let sketch = numbered_cards(record)?;
    let hands = &record[NUMBERS_BYTES..];
    if hands.first() == Some(&SUIT_SYMBOLS[0]) && marked_hands(hands)? != sketch {
        return Err(damaged("has two different deals"));
    }
    Ok(sketch)
}

impl Reader {
    /// For a file that starts as one of these does.
    pub fn of(text: &[u8]) -> Option<Reader> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start();
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_flag = |place: usize| text.get(place).is_some_and(|byte| b"YN".contains(byte));
        let layout = match (digits, text.get(digits)) {
            (0, Some(&first)) if first == SUIT_SYMBOLS[0] => Layout::Dge,
            (NUMBERS_BYTES, next) if next == Some(&SUIT_SYMBOLS[0]) || is_flag(FIRST_BOARD.start - 1) => Layout::Dup,
            (NUMBERS_BYTES, _) => Layout::Bri,
            _ => return None,
        };
        let number = text.get(FIRST_BOARD).filter(|_| layout == Layout::Dup);
        let number = number.and_then(|digits| str::from_utf8(digits).ok()?.trim().parse().ok());
        Some(Reader { layout, next_board: number.filter(|&number| number > 0).unwrap_or(1) })
    }

    /// The record at the start of some text. An editor may have ended it with a new line.
    pub fn record(&mut self, text: &[u8]) -> Record {
        let unmarked = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let padding = unmarked.iter().take_while(|byte| byte.is_ascii_whitespace() || b"\0\x1a".contains(byte)).count();
        let start = text.len() - unmarked.len() + padding;
        let size = if self.layout == Layout::Dup { 156 } else { 128 };
        let length = text[start..].iter().take(size).take_while(|byte| !b"\r\n".contains(byte)).count();
        let bytes = &text[start..start + length];
        let mut record = Record::new(&text[..start + length], Source::Bare);
        if !bytes.is_empty() {
            let sketch = match self.layout {
                Layout::Bri => numbered_cards(bytes),
                Layout::Dge => marked_hands(bytes),
                Layout::Dup => both_halves(bytes),
            };
            record.board = Some(Board::new(sketch, start).numbered(Some(self.next_board)));
            self.next_board = self.next_board.saturating_add(1);
        }
        record
    }
}
