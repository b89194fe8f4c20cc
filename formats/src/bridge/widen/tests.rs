//! Widening against a plain twin that lists words, on random sets.

use super::at_least;
use super::cells::{class_bits, reaching};
use crate::bridge::plain::{all_words, lengths_of, word_of};
use crate::bridge::{ABSENT, Classifier, LEAF, Lengths, Shape, Solution};
use fastrand::Rng;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap};

/// An ending, as each suit's seats from the top, and sets for its shape.
struct Case {
    words: [Vec<usize>; 4],
    nodes: [Vec<[u32; 4]>; 4],
    classes: [u32; 4],
    row_of: Vec<u32>,
    rows: Vec<u8>,
}

/// Makes a random diagram, in which some paths stop early and some meet.
struct Grower<'a> {
    random: &'a mut Rng,
    classes: u32,
    nodes: Vec<[u32; 4]>,
    latest: HashMap<Lengths, u32>,
}

impl Grower<'_> {
    fn edge(&mut self, left: Lengths) -> u32 {
        if left.total() == 0 || self.random.u8(..5) == 0 {
            return LEAF | self.random.u32(..self.classes);
        }
        match self.latest.get(&left) {
            Some(&node) if self.random.bool() => node,
            _ => self.node(left),
        }
    }

    fn node(&mut self, left: Lengths) -> u32 {
        let edges = std::array::from_fn(|seat| if left.of(seat) == 0 { ABSENT } else { self.edge(left.without(seat)) });
        let node = self.nodes.len() as u32;
        self.nodes.push(edges);
        self.latest.insert(left, node);
        node
    }
}

impl Case {
    /// About one cell in `rarity` has 1 trick, and the rest have 2.
    fn random(words: [Vec<usize>; 4], classes: [u32; 4], rarity: u32, seed: u64) -> Case {
        let random = &mut Rng::with_seed(seed);
        let nodes = std::array::from_fn(|suit| {
            let mut grower = Grower { random, classes: classes[suit], nodes: Vec::new(), latest: HashMap::new() };
            if !words[suit].is_empty() {
                grower.node(lengths_of(&words[suit]));
            }
            grower.nodes
        });
        let row_of = (0..classes[1..].iter().product()).collect();
        let rows = (0..classes.iter().product()).map(|_: u32| if random.u32(..rarity) == 0 { 1 } else { 2 }).collect();
        Case { words, nodes, classes, row_of, rows }
    }

    fn solution(&self) -> Solution<'_> {
        let lengths = self.words.each_ref().map(|word| lengths_of(word));
        let classifier =
            |suit: usize| Classifier { lengths: lengths[suit], nodes: &self.nodes[suit], classes: self.classes[suit] };
        // Widening never reads the shape.
        let shape = Shape::sort(lengths, None).0;
        Solution { shape, classifiers: std::array::from_fn(classifier), row_of: &self.row_of, rows: &self.rows }
    }

    fn at_least(&self, tricks: u8) -> (bool, [u8; 4]) {
        at_least(&self.solution(), self.words.each_ref().map(|word| word_of(word)), tricks).unwrap()
    }

    /// The answers of all the endings that share so many top cards of each suit with this one.
    fn answers(&self, depths: [u8; 4], tricks: u8) -> BTreeSet<bool> {
        let solution = self.solution();
        let classes: [BTreeSet<usize>; 4] = std::array::from_fn(|suit| {
            let classifier = solution.classifiers[suit];
            let tops = &self.words[suit][..depths[suit].into()];
            let words = all_words(classifier.lengths).into_iter().filter(|word| word.starts_with(tops));
            words.map(|word| classifier.class(word.into_iter())).collect()
        });
        let is_reached = |cell: &[usize; 4]| (0..4).all(|suit| classes[suit].contains(&cell[suit]));
        solution.cells().filter(is_reached).map(|cell| solution.cell(cell).unwrap() >= tricks).collect()
    }

    /// The twin of [`at_least`], with no limits.
    fn plain_at_least(&self, tricks: u8) -> (bool, [u8; 4]) {
        let mut depths = self.words.each_ref().map(|word| word.len() as u8);
        for suit in (0..4).rev() {
            while depths[suit] > 0 {
                let mut wider = depths;
                wider[suit] -= 1;
                if self.answers(wider, tricks).len() > 1 {
                    break;
                }
                depths = wider;
            }
        }
        (self.answers(depths, tricks).contains(&true), depths)
    }
}

fn words(most_cards: usize) -> impl Strategy<Value = [Vec<usize>; 4]> {
    prop::array::uniform4(vec(0..4usize, 0..=most_cards))
}

#[test]
fn the_worked_example() {
    let nodes = vec![[ABSENT, LEAF, LEAF | 1, ABSENT], [0, LEAF | 2, LEAF | 3, ABSENT]];
    let case = Case {
        words: [vec![0, 1, 2], vec![], vec![], vec![]],
        nodes: [nodes, vec![], vec![], vec![]],
        classes: [4, 1, 1, 1],
        row_of: vec![0],
        rows: vec![3, 2, 1, 2],
    };
    assert_eq!(case.at_least(2), (true, [1, 0, 0, 0]));
    assert_eq!(case.at_least(3), (true, [2, 0, 0, 0]));
}

proptest! {
    #![proptest_config(crate::seeded::cases(128))]

    #[test]
    fn within_its_limits_it_agrees_with_its_twin(
        words in words(5),
        classes in prop::array::uniform4(1..=3u32),
        rarity in 2..20u32,
        seed: u64,
    ) {
        let case = Case::random(words, classes, rarity, seed);
        prop_assert_eq!(case.at_least(2), case.plain_at_least(2));
    }

    #[test]
    fn past_its_limits_it_frees_no_card_that_matters(
        words in words(9),
        first_classes in 1..100u32,
        rarity in 100..5000u32,
        seed: u64,
    ) {
        let case = Case::random(words, [first_classes, 6, 6, 6], rarity, seed);
        let (holds, depths) = case.at_least(2);
        prop_assert_eq!(case.answers(depths, 2), BTreeSet::from([holds]));
    }

    #[test]
    fn a_run_is_compared_as_its_values_are(values: u64, tricks in 1..=16u8) {
        let reaches = |&place: &u64| (values >> (4 * place)) & 15 >= tricks.into();
        prop_assert_eq!(reaching(values, tricks), (0..16).filter(reaches).map(|place| 8 << (4 * place)).sum::<u64>());
    }

    #[test]
    fn class_bits_agree_with_a_set(classes in vec(0..66u8, 0..40)) {
        let distinct = BTreeSet::from_iter(classes.iter().copied());
        let plain: Option<u64> = distinct.into_iter().map(|class| 1u64.checked_shl(class.into())).sum();
        prop_assert_eq!(class_bits(&classes), plain);
    }
}
