//! What declarer can see of a position, at two levels of detail.

use crate::lanes::{LANES, down_to, each_card, lane, lane_at, lowest, shift, suit_shift, top, top_run};
use crate::odds::HiddenPosition;
use crate::root::{Ranking, Root};
use setrograde_games::bridge::{Card, Cards, Position, Seat, Suit};

/// With more tricks left than this, positions that differ only in the defenders' spot cards count as one. That lets many
/// layouts share a choice while choices are dear.
const TRICKS_TO_WATCH_SPOTS: i32 = 8;
/// So many top cards of each suit are not spot cards.
const HIGH_CARDS: i32 = 5;
const ACES_TO_JACKS: u64 = 0x7800 * LANES;

/// All that a choice of declarer's may rest on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Observation {
    seen: Cards,
    leader: Seat,
    /// In [lanes](crate::lanes): the hidden cards that are watched, and the number of all in each suit.
    hidden: u64,
    lengths: [u8; 4],
    /// The trick's suit and who is winning it, and declarer's cards above that card.
    led: u64,
    winner: u8,
    over_winner: u64,
    /// What one defender has shown, which tells the other's too.
    honours: u64,
    played: [u8; 4],
    voids: [[bool; 4]; 4],
}

/// A much coarser view, for what is learnt in one layout to serve in others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outline {
    /// Of each of declarer's hands, by lane.
    lengths: [[u8; 4]; 2],
    winners: [u8; 4],
    hidden_trumps: u8,
    mover: Seat,
    led: u8,
    is_winning: bool,
}

/// A card, as it is named in an [`Outline`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Action {
    suit: Suit,
    hidden_above: u8,
}

/// A position in [lanes](crate::lanes), with the defenders' cards taken together.
pub struct Sight {
    pub root: Root,
    ranking: Ranking,
    mover: Seat,
    /// The cards in North's and South's hands, or in East's and West's.
    hands: [u64; 2],
    hidden: u64,
    is_winning: bool,
}

fn lengths(cards: u64) -> [u8; 4] {
    std::array::from_fn(|suit| (cards & lane_at(suit_shift(suit))).count_ones() as u8)
}

impl Sight {
    pub fn new(position: &Position, side: Seat) -> Sight {
        let root = Root::new(position);
        let first = (side as usize + 4 - position.leader() as usize) % 4;
        let held = |seat: usize| root.layout.hands[seat % 4] & !root.trick.played;
        Sight {
            root,
            ranking: Ranking::new(position),
            mover: position.mover(),
            hands: [held(first), held(first + 2)],
            hidden: held(first + 1) | held(first + 3),
            is_winning: root.trick.winner % 2 == first % 2,
        }
    }

    /// After the mover plays a card.
    pub fn with(&self, card: Card) -> Root {
        self.root.with(self.ranking.card(card))
    }

    fn seen(&self) -> u64 {
        self.hands[0] | self.hands[1]
    }

    /// `known` must be this position, with the defenders hidden.
    pub fn observation(&self, known: &HiddenPosition, side: Seat) -> Observation {
        let Root { trick, layout, seat, .. } = self.root;
        let watched = if layout.tricks > TRICKS_TO_WATCH_SPOTS { top(HIGH_CARDS, 0) * LANES } else { u64::MAX };
        let shown = known.dealt[side.after(1) as usize];
        let winning = if seat == 0 { 0 } else { down_to(trick.best) };
        Observation {
            seen: known.hand(side) | known.hand(side.after(2)),
            leader: known.leader(),
            hidden: self.hidden & watched,
            lengths: lengths(self.hidden),
            led: trick.led,
            winner: trick.winner as u8,
            over_winner: winning & (self.seen() | if self.is_winning { self.hidden } else { 0 }),
            honours: shown.bits() & ACES_TO_JACKS,
            played: lengths(shown.bits()),
            voids: known.voids,
        }
    }

    /// How many of declarer's cards in a lane are above all the hidden ones.
    fn winners(&self, shift: u32) -> i32 {
        let above_hidden = top(top_run(top(13, shift) & !self.hidden, shift), shift);
        (self.seen() & above_hidden).count_ones() as i32
    }

    /// Whether declarer has a card in a lane that is no winner, but that a finesse might make one.
    fn has_tenace(&self, shift: u32) -> bool {
        let hidden = self.hidden & lane_at(shift);
        let is_promising =
            |card: u64| (1..=2).contains(&(down_to(card) & hidden).count_ones()) && lowest(hidden) < card;
        each_card(self.seen() & lane_at(shift)).any(is_promising)
    }

    pub fn outline(&self) -> Outline {
        Outline {
            lengths: self.hands.map(lengths),
            winners: std::array::from_fn(|suit| self.winners(suit_shift(suit)) as u8),
            hidden_trumps: (self.hidden & self.root.trumps).count_ones() as u8,
            mover: self.mover,
            led: self.root.trick.led.trailing_zeros() as u8,
            is_winning: self.is_winning,
        }
    }

    pub fn action(&self, card: Card) -> Action {
        let hidden_above = (down_to(self.ranking.card(card)) & self.hidden).count_ones() as u8;
        // Nothing is learnt of which card a defender plays in a suit.
        Action {
            suit: card.suit(),
            hidden_above: if self.ranking.card(card) & self.hidden == 0 { hidden_above } else { 0 },
        }
    }

    /// Declarer's habit where nothing else decides; the least comes first. He draws trumps, cashes his side suits, gives up
    /// his losers, and leaves his tenaces and his last trumps to the end. He follows low, and discards before he ruffs.
    pub fn declarers_habit(&self, card: Card) -> (u8, u8) {
        let bit = self.ranking.card(card);
        let is_trump = bit & self.root.trumps != 0;
        let has_winner = self.winners(shift(bit)) > 0;
        let order = match self.root.seat {
            0 if is_trump && has_winner && self.hidden & self.root.trumps != 0 => 0,
            0 if is_trump => 4,
            0 if self.has_tenace(shift(bit)) => 3,
            0 if has_winner => 1,
            0 => 2,
            _ => u8::from(is_trump),
        };
        let cashes = self.root.seat == 0 && down_to(bit) & self.hidden == 0;
        (order, if cashes { 0 } else { card.rank() })
    }

    /// A defender's, likewise. He plays low, and keeps away from declarer's tenaces.
    pub fn defenders_habit(&self, card: Card) -> (u8, u8) {
        let bit = self.ranking.card(card);
        let is_trump = bit & self.root.trumps != 0;
        let gives_ruff = !is_trump && self.seen() & lane(bit) == 0 && self.seen() & self.root.trumps != 0;
        let wastes_trump = is_trump && self.root.seat > 0;
        (
            u8::from(self.has_tenace(shift(bit))) + 2 * u8::from(gives_ruff && self.root.seat == 0 || wastes_trump),
            card.rank(),
        )
    }
}
