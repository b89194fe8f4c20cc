//! The scores of 64 positions at once, a word for each bit of the score.
//!
//! Word 0 is "wins" and word 1 "does not lose". Any others are the distance, highest bit first, inverted for a win. So
//! a better score is a larger number, and 0 is a loss on the spot: what a side with no move has.

use crate::draughts::solved::{NOT_LOSS, WIN};
use setrograde_formats::draughts::{LONGEST, Metric};

/// The words of a score with no distance.
pub const PLAIN: usize = 2;
/// The words of a score with a distance.
pub const TIMED: usize = PLAIN + LONGEST.count_ones() as usize;

/// A score behind `K` words of precedence, by which some rules choose among captures.
#[derive(Clone, Copy)]
pub struct Choice<const K: usize, const N: usize> {
    /// Where there is a capture at all.
    pub exists: u64,
    pub precedence: [u64; K],
    pub score: [u64; N],
}

impl<const K: usize, const N: usize> Choice<K, N> {
    /// No move, which is no better than any.
    pub const NONE: Self = Choice { exists: 0, precedence: [0; K], score: [0; N] };

    /// With each word of the precedence and the score changed.
    #[inline(always)]
    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        let mut precedence = self.precedence;
        let mut score = self.score;
        // Plain loops: an iterator's own functions lack the processor features of `change`, so could not inline it.
        for word in &mut precedence {
            *word = change(*word);
        }
        for word in &mut score {
            *word = change(*word);
        }
        Choice { exists: self.exists, precedence, score }
    }

    /// Takes the other choice wherever `mask` allows it and it is better. `exists` is left to the caller.
    #[inline(always)]
    pub fn improve(&mut self, other: &Self, mask: u64) {
        if K == 0 && N == PLAIN {
            // What wins does not lose, so the better of two such scores is their union.
            return self.score.iter_mut().zip(other.score).for_each(|(ours, theirs)| *ours |= theirs & mask);
        }
        // From the lowest bit up: theirs is better if it is in this bit, or if this bit is equal and it was before.
        // The two arrays have a loop each, since the compiler does not unroll one over a chain of them.
        let compare = |better: u64, ours: u64, theirs: u64| theirs & !ours | better & !(ours ^ theirs);
        let mut better = 0;
        for word in (0..N).rev() {
            better = compare(better, self.score[word], other.score[word]);
        }
        for word in (0..K).rev() {
            better = compare(better, self.precedence[word], other.precedence[word]);
        }
        better &= mask;
        for word in 0..N {
            self.score[word] ^= (self.score[word] ^ other.score[word]) & better;
        }
        for word in 0..K {
            self.precedence[word] ^= (self.precedence[word] ^ other.precedence[word]) & better;
        }
    }
}

/// The scores of 64 moves.
pub struct Earlier<const N: usize> {
    pub score: [u64; N],
    /// The moves whose distance does not fit.
    pub too_long: u64,
}

/// The score of a move, from the result and the plain distance of the position that it leads to.
#[inline(always)]
pub fn one_ply_earlier<const N: usize>(value: [u64; N]) -> Earlier<N> {
    let wins = !value[NOT_LOSS];
    let loses = value[WIN];
    let mut score = value;
    score[WIN] = wins;
    score[NOT_LOSS] = !loses;
    // Adds 1 to the distance unless it is a draw, from the lowest bit up, and inverts that of a win.
    let mut carry = wins | loses;
    for word in score[PLAIN..].iter_mut().rev() {
        let sum = *word ^ carry;
        carry &= *word;
        *word = sum ^ wins;
    }
    Earlier { score, too_long: if N == PLAIN { 0 } else { carry } }
}

/// The score of a move that ends the game, as by taking the opponent's last piece.
pub fn last_move<const N: usize>(giveaway: bool) -> [u64; N] {
    let without_pieces = std::array::from_fn(|word| if giveaway && word < PLAIN { u64::MAX } else { 0 });
    one_ply_earlier(without_pieces).score
}

/// The tables that scores of so many words are read from.
pub const fn metric_of(words: usize) -> Metric {
    if words == PLAIN { Metric::Wdl } else { Metric::Dtw }
}
