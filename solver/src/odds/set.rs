//! Sets of layouts of two hidden hands, as truth tables.
//!
//! The hidden cards are numbered from 0. A layout is a number, with a set bit for each card that West holds, and a set has a
//! bit for each such number. When a card is played, the half of the table that agrees with that closes up:
//!
//! ```text
//! layout                  111 110 101 100 011 010 001 000
//! set                      a   b   c   d   e   f   g   h
//! West plays card 1        a   b           e   f            which is a b e f, over cards 2 and 0
//! ```

use smallvec::{SmallVec, smallvec};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A word holds the layouts of so many cards.
const CARDS_A_WORD: usize = 6;
/// For each of those cards, the layouts in which West lacks it.
const WEST_LACKS: [u64; CARDS_A_WORD] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// That one of the hidden hands holds a card.
#[derive(Clone, Copy)]
pub struct Holding {
    pub card: usize,
    pub is_wests: bool,
}

impl Holding {
    /// The layouts of a word in which it is so.
    fn in_word(self, word: usize) -> u64 {
        let west_lacks = match self.card.checked_sub(CARDS_A_WORD) {
            None => WEST_LACKS[self.card],
            Some(bit) if (word >> bit) & 1 == 0 => u64::MAX,
            Some(_) => 0,
        };
        if self.is_wests { !west_lacks } else { west_lacks }
    }

    /// For a card within a word: how far its layouts lie above those in which West lacks it.
    fn offset(self) -> u32 {
        u32::from(self.is_wests) << self.card
    }
}

/// A bit whose number gives the hands unequal lengths means nothing.
#[derive(Debug, PartialEq, Eq)]
pub struct Set {
    cards: usize,
    words: SmallVec<[u64; 4]>,
}

impl Clone for Set {
    /// A derived one copies word by word.
    fn clone(&self) -> Set {
        Set { cards: self.cards, words: SmallVec::from_slice(&self.words) }
    }
}

impl Set {
    pub fn none(cards: usize) -> Set {
        Set { cards, words: smallvec![0; 1 << cards.saturating_sub(CARDS_A_WORD)] }
    }

    pub fn all(cards: usize) -> Set {
        let word = u64::MAX >> (64 - (1 << cards.min(CARDS_A_WORD)));
        Set { cards, words: smallvec![word; 1 << cards.saturating_sub(CARDS_A_WORD)] }
    }

    pub fn cards(&self) -> usize {
        self.cards
    }

    pub fn heap_bytes(&self) -> usize {
        if self.words.spilled() { 8 * self.words.len() } else { 0 }
    }

    pub fn len(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn contains(&self, layout: usize) -> bool {
        (self.words[layout / 64] >> (layout % 64)) & 1 == 1
    }

    pub fn meets(&self, other: &Set) -> bool {
        self.words.iter().zip(&other.words).any(|(own, others)| own & others != 0)
    }

    pub fn is_within(&self, other: &Set) -> bool {
        self.words.iter().zip(&other.words).all(|(own, others)| own & !others == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(number, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * number + rest.trailing_zeros() as usize)
        })
    }

    pub fn insert(&mut self, layout: usize) {
        self.words[layout / 64] |= 1 << (layout % 64);
    }

    /// Those in which one hand has all of some cards, which are the bits of a number.
    pub fn where_all_held(&self, cards: usize, is_wests: bool) -> Set {
        let within_word = (0..CARDS_A_WORD).filter(|card| (cards >> card) & 1 == 1);
        let mask = within_word.fold(u64::MAX, |mask, card| mask & Holding { card, is_wests }.in_word(0));
        let higher = cards >> CARDS_A_WORD;
        let wests_higher = if is_wests { higher } else { 0 };
        let mut held = self.clone();
        for (number, word) in held.words.iter_mut().enumerate() {
            *word &= if number & higher == wests_higher { mask } else { 0 };
        }
        held
    }

    /// What they become when the card is played.
    pub fn after(&self, played: Holding) -> Set {
        let mut after = Set::none(self.cards - 1);
        if played.card >= CARDS_A_WORD {
            let kept = self.words.iter().enumerate().filter(|&(number, _)| played.in_word(number) != 0);
            after.words.iter_mut().zip(kept).for_each(|(word, (_, &kept))| *word = kept);
            return after;
        }
        for (number, word) in self.words.iter().enumerate() {
            let mut half = (word >> played.offset()) & WEST_LACKS[played.card];
            // Each step closes the gap between two runs of bits, which makes one of twice the length.
            for card in played.card..CARDS_A_WORD - 1 {
                half = (half | half >> (1 << card)) & WEST_LACKS[card + 1];
            }
            after.words[number / 2] |= half << (32 * (number % 2));
        }
        after
    }

    /// What they were before the card was played.
    pub fn before(&self, played: Holding) -> Set {
        let mut before = Set::none(self.cards + 1);
        if played.card >= CARDS_A_WORD {
            let kept = before.words.iter_mut().enumerate().filter(|&(number, _)| played.in_word(number) != 0);
            kept.zip(&self.words).for_each(|((_, kept), &word)| *kept = word);
            return before;
        }
        for (number, word) in before.words.iter_mut().enumerate() {
            let mut half = u64::from((self.words[number / 2] >> (32 * (number % 2))) as u32);
            for card in (played.card..CARDS_A_WORD - 1).rev() {
                half = (half | half << (1 << card)) & WEST_LACKS[card];
            }
            *word = half << played.offset();
        }
        before
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, $combine:expr) => {
        impl $assign_trait<&Set> for Set {
            fn $assign(&mut self, other: &Set) {
                self.words.iter_mut().zip(&other.words).for_each(|(own, &others)| *own = $combine(*own, others));
            }
        }

        impl $trait<&Set> for Set {
            type Output = Set;

            fn $method(mut self, other: &Set) -> Set {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
operator!(Sub::sub, SubAssign::sub_assign, |own: u64, others: u64| own & !others);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::seeded;
    use proptest::prelude::*;
    use proptest::sample::Index;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_played_card_agrees_with_its_twin(cards in 1..=12usize, card: Index, is_wests: bool, seed: u64) {
            let played = Holding { card: card.index(cards), is_wests };
            let mut random = fastrand::Rng::with_seed(seed);
            let layouts: Vec<usize> = (0..1 << cards).filter(|_| random.bool()).collect();
            let mut set = Set::none(cards);
            layouts.iter().for_each(|&layout| set.insert(layout));

            let held: Vec<usize> = layouts.into_iter().filter(|layout| (layout >> played.card) % 2 == usize::from(is_wests)).collect();
            let closed_up = |layout: &usize| (layout >> (played.card + 1) << played.card) + layout % (1 << played.card);
            prop_assert!(set.after(played).iter().eq(held.iter().map(closed_up)));
            prop_assert!(set.after(played).before(played).iter().eq(held.iter().copied()));
            prop_assert!(set.where_all_held(1 << played.card, is_wests).iter().eq(held));
        }
    }
}
