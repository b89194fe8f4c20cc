//! Four hands, and their PBN notation.

use super::{Card, Cards, Seat, Suit};
use crate::input::{InputError, quote, refuse, untag};
use std::{fmt, str::FromStr};

const EXAMPLE: &str = "\"N:KJ..5. QT...T 5..A.9 97.9..\"";

/// Four hands with no card in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub(super) hands: [Cards; 4],
}

impl Deal {
    /// The deal of these hands, clockwise from North.
    ///
    /// # Errors
    /// If two hands share a card.
    #[inline]
    pub fn new(hands: [Cards; 4]) -> Result<Deal, InputError> {
        for second in 1..4 {
            for first in 0..second {
                if let Some(card) = (hands[first] & hands[second]).iter().next() {
                    return Err(held_twice(card, Seat::ALL[first], Seat::ALL[second]));
                }
            }
        }
        Ok(Deal { hands })
    }

    /// The deal of an engine's bitboards, clockwise from North, as [`Cards::bits`] has them.
    ///
    /// # Errors
    /// If a bit stands for no card, or two hands share a card.
    #[inline]
    pub fn from_bits([a, b, c, d]: [u64; 4]) -> Result<Deal, InputError> {
        let (Some(a), Some(b), Some(c), Some(d)) =
            (Cards::from_bits(a), Cards::from_bits(b), Cards::from_bits(c), Cards::from_bits(d))
        else {
            refuse!("a hand has a bit that is no card: use bit 16 × suit + rank, with ranks from 2 to 14")
        };
        Deal::new([a, b, c, d])
    }

    /// One player's cards.
    #[inline]
    pub const fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat as usize]
    }

    /// The cards of all four players.
    #[inline]
    pub fn cards(&self) -> Cards {
        self.hands[0] | self.hands[1] | self.hands[2] | self.hands[3]
    }

    /// Who holds the card.
    pub fn holder(&self, card: Card) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.hand(seat).contains(card))
    }
}

#[cold]
fn held_twice(card: Card, first: Seat, second: Seat) -> InputError {
    let holders = if first == second { first.name().into() } else { format!("{} and {}", first.name(), second.name()) };
    InputError::new(format!("{card} is held twice, by {holders}: remove or change one of them"))
}

fn parse_hand(seat: Seat, text: &str) -> Result<Cards, InputError> {
    let is_void = |text: &str| ["-", "--", "–", "—"].contains(&text);
    if is_void(text) {
        return Ok(Cards::NONE);
    }
    // Word processors turn the three dots of three voids into one character.
    let dotted = text.replace('…', "...");
    let holdings: Vec<&str> = dotted.split('.').collect();
    if holdings.len() != 4 {
        let (seat, text, suits) = (seat.name(), quote(text), holdings.len());
        refuse!("{seat}'s hand {text} has {suits} suits, not 4: write spades.hearts.diamonds.clubs, with three dots");
    }
    let mut hand = Cards::NONE;
    for (suit, holding) in Suit::ALL.into_iter().zip(holdings).filter(|(_, holding)| !is_void(holding)) {
        for card in Card::parse_ranks(suit, holding)? {
            if hand.contains(card) {
                return Err(held_twice(card, seat, seat));
            }
            hand = hand | card.into();
        }
    }
    Ok(hand)
}

impl FromStr for Deal {
    type Err = InputError;

    /// Reads a PBN deal: a seat, a colon, and four hands clockwise from that seat.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = untag(text, "Deal");
        let Some((first, rest)) = text.split_once(':') else {
            refuse!("the deal {} does not say whose hand is first: start with a seat, as in {EXAMPLE}", quote(text))
        };
        let first: Seat = first.parse()?;
        let count = rest.split_whitespace().count();
        if count != 4 {
            refuse!(
                "the deal has {count} hands, not 4: put spaces between hands and dots between suits, as in {EXAMPLE}"
            );
        }
        let mut hands = [Cards::NONE; 4];
        for (place, hand) in rest.split_whitespace().enumerate() {
            let seat = first.after(place);
            hands[seat as usize] = parse_hand(seat, hand)?;
        }
        Deal::new(hands)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [north, east, south, west] = self.hands;
        write!(f, "N:{north} {east} {south} {west}")
    }
}
