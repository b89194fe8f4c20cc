//! A Bridge deal in play, as it is drawn.

use super::bridge::names;
use setrograde_probe::bridge::{Card, Cards, Deal, Seat, Strain, Suit};
use setrograde_schema as schema;

/// A finished trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trick {
    /// Who played the first card.
    pub leader: Seat,
    /// In the order of play.
    pub cards: [Card; 4],
    /// Who leads to the next.
    pub winner: Seat,
}

/// Where some play has led.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BridgeBoard {
    /// The hands before the play. A hidden one is empty.
    pub start: Deal,
    /// The cards of those hands that only stand in for x's.
    pub small: Cards,
    /// The cards that the hidden hands share now, if any hand is hidden.
    pub hidden: Option<Cards>,
    /// The strain.
    pub strain: Strain,
    /// The tricks that are finished.
    pub tricks: Vec<Trick>,
    /// Who led, or is to lead, to the trick after those.
    pub leader: Seat,
    /// The cards of that trick so far.
    pub table: Vec<Card>,
    /// The cards that the mover may play, or might if that hand is hidden. With x's there are none.
    pub legal: Cards,
}

impl BridgeBoard {
    /// Every card that has been played, in order.
    pub fn play(&self) -> impl Iterator<Item = Card> {
        self.tricks.iter().flat_map(|trick| trick.cards).chain(self.table.iter().copied())
    }

    /// The tricks that North–South have won, and then East–West.
    pub fn won(&self) -> [usize; 2] {
        [Seat::North, Seat::East].map(|seat| self.tricks.iter().filter(|trick| trick.winner.sides_with(seat)).count())
    }

    /// The deal in PBN, once some cards are gone.
    fn deal_without(&self, gone: Cards) -> String {
        let hand = |seat| {
            let dealt = self.start.hand(seat);
            let holding =
                |suit| (dealt - gone - self.small).ranks(suit) + &"x".repeat((dealt & self.small).in_suit(suit).len());
            if self.hidden.is_some() && dealt.is_empty() { "-".into() } else { Suit::ALL.map(holding).join(".") }
        };
        format!("N:{}", Seat::ALL.map(hand).join(" "))
    }

    pub(super) fn schema(&self) -> schema::BridgeBoard {
        let length = Seat::ALL.into_iter().map(|seat| self.start.hand(seat).len()).max().unwrap_or(0);
        let trick = |trick: &Trick| schema::Trick {
            leader: trick.leader.to_string(),
            cards: names(trick.cards),
            winner: trick.winner.to_string(),
        };
        let standing = schema::Standing {
            deal: self.deal_without(self.play().collect()),
            strain: self.strain.to_string(),
            leader: self.leader.to_string(),
            played: names(self.table.iter().copied()),
            mover: self.leader.after(self.table.len()).to_string(),
            tricks_left: length.saturating_sub(self.tricks.len()) as u8,
        };
        schema::BridgeBoard {
            standing,
            start: self.deal_without(Cards::NONE),
            first_leader: self.tricks.first().map_or(self.leader, |trick| trick.leader).to_string(),
            play: names(self.play()),
            hidden: self.hidden.map(|cards| cards.to_string()),
            tricks: self.tricks.iter().map(trick).collect(),
            won: self.won(),
            legal: names(self.legal.iter()),
        }
    }
}
