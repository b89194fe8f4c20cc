//! A short suit's classifier is a table of its words in alphabetical order, so a probe takes no branch in it.
//!
//! A word's *rank* is its place in that order. Where seat 0 has two cards, and seats 1 and 3 one each:
//!
//! ```text
//! rank      0    1    2    3    4    5    6    7    8    9   10   11
//! word   0013 0031 0103 0130 0301 0310 1003 1030 1300 3001 3010 3100
//! ```
//!
//! So [`rank`] gives 3 for `0130`. Words with the same top cards lie together, and [`ranks_under`] finds those runs:
//! `0..12` with no card fixed, `0..6` under `0`, `2..4` under `01`, and `3..4` under `013`.

use crate::bridge::{Lengths, Word};

/// The most cards in a short suit. It has at most 180 words.
pub const SHORT: u8 = 6;

/// A word's *code* has the low bits of its seats, with the lowest card's at bit 0, and from this bit up their high bits.
const HIGH_BITS: usize = SHORT as usize;
const CODES: usize = 1 << (2 * SHORT);
/// Tables that go by a number of cards have room for this many, so that an index is masked, not checked.
const LENGTHS: usize = 8;

/// A holding's 13 cards start at bit 2, and are read in two halves.
const HALF_BITS: u32 = 7;
const HALVES: usize = 1 << HALF_BITS;
const LOW_HALF: u32 = 2;
const HIGH_HALF: u32 = LOW_HALF + HALF_BITS;

/// `EXTRACTED[mask][bits]` has those of the bits that the mask selects, pushed together. It is the instruction `pext`,
/// which some processors lack and others run slowly.
static EXTRACTED: [[u8; HALVES]; HALVES] = {
    let mut table = [[0; HALVES]; HALVES];
    let mut mask = 1;
    while mask < HALVES {
        let mut bits = 0;
        while bits < HALVES {
            let higher = table[mask / 2][bits / 2];
            table[mask][bits] = if mask % 2 == 1 { (higher << 1) | (bits as u8 & 1) } else { higher };
            bits += 1;
        }
        mask += 1;
    }
    table
};

/// `RANKS[cards][code]` is a word's rank.
static RANKS: [[u8; CODES]; LENGTHS] = {
    let mut table = [[0; CODES]; LENGTHS];
    let mut cards = 1;
    while cards <= SHORT as usize {
        // How many words have been met with each set of lengths, which has three bits a seat.
        let mut met = [0u8; 1 << 12];
        // Counting in base 4 meets the words in alphabetical order.
        let mut word = 0;
        while word < 1 << (2 * cards) {
            let mut code = 0;
            let mut lengths = 0;
            let mut card = 0;
            while card < cards {
                let seat = (word >> (2 * card)) & 3;
                code |= ((seat & 1) | ((seat >> 1) << HIGH_BITS)) << card;
                lengths += 1 << (3 * seat);
                card += 1;
            }
            table[cards][code] = met[lengths];
            met[lengths] += 1;
            word += 1;
        }
        cards += 1;
    }
    table
};

/// The cards of a word that lie in one half of the ranks.
struct Half {
    code: usize,
    /// Two to the power of how many there are.
    scale: usize,
}

impl Half {
    #[inline(always)]
    fn of(word: Word, shift: u32) -> Half {
        let [cards, low_bits, high_bits] = word.planes();
        let half = |plane: u16| usize::from(plane >> shift) % HALVES;
        let extract = |bits: usize| usize::from(EXTRACTED[half(cards)][bits]);
        Half { code: extract(half(low_bits)) | (extract(half(high_bits)) << HIGH_BITS), scale: extract(HALVES - 1) + 1 }
    }
}

/// As [`word_rank`](crate::bridge::word_rank), for a short suit of a real deal.
#[inline(always)]
pub fn rank(word: Word, length: u8) -> usize {
    let low = Half::of(word, LOW_HALF);
    let high = Half::of(word, HIGH_HALF);
    let code = low.code + high.code * low.scale;
    RANKS[usize::from(length) % LENGTHS][code % CODES].into()
}

/// The ranks from `first`, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: usize,
    pub end: usize,
}

/// By a depth: the ranks of the words that start with so many cards of this one.
#[inline(always)]
pub fn ranks_under(word: Word, lengths: Lengths) -> [Run; LENGTHS] {
    const FACTORIALS: [u32; LENGTHS] = [1, 1, 2, 6, 24, 120, 720, 5040];
    /// 2¹⁶ over each number, rounded up. Dividing is slow, and these are exact for the products met here.
    const INVERSES: [u32; LENGTHS] = [0, 65536, 32768, 21846, 16384, 13108, 10923, 9363];

    // The cards not yet read, by seat and in all, and the run of words that they can make.
    let mut left = lengths.seats().map(u32::from);
    let mut total = usize::from(lengths.total());
    let repeats: u32 = left.iter().map(|&count| FACTORIALS[count as usize % LENGTHS]).product();
    let mut words = FACTORIALS[total % LENGTHS] / repeats;
    let mut first = 0;

    let mut runs = [Run { first: 0, end: words as usize }; LENGTHS];
    for (seat, run) in word.zip(&mut runs[1..]) {
        // A run splits by the seat of its next card, in proportion to the cards that each seat has left.
        let share = |cards: u32| (words * cards * INVERSES[total % LENGTHS]) >> 16;
        let of_earlier_seats = [0, left[0], left[0] + left[1], left[0] + left[1] + left[2]][seat];
        first += share(of_earlier_seats);
        words = share(left[seat]);
        left[seat] -= 1;
        total -= 1;
        *run = Run { first: first as usize, end: (first + words) as usize };
    }
    runs
}

#[cfg(test)]
mod tests {
    //! The twin of both functions is the list itself.

    use super::*;
    use crate::bridge::plain::{all_words, lengths_of, word_of, word_with_cards};
    use proptest::prelude::*;
    use proptest::sample::subsequence;

    #[test]
    fn the_worked_example() {
        let seats = [0, 1, 3, 0];
        assert_eq!(rank(word_of(&seats), 4), 3);
        let runs = ranks_under(word_of(&seats), lengths_of(&seats)).map(|run| run.first..run.end);
        assert_eq!(runs[..4], [0..12, 0..6, 2..4, 3..4]);
    }

    #[test]
    fn every_short_word_has_the_runs_that_the_list_gives() {
        for lengths in Lengths::up_to([SHORT; 4]).into_iter().filter(|lengths| lengths.total() <= SHORT) {
            let words = all_words(lengths);
            for seats in &words {
                let runs = ranks_under(word_of(seats), lengths);
                for depth in 0..=seats.len() {
                    let first = words.partition_point(|word| word[..depth] < seats[..depth]);
                    let end = words.partition_point(|word| word[..depth] <= seats[..depth]);
                    assert_eq!(runs[depth], Run { first, end }, "{seats:?}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(1024))]

        #[test]
        fn a_rank_is_the_place_in_the_list_whatever_the_cards(
            seats in prop::collection::vec(0..4usize, 0..=usize::from(SHORT)),
            cards in subsequence(Vec::from_iter((2..=14).rev()), usize::from(SHORT)),
        ) {
            let word = word_with_cards(&seats, cards.into_iter());
            prop_assert_eq!(&all_words(lengths_of(&seats))[rank(word, seats.len() as u8)], &seats);
        }
    }
}
