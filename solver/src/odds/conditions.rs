//! What is known of a hand without seeing it.

use setrograde_games::bridge::{Card, Cards, Seat, Strain, Suit};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::ops::RangeInclusive;

const EXAMPLE: &str = "\"W spades 5+, W points 12-14, E has HK, E lacks CA CK\"";

/// Something true of a hand as it was before the cards played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// It has so many cards of a suit.
    Length(Seat, Suit, RangeInclusive<u8>),
    /// It has so many points, at 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
    Points(Seat, RangeInclusive<u8>),
    /// It has all of these cards.
    Has(Seat, Cards),
    /// It has none of these cards.
    Lacks(Seat, Cards),
}

impl Condition {
    /// Conditions between commas, such as `W spades 5+, W points 12-14, E has HK, E lacks CA CK`. A range is also written
    /// `3`, `3-`, `<=3` or `>4`, and may come before its suit.
    ///
    /// # Errors
    /// If one of them makes no sense.
    pub fn parse_list(text: &str) -> Result<Vec<Condition>> {
        text.split([',', ';', '\n']).map(str::trim).filter(|text| !text.is_empty()).map(parse).collect()
    }
}

fn parse(text: &str) -> Result<Condition> {
    let refusal = || {
        let parts = "a seat, then a suit or \"points\" with a range, or \"has\" or \"lacks\" with cards";
        Error::input(format!("{} is not a condition: write {parts}, as in {EXAMPLE}", quote(text)))
    };
    let (seat, rest) = text.split_once(|c: char| c == ':' || c.is_whitespace()).ok_or_else(refusal)?;
    let seat: Seat = seat.parse().map_err(|_| refusal())?;
    let rest = rest.trim().to_lowercase();
    let cards_after = |verb: &str| Some(Cards::from_iter(Card::parse_list(rest.strip_prefix(verb)?).ok()?));
    if let Some(cards) = cards_after("has").filter(|cards| !cards.is_empty()) {
        return Ok(Condition::Has(seat, cards));
    }
    if let Some(cards) = cards_after("lacks").filter(|cards| !cards.is_empty()) {
        return Ok(Condition::Lacks(seat, cards));
    }

    // The range is at one end, and what it measures at the other.
    let rest = rest.trim_start_matches("has ");
    let subject = rest.trim_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || "<>=+-–.≤≥".contains(c));
    let range = rest.strip_prefix(subject).or(rest.strip_suffix(subject)).and_then(range).ok_or_else(refusal)?;
    if ["points", "point", "pts", "hcp"].contains(&subject) {
        return Ok(Condition::Points(seat, range));
    }
    let suit = subject.parse::<Strain>().ok().and_then(Strain::trumps).ok_or_else(refusal)?;
    Ok(Condition::Length(seat, suit, range))
}

fn range(text: &str) -> Option<RangeInclusive<u8>> {
    let text = text.trim().replace('≤', "<=").replace('≥', ">=").replace("..", "-").replace('–', "-");
    let number = |digits: &str| digits.trim().parse::<u8>().ok();
    if let Some(least) = text.strip_prefix(">=").or(text.strip_suffix('+')) {
        Some(number(least)?..=u8::MAX)
    } else if let Some(most) = text.strip_prefix("<=").or(text.strip_suffix('-')) {
        Some(0..=number(most)?)
    } else if let Some(below) = text.strip_prefix('>') {
        Some(number(below)?.checked_add(1)?..=u8::MAX)
    } else if let Some(above) = text.strip_prefix('<') {
        Some(0..=number(above)?.checked_sub(1)?)
    } else {
        let text = text.trim_start_matches('=');
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        Some(number(least)?..=number(most)?)
    }
}
