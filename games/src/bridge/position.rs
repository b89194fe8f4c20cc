//! A deal in play.

use super::{Card, Cards, Deal, Seat, Strain};
use crate::input::{InputError, refuse};

/// A legal position, at the start or in the middle of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    deal: Deal,
    strain: Strain,
    leader: Seat,
    table: [Card; 3],
    played: u8,
    /// The place in `table` of the card now winning.
    winning: u8,
}

impl Position {
    /// The position at the start of a trick.
    ///
    /// # Errors
    /// If the hands are not of one length.
    #[inline]
    pub fn new(deal: Deal, strain: Strain, leader: Seat) -> Result<Position, InputError> {
        let [north, east, south, west] = deal.hands.map(Cards::len);
        if [east, south, west] != [north; 3] {
            refuse!(
                "the hands are unequal (North {north}, East {east}, South {south}, West {west} cards): \
                 give each the same number, counting any card already played"
            );
        }
        Ok(Self::start_of_trick(deal, strain, leader))
    }

    /// As [`new`](Self::new), from an engine's own numbers: hands as for [`Deal::from_bits`], a strain from 0 for spades
    /// to 4 for no-trump, and a leader from 0 for North.
    ///
    /// # Errors
    /// If they are no position.
    #[inline]
    pub fn from_bits(hands: [u64; 4], strain: u8, leader: u8) -> Result<Position, InputError> {
        let (Some(&strain), Some(&leader)) = (Strain::ALL.get(usize::from(strain)), Seat::ALL.get(usize::from(leader)))
        else {
            refuse!("the strain or the leader is out of range: number strains from 0 to 4, and seats from 0 to 3")
        };
        Position::new(Deal::from_bits(hands)?, strain, leader)
    }

    #[inline]
    fn start_of_trick(deal: Deal, strain: Strain, leader: Seat) -> Position {
        Position { deal, strain, leader, table: [Card::TWO_OF_SPADES; 3], played: 0, winning: 0 }
    }

    /// The position after `played`, starting with `leader`'s card. The deal lists all of those cards or none.
    ///
    /// # Errors
    /// If it lists only some, if the hands are unequal, or if a card is not its player's or is a revoke.
    pub fn after(deal: Deal, strain: Strain, leader: Seat, played: &[Card]) -> Result<Position, InputError> {
        played.iter().try_fold(Position::before(deal, strain, leader, played)?, |position, &card| position.play(card))
    }

    /// As [`after`](Self::after), with the cards still to be played.
    ///
    /// # Errors
    /// If the deal lists only some of them, or the hands are unequal.
    pub fn before(mut deal: Deal, strain: Strain, leader: Seat, played: &[Card]) -> Result<Position, InputError> {
        let mut seen = Cards::NONE;
        for &card in played {
            if seen.contains(card) {
                refuse!("{card} is played twice: list each played card once");
            }
            seen = seen | card.into();
        }
        match ((seen & deal.cards()).iter().next(), (seen - deal.cards()).iter().next()) {
            (Some(listed), Some(absent)) => refuse!(
                "the played card {listed} is in the deal but {absent} is not: \
                 list all the played cards in their hands, or leave them all out"
            ),
            (None, Some(_)) => {
                let mut trick = Self::start_of_trick(deal, strain, leader);
                for &card in played {
                    deal.hands[trick.mover() as usize] = deal.hand(trick.mover()) | card.into();
                    trick = trick.play_unchecked(card);
                }
            }
            _ => {}
        }
        Position::new(deal, strain, leader)
    }

    /// The cards still held.
    #[inline]
    pub const fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The strain.
    #[inline]
    pub const fn strain(&self) -> Strain {
        self.strain
    }

    /// Who led, or is to lead, to this trick.
    #[inline]
    pub const fn leader(&self) -> Seat {
        self.leader
    }

    /// Who is to play.
    #[inline]
    pub const fn mover(&self) -> Seat {
        self.leader.after(self.played as usize)
    }

    /// The cards on the table, the leader's first.
    #[inline]
    pub fn table(&self) -> &[Card] {
        &self.table[..self.played as usize]
    }

    /// The tricks left, counting the one in progress.
    #[inline]
    pub const fn tricks(&self) -> u8 {
        self.deal.hand(self.mover()).len() as u8
    }

    /// The cards that the mover may play.
    #[inline]
    pub fn legal_cards(&self) -> Cards {
        let hand = self.deal.hand(self.mover());
        let following = self.table().first().map(|led| hand.in_suit(led.suit()));
        following.filter(|cards| !cards.is_empty()).unwrap_or(hand)
    }

    /// The position after the mover plays the card. A fourth card ends the trick, and its winner leads.
    ///
    /// # Errors
    /// If the mover does not hold the card, or must follow suit.
    pub fn play(&self, card: Card) -> Result<Position, InputError> {
        let mover = self.mover().name();
        match self.deal.holder(card) {
            _ if self.legal_cards().contains(card) => Ok(self.play_unchecked(card)),
            Some(seat) if seat == self.mover() => {
                let led = self.table[0].suit().name();
                refuse!("{card} is a revoke: {led} were led and {mover} holds one, so must follow suit")
            }
            Some(seat) => refuse!(
                "{mover} is to play, but {} holds {card}: check the leader, and list the cards in the order of play",
                seat.name()
            ),
            None => refuse!("{mover} is to play, but nobody holds {card}: choose a card from {mover}'s hand"),
        }
    }

    /// As [`play`](Self::play), for a card from [`legal_cards`](Self::legal_cards). Any other card gives a
    /// meaningless position.
    #[inline]
    pub fn play_unchecked(&self, card: Card) -> Position {
        let mut next = *self;
        next.deal.hands[self.mover() as usize] = self.deal.hand(self.mover()) - card.into();
        if self.played == 0 || card.beats(self.table[self.winning as usize], self.strain) {
            next.winning = self.played;
        }
        if self.played == 3 {
            return Self::start_of_trick(next.deal, self.strain, self.leader.after(next.winning as usize));
        }
        next.table[self.played as usize] = card;
        next.played += 1;
        next
    }
}
