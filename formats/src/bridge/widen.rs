//! How few of each suit's top cards decide a question.
//!
//! A classifier reads on while any value, in any layout of the other suits, may change. One question about one ending
//! needs less, so each suit in turn is read one card less deep for as long as every cell so reached gives the same answer.

use super::{LEAF, Lengths, Solution, Word};

const MOST_CLASSES: usize = 12;
/// Limits on the nodes visited to free one card, and on the cells of the widened set.
const MOST_NODES: u32 = 48;
const MOST_CELLS: usize = 96;

/// A few classes of one suit.
#[derive(Clone, Copy, Default)]
pub struct Classes {
    list: [u32; MOST_CLASSES],
    count: usize,
}

impl Classes {
    fn as_slice(&self) -> &[u32] {
        &self.list[..self.count]
    }

    /// Returns whether it fits.
    #[inline]
    pub fn insert(&mut self, class: u32) -> bool {
        if self.as_slice().contains(&class) {
            return true;
        }
        let Some(place) = self.list.get_mut(self.count) else { return false };
        (*place, self.count) = (class, self.count + 1);
        true
    }
}

/// The sets of one shape, in either form. `None` means that they could not be read.
pub trait Sets {
    /// Adds the classes of all words that start with so many cards of this one. Returns whether they were few enough.
    fn gather(&self, suit: usize, word: Word, depth: u8, classes: &mut Classes) -> Option<bool>;

    fn has_one_class(&self, suit: usize) -> bool;

    fn cell(&self, classes: [u32; 4]) -> Option<u8>;
}

type Edges<'a> = &'a dyn Fn(u32, usize) -> Option<u32>;

/// [`Sets::gather`] for a decision diagram, from its root.
pub fn descend(edge: Edges, mut at: (u32, Lengths), word: Word, depth: u8, classes: &mut Classes) -> Option<bool> {
    fn visit(edge: Edges, (node, left): (u32, Lengths), classes: &mut Classes, budget: &mut u32) -> Option<bool> {
        if node >= LEAF {
            return Some(classes.insert(node - LEAF));
        }
        let Some(less) = budget.checked_sub(1) else { return Some(false) };
        *budget = less;
        let mut seats = (0..4).filter(|&seat| left.of(seat) > 0);
        seats.try_fold(true, |fits, seat| {
            Some(fits && visit(edge, (edge(node, seat)?, left.without(seat)), classes, budget)?)
        })
    }
    for seat in word.take(depth.into()) {
        if at.0 < LEAF {
            at = (edge(at.0, seat)?, at.1.without(seat));
        }
    }
    visit(edge, at, classes, &mut { MOST_NODES })
}

impl Sets for Solution<'_> {
    fn gather(&self, suit: usize, word: Word, depth: u8, classes: &mut Classes) -> Option<bool> {
        let classifier = self.classifiers[suit];
        let edge = |node: u32, seat: usize| classifier.nodes.get(node as usize).map(|node| node[seat]);
        descend(&edge, (classifier.root(), classifier.lengths), word, depth, classes)
    }

    fn has_one_class(&self, suit: usize) -> bool {
        self.classifiers[suit].nodes.is_empty()
    }

    fn cell(&self, classes: [u32; 4]) -> Option<u8> {
        Solution::cell(self, classes.map(|class| class as usize))
    }
}

/// Whether the leader's side takes at least so many tricks, and how many top cards of each suit decide that.
pub fn at_least(sets: &impl Sets, words: [Word; 4], tricks: u8) -> Option<(bool, [u8; 4])> {
    let (mut depths, mut all) = (words.map(|word| word.planes()[0].count_ones() as u8), [Classes::default(); 4]);
    for suit in 0..4 {
        sets.gather(suit, words[suit], depths[suit], &mut all[suit])?;
    }
    let answer = sets.cell(all.map(|classes| classes.list[0]))? >= tricks;
    for suit in 0..4 {
        if sets.has_one_class(suit) {
            depths[suit] = 0;
        }
        'deeper: while depths[suit] > 0 {
            let mut wider = all;
            let fits = sets.gather(suit, words[suit], depths[suit] - 1, &mut wider[suit])?;
            if !fits || wider.iter().map(|classes| classes.count).product::<usize>() > MOST_CELLS {
                break;
            }
            let mut new = wider.each_ref().map(Classes::as_slice);
            new[suit] = &new[suit][all[suit].count..];
            for (&d, &c) in new[3].iter().flat_map(|d| new[2].iter().map(move |c| (d, c))) {
                for (&b, &a) in new[1].iter().flat_map(|b| new[0].iter().map(move |a| (b, a))) {
                    if (sets.cell([a, b, c, d])? >= tricks) != answer {
                        break 'deeper;
                    }
                }
            }
            (all, depths[suit]) = (wider, depths[suit] - 1);
        }
    }
    Some((answer, depths))
}
