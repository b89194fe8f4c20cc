//! A deal as books print it, with `x` for a small card.

use super::{Card, Cards, Deal, Seat, Suit};
use crate::input::{InputError, quote, refuse};
use std::borrow::Cow;
use std::fmt;

/// The text of each holding, by seat and then by suit.
pub type Holdings<'a> = [[Cow<'a, str>; 4]; 4];

/// A deal in which some cards may be written `x`. It stands for every order of those cards.
///
/// A suit's x's are the lowest ranks that are not named. So in a whole deal they are all the ranks that are not named.
///
/// ```
/// use setrograde_games::bridge::{Cards, Sketch};
///
/// let finesse: Sketch = "N:AQ... xx... xx... Kx...".parse()?;
/// assert_eq!(finesse.deal(), None);
/// assert_eq!(finesse.example(Cards::NONE)?.to_string(), "N:AQ... 32... 54... K6...");
/// # Ok::<(), setrograde_games::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sketch {
    named: Deal,
    /// How many x's there are, by seat and then by suit.
    small: [[u8; 4]; 4],
}

pub(super) fn is_void(holding: &str) -> bool {
    holding.chars().all(|letter| "-–—−_".contains(letter))
        || ["void", "none"].iter().any(|word| holding.eq_ignore_ascii_case(word))
}

/// The named cards of one holding, and how many x's it has. `owner` is for messages.
pub(super) fn read_holding(owner: &str, suit: Suit, holding: &str) -> Result<(Cards, u8), InputError> {
    let mut named = Cards::NONE;
    let mut small = 0u8;
    let mut letters = if is_void(holding) { "" } else { holding }.chars().peekable();
    while let Some(mut letter) = letters.next() {
        if letter == '1' && letters.next_if_eq(&'0').is_some() {
            letter = 'T';
        }
        match Card::of_letter(suit, letter) {
            Some(card) if named.contains(card) => {
                refuse!("{card} is held twice, by {owner}: remove or change one of them")
            }
            Some(card) => named = named | card.into(),
            None if "xX×".contains(letter) => small = small.saturating_add(1),
            None => refuse!(
                "unknown rank {letter:?} in {owner}'s {} {}: use A, K, Q, J, T or 10, 9 to 2, and x",
                suit.name(),
                quote(holding)
            ),
        }
    }
    Ok((named, small))
}

impl Sketch {
    /// A fourth hand that is left out of a whole deal gets the rest of the pack.
    pub(super) fn of(holdings: &Holdings) -> Result<Sketch, InputError> {
        let mut hands = [Cards::NONE; 4];
        let mut small = [[0; 4]; 4];
        for seat in Seat::ALL {
            for suit in Suit::ALL {
                let (named, count) = read_holding(seat.name(), suit, &holdings[seat as usize][suit as usize])?;
                hands[seat as usize] = hands[seat as usize] | named;
                small[seat as usize][suit as usize] = count;
            }
        }
        let mut sketch = Sketch { named: Deal::new(hands)?, small };
        let example = sketch.example(Cards::NONE)?;
        let empty: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| example.hand(seat).is_empty()).collect();
        if let ([seat], 39) = (&empty[..], example.cards().len()) {
            if sketch.deal().is_none() {
                refuse!("{}'s hand is left out, and the x's hide which cards it has: write it too", seat.name());
            }
            sketch.named.hands[*seat as usize] = Cards::PACK - example.cards();
        }
        Ok(sketch)
    }

    /// The cards that are named.
    pub fn named(&self) -> &Deal {
        &self.named
    }

    /// One player's cards in a suit, such as `AQx`.
    pub fn holding(&self, seat: Seat, suit: Suit) -> String {
        self.named.hand(seat).ranks(suit) + &"x".repeat(self.small[seat as usize][suit as usize].into())
    }

    /// The deal, if it has no x.
    pub fn deal(&self) -> Option<Deal> {
        (self.small == [[0; 4]; 4]).then_some(self.named)
    }

    /// As [`deal`](Self::deal), or else the refusal of an x.
    pub(super) fn exact(&self) -> Result<Deal, InputError> {
        let mut holdings = Seat::ALL.into_iter().flat_map(|seat| Suit::ALL.map(|suit| (seat, suit)));
        let Some((seat, suit)) = holdings.find(|&(seat, suit)| self.small[seat as usize][suit as usize] > 0) else {
            return Ok(self.named);
        };
        let remedy = "a deal with x's gives only its numbers of tricks, so name each card for this";
        refuse!("unknown rank 'X' in {}'s {}: {remedy}", seat.name(), suit.name())
    }

    /// One of its deals. No x stands for a `played` card.
    ///
    /// # Errors
    /// If a suit would have more than 13 cards.
    pub fn example(&self, played: Cards) -> Result<Deal, InputError> {
        let mut deal = self.named;
        for suit in Suit::ALL.into_iter().filter(|&suit| self.small.iter().any(|small| small[suit as usize] > 0)) {
            let mut spare: Vec<Card> = (Cards::PACK - self.named.cards() - played).in_suit(suit).iter().collect();
            for (hand, small) in deal.hands.iter_mut().zip(self.small) {
                let Some(kept) = spare.len().checked_sub(small[suit as usize].into()) else {
                    refuse!("with their x's there are more than 13 {}: remove some", suit.name())
                };
                *hand = *hand | spare.drain(kept..).collect();
            }
        }
        Ok(deal)
    }
}

impl fmt::Display for Sketch {
    /// As a PBN deal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N:{}", Seat::ALL.map(|seat| Suit::ALL.map(|suit| self.holding(seat, suit)).join(".")).join(" "))
    }
}
