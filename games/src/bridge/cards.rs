//! Suits, strains, cards and sets of cards.

use crate::input::{InputError, quote, refuse};
use std::{fmt, ops, str::FromStr};

const RANKS: &str = "23456789TJQKA";
const STRAINS: [&str; 5] = ["S", "H", "D", "C", "NT"];

/// A suit, in the order in which hands are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    /// Spades first.
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    /// `spades`, `hearts`, `diamonds` or `clubs`.
    pub const fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self as usize]
    }

    /// `♠`, `♥`, `♦` or `♣`.
    pub const fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }

    pub(super) fn from_char(c: char) -> Option<Suit> {
        match c {
            'S' | 's' | '♠' | '♤' => Some(Suit::Spades),
            'H' | 'h' | '♥' | '♡' => Some(Suit::Hearts),
            'D' | 'd' | '♦' | '♢' => Some(Suit::Diamonds),
            'C' | 'c' | '♣' | '♧' => Some(Suit::Clubs),
            _ => None,
        }
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["S", "H", "D", "C"][*self as usize])
    }
}

/// The trump suit, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Strain {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
    NoTrump,
}

impl Strain {
    /// The suits, then no-trump.
    pub const ALL: [Strain; 5] = [Strain::Spades, Strain::Hearts, Strain::Diamonds, Strain::Clubs, Strain::NoTrump];

    /// The trump suit.
    #[inline]
    pub fn trumps(self) -> Option<Suit> {
        Suit::ALL.get(self as usize).copied()
    }
}

impl fmt::Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(STRAINS[*self as usize])
    }
}

impl FromStr for Strain {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(place) = STRAINS.iter().position(|&strain| strain == text) {
            return Ok(Self::ALL[place]);
        }
        let word = text.trim().to_lowercase().replace(['-', '_', ' ', '\u{fe0f}'], "");
        if ["n", "nt", "notrump", "notrumps"].contains(&word.as_str()) {
            return Ok(Strain::NoTrump);
        }
        let mut letters = word.chars();
        let by_letter = letters.next().and_then(Suit::from_char).filter(|_| letters.next().is_none());
        let by_name = Suit::ALL.into_iter().find(|s| s.name() == word || s.name().strip_suffix('s') == Some(&word));
        let Some(suit) = by_letter.or(by_name) else {
            refuse!("unknown strain {}: use S, H, D, C or NT, or the name in full", quote(text.trim()))
        };
        Ok(Self::ALL[suit as usize])
    }
}

/// One card.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    pub(super) const TWO_OF_SPADES: Card = Card(2);

    /// The card of this suit and rank, from 2 to 14 (the ace).
    pub fn new(suit: Suit, rank: u8) -> Option<Card> {
        (2..=14).contains(&rank).then(|| Card(suit as u8 * 16 + rank))
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize / 16 % 4]
    }

    /// From 2 to 14 (the ace).
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 % 16
    }

    /// Whether this card takes the trick from `best`, the card now winning it.
    #[inline]
    pub fn beats(self, best: Card, strain: Strain) -> bool {
        if self.suit() == best.suit() { self.0 > best.0 } else { strain.trumps() == Some(self.suit()) }
    }

    fn rank_letter(self) -> char {
        RANKS.as_bytes()[self.rank() as usize - 2] as char
    }

    /// From its rank's letter or digit, in either case.
    pub(super) fn of_letter(suit: Suit, letter: char) -> Option<Card> {
        RANKS.find(letter.to_ascii_uppercase()).map(|place| Card(suit as u8 * 16 + place as u8 + 2))
    }

    /// Cards separated by spaces or commas, such as `D5 DT`.
    ///
    /// # Errors
    /// If a word is not a card.
    pub fn parse_list(text: &str) -> Result<Vec<Card>, InputError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !word.is_empty() && *word != "-").map(str::parse).collect()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.suit(), self.rank_letter()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = InputError;

    /// Reads `DA`, `d10` or `♦A`, and the rank first too: no letter is both a suit and a rank.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut suits = text.chars().filter_map(Suit::from_char);
        if let (Some(suit), None) = (suits.next(), suits.next()) {
            let rank = text.trim().trim_matches(|c| Suit::from_char(c).is_some() || c == '\u{fe0f}');
            if let Some(card) = rank.replace("10", "T").parse().ok().and_then(|letter| Card::of_letter(suit, letter)) {
                return Ok(card);
            }
        }
        refuse!("{} is not a card: write a suit and a rank, such as DA or H10, with spaces between cards", quote(text))
    }
}

/// A set of cards: 16 bits a suit, spades lowest, with bit 2 for the deuce and bit 14 for the ace.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// No card.
    pub const NONE: Cards = Cards(0);
    /// The whole pack.
    pub const PACK: Cards = Cards(0x7ffc_7ffc_7ffc_7ffc);

    /// The set with these bits, unless one of them stands for no card.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Cards> {
        (bits & !Self::PACK.0 == 0).then_some(Cards(bits))
    }

    /// The bits of the set.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The 16 bits of one suit.
    #[inline]
    pub const fn holding(self, suit: Suit) -> u16 {
        (self.0 >> (16 * suit as u32)) as u16
    }

    /// The cards of one suit.
    #[inline]
    pub const fn in_suit(self, suit: Suit) -> Cards {
        Cards(self.0 & 0xffff << (16 * suit as u32))
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// The cards as a hand is written: spades first, high to low.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let suit = Cards(left).in_suit(*Suit::ALL.get(left.trailing_zeros() as usize / 16)?);
            let place = suit.0.ilog2();
            left ^= 1 << place;
            Some(Card(place as u8))
        })
    }

    /// The ranks held in one suit, high to low, such as `AQ5`.
    pub fn ranks(self, suit: Suit) -> String {
        self.in_suit(suit).iter().map(Card::rank_letter).collect()
    }
}

impl From<Card> for Cards {
    #[inline]
    fn from(card: Card) -> Cards {
        Cards(1 << card.0)
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        cards.into_iter().fold(Cards::NONE, |set, card| set | card.into())
    }
}

impl ops::BitOr for Cards {
    type Output = Cards;
    #[inline]
    fn bitor(self, other: Cards) -> Cards {
        Cards(self.0 | other.0)
    }
}

impl ops::BitAnd for Cards {
    type Output = Cards;
    #[inline]
    fn bitand(self, other: Cards) -> Cards {
        Cards(self.0 & other.0)
    }
}

impl ops::Sub for Cards {
    type Output = Cards;
    #[inline]
    fn sub(self, other: Cards) -> Cards {
        Cards(self.0 & !other.0)
    }
}

impl fmt::Display for Cards {
    /// A PBN hand, such as `KJ..5.`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Suit::ALL.map(|suit| self.ranks(suit)).join("."))
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
