//! A short suit's classifier is a table of its words in alphabetical order, so a probe takes no branch in it.

use crate::bridge::{Lengths, Word};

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

/// By a depth: the ranks of the words that start with so many cards of this one, which lie together.
#[inline(always)]
pub fn ranks_under(word: Word, lengths: Lengths) -> [(usize, usize); 8] {
    /// Dividing is slow, and these are exact for the products met here.
    const INVERSES: [u32; 8] = [0, 65536, 32768, 21846, 16384, 13108, 10923, 9363];
    let (mut left, mut total, mut first) = (lengths.seats().map(u32::from), usize::from(lengths.total()), 0);
    let factorial = |count: usize| [1u32, 1, 2, 6, 24, 120, 720, 5040][count & 7];
    let mut words = factorial(total) / left.iter().map(|&count| factorial(count as usize)).product::<u32>();
    let mut ranks = [(0, words as usize); 8];
    for (seat, under) in word.zip(&mut ranks[1..]) {
        let share = |cards: u32| (words * cards * INVERSES[total & 7]) >> 16;
        (first, words) =
            (first + share([0, left[0], left[0] + left[1], left[0] + left[1] + left[2]][seat]), share(left[seat]));
        (left[seat], total) = (left[seat] - 1, total - 1);
        *under = (first as usize, (first + words) as usize);
    }
    ranks
}

/// As [`word_rank`](crate::bridge::word_rank), for a short suit of a real deal.
#[inline(always)]
pub fn rank(word: Word, length: u8) -> usize {
    #[inline(always)]
    fn half([cards, odd, far]: [u16; 3], shift: u32) -> (usize, usize) {
        let selected = &SELECTED[usize::from(cards >> shift & 127)];
        let (odd, far) = (selected[usize::from(odd >> shift & 127)], selected[usize::from(far >> shift & 127)]);
        (usize::from(odd) | usize::from(far) << 6, usize::from(selected[127]) + 1)
    }
    let ((low, scale), (high, _)) = (half(word.planes(), 2), half(word.planes(), 9));
    RANKS[usize::from(length & 7)][(low + high * scale) & 0xfff].into()
}
