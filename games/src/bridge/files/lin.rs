//! Bridge Base Online's notation: keys of two letters and their values, each ended by a bar.

use super::{Board, Record, decode};
use crate::bridge::{Contract, Deal, Seat};
use crate::input::{InputError, quote, refuse};

/// The board at the start of some text. It ends where the next one's room, players or deal are given.
pub fn record(text: &[u8]) -> Record {
    let (mut pairs, mut at, mut deal_at) = (Vec::<(String, String)>::new(), 0, None);
    let field = |at: usize| text[at..].split(|&byte| byte == b'|').next().unwrap_or_default();
    while at < text.len() {
        let (word, start) = (field(at), at);
        // What comes before the key on earlier lines is a title or a value that lacks its bar.
        let key = decode(word.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next().unwrap_or_default());
        let key = key.trim_start_matches('\u{feff}').to_lowercase();
        if deal_at.is_some() && ["md", "qx", "pn"].contains(&key.as_str()) {
            break;
        }
        at = (at + word.len() + 1).min(text.len());
        if key.len() == 2 {
            // Only chat runs over several lines.
            let value = field(at).split(|byte| key != "nt" && b"\r\n".contains(byte)).next().unwrap_or_default();
            at += value.len() + usize::from(text.get(at + value.len()) == Some(&b'|'));
            deal_at = deal_at.or((key == "md").then_some(start + word.len()));
            pairs.push((key, decode(value).trim().into()));
        }
    }
    let values = |key: &'static str| pairs.iter().filter(move |pair| pair.0 == key).map(|pair| pair.1.as_str());
    let board = values("md").next().map(|deal| {
        let dealer = deal.get(..1).and_then(|digit| "1234".find(digit)).map(|turn| Seat::South.after(turn));
        let mut board = Board::new(hands(deal.trim_start_matches(['0', '1', '2', '3', '4'])));
        let heading = values("ah").next().map(|name| name.trim_start_matches("Board").trim());
        let room = values("qx").next().and_then(|room| room.split(',').next());
        (board.line, board.dealer) = (deal_at.unwrap_or(0), dealer);
        board.name = room.or(heading).filter(|name| !name.is_empty()).map(Into::into);
        board.vulnerability = board.readable(values("sv").next().map(str::parse));
        board.imply_conditions();
        board.contract = dealer.and_then(|dealer| Contract::of_auction(dealer, values("mb").flat_map(calls)));
        let cards: Vec<&str> = values("pc").filter(|card| !card.is_empty()).collect();
        board.play_out(|count, _| cards.get(count).copied());
        board
    });
    Record { text: text[..at].into(), board, table: None }
}

/// One value may hold several calls, as in `1Np3Nppp`.
fn calls(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(['!', ' ', '-']);
        let starts = |word: &&&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let length = match text.chars().next()? {
            '1'..='7' if text.get(1..3).is_some_and(|strain| strain.eq_ignore_ascii_case("nt")) => 3,
            '1'..='7' => 2,
            _ => ["pass", "rdbl", "dbl", "xx"].iter().find(starts).map_or(1, |word| word.len()),
        };
        let call;
        (call, text) = text.split_at_checked(length).unwrap_or((text, ""));
        Some(call)
    })
}

/// Hands from South, each as suits' letters followed by their ranks.
fn hands(text: &str) -> Result<Deal, InputError> {
    let mut hands = vec![[const { String::new() }; 4]; 4];
    for (place, hand) in text.split(',').enumerate().filter(|(_, hand)| !hand.trim().is_empty()) {
        let mut suit = None;
        for letter in hand.chars().filter(|letter| !letter.is_whitespace()) {
            match ("SHDC".find(letter.to_ascii_uppercase()), hands.get_mut(place).zip(suit)) {
                (Some(named), _) => suit = Some(named),
                (None, Some((hand, suit))) if letter != '.' => hand[suit].push(letter),
                _ => refuse!("the deal {} is not four hands such as SAK2HQJ3DT984C765, with commas", quote(text)),
            }
        }
    }
    format!("S:{}", hands.iter().map(|hand| hand.join(".")).collect::<Vec<_>>().join(" ")).parse()
}
