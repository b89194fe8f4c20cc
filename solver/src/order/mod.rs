//! Which card to try first, where [history](crate::history) does not say. A card's score is the sum of a few weights, each looked up by something that a player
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

/// The low bits of a [`key`], which hold the number of the card's bit.
const CARD_BITS: u32 = 6;
const CARD_MASK: i32 = (1 << CARD_BITS) - 1;

/// A card's score above its number, so that the largest names the best card.
#[inline(always)]
fn key(card: u64, score: i32) -> i32 {
    (score << CARD_BITS) | card.trailing_zeros() as i32
}

/// The best of all the `choices` of a seat that plays to the lead. If it fails, the order of the rest hardly matters.
#[inline(always)]
pub fn best_reply<const SEAT: usize>(view: &View, trick: &Trick, choices: u64, weights: &Weights) -> u64 {
    let mut best = i32::MIN;
    view.score::<SEAT>(
        trick,
        choices,
        |_, index| weights[index].into(),
        |card, score| best = best.max(key(card, score)),
    );
    1 << (best & CARD_MASK)
}

/// The scores of some leads. Few are ever tried, so they are not sorted.
pub struct Scores {
    /// Each lead's [`key`]. A hand has at most 13, and with room for 16 an index is masked, not checked.
    keys: [i32; 16],
    count: usize,
}

impl Scores {
    /// Scores every sequence in the suits of some of the leader's cards.
    #[inline(always)]
    pub fn new(view: &View, cards: u64, weights: &Weights) -> Scores {
        let mut scores = Scores { keys: [0; 16], count: 0 };
        let keep = |card: u64, score: i32| {
            scores.keys[scores.count & 15] = key(card, score);
            scores.count += 1;
        };
        view.score::<0>(&Trick::new(view.layout), cards, |_, index| weights[index].into(), keep);
        scores
    }

    /// The best of some cards that have been scored.
    #[inline(always)]
    pub fn best(&self, cards: u64) -> u64 {
        let if_among_cards = |&key: &i32| if (cards >> (key & CARD_MASK)) & 1 == 1 { key } else { i32::MIN };
        let best = self.keys[..self.count & 15].iter().map(if_among_cards).fold(i32::MIN, i32::max);
        1 << (best & CARD_MASK)
    }
}
