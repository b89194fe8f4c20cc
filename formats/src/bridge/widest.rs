//! The largest set of endings, of those that fix only some top cards of each suit, that shares an ending's value.

use super::{Classifier, Ending, LEAF, Lengths, Solution, Tables, Word};
use crate::error::{Error, Result};
use std::cmp::Reverse;
use std::collections::HashSet;

/// How many top cards of a suit are fixed, in how many orders the rest can lie, and the classes of those words.
struct Choice {
    depth: u8,
    words: u32,
    classes: Vec<usize>,
}

/// The lengths that are left under each number of top cards.
fn lengths_under(lengths: Lengths, word: Word) -> impl Iterator<Item = Lengths> {
    let less = word.scan(lengths, |left, seat| {
        *left = left.without(seat);
        Some(*left)
    });
    [lengths].into_iter().chain(less)
}

fn classes_under(classifier: &Classifier, start: (u32, Lengths)) -> Vec<usize> {
    let (mut waiting, mut seen, mut classes) = (vec![start], HashSet::from([start.0]), Vec::new());
    while let Some((at, left)) = waiting.pop() {
        match classifier.nodes.get(at as usize) {
            Some(node) => {
                let seats = (0..4).filter(|&seat| left.of(seat) > 0 && seen.insert(node[seat]));
                waiting.extend(seats.map(|seat| (node[seat], left.without(seat))));
            }
            None => classes.push((at & !LEAF) as usize),
        }
    }
    classes
}

fn choices(classifier: &Classifier, mut word: Word) -> Vec<Choice> {
    let (mut at, all) = (classifier.root(), lengths_under(classifier.lengths, word));
    let choice = |(depth, left): (u8, Lengths)| {
        let classes = classes_under(classifier, (at, left));
        at = classifier.nodes.get(at as usize).zip(word.next()).map_or(at, |(node, seat)| node[seat]);
        Choice { depth, words: left.words(), classes }
    };

    (0..).zip(all).map(choice).collect()
}

fn widest(solution: &Solution, words: [Word; 4]) -> Option<[u8; 4]> {
    let value = solution.leader_tricks(words)?;
    let holds = |[a, b, c, d]: [&Choice; 4]| {
        let row = |[b, c, d]: [usize; 3]| a.classes.iter().all(|&a| solution.cell([a, b, c, d]) == Some(value));
        d.classes.iter().all(|&d| c.classes.iter().all(|&c| b.classes.iter().all(|&b| row([b, c, d]))))
    };
    let all: [Vec<Choice>; 4] = std::array::from_fn(|suit| choices(&solution.classifiers[suit], words[suit]));
    let exact = [all[0].last()?, all[1].last()?, all[2].last()?, all[3].last()?];
    // A depth that fails with the other suits exact fails with any.
    let mut sets = vec![exact];
    for suit in 0..4 {
        let with = |mut set: [_; 4], choice| {
            set[suit] = choice;
            set
        };
        let possible: Vec<&Choice> = all[suit].iter().rev().take_while(|&choice| holds(with(exact, choice))).collect();
        sets = sets.into_iter().flat_map(|set| possible.iter().map(move |&choice| with(set, choice))).collect();
    }
    sets.sort_by_key(|set| {
        (Reverse(set.iter().map(|choice| u128::from(choice.words)).product::<u128>()), set.map(|choice| choice.depth))
    });
    sets.into_iter().find(|&set| holds(set)).map(|set| set.map(|choice| choice.depth))
}

impl Tables {
    /// How many top cards of each of the shape's suits must be fixed, and how many endings that leaves. Tables that hold
    /// no sets free only the lowest cards of one hand.
    pub fn widest_set(&self, ending: &Ending) -> Result<([u8; 4], u128)> {
        let (shape, words) = (ending.shape(), ending.words());
        let under = |suit: usize| lengths_under(shape.suits()[suit], words[suit]).map(Lengths::words);
        let alone = std::array::from_fn(|suit| under(suit).take_while(|&words| words > 1).count() as u8);
        let depths = match self.with_solution(&shape, |solution| widest(&solution, words)) {
            _ if shape.tricks() == 0 => alone,
            Err(Error::NotCovered(_)) => self.leader_tricks(ending).map(|_| alone)?,
            depths => depths?.unwrap_or(alone),
        };
        Ok((depths, (0..4).filter_map(|suit| under(suit).nth(depths[suit].into())).map(u128::from).product()))
    }
}
