//! Four hands.

use super::{Card, Cards, Seat};
use crate::input::{InputError, refuse};
use std::fmt;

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
    let holders = format!("{} and {}", first.name(), second.name());
    InputError::new(format!("{card} is held twice, by {holders}: remove or change one of them"))
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [north, east, south, west] = self.hands;
        write!(f, "N:{north} {east} {south} {west}")
    }
}
