//! How few of each suit's top cards decide a question.
//!
//! A classifier reads on while any value, in any layout of the other suits, may change. One question about one ending
//! needs less. So each suit in turn *climbs*: it is read one card less deep, for as long as every cell so reached gives
//! the same answer.
//!
//! Take a suit of three cards, held by seats 0, 1 and 2, where the other suits have one class each:
//!
//! ```text
//! word      012  021  102  120  201  210
//! class      0    1    2    2    3    3
//! tricks     3    2    1    1    2    2
//! ```
//!
//! In the ending `012`, does the leader's side take 2 tricks? It does, and so it does in `021`, so the second card is
//! free. To free the first would bring in `102`, where it does not. So one card decides that question, while two decide
//! whether it takes 3.

mod cells;
mod diagram;
#[cfg(test)]
mod tests;

pub use cells::{RUN, Sets, Widening};
pub use diagram::Place;

use super::{Solution, Word};

/// Whether the leader's side takes at least so many tricks, and how many top cards of each suit decide that.
#[inline]
pub fn at_least(sets: &impl Sets, words: [Word; 4], tricks: u8) -> Option<(bool, [u8; 4])> {
    if !(1..16).contains(&tricks) {
        return Some((tricks == 0, [0; 4]));
    }
    let mut widening = Widening::new(sets, tricks, sets.classes(words)?);
    let holds = widening.start()?;
    let mut depths = [0; 4];
    // The short suits first: measured in a search, that frees more cards.
    for suit in (0..4).rev() {
        widening.start_suit(suit);
        depths[suit] = sets.climb(suit, words[suit], &mut widening)?;
    }
    Some((holds, depths))
}

impl Sets for Solution<'_> {
    fn middle_dimensions(&self) -> [u32; 2] {
        [self.classifiers[1].classes, self.classifiers[2].classes]
    }

    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]> {
        Some(std::array::from_fn(|suit| self.classifiers[suit].class(words[suit]) as u32))
    }

    fn climb(&self, suit: usize, word: Word, widening: &mut Widening<Self>) -> Option<u8> {
        let classifier = self.classifiers[suit];
        let edge = |node: u32, seat: usize| classifier.nodes.get(node as usize).map(|edges| edges[seat]);
        widening.climb_diagram(edge, Place { node: classifier.root(), left: classifier.lengths }, word)
    }

    fn row(&self, choice: u32) -> Option<u32> {
        self.row_of.get(choice as usize).copied()
    }

    fn run(&self, row: u32, first_class: u32) -> Option<u64> {
        let row = self.rows.chunks(self.dimensions()[0].max(1)).nth(row as usize)?;
        let values = row.get(first_class as usize..)?.iter().take(RUN as usize);
        Some(values.rfold(0, |run, &value| run << 4 | u64::from(value & 15)))
    }
}
