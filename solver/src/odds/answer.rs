//! What is found for a position with hidden hands.

use super::blind::Blind;
use super::chances::Chances;
use setrograde_games::bridge::Card;

/// The chances in a [`HiddenPosition`](super::HiddenPosition).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How many layouts there are.
    pub layouts: u64,
    /// How many of them were drawn, unless the chances are exact.
    pub samples: Option<u32>,
    /// For the side to move, if it plays the best card in each layout.
    pub overall: Chances,
    /// Every legal card, by its mean, best first. There are none if the mover's hand is hidden.
    pub moves: Vec<CardChances>,
    /// The best single plans, if they were asked for.
    pub blind: Option<Blind>,
}

/// A legal card, and the chances of the side that plays it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CardChances {
    /// The card.
    pub card: Card,
    /// With best play after it.
    pub chances: Chances,
}
