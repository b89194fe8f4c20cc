//! A moment in a trick: the lengths left, whose turn it is, and who is winning. It says nothing of ranks.

use super::walks::Zone;
use setrograde_formats::bridge::{Lengths, Shape};

/// Stands for a suit that there is none of, or that no longer matters.
const NO_SUIT: u8 = 4;

/// Many shapes pass through the same moment, and it has the same grid in all of them.
#[derive(Clone, Copy)]
pub struct Moment {
    /// The [`Lengths::digits`] of each suit, suit 0's lowest.
    suits: u64,
    trumps: u8,
    /// The seat to play, or 4 once the trick is over.
    turn: u8,
    led: u8,
    /// The seat and the suit of the card now winning.
    winner: u8,
    winning_suit: u8,
}

/// A moment in two numbers, which are quicker to hash and compare than its six fields.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MomentKey {
    suits: u64,
    /// The other fields, three bits each.
    rest: u16,
}

/// A moment with suits 1 to 3 in a standard order, so that moments which differ only in that order share a grid.
/// Suit 0 stays, since to move it would turn rows into columns.
#[derive(Clone, Copy)]
pub struct Sorted {
    pub moment: Moment,
    /// The place that each suit has gone to.
    pub places: [u8; 4],
}

/// One card of seat 0, in [`Lengths::digits`]. Each later seat's digit is four bits lower.
const LEADERS_CARD: u16 = 0x1000;

impl Moment {
    /// Before the lead.
    pub fn start(shape: &Shape) -> Moment {
        let suits = shape.suits().iter().rev().fold(0, |digits, suit| digits << 16 | u64::from(suit.digits()));
        let trumps = shape.trumps().map_or(NO_SUIT, |suit| suit as u8);
        Moment { suits, trumps, turn: 0, led: NO_SUIT, winner: 0, winning_suit: NO_SUIT }
    }

    #[inline(always)]
    pub fn key(&self) -> MomentKey {
        let fields = [self.trumps, self.turn, self.led, self.winner, self.winning_suit];
        MomentKey { suits: self.suits, rest: fields.into_iter().fold(0, |rest, field| rest << 3 | u16::from(field)) }
    }

    /// The seat to play.
    #[inline(always)]
    pub fn seat(&self) -> usize {
        self.turn.into()
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.turn == 4
    }

    /// The seat whose card is winning.
    pub fn winner(&self) -> usize {
        self.winner.into()
    }

    pub fn trumps(&self) -> Option<usize> {
        (self.trumps != NO_SUIT).then_some(self.trumps.into())
    }

    /// The digits of a suit. The wider number makes those of [`NO_SUIT`] 0, with no branch.
    #[inline(always)]
    fn digits(&self, suit: u8) -> u16 {
        (u128::from(self.suits) >> (16 * suit)) as u16
    }

    pub fn lengths(&self, suit: usize) -> Lengths {
        Lengths::from_digits(self.digits(suit as u8))
    }

    #[inline(always)]
    fn mover_holds(&self, suit: u8) -> bool {
        let movers_digit = (15 * LEADERS_CARD) >> (4 * self.turn);
        self.digits(suit) & movers_digit != 0
    }

    /// Whether the seat to play has a card of this suit, and need not follow another.
    #[inline(always)]
    fn may_play(&self, suit: u8) -> bool {
        self.mover_holds(suit) && (suit == self.led || !self.mover_holds(self.led))
    }

    /// Whether the card now winning is of this suit, so that the suit's word has the mark.
    #[inline(always)]
    fn has_mark_in(&self, suit: u8) -> bool {
        suit == self.winning_suit
    }

    /// The zones among which the seat chooses in a suit: none if it may not play that suit.
    #[inline(always)]
    pub fn zones(&self, suit: u8) -> &'static [Zone] {
        match self.may_play(suit) {
            false => &[],
            true if self.has_mark_in(suit) => &[Zone::Above, Zone::Below],
            true => &[Zone::Any],
        }
    }

    /// Whether a card of this suit and zone takes the lead in the trick: it beats the mark, is led, or ruffs.
    #[inline(always)]
    fn wins(&self, suit: u8, zone: Zone) -> bool {
        if zone == Zone::Any { self.turn == 0 || suit == self.trumps } else { zone == Zone::Above }
    }

    /// After the seat plays a card of this suit and zone.
    #[inline(always)]
    pub fn after(self, suit: u8, zone: Zone) -> Moment {
        let wins = self.wins(suit, zone);
        let card = u64::from(LEADERS_CARD) >> (4 * self.turn) << (16 * suit);
        let turn = self.turn + 1;
        // Forgetting the suits that no later seat holds makes more moments the same.
        let later_digits = u32::from(u16::MAX) >> (4 * turn);
        let if_held = |suit| if u32::from(self.digits(suit)) & later_digits == 0 { NO_SUIT } else { suit };
        Moment {
            suits: self.suits - card,
            trumps: self.trumps,
            turn,
            led: if_held(if self.turn == 0 { suit } else { self.led }),
            winner: if wins { self.turn } else { self.winner },
            winning_suit: if_held(if wins { suit } else { self.winning_suit }),
        }
    }

    /// With the longer of suits 1 to 3 first, as in a shape.
    #[inline]
    pub fn sorted(self) -> Sorted {
        // Once the last trump has gone, it no longer matters which suit that was.
        let trumps = if self.digits(self.trumps) == 0 { NO_SUIT } else { self.trumps };
        let rank = |suit: u8| {
            let roles = [trumps, self.led, self.winning_suit];
            roles.into_iter().fold(self.lengths(suit.into()).key(), |rank, role| rank << 1 | u32::from(role == suit))
        };
        let [first, second, third] = [1, 2, 3].map(rank);
        // A suit's place is after each that outranks it, and after each earlier one that is its equal.
        let places = [
            0,
            1 + u8::from(second > first) + u8::from(third > first),
            1 + u8::from(first >= second) + u8::from(third > second),
            1 + u8::from(first >= third) + u8::from(second >= third),
        ];
        let place = |suit: u8| places.get(usize::from(suit)).copied().unwrap_or(NO_SUIT);
        let moment = Moment {
            suits: (0..4).fold(0, |suits, suit| suits | u64::from(self.digits(suit)) << (16 * place(suit))),
            trumps: place(trumps),
            led: place(self.led),
            winning_suit: place(self.winning_suit),
            ..self
        };
        Sorted { moment, places }
    }
}
