//! What is known of a hand without seeing it.

mod parse;
mod shape;

pub use shape::Shape;

use setrograde_games::bridge::{Cards, Seat, Suit};
use std::ops::RangeInclusive;

/// Something true of the hands as they were before the cards played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// A number lies in a range.
    Count(Count),
    /// A hand's suit lengths are so.
    Shape(Seat, Shape),
    /// At least one of these holds.
    Any(Vec<Condition>),
    /// All of these hold.
    All(Vec<Condition>),
}

/// That one hand, or a side's two together, has so much of something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// Whose hands are added up.
    pub seats: Vec<Seat>,
    /// What is counted.
    pub measure: Measure,
    /// What it may come to.
    pub range: RangeInclusive<u8>,
}

/// What can be counted in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The cards of a suit.
    Length(Suit),
    /// 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
    Points,
    /// 2 for an ace, and 1 for a king.
    Controls,
    /// Those of these cards that it holds.
    Among(Cards),
}

impl Measure {
    /// What some cards come to.
    pub fn of(self, cards: Cards) -> u8 {
        let above = |rank: u8| cards.iter().map(|card| card.rank().saturating_sub(rank)).sum();
        match self {
            Measure::Length(suit) => cards.in_suit(suit).len() as u8,
            Measure::Points => above(10),
            Measure::Controls => above(12),
            Measure::Among(wanted) => (cards & wanted).len() as u8,
        }
    }

    /// The cards that it tells from the small ones of their suits.
    fn watched(self) -> Cards {
        match self {
            Measure::Length(_) => Cards::NONE,
            _ => Cards::PACK.iter().filter(|&card| self.of(card.into()) > 0).collect(),
        }
    }
}

impl Count {
    pub(super) fn of(&self, hands: &[Cards; 4]) -> u8 {
        self.measure.of(self.seats.iter().fold(Cards::NONE, |all, &seat| all | hands[seat as usize]))
    }
}

impl Condition {
    /// That one hand has so much of something.
    pub fn count(seat: Seat, measure: Measure, range: RangeInclusive<u8>) -> Condition {
        Condition::Count(Count { seats: vec![seat], measure, range })
    }

    /// Whether it is true of four hands, from North's.
    pub fn holds(&self, hands: &[Cards; 4]) -> bool {
        match self {
            Condition::Count(count) => count.range.contains(&count.of(hands)),
            Condition::Shape(seat, shape) => {
                shape.fits(Suit::ALL.map(|suit| hands[*seat as usize].in_suit(suit).len() as u8))
            }
            Condition::Any(conditions) => conditions.iter().any(|condition| condition.holds(hands)),
            Condition::All(conditions) => conditions.iter().all(|condition| condition.holds(hands)),
        }
    }

    /// The cards whose holder it matters to know, and not just how many of their suit each hand has.
    pub(super) fn watched(&self) -> Cards {
        match self {
            Condition::Count(count) => count.measure.watched(),
            Condition::Shape(..) => Cards::NONE,
            Condition::Any(conditions) | Condition::All(conditions) => {
                conditions.iter().fold(Cards::NONE, |all, condition| all | condition.watched())
            }
        }
    }

    /// The one suit that it is about, if it counts in only one.
    pub(super) fn only_suit(&self) -> Option<Suit> {
        match self {
            Condition::Count(Count { measure: Measure::Length(suit), .. }) => Some(*suit),
            Condition::Count(Count { measure: Measure::Among(cards), .. }) => {
                Suit::ALL.into_iter().find(|&suit| cards.in_suit(suit) == *cards)
            }
            _ => None,
        }
    }

    /// As conditions that must all hold, none of which is an [`All`](Condition::All).
    pub(super) fn into_parts(self) -> Vec<Condition> {
        match self {
            Condition::All(conditions) => conditions.into_iter().flat_map(Condition::into_parts).collect(),
            condition => vec![condition],
        }
    }
}
