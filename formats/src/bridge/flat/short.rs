//! A short suit's classifier is a table of its words in alphabetical order, so a probe takes no branch in it.

use crate::bridge::Word;

/// The most cards in a short suit. It has at most 180 words.
pub const SHORT: u8 = 6;

/// By a mask of seven bits and seven more: those of the second that the mask selects, pushed together.
static SELECTED: [[u8; 128]; 128] = {
    let (mut table, mut at) = ([[0; 128]; 128], 128);
    while at < 128 * 128 {
        let (mask, bits) = (at / 128, at % 128);
        let higher = table[mask / 2][bits / 2];
        table[mask][bits] = if mask % 2 == 1 { higher << 1 | bits as u8 & 1 } else { higher };
        at += 1;
    }
    table
};

/// By the number of cards and their holders' low and high bits: a word's place among those of its lengths.
static RANKS: [[u8; 1 << 12]; 8] = {
    let (mut table, mut cards) = ([[0; 1 << 12]; 8], 1);
    while cards <= SHORT as usize {
        let (mut seen, mut word) = ([0u8; 1 << 12], 0);
        while word < 1 << (2 * cards) {
            let (mut code, mut lengths, mut card) = (0, 0, 0);
            while card < cards {
                let seat = word >> (2 * card) & 3;
                code |= (seat & 1 | seat >> 1 << 6) << card;
                lengths += 1 << (3 * seat);
                card += 1;
            }
            table[cards][code] = seen[lengths];
            seen[lengths] += 1;
            word += 1;
        }
        cards += 1;
    }
    table
};

/// As [`word_rank`](crate::bridge::word_rank), for a short suit of a real deal.
#[inline(always)]
pub fn rank(word: Word, length: u8) -> usize {
    let half = |shift: u32| {
        let [cards, odd, far] = word.planes().map(|plane| usize::from(plane >> shift & 127));
        let selected = &SELECTED[cards];
        (usize::from(selected[odd]) | usize::from(selected[far]) << 6, usize::from(selected[127]) + 1)
    };
    let ((low, scale), (high, _)) = (half(2), half(9));
    RANKS[usize::from(length & 7)][(low + high * scale) & 0xfff].into()
}
