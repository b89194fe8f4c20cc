//! One hand, with dots between its suits or a mark before each; and deals that are lists of such hands.

use super::plain;
use crate::bridge::sketch::{Holdings, is_void, read_holding};
use crate::bridge::{Card, Cards, Seat, Sketch, Suit};
use crate::input::{InputError, quote, refuse};
use std::borrow::Cow;
use std::str::FromStr;

/// The hands of a PBN deal. Where each suit has its mark, a hand may have spaces in it, and starts with its spades.
pub fn split(hands: &str) -> Vec<&str> {
    let is_spades = |letter| Suit::from_char(letter) == Some(Suit::Spades);
    let words: Vec<&str> = hands.split_whitespace().collect();
    if words.len() <= 4 || !hands.trim_start().starts_with(is_spades) || hands.contains(['.', '\n', '\r']) {
        return words;
    }
    let starts: Vec<usize> = hands.match_indices(is_spades).map(|(start, _)| start).chain([hands.len()]).collect();
    starts.windows(2).map(|ends| hands[ends[0]..ends[1]].trim()).collect()
}

/// A hand's four holdings. `owner` is for messages.
pub fn holdings<'a>(owner: &str, hand: &'a str) -> Result<[Cow<'a, str>; 4], InputError> {
    let mut holdings = <[Cow<str>; 4]>::default();
    if is_void(hand) {
        return Ok(holdings);
    }
    if !hand.contains('.') && hand.starts_with(|letter| Suit::from_char(letter).is_some()) {
        let mut suit = Suit::Spades;
        for letter in hand.chars().filter(|letter| !letter.is_whitespace()) {
            match Suit::from_char(letter) {
                Some(marked) => suit = marked,
                None => holdings[suit as usize].to_mut().push(letter),
            }
        }
        return Ok(holdings);
    }

    let suits = 1 + hand.bytes().filter(|&byte| byte == b'.').count();
    if suits != 4 {
        let remedy = "write spades.hearts.diamonds.clubs, with three dots";
        refuse!("{owner}'s hand {} has {suits} suits, not 4: {remedy}", quote(hand));
    }
    for (suit, part) in Suit::ALL.into_iter().zip(hand.split('.')) {
        let ranks = part.strip_prefix(|letter| Suit::from_char(letter) == Some(suit)).unwrap_or(part);
        if let Some(marked) = ranks.chars().next().and_then(Suit::from_char) {
            let remedy = "write the suits in the order spades, hearts, diamonds, clubs";
            refuse!("{owner}'s {} {} are marked as {}: {remedy}", suit.name(), quote(part), marked.name());
        }
        holdings[suit as usize] = ranks.into();
    }
    Ok(holdings)
}

/// The holdings of a hand that stands by itself, so may have spaces in it, or be a list such as `SQ S9 HA`.
fn lone_holdings(owner: &str, text: &str) -> Result<[Cow<'static, str>; 4], InputError> {
    let text = plain(text);
    let text = text.trim().trim_matches(['"', '\'']);
    if let Ok(cards) = Card::parse_list(text) {
        return Ok(Suit::ALL.map(|suit| {
            cards.iter().filter(|card| card.suit() == suit).map(|&card| Cards::from(card).ranks(suit)).collect()
        }));
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let has_marks = text.contains(|letter| Suit::from_char(letter).is_some());
    let hand = match words.len() {
        _ if text.contains('.') => words.concat(),
        4 if !has_marks => words.join("."),
        _ => text.into(),
    };
    Ok(holdings(owner, &hand)?.map(|ranks| ranks.into_owned().into()))
}

/// The value of LIN's `md`: a digit for the dealer, and hands from South, between commas.
pub fn lin_deal(text: &str) -> Result<Sketch, InputError> {
    let mut all = Holdings::default();
    let hands = text.trim_start_matches(['0', '1', '2', '3', '4']).split(',').map(str::trim);
    for (place, hand) in hands.enumerate().filter(|(_, hand)| !hand.is_empty()) {
        if place > 3 || hand.contains('.') || !hand.starts_with(|letter| Suit::from_char(letter).is_some()) {
            refuse!("the deal {} is not four hands such as SAK2HQJ3DT984C765, with commas", quote(text));
        }
        let seat = Seat::South.after(place);
        all[seat as usize] = holdings(seat.name(), hand)?;
    }
    Sketch::of(&all)
}

/// The value of RBN's `H`: a seat, and hands clockwise, each after a colon or a semicolon. Last dots may be left out.
pub fn rbn_deal(text: &str) -> Result<Sketch, InputError> {
    let mut parts = text.split([':', ';']).map(str::trim);
    let first: Seat = parts.next().unwrap_or_default().parse()?;
    let mut all = Holdings::default();
    for (place, hand) in parts.enumerate().filter(|(_, hand)| !["", "?"].contains(hand)) {
        if place > 3 {
            refuse!("the deal {} has more than 4 hands: remove one", quote(text));
        }
        let seat = first.after(place);
        let missing_dots = ".".repeat(3usize.saturating_sub(hand.matches('.').count()));
        all[seat as usize] =
            holdings(seat.name(), &format!("{hand}{missing_dots}"))?.map(|ranks| ranks.into_owned().into());
    }
    Sketch::of(&all)
}

impl Sketch {
    /// The deal of four hands, clockwise from North, such as `AQx.K2..5`, `♠AQx ♥K2 ♣5`, `AQx K2 - 5`, or `-` for none.
    ///
    /// # Errors
    /// If a hand is misspelt, two share a card, or a suit would have more than 13 cards.
    pub fn of_hands(hands: [&str; 4]) -> Result<Sketch, InputError> {
        let mut holdings = Holdings::default();
        for seat in Seat::ALL {
            holdings[seat as usize] = lone_holdings(seat.name(), hands[seat as usize])?;
        }
        Sketch::of(&holdings)
    }
}

impl FromStr for Cards {
    type Err = InputError;

    /// Reads a hand, such as `KJ..5.` or `♠KJ ♦5`, or a list of cards.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let owner = "the list";
        let holdings = lone_holdings(owner, text)?;
        let mut cards = Cards::NONE;
        for (suit, holding) in Suit::ALL.into_iter().zip(holdings) {
            let (named, 0) = read_holding(owner, suit, &holding)? else {
                refuse!("{owner}'s {} {} have an x: name each card", suit.name(), quote(&holding))
            };
            cards = cards | named;
        }
        Ok(cards)
    }
}
