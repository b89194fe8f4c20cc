//! Solves a group of layouts a class at a time.
//!
//! One layout of the group is solved, and the search says which ranks decided its value. The layouts that agree with it in
//! those are its *class*, and are only counted. Each of the rest differs from it first in some one card, which makes
//! smaller groups to solve in the same way.
//!
//! ```text
//! loose cards    Q 9 8 7      West has two, and East two
//! solved         W W E E      only the queen matters, so its class is the 3 layouts in which West has that
//! left           E . . .      one group, of 3 layouts
//! ```

use super::layouts::{Group, multinomial};
use crate::lanes::{highest, lane_at, shift, suit_shift};
use crate::root::{Ranking, Root};
use crate::search::{Search, Value};
use setrograde_games::bridge::{Position, Seat, Suit};

/// A [`Group`] in [lanes](crate::lanes), with the seats counted from the leader.
#[derive(Clone, Copy)]
pub struct Class {
    placed: [u64; 4],
    loose: u64,
    /// By lane and then by seat.
    shares: [[u8; 4]; 4],
}

impl Class {
    /// `example` is the position in one of the group's layouts.
    pub fn new(group: &Group, example: &Position) -> Class {
        let ranking = Ranking::new(example);
        let loose = ranking.cards(group.loose);
        let mut shares = [[0; 4]; 4];
        for suit in Suit::ALL {
            let share = |seat| group.shares[suit as usize][example.leader().after(seat) as usize];
            shares[ranking.shift(suit) as usize / 16] = std::array::from_fn(share);
        }
        Class { placed: Root::new(example).layout.hands.map(|hand| hand & !loose), loose, shares }
    }

    /// In real cards again. It must have been narrowed from `group`.
    pub fn within(&self, group: &Group, ranking: Ranking, leader: Seat) -> Group {
        let mut narrowed = *group;
        for card in group.loose.iter() {
            if let Some(turn) = self.placed.iter().position(|hand| hand & ranking.card(card) != 0) {
                let seat = leader.after(turn) as usize;
                narrowed.placed[seat] = narrowed.placed[seat] | card.into();
                narrowed.loose = narrowed.loose - card.into();
                narrowed.shares[card.suit() as usize][seat] -= 1;
            }
        }
        narrowed
    }

    /// How many layouts it has.
    pub fn size(&self) -> u64 {
        self.shares.into_iter().map(multinomial).product()
    }

    /// The hands of one of its layouts: that in which the seats take the highest loose cards in this order.
    pub fn example(&self, seats: [usize; 4]) -> [u64; 4] {
        let mut hands = self.placed;
        for (lane, shares) in self.shares.into_iter().enumerate() {
            let mut cards = self.loose & lane_at(suit_shift(lane));
            for seat in seats {
                for _ in 0..shares[seat] {
                    hands[seat] |= highest(cards);
                    cards ^= highest(cards);
                }
            }
        }
        hands
    }

    /// Those of its layouts in which a seat has a loose card, if there are any.
    fn giving(mut self, card: u64, seat: usize) -> Option<Class> {
        let share = &mut self.shares[shift(card) as usize / 16][seat];
        *share = share.checked_sub(1)?;
        self.placed[seat] |= card;
        self.loose ^= card;
        Some(self)
    }

    /// Narrows it to the layouts that agree with one of them in some ranks. The rest of them go to `others`.
    pub fn narrow(mut self, example: [u64; 4], ranks: u64, others: &mut impl Extend<Class>) -> Class {
        while self.loose & ranks != 0 {
            let card = highest(self.loose & ranks);
            let wider = self;
            for (seat, hand) in example.into_iter().enumerate() {
                match wider.giving(card, seat) {
                    Some(class) if hand & card != 0 => self = class,
                    class => others.extend(class),
                }
            }
        }
        self
    }

    /// Shows `each` classes that hold each layout once, with the tricks that the leader's side takes there after some
    /// play. `guess` is how many that may be, and is kept up to date.
    pub fn solve(self, search: &mut Search, play: &Root, guess: &mut i32, mut each: impl FnMut(&Class, i32)) {
        let mut unsolved = vec![self];
        while let Some(class) = unsolved.pop() {
            let example = class.example([0, 1, 2, 3]);
            let Value { tricks, ranks } = search.value(&play.in_layout(example), 0..=play.layout.tricks, *guess);
            if search.is_stopped() {
                return;
            }
            *guess = tricks;
            each(&class.narrow(example, ranks, &mut unsolved), tricks);
        }
    }
}
