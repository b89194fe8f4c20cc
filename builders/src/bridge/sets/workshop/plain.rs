//! The plain twins of the operations on grids, and the tests that compare them. A twin is a function of one ending.

use super::*;
use crate::bridge::sets::diagram::MARK;
use crate::bridge::sets::lanes::WIDTH;
use crate::bridge::sets::walks::Zone;
use proptest::prelude::*;
use setrograde_formats::bridge::{ABSENT, Classifier, LEAF, Lengths, Shape, Solution};

/// For each suit, the holders of its cards from the top down, with any mark among them.
type Words = [Vec<usize>; 4];
/// The leader's tricks in each ending.
type Values<'a> = &'a dyn Fn(&Words) -> u8;

fn best(chooser: Chooser, values: impl IntoIterator<Item = u8>) -> u8 {
    let better = if chooser.goal == Goal::Most { u8::max } else { u8::min };
    values.into_iter().fold(chooser.floor, better)
}

/// The twin of [`Workshop::import`].
fn import(end: TrickEnd, words: &Words) -> u8 {
    let classes = std::array::from_fn(|stored_suit| {
        let cards = words[end.order[stored_suit]].iter().filter(|&&symbol| symbol != MARK);
        end.next.classifiers[stored_suit].class(cards.map(|seat| (seat + 4 - end.winner) % 4))
    });
    let for_winner = end.next.cell(classes).unwrap();
    if end.winner % 2 == 0 { 1 + for_winner } else { end.next.shape.tricks() - for_winner }
}

/// The twin of [`Workshop::play`].
fn play(after: Values, suit: usize, play: Play, chooser: Chooser, words: &Words) -> u8 {
    let mark = words[suit].iter().position(|&symbol| symbol == MARK);
    let mut values = Vec::new();
    for card in (0..words[suit].len()).filter(|&card| words[suit][card] == play.seat) {
        let mut left = words.clone();
        match (play.zone, mark) {
            (Zone::Any, _) => left[suit][card] = MARK,
            (Zone::Above, Some(mark)) if card < mark => {
                left[suit][card] = MARK;
                left[suit].remove(mark);
            }
            (Zone::Below, Some(mark)) if card > mark => {
                left[suit].remove(card);
            }
            _ => continue,
        }
        values.push(after(&left));
    }
    best(chooser, values)
}

/// The twin of [`Workshop::choose`].
fn choose(choices: [Values; 2], chooser: Chooser, words: &Words) -> u8 {
    best(chooser, choices.map(|choice| choice(words)))
}

/// What a grid has for one ending.
fn value(workshop: &Workshop, grid: &Grid, words: &Words) -> u8 {
    let class = |suit: usize| workshop.forest.class(grid.trees[suit], &words[suit]);
    let entry = (class(3) * grid.trees[2].classes() + class(2)) * grid.trees[1].classes() + class(1);
    let row = workshop.stack.row_of(grid)[entry] as usize;
    workshop.stack.rows(grid).as_flattened()[row * grid.width() * WIDTH + class(0)]
}

/// A classifier that gives every order of the top cards a class of its own.
#[derive(Default)]
struct TopCards {
    nodes: Vec<[u32; 4]>,
    classes: u32,
}

impl TopCards {
    fn add(&mut self, left: Lengths, cards: u8) -> u32 {
        if cards == 0 || left.words() == 1 {
            self.classes += 1;
            return LEAF | (self.classes - 1);
        }
        let edge = |seat| if left.of(seat) > 0 { self.add(left.without(seat), cards - 1) } else { ABSENT };
        let node = [0, 1, 2, 3].map(edge);
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }
}

/// A solution with values of our choosing.
struct Invented {
    shape: Shape,
    classifiers: [TopCards; 4],
    row_of: Vec<u32>,
    rows: Vec<u8>,
}

impl Invented {
    /// Each suit's classifier reads so many cards.
    fn new(shape: &str, cards_read: [u8; 4], value: impl FnMut() -> u8) -> Invented {
        let shape: Shape = shape.parse().unwrap();
        let mut classifiers: [TopCards; 4] = Default::default();
        for (suit, classifier) in classifiers.iter_mut().enumerate() {
            classifier.add(shape.suits()[suit], cards_read[suit]);
        }
        let entries: u32 = classifiers[1..].iter().map(|classifier| classifier.classes).product();
        let rows = std::iter::repeat_with(value).take((entries * classifiers[0].classes) as usize).collect();
        Invented { shape, classifiers, row_of: (0..entries).collect(), rows }
    }

    fn solution(&self) -> Solution<'_> {
        let classifiers = std::array::from_fn(|suit| {
            let TopCards { nodes, classes } = &self.classifiers[suit];
            Classifier { lengths: self.shape.suits()[suit], nodes, classes: *classes }
        });
        Solution { shape: self.shape, classifiers, row_of: &self.row_of, rows: &self.rows }
    }
}

#[test]
fn the_example_merges_three_sets_into_two_classes() {
    // The leader has won this trick, and takes the next one only if seat 2 has the higher card of the second suit.
    let mut later_tricks = [0, 1].into_iter();
    let stored = Invented::new("1001-0110-0000-0000", [0, 1, 0, 0], || later_tricks.next().unwrap());
    let mut workshop = Workshop::new(Cpu::detect());
    let after = workshop.import(TrickEnd { next: &stored.solution(), order: [1, 0, 2, 3], winner: 0 });

    let discard = Play { lengths: Lengths::new([0, 2, 1, 0]), seat: 1, zone: Zone::Any, cpu: workshop.cpu };
    assert_eq!(workshop.forest.play(after.trees[0], discard).tree.classes(), 3);
    let before = workshop.play(&after, 0, discard, Chooser { goal: Goal::Fewest, floor: 2 });
    let words = [[1, 1, 2], [1, 2, 1], [2, 1, 1]];
    assert_eq!(before.trees[0].classes(), 2);
    assert_eq!(words.map(|word| value(&workshop, &before, &[word.into(), vec![], vec![], vec![]])), [1, 1, 2]);
}

/// Compares a grid with its twin on random endings of these lengths, with a mark in one suit or in none.
fn compare(workshop: &Workshop, grid: &Grid, twin: Values, lengths: [Lengths; 4], marked: Option<usize>) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let words: Words = std::array::from_fn(|suit| {
            let mut word: Vec<usize> = (0..4).flat_map(|seat| vec![seat; lengths[suit].of(seat).into()]).collect();
            word.extend((marked == Some(suit)).then_some(MARK));
            random.shuffle(&mut word);
            word
        });
        let tricks = value(workshop, grid, &words);
        assert_eq!(tricks, twin(&words), "{words:?}");
        assert!((grid.tricks.fewest..=grid.tricks.most).contains(&tricks));
    }
}

fn with_card(mut lengths: [Lengths; 4], suit: usize, seat: usize) -> [Lengths; 4] {
    let mut seats = lengths[suit].seats();
    seats[seat] += 1;
    lengths[suit] = Lengths::new(seats);
    lengths
}

fn any_chooser() -> impl Strategy<Value = Chooser> {
    prop_oneof![
        (0..3u8).prop_map(|floor| Chooser { goal: Goal::Most, floor }),
        (3..6u8).prop_map(|floor| Chooser { goal: Goal::Fewest, floor }),
    ]
}

proptest! {
    #![proptest_config(crate::seeded::cases(150))]

    /// Takes back two cards of one suit: a card that may beat the mark, and the card that became that mark.
    #[test]
    fn the_operations_agree_with_their_plain_twins(
        cards_read in [0..5u8, 0..3u8, 0..3u8, 0..2u8],
        order in Just([0usize, 1, 2, 3]).prop_shuffle(),
        winner in 0..4usize,
        suit in 0..4usize,
        [leader, follower] in [0..4usize, 0..4usize],
        [leading, following] in [any_chooser(), any_chooser()],
        portable: bool,
        seed: u64,
    ) {
        let cpu = if portable { Cpu::PORTABLE } else { Cpu::detect() };
        let mut workshop = Workshop::new(cpu);
        let mut random = fastrand::Rng::with_seed(seed);
        // The trick can end in two ways, by whether the follower beats the mark.
        let stored = [(); 2].map(|()| Invented::new("2210-1111-1012-0111", cards_read, || random.u8(0..=4)));
        let solutions = stored.each_ref().map(Invented::solution);
        let ends = solutions.each_ref().map(|next| TrickEnd { next, order, winner });
        let mut lengths = [Lengths::default(); 4];
        for (stored_suit, our_suit) in order.into_iter().enumerate() {
            lengths[our_suit] = stored[0].shape.suits()[stored_suit].led_by(4 - winner);
        }

        let imported = ends.map(|end| workshop.import(end));
        let plain_imported = ends.map(|end| move |words: &Words| import(end, words));
        compare(&workshop, &imported[0], &plain_imported[0], lengths, None);

        let lengths = with_card(lengths, suit, follower);
        let above = Play { lengths: lengths[suit], seat: follower, zone: Zone::Above, cpu };
        let below = Play { zone: Zone::Below, ..above };
        let beaten = workshop.play(&imported[0], suit, above, following);
        let ducked = workshop.play(&imported[1], suit, below, following);
        let plain_beaten = |words: &Words| play(&plain_imported[0], suit, above, following, words);
        let plain_ducked = |words: &Words| play(&plain_imported[1], suit, below, following, words);
        compare(&workshop, &beaten, &plain_beaten, lengths, Some(suit));
        compare(&workshop, &ducked, &plain_ducked, lengths, Some(suit));

        let followed = workshop.choose([&beaten, &ducked], following);
        let plain_followed = |words: &Words| choose([&plain_beaten, &plain_ducked], following, words);
        compare(&workshop, &followed, &plain_followed, lengths, Some(suit));

        let lengths = with_card(lengths, suit, leader);
        let lead = Play { lengths: lengths[suit], seat: leader, zone: Zone::Any, cpu };
        let led = workshop.play(&followed, suit, lead, leading);
        let plain_led = |words: &Words| play(&plain_followed, suit, lead, leading, words);
        compare(&workshop, &led, &plain_led, lengths, None);
    }
}
