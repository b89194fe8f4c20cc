//! The cards at the start of a trick, with relative ranks.
//!
//! Each suit has a lane of 16 bits, with its highest card at bit 14 and no gaps below. Trumps, if any, have the top
//! lane, so that of two cards that could win a trick the larger number does.
//!
//! A set of *ranks that matter* has, in each lane, every bit from 14 down to the lowest card that mattered. The answer
//! that it comes with holds however the lower cards are exchanged within their suits.

use setrograde_games::bridge::{Card, Cards, Position, Strain, Suit};

/// Bit 0 of every lane.
pub const LANES: u64 = 0x0001_0001_0001_0001;
/// The highest card of every suit.
pub const ACES: u64 = LANES << 14;
/// The lane of trumps.
pub const TRUMPS: u64 = 0xffff << 48;

/// Where the lane of a card starts.
#[inline(always)]
pub fn shift(card: u64) -> u32 {
    card.trailing_zeros() & 48
}

#[inline(always)]
pub fn lane(card: u64) -> u64 {
    0xffff << shift(card)
}

/// A card and all above it in its suit.
#[inline(always)]
pub fn down_to(card: u64) -> u64 {
    (0x8000 << shift(card)) - card
}

/// So many top cards of a lane.
#[inline(always)]
pub fn top(count: i32, shift: u32) -> u64 {
    (0x8000 - (0x8000 >> count)) << shift
}

#[inline(always)]
pub fn lowest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

#[inline(always)]
pub fn highest(cards: u64) -> u64 {
    cards & 1 << (cards | 1).ilog2()
}

/// The lowest card of each sequence: the cards that are worth trying.
#[inline(always)]
pub fn bottoms(hand: u64) -> u64 {
    hand & !(hand << 1)
}

/// The sequence that starts at one of a hand's [`bottoms`].
#[inline(always)]
pub fn sequence(hand: u64, bottom: u64) -> u64 {
    hand & !(hand + bottom)
}

/// The lowest card of the sequence that holds a card.
#[inline(always)]
pub fn bottom_of(hand: u64, card: u64) -> u64 {
    highest(bottoms(hand) & (2 * card - 1))
}

/// Seat 0 leads.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub hands: [u64; 4],
    /// In each lane, four bits for each seat's length, seat 0 lowest.
    pub shape: u64,
    pub tricks: i32,
}

impl Layout {
    #[inline(always)]
    pub fn length(&self, seat: usize, shift: u32) -> i32 {
        (self.shape >> (shift + 4 * seat as u32) & 15) as i32
    }

    /// The cards of seats 1 and 3, and those of seats 2 and 3. With the shape, they tell who holds each card.
    #[inline(always)]
    pub fn planes(&self) -> [u64; 2] {
        [self.hands[1] | self.hands[3], self.hands[2] | self.hands[3]]
    }

    /// The layout after a finished trick.
    #[inline(always)]
    pub fn after(&self, trick: &Trick) -> Layout {
        let (mut hands, mut played) = (self.hands, trick.played);
        hands.iter_mut().for_each(|hand| *hand &= !played);
        for _ in 0..4 {
            // Adding the lower cards to themselves moves them up into the gap.
            let lower = lowest(played) - (1 << shift(played));
            hands.iter_mut().for_each(|hand| *hand += *hand & lower);
            played &= played - 1;
        }
        let (turn, hand) = (4 * trick.winner as u32, |seat: usize| hands[(seat + trick.winner) & 3]);
        let wrapped = (LANES << turn) - LANES;
        Layout {
            hands: [hand(0), hand(1), hand(2), hand(3)],
            shape: (trick.shape & !wrapped) >> turn | (trick.shape & wrapped) << (16 - turn),
            tricks: self.tricks - 1,
        }
    }
}

/// A trick in progress. Its cards stay in the layout until it ends.
#[derive(Clone, Copy, Debug)]
pub struct Trick {
    pub played: u64,
    /// The lane that was led.
    pub led: u64,
    /// The card now winning, and its seat.
    pub best: u64,
    pub winner: usize,
    /// The layout's shape without the cards played.
    pub shape: u64,
}

impl Trick {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Trick {
        Trick { played: 0, led: 0, best: 0, winner: 0, shape: layout.shape }
    }

    #[inline(always)]
    pub fn legal(&self, hand: u64) -> u64 {
        if hand & self.led != 0 { hand & self.led } else { hand }
    }

    #[inline(always)]
    pub fn with(&self, seat: usize, card: u64, trumps: u64) -> Trick {
        let led = if seat == 0 { lane(card) } else { self.led };
        let (best, winner) = if card & (led | trumps) > self.best { (card, seat) } else { (self.best, self.winner) };
        let shape = self.shape - (1 << (shift(card) + 4 * seat as u32));
        Trick { played: self.played | card, led, best, winner, shape }
    }

    /// From the ranks that matter after this finished trick to those that matter before it.
    #[inline(always)]
    pub fn ranks_before(&self, mut ranks: u64) -> u64 {
        let mut played = self.played;
        for _ in 0..4 {
            let place = (played | 1).ilog2();
            ranks |= (ranks & ((2 << place) - (1 << (place & 48)))) >> 1;
            played ^= 1 << place;
        }
        ranks | self.winning_rank()
    }

    /// The winner's rank matters if it beat a card of its own suit.
    #[inline(always)]
    pub fn winning_rank(&self) -> u64 {
        if self.played & lane(self.best) == self.best { 0 } else { down_to(self.best) }
    }
}

/// A real position as the search sees it.
pub struct Root {
    pub layout: Layout,
    pub trick: Trick,
    /// How many cards are on the table.
    pub seat: usize,
    pub trumps: u64,
}

impl Root {
    pub fn new(position: &Position) -> Root {
        let table = position.table();
        let hand = |seat: usize| {
            position.deal().hand(position.leader().after(seat)) | table.get(seat).map_or(Cards::NONE, |&c| c.into())
        };
        let all = position.deal().cards() | table.iter().copied().collect();
        let bit = |card: Card| {
            let above = (all.holding(card.suit()) >> card.rank()).count_ones() - 1;
            0x4000u64 >> above << Self::shift_of(card.suit(), position.strain())
        };
        let mut layout = Layout { hands: [0; 4], shape: 0, tricks: position.tricks().into() };
        for (seat, card) in (0..4).flat_map(|seat| hand(seat).iter().map(move |card| (seat, bit(card)))) {
            layout.hands[seat] |= card;
            layout.shape += 1 << (shift(card) + 4 * seat as u32);
        }
        let trumps = if position.strain() == Strain::NoTrump { 0 } else { TRUMPS };
        let trick =
            (0..table.len()).fold(Trick::new(&layout), |trick, seat| trick.with(seat, bit(table[seat]), trumps));
        Root { layout, trick, seat: table.len(), trumps }
    }

    /// Roughly the leader's side's tricks, from high cards and trumps. Searches near the truth are the dear ones, so
    /// the first should be one that is needed anyway.
    pub fn estimate(&self) -> i32 {
        let [a, b, c, d] = self.layout.hands;
        let more = |cards: u64| ((a | c) & cards).count_ones() as i32 - ((b | d) & cards).count_ones() as i32;
        let points: i32 = (0..4).map(|place| (4 - place) * more(ACES >> place)).sum();
        let edge = if self.trumps == 0 { 10 * points + 20 } else { 7 * points + 17 * more(TRUMPS) };
        (20 * self.layout.tricks + edge + 40) / 40
    }

    fn shift_of(suit: Suit, strain: Strain) -> u32 {
        16 * ((suit as u32 + 7 - strain as u32) % 4)
    }
}
