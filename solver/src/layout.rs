//! The cards at the start of a trick, in [lanes](crate::lanes), and a trick in progress.
//!
//! Seats count clockwise from the leader. When a trick ends, the cards close up and the winner becomes seat 0. Here seat 0
//! leads the 9, and seat 2 wins with the queen:
//!
//! ```text
//! card         A  K  Q  J  T  9  8  7
//! its seat     2  1  2  3  1  0  3  0
//! played             *     *  *  *
//! after        0  3  1  2                   A K J 7, with the seats counted from the winner
//! ```

use crate::lanes::{LANES, bottoms, down_to, lane, lane_at, sequence, shift, suit_shift, up_to_lowest};
use std::hint::select_unpredictable;

/// In a shape, each seat's length in a suit has so many bits.
const LENGTH_BITS: u32 = 4;
const LENGTH_MASK: u64 = (1 << LENGTH_BITS) - 1;

/// What one card adds to a shape.
#[inline(always)]
fn shape_of_card(seat: usize, card: u64) -> u64 {
    1 << (shift(card) + LENGTH_BITS * seat as u32)
}

/// The cards at the start of a trick. Seat 0 leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub hands: [u64; 4],
    /// In each lane, four bits for each seat's length, seat 0 lowest.
    pub shape: u64,
    pub tricks: i32,
}

/// The two bits of each card's seat. With the shape, which tells how many cards there are, they say who holds what.
#[derive(Clone, Copy)]
pub struct Planes {
    /// The cards of seats 1 and 3.
    pub odd: u64,
    /// The cards of seats 2 and 3.
    pub far: u64,
}

impl Planes {
    /// Who holds the card with this bit.
    #[inline(always)]
    pub fn seat(self, bit: u8) -> usize {
        (((self.odd >> bit) & 1) | ((self.far >> bit) & 1) << 1) as usize
    }
}

impl Layout {
    /// From each seat's cards, with so many tricks left.
    pub fn new(hands: [u64; 4], tricks: i32) -> Layout {
        let mut shape = 0;
        for (seat, hand) in hands.into_iter().enumerate() {
            for shift in (0..4).map(suit_shift) {
                shape |= u64::from((hand & lane_at(shift)).count_ones()) << (shift + LENGTH_BITS * seat as u32);
            }
        }
        Layout { hands, shape, tricks }
    }

    /// A seat's length in the suit whose lane starts at `shift`.
    #[inline(always)]
    pub fn length(&self, seat: usize, shift: u32) -> i32 {
        ((self.shape >> (shift + LENGTH_BITS * seat as u32)) & LENGTH_MASK) as i32
    }

    #[inline(always)]
    pub fn planes(&self) -> Planes {
        Planes { odd: self.hands[1] | self.hands[3], far: self.hands[2] | self.hands[3] }
    }

    /// The cards that a seat can put on a suit, or none if it must discard.
    #[inline(always)]
    pub fn threat(&self, seat: usize, led: u64, trumps: u64) -> u64 {
        let hand = self.hands[seat];
        select_unpredictable(hand & led != 0, hand & led, hand & trumps)
    }

    /// In each suit, the sequence that has the lowest card. The shape and the higher cards say who holds it.
    #[inline(always)]
    pub fn last_sequences(&self) -> u64 {
        let lowest_cards = bottoms(self.hands.iter().fold(0, |all, hand| all | hand));
        self.hands.iter().fold(0, |all, &hand| all | sequence(hand, hand & lowest_cards))
    }

    /// The layout after a finished trick.
    #[inline(always)]
    pub fn after(&self, trick: &Trick) -> Layout {
        let mut hands = self.hands;
        hands.iter_mut().for_each(|hand| *hand &= !trick.played);
        for gap in trick.gaps() {
            // Adding the lower cards to themselves moves them up one place.
            hands.iter_mut().for_each(|hand| *hand += *hand & gap);
        }
        let hand = |seat: usize| hands[(seat + trick.winner) & 3];
        Layout {
            hands: [hand(0), hand(1), hand(2), hand(3)],
            shape: shape_led_by(trick.shape, trick.winner),
            tricks: self.tricks - 1,
        }
    }
}

/// Rotates each lane of a shape, so that `leader` becomes seat 0.
#[inline(always)]
fn shape_led_by(shape: u64, leader: usize) -> u64 {
    let turn = LENGTH_BITS * leader as u32;
    let before_leader = (LANES << turn) - LANES;
    ((shape & !before_leader) >> turn) | ((shape & before_leader) << (16 - turn))
}

/// A trick in progress. Its cards stay in the layout until it ends.
#[derive(Clone, Copy, Debug)]
pub struct Trick {
    pub played: u64,
    /// The lane that was led, or zero before the lead.
    pub led: u64,
    /// The card now winning.
    pub best: u64,
    /// The seat that played it.
    pub winner: usize,
    /// The layout's shape without the cards played.
    pub shape: u64,
}

/// What may still happen to a trick, as one player sees it. Each is some cards, which as a number compare with any others as
/// the best of them does.
pub struct Prospects {
    /// What the next opponent can play, other than a discard.
    pub next: u64,
    /// What partner can play so, or is winning with.
    pub partner: u64,
}

impl Trick {
    /// Before the lead.
    #[inline(always)]
    pub fn new(layout: &Layout) -> Trick {
        Trick { played: 0, led: 0, best: 0, winner: 0, shape: layout.shape }
    }

    #[inline(always)]
    pub fn legal(&self, hand: u64) -> u64 {
        select_unpredictable(hand & self.led != 0, hand & self.led, hand)
    }

    /// For a seat that plays to the lead. `trumps` is their lane, or zero.
    #[inline(always)]
    pub fn prospects(&self, layout: &Layout, seat: usize, trumps: u64) -> Prospects {
        Prospects {
            next: if seat < 3 { layout.threat(seat + 1, self.led, trumps) } else { 0 },
            partner: match seat {
                1 => layout.threat(3, self.led, trumps),
                _ => select_unpredictable(self.winner + 2 == seat, self.best, 0),
            },
        }
    }

    /// With one more card. `trumps` is their lane, or zero.
    #[inline(always)]
    pub fn with(&self, seat: usize, card: u64, trumps: u64) -> Trick {
        let led = if seat == 0 { lane(card) } else { self.led };
        let wins = seat == 0 || card & (led | trumps) > self.best;
        Trick {
            played: self.played | card,
            led,
            best: select_unpredictable(wins, card, self.best),
            winner: select_unpredictable(wins, seat, self.winner),
            shape: self.shape - shape_of_card(seat, card),
        }
    }

    /// For each card of this finished trick, that card and all below it in its lane. The lowest comes first, since to close
    /// its gap leaves the higher ones where they are.
    #[inline(always)]
    fn gaps(&self) -> [u64; 4] {
        let mut gaps = [0; 4];
        let mut cards = self.played;
        for gap in &mut gaps {
            *gap = up_to_lowest(cards);
            cards &= cards - 1;
        }
        gaps
    }

    /// From the ranks that matter after this finished trick to those that matter before it.
    #[inline(always)]
    pub fn ranks_before(&self, ranks: u64) -> u64 {
        // The cards go back from the highest down. Each that lands among the ranks that matter makes them one deeper.
        self.gaps().into_iter().rfold(ranks, |ranks, gap| ranks | (ranks & gap) >> 1) | self.winning_rank()
    }

    /// The winner's rank matters if it beat a card of its own suit.
    #[inline(always)]
    pub fn winning_rank(&self) -> u64 {
        let is_alone = self.played & lane(self.best) == self.best;
        if is_alone { 0 } else { down_to(self.best) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::TRUMPS;
    use crate::plain::{PlainCard, PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;
    use proptest::sample::Index;

    fn trick_of(layout: &Layout, cards: &[PlainCard], has_trumps: bool) -> Trick {
        let trumps = if has_trumps { TRUMPS } else { 0 };
        (0..4).fold(Trick::new(layout), |trick, seat| trick.with(seat, cards[seat].bit(), trumps))
    }

    /// The twin of [`Trick::ranks_before`], with the ranks that matter as a number of top cards in each suit.
    fn plain_depths_before(cards: &[PlainCard], winner: usize, after: [usize; 4]) -> [usize; 4] {
        let mut before = [0; 4];
        for suit in 0..4 {
            let unplayed = (0..13).filter(|&place| !cards.contains(&PlainCard { suit, place }));
            before[suit] = unplayed.take(after[suit]).last().map_or(0, |place| place + 1);
        }
        let best = cards[winner];
        if cards.iter().filter(|card| card.suit == best.suit).count() > 1 {
            before[best.suit] = before[best.suit].max(best.place + 1);
        }
        before
    }

    #[test]
    fn the_worked_example() {
        let layout = PlainLayout::parse("21231030 - - -").layout();
        let cards = [5, 4, 2, 6].map(|place| PlainCard { suit: 0, place });
        assert_eq!(layout.after(&trick_of(&layout, &cards, false)), PlainLayout::parse("0312 - - -").layout());
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_trick_agrees_with_its_twin(plain in layouts(1..=13), picks: [Index; 4], depths: [Index; 4]) {
            let mut cards = Vec::new();
            for pick in picks {
                cards.push(*pick.get(&plain.legal(&cards)));
            }
            let layout = plain.layout();
            let trick = trick_of(&layout, &cards, plain.has_trumps);
            prop_assert_eq!(trick.winner, plain.winner(&cards));

            let next = plain.after(&cards);
            prop_assert_eq!(layout.after(&trick), next.layout());

            let after = std::array::from_fn(|suit| depths[suit].index(next.suits[suit].len() + 1));
            let before = plain_depths_before(&cards, trick.winner, after);
            prop_assert_eq!(trick.ranks_before(ranks_of(after)), ranks_of(before));
        }
    }
}
