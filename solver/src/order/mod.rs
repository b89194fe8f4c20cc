//! Which card to try first. A card's score is the sum of a few weights, each looked up by something that a player
//! would notice, and of a few [habits]. `examples/fit.rs` fits the weights to the cost of searching. They change the time, never an answer.

mod digit;
mod features;
mod habits;
mod view;

pub use features::COUNT;
pub use view::View;

use crate::layout::Trick;

pub type Weights = [i8; COUNT];
pub static FITTED: Weights = {
    let bytes = include_bytes!("../order.weights");
    let mut weights = [0; COUNT];
    let mut index = 0;
    while index < bytes.len() {
        weights[index] = bytes[index] as i8;
        index += 1;
    }
    weights
};

/// The low bits of a key in [`Scores`], which hold the number of the card's bit.
const CARD_BITS: u32 = 6;
const CARD_MASK: i32 = (1 << CARD_BITS) - 1;

/// The scores of one seat's choices. Few are ever tried, so they are not sorted.
pub struct Scores {
    /// Each card's score above its number, so that the largest key names the best card. A hand has at most 13, and with
    /// room for 16 an index is masked, not checked.
    keys: [i32; 16],
    count: usize,
}

impl Scores {
    #[inline(always)]
    pub fn new() -> Scores {
        Scores { keys: [0; 16], count: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Scores every sequence in the suits of some legal cards, and gives the best of those cards.
    #[inline(always)]
    pub fn fill<const SEAT: usize>(&mut self, view: &View, trick: &Trick, cards: u64, weights: &Weights) -> u64 {
        let mut count = 0;
        let mut best = i32::MIN;
        let keep = |card: u64, score: i32| {
            let key = (score << CARD_BITS) | card.trailing_zeros() as i32;
            self.keys[count & 15] = key;
            count += 1;
            best = best.max(if card & cards != 0 { key } else { i32::MIN });
        };
        view.score::<SEAT>(trick, cards, |_, index| weights[index].into(), keep);
        self.count = count;
        1 << (best & CARD_MASK)
    }

    /// The best of some cards that have been scored.
    #[inline(always)]
    pub fn best(&self, cards: u64) -> u64 {
        let if_among_cards = |&key: &i32| if (cards >> (key & CARD_MASK)) & 1 == 1 { key } else { i32::MIN };
        let best = self.keys[..self.count & 15].iter().map(if_among_cards).fold(i32::MIN, i32::max);
        1 << (best & CARD_MASK)
    }
}
