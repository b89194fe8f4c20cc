//! From DDS's deals to positions, with its code for each fault.

use crate::codes::{Fault, Result, ensure};
use crate::layouts::{self, Holdings, Many, Pbn, text_of};
use setrograde_probe::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};

/// The cards of a deal, in binary or as text.
pub trait Hands: Sync {
    fn holdings(&self) -> Result<Holdings>;
}

impl Hands for Holdings {
    fn holdings(&self) -> Result<Holdings> {
        Ok(*self)
    }
}

impl Hands for Pbn {
    fn holdings(&self) -> Result<Holdings> {
        holdings_of(text_of(self).ok_or(Fault::Pbn)?)
    }
}

/// Each hand is read alone, since a card in two hands has a code of its own.
pub fn holdings_of(pbn: &str) -> Result<Holdings> {
    let (first, hands) = pbn.split_once(':').ok_or(Fault::Pbn)?;
    let first: Seat = first.parse().map_err(|_| Fault::Pbn)?;
    let mut holdings = Holdings::default();
    ensure(hands.split_whitespace().count() == 4, Fault::Pbn)?;
    for (place, hand) in hands.split_whitespace().enumerate() {
        // DDS lets the dots before a hand's last voids be left out.
        let missing_dots = ".".repeat(3usize.saturating_sub(hand.matches('.').count()));
        let cards: Cards = format!("{hand}{missing_dots}").parse().map_err(|_| Fault::Pbn)?;
        holdings[first.after(place) as usize] = Suit::ALL.map(|suit| cards.holding(suit).into());
    }
    Ok(holdings)
}

/// Each hand as a set, with 16 bits for a suit.
fn sets(holdings: &Holdings) -> Result<[u64; 4]> {
    ensure(holdings.as_flattened().iter().all(|&holding| holding & !0x7ffc == 0), Fault::SuitOrRank)?;
    Ok(holdings.map(|hand| hand.iter().rev().fold(0, |bits, &holding| bits << 16 | u64::from(holding))))
}

/// A deal whose table is asked for.
pub fn whole_tricks(hands: &impl Hands) -> Result<Deal> {
    let deal = Deal::from_bits(sets(&hands.holdings()?)?).map_err(|_| Fault::DuplicateCards)?;
    Position::new(deal, Strain::NoTrump, Seat::North).map_err(|_| Fault::CardCount)?;
    ensure(!deal.cards().is_empty(), Fault::NoCards)?;
    Ok(deal)
}

pub fn nth<T: Copy>(all: &[T], number: i32) -> Option<T> {
    all.get(usize::try_from(number).ok()?).copied()
}

pub fn card(suit: i32, rank: i32) -> Option<Card> {
    Card::new(nth(&Suit::ALL, suit)?, rank.try_into().ok()?)
}

impl<T> Many<T> {
    pub fn listed(&self, fault: Fault) -> Result<&[T]> {
        usize::try_from(self.count).ok().and_then(|count| self.items.get(..count)).ok_or(fault)
    }
}

impl<H: Hands> layouts::Deal<H> {
    /// Of several faults it gives the one that DDS does. A `target` is some tricks that must be left.
    pub fn position(&self, target: i32) -> Result<Position> {
        let holdings = self.hands.holdings()?;
        let strain = nth(&Strain::ALL, self.trump).ok_or(Fault::Trump)?;
        let leader = nth(&Seat::ALL, self.first).ok_or(Fault::First)?;
        let listed = self.trick_ranks.iter().rposition(|&rank| rank != 0).map_or(0, |last| last + 1);
        let table = (0..listed).map(|turn| card(self.trick_suits[turn], self.trick_ranks[turn]));
        let mut table: Vec<Card> = table.collect::<Option<_>>().ok_or(Fault::SuitOrRank)?;

        let hands = sets(&holdings)?;
        let lengths = hands.map(|hand| hand.count_ones() as usize);
        let cards: usize = lengths.iter().sum();
        ensure(cards > 0, Fault::NoCards)?;
        ensure(cards <= 52, Fault::TooManyCards)?;
        ensure(target <= cards.div_ceil(4) as i32, Fault::TargetAboveTricks)?;
        // The hands tell how many cards are on the table. Clients leave those of an earlier trick after them.
        let played = cards.next_multiple_of(4) - cards;
        table.truncate(played);
        let length = |turn: usize| lengths[leader.after(turn) as usize] + usize::from(turn < played);
        ensure((1..4).all(|turn| length(turn) == length(0)), Fault::CardCount)?;
        let on_table = table.iter().copied().collect::<Cards>().bits();
        ensure(hands.iter().all(|hand| hand & on_table == 0), Fault::PlayedCard)?;
        let deal = Deal::from_bits(hands).map_err(|_| Fault::DuplicateCards)?;
        ensure(table.len() == played, Fault::CardCount)?;
        Position::after(deal, strain, leader, &table).map_err(|_| Fault::SuitOrRank)
    }
}
