//! Conditions on the lengths of a hand's suits, taken together.

use setrograde_games::bridge::Suit;
use std::ops::RangeInclusive;

const BALANCED: [[u8; 4]; 3] = [[3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5]];
const NEARLY_BALANCED: [[u8; 4]; 2] = [[2, 2, 4, 5], [2, 2, 3, 6]];

/// What a hand's four lengths may be. In a pattern, `None` stands for any length.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// From spades to clubs.
    Exactly([Option<u8>; 4]),
    /// In any order of the suits.
    AnyOrder([Option<u8>; 4]),
    /// 4333, 4432 or 5332.
    Balanced,
    /// Balanced, 5422 or 6322.
    Semibalanced,
    /// The first suit's length, less the second's, lies in a range.
    Difference(Suit, Suit, RangeInclusive<i8>),
    /// Any other.
    Not(Box<Shape>),
}

impl Shape {
    /// Whether a hand with these lengths, from spades to clubs, has it.
    pub fn fits(&self, lengths: [u8; 4]) -> bool {
        let mut sorted = lengths;
        sorted.sort_unstable();
        match self {
            Shape::Exactly(pattern) => {
                pattern.iter().zip(lengths).all(|(wanted, length)| wanted.is_none_or(|wanted| wanted == length))
            }
            Shape::AnyOrder(pattern) => pattern.iter().flatten().all(|wanted| {
                let suits_wanted = pattern.iter().flatten().filter(|&length| length == wanted).count();
                lengths.iter().filter(|&length| length == wanted).count() >= suits_wanted
            }),
            Shape::Balanced => BALANCED.contains(&sorted),
            Shape::Semibalanced => BALANCED.contains(&sorted) || NEARLY_BALANCED.contains(&sorted),
            Shape::Difference(first, second, range) => {
                range.contains(&(lengths[*first as usize] as i8).wrapping_sub(lengths[*second as usize] as i8))
            }
            Shape::Not(shape) => !shape.fits(lengths),
        }
    }
}
