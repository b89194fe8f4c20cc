//! The set that a Bridge ending belongs to.

use crate::bridge::{Cards, Deal, MoverTricks, Seat, Suit};
use std::fmt;

/// The widest set of endings, told by their top cards, that shares one ending's value.
///
/// However the `x` cards are exchanged within their suits, the value is the same. Only their order among the cards
/// that are left counts, so the other cards may be higher or lower too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The ending.
    pub deal: Deal,
    /// The value of them all.
    pub value: MoverTricks,
    /// As in a [`Bound`](crate::bridge::Bound).
    pub lowest_ranks: [u8; 4],
    /// In how many ways the `x` cards can lie.
    pub endings: u128,
}

impl Explanation {
    /// The cards whose ranks matter. The others are the `x` cards.
    pub fn cards_that_matter(&self) -> Cards {
        self.deal.cards().iter().filter(|card| card.rank() >= self.lowest_ranks[card.suit() as usize]).collect()
    }

    /// One player's cards in a suit, such as `AQx`.
    pub fn holding(&self, seat: Seat, suit: Suit) -> String {
        let hand = self.deal.hand(seat);
        let matter = self.cards_that_matter();
        (hand & matter).ranks(suit) + &"x".repeat((hand - matter).in_suit(suit).len())
    }
}

impl fmt::Display for Explanation {
    /// As a PBN deal, such as `N:AQ... xx... xx... Kx...`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N:{}", Seat::ALL.map(|seat| Suit::ALL.map(|suit| self.holding(seat, suit)).join(".")).join(" "))
    }
}
