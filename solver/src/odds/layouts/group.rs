//! Layouts that differ only in which of some cards each hand has, and not in how many.

use crate::odds::evidence::{Choice, suit_weight};
use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Suit};

/// In how many ways some cards can be shared out so.
pub fn multinomial(shares: [u8; 4]) -> u64 {
    let factorial = |count: u8| (1..=u64::from(count)).product::<u64>();
    factorial(shares.iter().sum()) / shares.into_iter().map(factorial).product::<u64>()
}

/// One suit's part of a [`Group`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Split {
    pub suit: Suit,
    pub placed: [Cards; 4],
    pub loose: Cards,
    /// How many of those each seat has.
    pub shares: [u8; 4],
}

impl Split {
    pub fn lengths(&self) -> [u8; 4] {
        std::array::from_fn(|seat| self.placed[seat].len() as u8 + self.shares[seat])
    }

    /// The holdings, with the loose cards given out in some order.
    fn dealing(&self, mut loose: impl Iterator<Item = Card>) -> [Cards; 4] {
        std::array::from_fn(|seat| self.placed[seat] | loose.by_ref().take(self.shares[seat].into()).collect())
    }

    pub fn example(&self) -> [Cards; 4] {
        self.dealing(self.loose.iter())
    }

    /// Shows `each` every way to place the loose cards.
    fn each_placing(&self, each: &mut impl FnMut(&[Cards; 4])) {
        let Some(card) = self.loose.iter().next() else { return each(&self.placed) };
        for seat in (0..4).filter(|&seat| self.shares[seat] > 0) {
            let mut rest = Split { loose: self.loose - card.into(), ..*self };
            rest.placed[seat] = rest.placed[seat] | card.into();
            rest.shares[seat] -= 1;
            rest.each_placing(each);
        }
    }

    fn has_evidence(&self, choices: &[Choice]) -> bool {
        choices.iter().any(|choice| choice.card.suit() == self.suit)
    }

    /// The sum over all its placings.
    pub fn weight(&self, choices: &[Choice]) -> f64 {
        if !self.has_evidence(choices) {
            return multinomial(self.shares) as f64;
        }
        let mut sum = 0.0;
        self.each_placing(&mut |hands| sum += suit_weight(choices, self.suit, hands));
        sum
    }

    /// One placing, by chance. `weight` is that of them all.
    pub fn draw(&self, choices: &[Choice], weight: f64, random: &mut Rng) -> [Cards; 4] {
        if !self.has_evidence(choices) {
            let mut loose: Vec<Card> = self.loose.iter().collect();
            // `shuffle` draws other numbers on 32 bits, and a seed must give the same deals everywhere.
            for last in 1..loose.len() {
                loose.swap(last, random.u64(..=last as u64) as usize);
            }
            return self.dealing(loose.into_iter());
        }
        let mut to_pass = random.f64() * weight;
        let mut drawn = self.placed;
        self.each_placing(&mut |hands| {
            if to_pass >= 0.0 {
                to_pass -= suit_weight(choices, self.suit, hands);
                drawn = *hands;
            }
        });
        drawn
    }
}

pub fn together(hands: [Cards; 4], more: [Cards; 4]) -> [Cards; 4] {
    std::array::from_fn(|seat| hands[seat] | more[seat])
}

/// The layouts that agree in some cards, and in every hand's suit lengths.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// The cards that each seat has in all of them.
    pub placed: [Cards; 4],
    /// The other cards.
    pub loose: Cards,
    /// How many of those each seat has, by suit and then by seat.
    pub shares: [[u8; 4]; 4],
}

impl Group {
    pub fn with(mut self, split: &Split) -> Group {
        self.placed = together(self.placed, split.placed);
        self.loose = self.loose | split.loose;
        self.shares[split.suit as usize] = split.shares;
        self
    }

    pub fn splits(&self) -> [Split; 4] {
        Suit::ALL.map(|suit| Split {
            suit,
            placed: self.placed.map(|hand| hand.in_suit(suit)),
            loose: self.loose.in_suit(suit),
            shares: self.shares[suit as usize],
        })
    }

    /// How many layouts it has.
    pub fn size(&self) -> u64 {
        self.shares.into_iter().map(multinomial).product()
    }

    /// The hands of one of its layouts.
    pub fn example(&self) -> [Cards; 4] {
        self.splits().iter().map(Split::example).fold(self.placed, together)
    }

    /// The hands of each of its layouts.
    pub fn layouts(&self) -> Vec<[Cards; 4]> {
        self.splits().iter().fold(vec![self.placed], |begun, split| {
            let mut longer = Vec::new();
            split.each_placing(&mut |placing| longer.extend(begun.iter().map(|&hands| together(hands, *placing))));
            longer
        })
    }
}
