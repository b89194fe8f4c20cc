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

    /// The cards, those of seats 1 and 3, and those of seats 2 and 3.
    #[inline(always)]
    pub(crate) fn planes(self) -> [u16; 3] {
        [self.cards, self.odd, self.far]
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

#[inline(always)]
fn count_by_suit(cards: u64) -> u64 {
    let pairs = cards - (cards >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let eights = fours + (fours >> 4);
    (eights + (eights >> 8 & 0x000f_000f_000f_000f)) & 0x000f_000f_000f_000f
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
    #[inline(always)]
    pub fn of(position: &Position) -> Option<Ending> {
        if !position.table().is_empty() {
            return None;
        }
        // Each step works on all four suits at once, sixteen bits to a suit.
        let hand = |seat| position.deal().hand(position.leader().after(seat)).bits();
        let a = hand(0);
        let b = hand(1);
        let c = hand(2);
        let d = hand(3);
        let counts = (count_by_suit(a), count_by_suit(b), count_by_suit(c), count_by_suit(d));
        let digits = counts.0 << 12 | counts.1 << 8 | counts.2 << 4 | counts.3;
        let totals = counts.0 + counts.1 + counts.2 + counts.3;
        let of = |all: u64, suit: usize| (all >> (16 * suit)) as u16;
        let lengths = |suit| Lengths::from_parts(of(totals, suit), of(digits, suit));
        let trumps = position.strain().trumps().map(|suit| suit as usize);
        let (shape, [p, q, r, s]) = Shape::sort([lengths(0), lengths(1), lengths(2), lengths(3)], trumps);
        let word = |suit| Word { cards: of(a | b | c | d, suit), odd: of(b | d, suit), far: of(c | d, suit) };
        let suits = [Suit::ALL[p], Suit::ALL[q], Suit::ALL[r], Suit::ALL[s]];
        Some(Ending { shape, words: [word(p), word(q), word(r), word(s)], suits })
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
