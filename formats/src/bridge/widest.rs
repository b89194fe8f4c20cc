//! The largest set of endings, of those that fix only some top cards of each suit, that shares an ending's value.

use super::widen::Place;
use super::{Classifier, Ending, LEAF, Lengths, Solution, Tables, Word};
use crate::error::{Error, Result};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// One suit, with only some top cards fixed.
struct Cut {
    /// How many are fixed.
    depth: u8,
    /// In how many orders the rest can lie.
    words: u32,
    /// The classes of those words.
    classes: Vec<usize>,
}

/// A set of endings, as a cut of each suit.
type Cuts<'a> = [&'a Cut; 4];

/// The lengths that are left under each number of top cards.
fn lengths_under(lengths: Lengths, word: Word) -> impl Iterator<Item = Lengths> {
    let less = word.scan(lengths, |left, seat| {
        *left = left.without(seat);
        Some(*left)
    });
    [lengths].into_iter().chain(less)
}

fn classes_under(classifier: &Classifier, start: Place) -> Vec<usize> {
    let mut classes = Vec::new();
    let mut waiting = vec![start];
    let mut seen = FxHashSet::default();
    while let Some(Place { node, left }) = waiting.pop() {
        let Some(edges) = classifier.nodes.get(node as usize) else {
            classes.push((node & !LEAF) as usize);
            continue;
        };
        let seats = (0..4).filter(|&seat| left.of(seat) > 0 && seen.insert(edges[seat]));
        waiting.extend(seats.map(|seat| Place { node: edges[seat], left: left.without(seat) }));
    }
    classes
}

/// A word's cuts, from no card fixed to all.
fn cuts(classifier: &Classifier, mut word: Word) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut node = classifier.root();
    for (depth, left) in (0..).zip(lengths_under(classifier.lengths, word)) {
        cuts.push(Cut { depth, words: left.words(), classes: classes_under(classifier, Place { node, left }) });
        if let Some(edges) = classifier.nodes.get(node as usize)
            && let Some(seat) = word.next()
        {
            node = edges[seat];
        }
    }
    cuts
}

fn all_have_value(solution: &Solution, [first, second, third, fourth]: Cuts, value: u8) -> bool {
    let in_row = |b, c, d| first.classes.iter().all(|&a| solution.cell([a, b, c, d]) == Some(value));
    fourth.classes.iter().all(|&d| third.classes.iter().all(|&c| second.classes.iter().all(|&b| in_row(b, c, d))))
}

fn with_cut<'a>(mut set: Cuts<'a>, suit: usize, cut: &'a Cut) -> Cuts<'a> {
    set[suit] = cut;
    set
}

fn widest(solution: &Solution, words: [Word; 4]) -> Option<[u8; 4]> {
    let value = solution.leader_tricks(words)?;
    let holds = |set: Cuts| all_have_value(solution, set, value);
    let all: [Vec<Cut>; 4] = std::array::from_fn(|suit| cuts(&solution.classifiers[suit], words[suit]));
    let exact = [all[0].last()?, all[1].last()?, all[2].last()?, all[3].last()?];

    let mut sets = vec![exact];
    for (suit, cuts) in all.iter().enumerate() {
        // A cut that fails with the other suits exact fails with any.
        let possible: Vec<&Cut> = cuts.iter().rev().take_while(|&cut| holds(with_cut(exact, suit, cut))).collect();
        sets = sets.into_iter().flat_map(|set| possible.iter().map(move |&cut| with_cut(set, suit, cut))).collect();
    }

    let endings = |set: &Cuts| set.iter().map(|cut| u128::from(cut.words)).product::<u128>();
    let depths = |set: &Cuts| set.map(|cut| cut.depth);
    sets.sort_unstable_by_key(|set| (Reverse(endings(set)), depths(set)));
    sets.iter().find(|&&set| holds(set)).map(depths)
}

impl Tables {
    /// How many top cards of each of the shape's suits must be fixed, and how many endings that leaves. Tables that hold
    /// no sets free only the lowest cards of one hand.
    pub fn widest_set(&self, ending: &Ending) -> Result<([u8; 4], u128)> {
        let shape = ending.shape();
        let words = ending.words();
        let words_under = |suit: usize| lengths_under(shape.suits()[suit], words[suit]).map(Lengths::words);
        let alone = std::array::from_fn(|suit| words_under(suit).take_while(|&words| words > 1).count() as u8);
        let depths = match self.with_solution(&shape, |solution| widest(&solution, words)) {
            _ if shape.tricks() == 0 => alone,
            Err(Error::NotCovered(_)) => self.leader_tricks(ending).map(|_| alone)?,
            depths => depths?.unwrap_or(alone),
        };
        let endings = (0..4).filter_map(|suit| words_under(suit).nth(depths[suit].into())).map(u128::from).product();
        Ok((depths, endings))
    }
}
