//! A real position as the search sees it.

use crate::lanes::{ACES, TRUMPS, suit_shift};
use crate::layout::{Layout, Trick};
use setrograde_games::bridge::{Card, Cards, Position, Strain, Suit};

#[derive(Clone, Copy)]
pub struct Root {
    /// The cards as they were at the start of the trick.
    pub layout: Layout,
    pub trick: Trick,
    /// The seat to play, which is how many cards are on the table. It is 4 once the trick is whole.
    pub seat: usize,
    /// The lane of trumps, or zero.
    pub trumps: u64,
}

/// Turns a position's cards into the bits of their [lanes](crate::lanes).
#[derive(Clone, Copy)]
pub struct Ranking {
    /// Those in the hands and on the table.
    all: Cards,
    strain: Strain,
}

impl Ranking {
    pub fn new(position: &Position) -> Ranking {
        Ranking { all: position.deal().cards() | position.table().iter().copied().collect(), strain: position.strain() }
    }

    /// Where a suit's lane starts. The suits keep their cyclic order, with trumps in the top lane.
    pub fn shift(self, suit: Suit) -> u32 {
        suit_shift((suit as usize + 7 - self.strain as usize) % 4)
    }

    pub fn card(self, card: Card) -> u64 {
        let above = (self.all.holding(card.suit()) >> card.rank()).count_ones() - 1;
        1 << (self.shift(card.suit()) + 14 - above)
    }

    pub fn cards(self, cards: Cards) -> u64 {
        cards.iter().map(|card| self.card(card)).sum()
    }
}

impl Root {
    pub fn new(position: &Position) -> Root {
        let ranking = Ranking::new(position);
        let table = position.table();
        let hands = std::array::from_fn(|seat| {
            let held = position.deal().hand(position.leader().after(seat));
            ranking.cards(held) | table.get(seat).map_or(0, |&card| ranking.card(card))
        });
        let layout = Layout::new(hands, position.tricks().into());
        let trumps = if position.strain() == Strain::NoTrump { 0 } else { TRUMPS };
        table.iter().fold(Root::at_lead(layout, trumps), |root, &card| root.with(ranking.card(card)))
    }

    pub fn at_lead(layout: Layout, trumps: u64) -> Root {
        Root { layout, trick: Trick::new(&layout), seat: 0, trumps }
    }

    /// After the mover plays a card.
    pub fn with(&self, card: u64) -> Root {
        Root { trick: self.trick.with(self.seat, card, self.trumps), seat: self.seat + 1, ..*self }
    }

    /// The same play, where the cards lie otherwise within the same shape.
    pub fn in_layout(&self, hands: [u64; 4]) -> Root {
        Root { layout: Layout { hands, ..self.layout }, ..*self }
    }

    /// Whether the mover holds the next card above one, which is then as good.
    pub fn has_higher_equal(&self, card: u64) -> bool {
        self.layout.hands[self.seat] & (card << 1) != 0
    }

    /// From the tricks of the leader's side to those of the mover's, or back.
    pub fn for_mover(&self, tricks: i32) -> i32 {
        if self.seat % 2 == 0 { tricks } else { self.layout.tricks - tricks }
    }

    /// The same for two positions at the start of a trick that differ only in the names of the seats and side suits.
    pub fn signature(&self) -> [[u16; 4]; 4] {
        let mut suits = [0, 1, 2, 3].map(|suit| self.layout.hands.map(|hand| (hand >> suit_shift(suit)) as u16));
        let side_suits = if self.trumps == 0 { 4 } else { 3 };
        suits[..side_suits].sort_unstable();
        suits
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
