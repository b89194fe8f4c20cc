//! What is found for a position with hidden hands.

use super::chances::Chances;
use super::scoring::{Outcome, Scoring};
use setrograde_games::bridge::{Card, Deal, Seat};

/// The chances in a [`HiddenPosition`](super::HiddenPosition).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How many layouts there are.
    pub layouts: u64,
    /// How many were solved double dummy, unless those chances are exact.
    pub samples: Option<u32>,
    /// Double dummy, for the side to move, if it plays the best card in each layout.
    pub overall: Chances,
    /// Every legal card, best first: by its plans if there are any, or else by its score, or else by its mean. There are
    /// none if the mover's hand is hidden, or if several contracts are compared.
    pub moves: Vec<CardChances>,
    /// The best single plans, if the two hands that are seen are partners' and the time was enough.
    pub blind: Option<Blind>,
    /// The contracts that were asked about.
    pub scoring: Option<Scoring>,
    /// If the request keeps them.
    pub deals: Vec<Deal>,
}

/// A legal card, and the chances of the side that plays it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CardChances {
    /// The card.
    pub card: Card,
    /// Double dummy.
    pub chances: Chances,
    /// As [`Blind::plans`], for plans that start with it. It is empty where there are none.
    pub plans: Vec<Plan>,
    /// Double dummy, in the contract that was asked about.
    pub outcome: Option<Outcome>,
}

/// What single plans can do for the side whose hands are seen. A plan sees only those, and the cards that are played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blind {
    /// North or East, for that side. It need not be the side to move.
    pub side: Seat,
    /// For at least 1 trick, at least 2, and so on. Each number has a plan of its own.
    pub plans: Vec<Plan>,
    /// The number of tricks to lead with: what a contract needs, or else the most that a plan takes two times in five.
    pub goal: u8,
    /// On how many fresh layouts the plans were measured, unless their chances are proved.
    pub samples: Option<u32>,
    /// Where they are proved: so many tricks are taken by one plan in every layout.
    pub claim: Option<u8>,
}

impl Blind {
    /// The most tricks left at which the chances of plans are proved.
    pub const MOST_TRICKS: u8 = 8;

    /// The plan for the [`goal`](Self::goal).
    pub fn headline(&self) -> Plan {
        self.plans[usize::from(self.goal) - 1]
    }
}

/// The best plan that was found for some number of tricks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// How often it takes them.
    pub chance: f64,
    /// Where that is proved, the same. Where it is sampled, the lower end of its 95% interval.
    pub low: f64,
    /// Where it is proved, what no plan can pass. Where it is sampled, the upper end.
    pub high: f64,
    /// Its first card, unless it never succeeds or a hidden hand is to play.
    pub first_card: Option<Card>,
}
