//! For the tests: words as plain lists of seats.

use super::{Lengths, Word};

pub fn lengths_of(seats: &[usize]) -> Lengths {
    Lengths::new(std::array::from_fn(|seat| seats.iter().filter(|&&holder| holder == seat).count() as u8))
}

/// From the seat of each card, and the cards, which go down from 14.
pub fn word_with_cards(seats: &[usize], cards: impl Iterator<Item = u8>) -> Word {
    let mut holdings = [0; 4];
    for (&seat, card) in seats.iter().zip(cards) {
        holdings[seat] |= 1 << card;
    }
    Word::new(holdings)
}

pub fn word_of(seats: &[usize]) -> Word {
    word_with_cards(seats, (2..=14).rev())
}

/// Every word of some lengths, in alphabetical order.
pub fn all_words(lengths: Lengths) -> Vec<Vec<usize>> {
    if lengths.total() == 0 {
        return vec![Vec::new()];
    }
    let mut words = Vec::new();
    for seat in (0..4).filter(|&seat| lengths.of(seat) > 0) {
        words.extend(all_words(lengths.without(seat)).iter().map(|rest| [&[seat], &rest[..]].concat()));
    }
    words
}
