//! One suit in play, as declarer sees it. A holding has a bit for each rank, and a card is a holding of one.

use crate::odds::set::{Holding, Set};
use setrograde_games::bridge::{Cards, Suit};

pub const NORTH: usize = 0;
pub const SOUTH: usize = 1;

fn each_card(holding: u16) -> impl Iterator<Item = u16> {
    (2..=14).map(|rank| 1 << rank).filter(move |card| holding & card != 0)
}

/// The parts of a holding that no card of `between` separates, from the lowest.
fn runs(holding: u16, between: u16) -> impl Iterator<Item = u16> {
    let floors = std::iter::once(1).chain(each_card(between));
    let ceilings = each_card(between).chain([1 << 15]);
    floors.zip(ceilings).map(move |(floor, ceiling)| holding & (ceiling - floor)).filter(|&run| run != 0)
}

pub fn lowest(holding: u16) -> u16 {
    holding & holding.wrapping_neg()
}

/// What a defender may be seen to do.
#[derive(Clone, Copy)]
pub struct Defence {
    pub is_wests: bool,
    /// The cards that he may have played, as the bits of a layout's number. There are none if he shows out.
    numbers: usize,
    /// One of those.
    pub card: u16,
}

impl Defence {
    fn holdings(self) -> impl Iterator<Item = Holding> {
        (0..13)
            .filter(move |card| (self.numbers >> card) & 1 == 1)
            .map(move |card| Holding { card, is_wests: self.is_wests })
    }

    fn where_void(self, layouts: &Set) -> Set {
        layouts.where_all_held((1 << layouts.cards()) - 1, !self.is_wests)
    }

    /// The layouts from which it may lead to one of these.
    pub fn before(self, later: &Set) -> Set {
        let each = self.holdings().map(|played| later.before(played));
        each.reduce(|all, more| all | &more).unwrap_or_else(|| self.where_void(later))
    }

    /// The layouts to which it may lead from one of these.
    pub fn after(self, earlier: &Set) -> Set {
        let each = self.holdings().map(|played| earlier.after(played));
        each.reduce(|all, more| all | &more).unwrap_or_else(|| self.where_void(earlier))
    }
}

#[derive(Clone, Copy)]
pub struct State {
    /// North's and South's.
    pub hands: [u16; 2],
    pub hidden: u16,
    pub need: u32,
    /// The cards of this trick, from the lead. One who shows out plays 0.
    table: [u16; 4],
    /// How many have played to it.
    pub turn: usize,
    pub leader: usize,
}

impl State {
    pub fn new(hands: [u16; 2], need: u32) -> State {
        let hidden = Cards::PACK.holding(Suit::Spades) & !hands[NORTH] & !hands[SOUTH];
        State { hands, hidden, need, table: [0; 4], turn: 0, leader: NORTH }
    }

    fn playing(mut self, card: u16) -> State {
        self.hands = self.hands.map(|hand| hand & !card);
        self.hidden &= !card;
        self.table[self.turn] = card;
        self.turn += 1;
        if self.turn < 4 {
            return self;
        }
        let [lead, second, third, fourth] = self.table;
        State { need: self.need - u32::from(lead.max(third) > second.max(fourth)), table: [0; 4], turn: 0, ..self }
    }

    /// Declarer's cards from the lowest, one of each run, with what follows. He may lead from either hand.
    pub fn plays(self) -> Vec<(u16, State)> {
        let from = |hand: usize, leader: usize| {
            // Of equal winners, a player cashes the highest.
            let is_cashed = move |run: u16| self.is_winner(lowest(run)) && !self.is_winner(self.table[0]);
            let chosen = move |run: u16| if is_cashed(run) { 1 << run.ilog2() } else { lowest(run) };
            let cards = runs(self.hands[hand], self.hidden | self.table[1]).map(chosen);
            cards.map(move |card| (card, State { leader, ..self }.playing(card)))
        };
        match self.turn {
            0 => from(SOUTH, SOUTH).chain(from(NORTH, NORTH)).collect(),
            _ if self.hands[1 - self.leader] == 0 => vec![(0, self.playing(0))],
            _ => from(1 - self.leader, self.leader).collect(),
        }
    }

    /// A defender's, from the lowest, and last that he shows out.
    pub fn defences(self) -> impl Iterator<Item = (Defence, State)> {
        let is_wests = (self.leader == SOUTH) == (self.turn == 1);
        let seen = self.hands[NORTH] | self.hands[SOUTH] | self.table[0] | self.table[2];
        runs(self.hidden, seen).chain([0]).map(move |run| {
            let card = lowest(run);
            let below = (self.hidden & card.wrapping_sub(1)).count_ones();
            (Defence { is_wests, numbers: ((1 << run.count_ones()) - 1) << below, card }, self.playing(card))
        })
    }

    pub fn longer(&self) -> u32 {
        self.hands[NORTH].count_ones().max(self.hands[SOUTH].count_ones())
    }

    /// Whether no hidden card beats it.
    pub fn is_winner(&self, card: u16) -> bool {
        card > self.hidden
    }

    /// At the start of a trick: whether it is enough to cash the top cards, however the others lie.
    pub fn is_sure(&self) -> bool {
        let winners = self.hands.map(|hand| each_card(hand).filter(|&card| self.is_winner(card)).count() as u32);
        let losers = |hand: usize| self.hands[hand].count_ones() - winners[hand];
        // Winners fall together only once a hand has no small card left to play under its partner's.
        let rounds = |long: usize| winners[long] + winners[1 - long].min(losers(long));
        let rounds = rounds(usize::from(self.hands[SOUTH].count_ones() == self.longer()));
        self.need <= if rounds >= self.hidden.count_ones() { self.longer() } else { rounds }
    }

    /// At the start of a trick: the same for states that differ only in cards that are gone, or in equal ones.
    pub fn key(&self) -> (u64, u32) {
        let floors = std::iter::once(1).chain(each_card(self.hidden));
        let ceilings = each_card(self.hidden).chain([1 << 15]);
        let mut owners = 0;
        for (floor, ceiling) in floors.zip(ceilings) {
            for hand in [NORTH, SOUTH] {
                each_card(self.hands[hand] & (ceiling - floor)).for_each(|_| owners = 4 * owners + 1 + hand as u64);
            }
            owners = 4 * owners + 3;
        }
        (owners, self.need)
    }
}
