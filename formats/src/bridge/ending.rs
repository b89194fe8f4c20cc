//! An ending with everything that does not matter taken away: names of seats and suits, and absolute ranks.

use super::{Lengths, Shape};
use setrograde_games::bridge::{Position, Suit};

/// The seats that hold a suit's cards, from the highest card down.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    cards: u16,
    /// The cards of seats 1 and 3.
    odd: u16,
    /// The cards of seats 2 and 3.
    far: u16,
}

impl Word {
    /// From each seat's holding, in which a higher bit is a higher card.
    #[inline]
    pub fn new([a, b, c, d]: [u16; 4]) -> Word {
        Word { cards: a | b | c | d, odd: b | d, far: c | d }
    }
}

impl Iterator for Word {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let top = self.cards.checked_ilog2()?;
        self.cards ^= 1 << top;
        Some(usize::from(self.odd >> top & 1) + 2 * usize::from(self.far >> top & 1))
    }
}

/// A normalised ending at the start of a trick.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    shape: Shape,
    words: [Word; 4],
    suits: [Suit; 4],
}

impl Ending {
    /// The ending of a position, unless a trick is in progress.
    #[inline]
    pub fn of(position: &Position) -> Option<Ending> {
        if !position.table().is_empty() {
            return None;
        }
        let hands = [0, 1, 2, 3].map(|seat| position.deal().hand(position.leader().after(seat)));
        let holdings = Suit::ALL.map(|suit| hands.map(|hand| hand.holding(suit)));
        let lengths = holdings.map(|suit| Lengths::new(suit.map(|holding| holding.count_ones() as u8)));
        let (shape, order) = Shape::sort(lengths, position.strain().trumps().map(|suit| suit as usize));
        Some(Ending {
            shape,
            words: order.map(|suit| Word::new(holdings[suit])),
            suits: order.map(|suit| Suit::ALL[suit]),
        })
    }

    /// Its shape.
    #[inline]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The word of each of the shape's suits.
    #[inline]
    pub const fn words(&self) -> [Word; 4] {
        self.words
    }

    /// The position's name for each of the shape's suits.
    pub const fn suits(&self) -> [Suit; 4] {
        self.suits
    }
}
