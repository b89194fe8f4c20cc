//! For the tests: layouts as lists, with no bits, and a search that tries every card.

use crate::answer::Answer;
use crate::lanes::{TRUMPS, lane_at, suit_shift};
use crate::layout::{Layout, Trick};
use crate::root::Root;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::RangeInclusive;

const TRUMP_SUIT: usize = 3;

/// The same cases in every run, and no files of regressions.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// So many top cards of each suit.
pub fn ranks_of(depths: [usize; 4]) -> u64 {
    let tops = |suit| (0..depths[suit]).map(move |place| PlainCard { suit, place }.bit());
    (0..4).flat_map(tops).sum()
}

/// How many cards of each suit are in a set.
pub fn depths_of(ranks: u64) -> [usize; 4] {
    std::array::from_fn(|suit| (ranks & lane_at(suit_shift(suit))).count_ones() as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainCard {
    pub suit: usize,
    /// How many cards of its suit are higher.
    pub place: usize,
}

impl PlainCard {
    pub fn bit(self) -> u64 {
        1 << (16 * self.suit + 14 - self.place)
    }
}

#[derive(Clone, Debug)]
pub struct PlainLayout {
    /// For each suit, the seat of each card from the top.
    pub suits: [Vec<usize>; 4],
    /// Whether the last suit is trumps.
    pub has_trumps: bool,
}

/// Layouts with some number of tricks. The suits' lengths vary widely, so that voids and ruffs are common.
pub fn layouts(tricks: RangeInclusive<usize>) -> impl Strategy<Value = PlainLayout> {
    let seats = tricks.prop_flat_map(|tricks| Just([0, 1, 2, 3].repeat(tricks)).prop_shuffle());
    let picks = prop::collection::vec(0..12usize, 52);
    (seats, picks, 1..=4usize, any::<bool>()).prop_map(|(seats, picks, suit_count, has_trumps)| {
        let mut suits: [Vec<usize>; 4] = Default::default();
        for (seat, pick) in seats.into_iter().zip(picks) {
            let mut suit = TRUMP_SUIT - pick % suit_count;
            while suits[suit].len() == 13 {
                suit = (suit + 1) % 4;
            }
            suits[suit].push(seat);
        }
        PlainLayout { suits, has_trumps }
    })
}

impl PlainLayout {
    /// From each suit's seats, such as `"0213 - 01 23"`, in no-trump.
    pub fn parse(text: &str) -> PlainLayout {
        let seats = |suit: &str| suit.chars().filter_map(|seat| seat.to_digit(4)).map(|seat| seat as usize).collect();
        let suits: Vec<Vec<usize>> = text.split(' ').map(seats).collect();
        PlainLayout { suits: suits.try_into().unwrap(), has_trumps: false }
    }

    pub fn with_trumps(self) -> PlainLayout {
        PlainLayout { has_trumps: true, ..self }
    }

    pub fn hand(&self, seat: usize) -> Vec<PlainCard> {
        let all = (0..4).flat_map(|suit| (0..self.suits[suit].len()).map(move |place| PlainCard { suit, place }));
        all.filter(|card| self.suits[card.suit][card.place] == seat).collect()
    }

    pub fn tricks(&self) -> i32 {
        self.hand(0).len() as i32
    }

    pub fn layout(&self) -> Layout {
        let mut layout = Layout { hands: [0; 4], shape: 0, tricks: self.tricks() };
        for seat in 0..4 {
            for card in self.hand(seat) {
                layout.hands[seat] |= card.bit();
                layout.shape += 1 << (16 * card.suit + 4 * seat);
            }
        }
        layout
    }

    pub fn root(&self) -> Root {
        let layout = self.layout();
        Root { layout, trick: Trick::new(&layout), seat: 0, trumps: if self.has_trumps { TRUMPS } else { 0 } }
    }

    /// The cards that may follow those on the table.
    pub fn legal(&self, table: &[PlainCard]) -> Vec<PlainCard> {
        let mut cards = self.hand(table.len());
        if let Some(lead) = table.first()
            && cards.iter().any(|card| card.suit == lead.suit)
        {
            cards.retain(|card| card.suit == lead.suit);
        }
        cards
    }

    pub fn winner(&self, table: &[PlainCard]) -> usize {
        let has_trump = self.has_trumps && table.iter().any(|card| card.suit == TRUMP_SUIT);
        let suit = if has_trump { TRUMP_SUIT } else { table[0].suit };
        (0..table.len()).filter(|&seat| table[seat].suit == suit).min_by_key(|&seat| table[seat].place).unwrap()
    }

    /// The twin of [`Layout::after`].
    pub fn after(&self, table: &[PlainCard]) -> PlainLayout {
        let winner = self.winner(table);
        let rest = |suit: usize| {
            let places = (0..self.suits[suit].len()).filter(|&place| !table.contains(&PlainCard { suit, place }));
            places.map(|place| (self.suits[suit][place] + 4 - winner) % 4).collect()
        };
        PlainLayout { suits: std::array::from_fn(rest), has_trumps: self.has_trumps }
    }

    /// The twin of the whole search: whether the leader's side takes `need` tricks, with these cards on the table.
    pub fn takes(&self, table: &[PlainCard], need: i32) -> bool {
        if need <= 0 || need > self.tricks() {
            return need <= 0;
        }
        if table.len() == 4 {
            let next = self.after(table);
            let is_won = self.winner(table) % 2 == 0;
            return if is_won { next.takes(&[], need - 1) } else { !next.takes(&[], self.tricks() - need) };
        }
        let mut outcomes = self.legal(table).into_iter().map(|card| self.takes(&[table, &[card]].concat(), need));
        if table.len() % 2 == 0 { outcomes.any(|holds| holds) } else { outcomes.all(|holds| holds) }
    }

    /// With the cards under so many top cards of each suit dealt again, among the same seats.
    pub fn shuffled_under(&self, depths: [usize; 4], random: &mut fastrand::Rng) -> PlainLayout {
        let mut shuffled = self.clone();
        for (seats, depth) in shuffled.suits.iter_mut().zip(depths) {
            random.shuffle(&mut seats[depth..]);
        }
        shuffled
    }

    /// Checks an answer here, and in a few other layouts that agree in the ranks that matter.
    pub fn check(&self, need: i32, answer: Answer, seed: u64) -> Result<(), TestCaseError> {
        let depths = depths_of(answer.ranks);
        prop_assert_eq!(answer.ranks, ranks_of(depths));
        prop_assert_eq!(answer.holds, self.takes(&[], need));
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..3 {
            let other = self.shuffled_under(depths, &mut random);
            prop_assert_eq!(answer.holds, other.takes(&[], need), "{:?} needs {}", other, need);
        }
        Ok(())
    }
}
