//! From DDS's deals to positions, with its code for each fault.

use crate::codes::{Fault, Result, ensure};
use crate::layouts::{self, Holdings, Many, Pbn, text_of};
use setrograde_probe::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};

/// The cards of a deal, in binary or as text.
pub trait Hands: Sync {
    fn deal(&self) -> Result<Deal>;
}

impl Hands for Holdings {
    fn deal(&self) -> Result<Deal> {
        ensure(self.as_flattened().iter().all(|&holding| holding & !0x7ffc == 0), Fault::SuitOrRank)?;
        let hands = self.map(|hand| hand.iter().rev().fold(0, |bits, &holding| bits << 16 | u64::from(holding)));
        ensure(hands.iter().map(|hand| hand.count_ones()).sum::<u32>() <= 52, Fault::TooManyCards)?;
        Deal::from_bits(hands).map_err(|_| Fault::DuplicateCards)
    }
}

impl Hands for Pbn {
    fn deal(&self) -> Result<Deal> {
        // Each hand is read alone, since a card in two hands has a code of its own.
        let (first, hands) = text_of(self).and_then(|text| text.split_once(':')).ok_or(Fault::Pbn)?;
        let first: Seat = first.parse().map_err(|_| Fault::Pbn)?;
        let mut bits = [0; 4];
        ensure(hands.split_whitespace().count() == 4, Fault::Pbn)?;
        for (place, hand) in hands.split_whitespace().enumerate() {
            // DDS lets the dots before a hand's last voids be left out.
            let missing_dots = ".".repeat(3usize.saturating_sub(hand.matches('.').count()));
            let cards: Cards = format!("{hand}{missing_dots}").parse().map_err(|_| Fault::Pbn)?;
            bits[first.after(place) as usize] = cards.bits();
        }
        Deal::from_bits(bits).map_err(|_| Fault::DuplicateCards)
    }
}

pub fn nth<T: Copy>(all: &[T], number: i32) -> Option<T> {
    all.get(usize::try_from(number).ok()?).copied()
}

pub fn card(suit: i32, rank: i32) -> Option<Card> {
    Card::new(nth(&Suit::ALL, suit)?, rank.try_into().ok()?)
}

impl<T> Many<T> {
    pub fn listed(&self, fault: Fault) -> Result<&[T]> {
        self.items.get(..self.count.max(0) as usize).ok_or(fault)
    }
}

impl<H: Hands> layouts::Deal<H> {
    pub fn position(&self) -> Result<Position> {
        let (deal, strain) = (self.hands.deal()?, nth(&Strain::ALL, self.trump).ok_or(Fault::Trump)?);
        let leader = nth(&Seat::ALL, self.first).ok_or(Fault::First)?;
        let listed = self.trick_ranks.iter().rposition(|&rank| rank != 0).map_or(0, |last| last + 1);
        let table = (0..listed).map(|turn| card(self.trick_suits[turn], self.trick_ranks[turn]));
        let mut table: Vec<Card> = table.collect::<Option<_>>().ok_or(Fault::SuitOrRank)?;
        // The hands tell how many cards are on the table. Clients leave those of an earlier trick after them.
        let played = (4 - deal.cards().len() % 4) % 4;
        table.truncate(played);
        ensure(!deal.cards().is_empty(), Fault::NoCards)?;
        let length = |turn: usize| deal.hand(leader.after(turn)).len() + usize::from(turn < table.len());
        ensure((1..4).all(|turn| length(turn) == length(0)), Fault::CardCount)?;
        ensure(deal.cards() & table.iter().copied().collect() == Cards::NONE, Fault::PlayedCard)?;
        Position::after(deal, strain, leader, &table).map_err(|_| Fault::SuitOrRank)
    }
}
