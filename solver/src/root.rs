//! A real position as the search sees it.

use crate::lanes::{ACES, TRUMPS, suit_shift};
use crate::layout::{Layout, Trick, shape_of_card};
use setrograde_games::bridge::{Card, Cards, Position, Strain, Suit};

pub struct Root {
    /// The cards as they were at the start of the trick.
    pub layout: Layout,
    pub trick: Trick,
    /// The seat to play, which is how many cards are on the table.
    pub seat: usize,
    /// The lane of trumps, or zero.
    pub trumps: u64,
}

/// The suits keep their cyclic order, with trumps in the top lane.
fn shift_of(suit: Suit, strain: Strain) -> u32 {
    suit_shift((suit as usize + 7 - strain as usize) % 4)
}

impl Root {
    pub fn new(position: &Position) -> Root {
        let table = position.table();
        let all = position.deal().cards() | table.iter().copied().collect();
        let relative = |card: Card| {
            let above = (all.holding(card.suit()) >> card.rank()).count_ones() - 1;
            1u64 << (shift_of(card.suit(), position.strain()) + 14 - above)
        };

        let mut layout = Layout { hands: [0; 4], shape: 0, tricks: position.tricks().into() };
        for seat in 0..4 {
            let held = position.deal().hand(position.leader().after(seat));
            let played = table.get(seat).map_or(Cards::NONE, |&card| card.into());
            for card in (held | played).iter().map(relative) {
                layout.hands[seat] |= card;
                layout.shape += shape_of_card(seat, card);
            }
        }

        let trumps = if position.strain() == Strain::NoTrump { 0 } else { TRUMPS };
        let mut trick = Trick::new(&layout);
        for (seat, &card) in table.iter().enumerate() {
            trick = trick.with(seat, relative(card), trumps);
        }
        Root { layout, trick, seat: table.len(), trumps }
    }

    /// Roughly the leader's side's tricks, from high cards and trumps. Searches near the truth are the dear ones, so
    /// the first should be one that is needed anyway.
    pub fn estimate(&self) -> i32 {
        let hands = self.layout.hands;
        let ours = hands[0] | hands[2];
        let theirs = hands[1] | hands[3];
        let surplus = |cards: u64| (ours & cards).count_ones() as i32 - (theirs & cards).count_ones() as i32;
        // Each suit's top four cards count 4, 3, 2 and 1.
        let points: i32 = (0..4).map(|place| (4 - place) * surplus(ACES >> place)).sum();
        // In fortieths of a trick, beyond half of the tricks.
        let edge = if self.trumps == 0 { 10 * points + 20 } else { 7 * points + 17 * surplus(TRUMPS) };
        (20 * self.layout.tricks + edge + 40) / 40
    }
}
