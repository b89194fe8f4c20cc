//! The scores of 64 positions at once, a word for each bit of the score.
//!
//! Word 0 is "wins" and word 1 "does not lose". Any others are the distance, highest bit first, inverted for a win. So
//! a better score is a larger number, and 0 is a loss on the spot: what a side with no move has.

use setrograde_formats::draughts::LONGEST;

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
    pub const NONE: Self = Choice { exists: 0, precedence: [0; K], score: [0; N] };

    #[inline(always)]
    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        let (mut precedence, mut score) = (self.precedence, self.score);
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
            return self.score.iter_mut().zip(other.score).for_each(|(ours, theirs)| *ours |= theirs & mask);
        }
        let ours = self.precedence.iter().chain(&self.score).rev();
        let words = ours.zip(other.precedence.iter().chain(&other.score).rev());
        let better = mask & words.fold(0, |better, (&ours, &theirs)| theirs & !ours | better & !(ours ^ theirs));
        for (ours, theirs) in
            self.precedence.iter_mut().chain(&mut self.score).zip(other.precedence.iter().chain(&other.score))
        {
            *ours ^= (*ours ^ theirs) & better;
        }
    }
}

/// The score of a move, from the result and the plain distance of the position that it leads to. The second word
/// has the positions whose distance no longer fits.
#[inline(always)]
pub fn one_ply_earlier<const N: usize>(mut words: [u64; N]) -> ([u64; N], u64) {
    (words[0], words[1]) = (!words[1], !words[0]);
    let (wins, mut carry) = (words[0], words[0] | !words[1]);
    for word in words[PLAIN..].iter_mut().rev() {
        (*word, carry) = (*word ^ carry ^ wins, *word & carry);
    }
    (words, if N == PLAIN { 0 } else { carry })
}

/// The score of a move that takes the opponent's last piece.
pub fn last_capture<const N: usize>(giveaway: bool) -> [u64; N] {
    one_ply_earlier(std::array::from_fn(|word| if giveaway && word < PLAIN { u64::MAX } else { 0 })).0
}
