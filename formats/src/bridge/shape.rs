//! Who holds how many cards of each suit. Seats count clockwise from the leader, who is seat 0.

use setrograde_games::{InputError, quote};
use std::{cmp::Ordering, fmt, str::FromStr};

/// The four seats' lengths in one suit. They sort by their total, then by seat 0's length, seat 1's, and so on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lengths(u32);

impl Lengths {
    /// From four lengths, each at most 15.
    #[inline]
    pub fn new(lengths: [u8; 4]) -> Lengths {
        let [a, b, c, d] = lengths.map(|length| u32::from(length & 15));
        Lengths((a + b + c + d) << 16 | a << 12 | b << 8 | c << 4 | d)
    }

    #[inline(always)]
    pub(super) fn from_parts(total: u16, digits: u16) -> Lengths {
        Lengths(u32::from(total) << 16 | u32::from(digits))
    }

    /// From [`digits`](Self::digits).
    #[inline]
    pub fn from_digits(digits: u16) -> Lengths {
        Lengths::new([12, 8, 4, 0].map(|shift| (digits >> shift) as u8))
    }

    /// The lengths as four hexadecimal digits, seat 0's highest.
    #[inline]
    pub const fn digits(self) -> u16 {
        self.0 as u16
    }

    /// The total above the [`digits`](Self::digits): the number by which lengths sort.
    #[inline]
    pub const fn key(self) -> u32 {
        self.0
    }

    /// One seat's length.
    #[inline]
    pub const fn of(self, seat: usize) -> u8 {
        (self.0 >> (12 - 4 * (seat & 3))) as u8 & 15
    }

    /// The four lengths.
    #[inline]
    pub fn seats(self) -> [u8; 4] {
        std::array::from_fn(|seat| self.of(seat))
    }

    /// The cards in the suit.
    #[inline]
    pub const fn total(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// With one card fewer for a seat that has one.
    #[inline]
    pub const fn without(self, seat: usize) -> Lengths {
        Lengths(self.0.wrapping_sub(1 << 16 | 1 << (12 - 4 * (seat & 3))))
    }

    /// As seen when `leader` becomes seat 0.
    #[inline]
    pub const fn led_by(self, leader: usize) -> Lengths {
        Lengths(self.0 & !0xffff | self.digits().rotate_left(4 * leader as u32) as u32)
    }

    /// In how many orders the seats can hold the suit's cards; 0 if a suit has no such lengths.
    #[inline]
    pub fn words(self) -> u32 {
        const FACTORIAL: [u64; 14] =
            [1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600, 6227020800];
        let Some(all) = FACTORIAL.get(self.total() as usize) else { return 0 };
        (all / self.seats().iter().map(|&length| FACTORIAL[length as usize]).product::<u64>()) as u32
    }

    /// All lengths, in order, that give no seat more than `most` and fit in a suit.
    pub fn up_to(most: [u8; 4]) -> Vec<Lengths> {
        let mut all = vec![[0; 4]];
        for seat in 0..4 {
            let longer = |mut lengths: [u8; 4]| {
                (0..=most[seat].min(13 - lengths.iter().sum::<u8>())).map(move |length| {
                    lengths[seat] = length;
                    lengths
                })
            };
            all = all.into_iter().flat_map(longer).collect();
        }
        let mut all: Vec<Lengths> = all.into_iter().map(Lengths::new).collect();
        all.sort_unstable();
        all
    }
}

impl fmt::Debug for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04x}", self.digits())
    }
}

/// The lengths of all four suits, longest suit first, and which is trumps. Only [`Shape::sort`] makes one, so
/// endings that differ by the names of their suits always have the same shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    suits: [Lengths; 4],
    /// 4 for no-trump.
    trumps: u8,
}

impl Shape {
    /// The shape of these suits, and for each of its suits, which of the given ones it is.
    #[inline(always)]
    pub fn sort(suits: [Lengths; 4], trumps: Option<usize>) -> (Shape, [usize; 4]) {
        let is_trumps = |suit: usize| trumps == Some(suit) && suits[suit].total() > 0;
        let mut keys: [u32; 4] =
            std::array::from_fn(|suit| suits[suit].0 << 3 | u32::from(is_trumps(suit)) << 2 | (3 - suit as u32));
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[a], keys[b]) = (keys[a].max(keys[b]), keys[a].min(keys[b]));
        }
        let trumps = (0..4).fold(16, |places, place| places | (keys[place] >> 2 & 1) << place).trailing_zeros() as u8;
        (Shape { suits: keys.map(|key| Lengths(key >> 3)), trumps }, keys.map(|key| 3 - (key as usize & 3)))
    }

    /// The shape of so many tricks whose three longest suits are these, in this order, if there is one.
    pub fn from_longest(tricks: u8, longest: [Lengths; 3], trumps: Option<usize>) -> Option<Shape> {
        let mut last = [tricks; 4];
        for (seat, length) in last.iter_mut().enumerate() {
            *length = length.checked_sub(longest.iter().map(|suit| suit.of(seat)).sum())?;
        }
        let suits = [longest[0], longest[1], longest[2], Lengths::new(last)];
        let shape = Shape::sort(suits, trumps).0;
        (shape.suits == suits && shape.trumps() == trumps && suits[0].total() <= 13).then_some(shape)
    }

    /// The suits, longest first.
    #[inline]
    pub const fn suits(&self) -> [Lengths; 4] {
        self.suits
    }

    /// Which of them is trumps. With no trumps left, an ending is no-trump.
    #[inline]
    pub fn trumps(&self) -> Option<usize> {
        (self.trumps < 4).then_some(self.trumps as usize)
    }

    /// The cards in each hand.
    #[inline]
    pub fn tricks(&self) -> u8 {
        self.suits.iter().map(|suit| suit.of(0)).sum()
    }

    /// How many endings have this shape.
    pub fn states(&self) -> u128 {
        self.suits.iter().map(|suit| u128::from(suit.words())).product()
    }

    /// The number by which shapes of one size sort.
    #[inline]
    pub fn key(&self) -> u64 {
        let [a, b, c, _] = self.suits.map(|suit| u64::from(suit.0));
        a << 44 | u64::from(self.trumps) << 40 | b << 20 | c
    }
}

impl Ord for Shape {
    fn cmp(&self, other: &Shape) -> Ordering {
        (self.key(), self.suits[3]).cmp(&(other.key(), other.suits[3]))
    }
}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Shape) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Shape {
    /// Such as `1222-1010*-1001-0100`, where the star marks trumps.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suit =
            |suit: usize| format!("{:?}{}", self.suits[suit], if self.trumps() == Some(suit) { "*" } else { "" });
        f.pad(&[0, 1, 2, 3].map(suit).join("-"))
    }
}

impl FromStr for Shape {
    type Err = InputError;

    /// Reads what [`Display`](fmt::Display) writes, with the suits in any order.
    fn from_str(text: &str) -> Result<Shape, InputError> {
        let parts: Vec<&str> = text.trim().split('-').collect();
        let lengths = |part: &&str| {
            let digits = Some(part.strip_suffix('*').unwrap_or(part)).filter(|digits| digits.len() == 4)?;
            Some(Lengths::from_digits(u16::from_str_radix(digits, 16).ok()?)).filter(|suit| suit.total() <= 13)
        };
        let suits = parts.iter().map(lengths).collect::<Option<Vec<_>>>().and_then(|suits| suits.try_into().ok());
        let shape = suits.map(|suits| Shape::sort(suits, parts.iter().position(|part| part.ends_with('*'))).0);
        let is_even =
            |shape: &Shape| (0..4).all(|seat| shape.suits.iter().map(|s| s.of(seat)).sum::<u8>() == shape.tricks());
        shape.filter(|shape| is_even(shape) && shape.tricks() > 0 && text.matches('*').count() < 2).ok_or_else(|| {
            InputError::new(format!(
                "{} is not a shape: for each suit give four lengths, from the leader clockwise, with a star after \
                 trumps and equal hands, as in 1222-1010*-1001-0100",
                quote(text)
            ))
        })
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
