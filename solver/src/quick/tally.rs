//! A count for each suit, as so many top bits of its [lane](crate::lanes). All four are worked on at once, with no branch:
//! the smaller of two counts is their `&`, the larger their `|`, and the sum of the four is the number of bits.
//!
//! ```text
//! bit                  14 13 12 11 10
//! hand                  1  1  .  1  .
//! top_runs              1  1  .  .  .      2
//! its length            1  1  1  .  .      3
//! ```

use crate::lanes::{ACES, LANES};

/// Bit 15 of every lane.
const ABOVE_ACES: u64 = ACES << 1;
/// A count that no suit passes.
pub const UNLIMITED: u64 = !ABOVE_ACES;

/// The whole of each lane in which there is one of some cards.
#[inline(always)]
pub fn lanes_with(cards: u64) -> u64 {
    let carries = (cards + UNLIMITED) & ABOVE_ACES;
    carries - (carries >> 15)
}

/// The whole of each lane in which one count reaches another.
#[inline(always)]
pub fn lanes_reaching(count: u64, other: u64) -> u64 {
    UNLIMITED ^ lanes_with(other & !count)
}

/// How many of each suit's top cards are among some cards, with no gap.
#[inline(always)]
pub fn top_runs(cards: u64) -> u64 {
    let mut runs = cards | ABOVE_ACES;
    for step in [1, 2, 4, 8] {
        // What comes in from the lane above is covered.
        let covered = !(0xffff >> step) & 0xffff;
        runs &= (runs >> step) | (covered * LANES);
    }
    runs & UNLIMITED
}

/// Each seat's lengths in a shape.
#[inline(always)]
pub fn lengths(shape: u64) -> [u64; 4] {
    /// Two lanes, from two lengths of four bits.
    static PAIRS: [u32; 256] = {
        let mut pairs = [0; 256];
        let mut both = 0;
        while both < 256 {
            pairs[both] = (0x8000 - (0x8000 >> (both % 16))) | (0x8000 - (0x8000 >> (both / 16))) << 16;
            both += 1;
        }
        pairs
    };
    // Lengths change places, so that each byte has one seat's in two suits. The seats' order is then 0, 2, 1, 3.
    let swapped = (shape ^ (shape >> 12)) & 0x0000_f0f0_0000_f0f0;
    let bytes = (shape ^ swapped ^ (swapped << 12)).to_le_bytes();
    let pair = |byte: usize| u64::from(PAIRS[usize::from(bytes[byte])]);
    let seat = |byte: usize| pair(byte) | pair(byte + 4) << 32;
    [seat(0), seat(2), seat(1), seat(3)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{layouts, ranks_of, seeded};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn tallies_agree_with_lists(plain in layouts(1..=13), seat in 0..4usize) {
            let layout = plain.layout();
            let suits = plain.suits.each_ref();
            let length = suits.map(|seats| seats.iter().filter(|&&holder| holder == seat).count());
            prop_assert_eq!(lengths(layout.shape)[seat], ranks_of(length));
            let run = suits.map(|seats| seats.iter().take_while(|&&holder| holder != seat).count());
            let others = layout.hands.iter().sum::<u64>() - layout.hands[seat];
            prop_assert_eq!(top_runs(others), ranks_of(run));
            let reaches = std::array::from_fn(|suit| if run[suit] >= length[suit] { 15 } else { 0 });
            prop_assert_eq!(lanes_reaching(ranks_of(run), ranks_of(length)), ranks_of(reaches));
        }
    }
}
