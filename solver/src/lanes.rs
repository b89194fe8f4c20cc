//! Sets of cards as the bits of a `u64`, with relative ranks. A single card is a set with one bit.
//!
//! Each suit has a *lane* of 16 bits, with its highest card at bit 14 and no gaps below. Trumps, if any, have the top
//! lane, so that of two cards that could win a trick the larger number does. Bits 15, 1 and 0 never hold a card, so a
//! carry or a borrow stays in its lane.
//!
//! A *sequence* is a run of cards in one hand, which are all as good as each other. Of a suit with A K Q J T 9 left:
//!
//! ```text
//! bit                   14 13 12 11 10  9
//! card                   A  K  Q  J  T  9
//! hand                   1  1  .  1  1  1
//! bottoms(hand)          .  1  .  .  .  1
//! sequence(hand, 9)      .  .  .  1  1  1
//! down_to(J)             1  1  1  1  .  .      which is top(4)
//! top_run(hand)          2
//! ```

/// Bit 0 of every lane.
pub const LANES: u64 = 0x0001_0001_0001_0001;
/// The highest card of every suit.
pub const ACES: u64 = LANES << 14;
/// Where the lane of trumps starts.
pub const TRUMP_SHIFT: u32 = 48;
/// The lane of trumps.
pub const TRUMPS: u64 = FIRST_LANE << TRUMP_SHIFT;

const FIRST_LANE: u64 = 0xffff;
/// The bit above the highest card of the first lane.
const ABOVE_ACE: u64 = 1 << 15;
/// Of a bit's number, the part that says where its lane starts.
const LANE_START: u32 = 0b11_0000;

/// Where the lane with this number starts.
#[inline(always)]
pub fn suit_shift(suit: usize) -> u32 {
    16 * suit as u32
}

/// Where the lane of the lowest of some cards starts.
#[inline(always)]
pub fn shift(cards: u64) -> u32 {
    cards.trailing_zeros() & LANE_START
}

/// The whole lane that starts at a bit.
#[inline(always)]
pub fn lane_at(shift: u32) -> u64 {
    FIRST_LANE << shift
}

/// The whole lane of a card.
#[inline(always)]
pub fn lane(card: u64) -> u64 {
    lane_at(shift(card))
}

/// A card and all above it in its suit.
#[inline(always)]
pub fn down_to(card: u64) -> u64 {
    (ABOVE_ACE << shift(card)) - card
}

/// The lowest of some cards, and all the bits below it in its lane.
#[inline(always)]
pub fn up_to_lowest(cards: u64) -> u64 {
    (cards ^ (cards - 1)) & (u64::MAX << shift(cards))
}

/// So many top cards of a lane.
#[inline(always)]
pub fn top(count: i32, shift: u32) -> u64 {
    (ABOVE_ACE - (ABOVE_ACE >> count)) << shift
}

/// How many of a lane's top cards are in a set, with no gap.
#[inline(always)]
pub fn top_run(cards: u64, shift: u32) -> i32 {
    let missing = !(cards >> shift) & (ABOVE_ACE - 1);
    // Bit 0 is always missing. To say so spares a check for zero.
    14 - (missing | 1).ilog2() as i32
}

/// The lowest of some cards, or zero if there are none.
#[inline(always)]
pub fn lowest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

/// The highest of some cards, or zero if there are none.
#[inline(always)]
pub fn highest(cards: u64) -> u64 {
    cards & (1 << (cards | 1).ilog2())
}

/// Each of some cards, from the lowest.
pub fn each_card(cards: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(cards), |&rest| Some(rest ^ lowest(rest)));
    rests.take_while(|&rest| rest != 0).map(lowest)
}

/// Whether a set that is not empty has more than one card.
#[inline(always)]
pub fn has_several(cards: u64) -> bool {
    cards & (cards - 1) != 0
}

/// The lowest card of each sequence. It stands for its sequence.
#[inline(always)]
pub fn bottoms(hand: u64) -> u64 {
    hand & !(hand << 1)
}

/// The sequence that starts at one of a hand's [`bottoms`]. Adding that card carries through just those cards.
#[inline(always)]
pub fn sequence(hand: u64, bottom: u64) -> u64 {
    hand & !(hand + bottom)
}

/// The highest card of that sequence, which is where the carry stops, less one place.
#[inline(always)]
pub fn top_of_sequence(hand: u64, bottom: u64) -> u64 {
    (sequence(hand, bottom) + bottom) >> 1
}

/// The lowest card of the sequence that holds a card.
#[inline(always)]
pub fn bottom_of(hand: u64, card: u64) -> u64 {
    let card_and_below = 2 * card - 1;
    highest(bottoms(hand) & card_and_below)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::seeded;
    use proptest::prelude::*;

    /// The twin of the functions on sequences: a hand's sequences, each from its lowest card up.
    fn plain_sequences(hand: u64) -> Vec<Vec<u64>> {
        let cards: Vec<u64> = each_card(hand).collect();
        cards.chunk_by(|&lower, &higher| higher == 2 * lower).map(Vec::from).collect()
    }

    /// The twin of the functions on ranks: the 13 cards of a lane, from the top.
    fn plain_suit(suit: usize) -> Vec<u64> {
        (2..=14).rev().map(|rank| 1 << (16 * suit + rank)).collect()
    }

    #[test]
    fn the_worked_example() {
        let hand = 0b110111 << 9;
        assert_eq!(bottoms(hand), 0b010001 << 9);
        assert_eq!(sequence(hand, 1 << 9), 0b000111 << 9);
        assert_eq!(down_to(1 << 11), 0b111100 << 9);
        assert_eq!(top(4, 0), 0b111100 << 9);
        assert_eq!(top_run(hand, 0), 2);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn sequences_agree_with_their_twin(bits: u64) {
            let hand = bits & (top(13, 0) * LANES);
            let sequences = plain_sequences(hand);
            prop_assert_eq!(bottoms(hand), sequences.iter().map(|cards| cards[0]).sum::<u64>());
            for cards in sequences {
                let all = sequence(hand, cards[0]);
                prop_assert_eq!(all, cards.iter().sum::<u64>());
                prop_assert_eq!(has_several(all), cards.len() > 1);
                prop_assert_eq!(lowest(all), cards[0]);
                prop_assert_eq!(highest(all), cards[cards.len() - 1]);
                prop_assert_eq!(top_of_sequence(hand, cards[0]), cards[cards.len() - 1]);
                prop_assert!(cards.iter().all(|&card| bottom_of(hand, card) == cards[0]));
            }
        }

        #[test]
        fn top_cards_agree_with_their_twin(bits: u64, suit in 0..4usize, count in 1..=13usize) {
            let cards = plain_suit(suit);
            let tops: u64 = cards[..count].iter().sum();
            prop_assert_eq!(top(count as i32, suit_shift(suit)), tops);
            prop_assert_eq!(down_to(cards[count - 1]), tops);

            let hand = (bits & (top(13, 0) * LANES)) | (tops - cards[count - 1]);
            let run = cards.iter().take_while(|&&card| hand & card != 0).count();
            prop_assert_eq!(top_run(hand, suit_shift(suit)), run as i32);
        }
    }
}
