//! A trick as declarer sees it.
//!
//! A *run* is some hidden cards of a suit with no other card between them. A plan sees from which run a defender plays, and
//! who is winning the trick, but does not tell the cards of a run apart. So all the layouts that differ only within runs are
//! searched as one, until it matters which defender wins.

use crate::lanes::{ACES, bottoms, each_card, lane, lowest, sequence, suit_shift, top_run};
use crate::layout::Layout;
use crate::odds::set::{Holding, Set};
use crate::root::Root;
use smallvec::SmallVec;

/// A shape means nothing while both defenders have the same cards. Any card can be taken from this one.
const NO_SHAPE: u64 = u64::MAX;

/// West is the name here for one of the defenders, whichever seats they have.
#[derive(Clone, Copy)]
pub struct View {
    /// Each defender's hand has the cards of both. On the table, one card stands for its run.
    pub root: Root,
    /// Counted from the leader.
    pub west: usize,
    /// The tricks that declarer needs, with the one in progress.
    pub need: i32,
    /// For the first defender to play and the second: the cards that he may have played.
    runs: [u64; 2],
    /// Where those are the same run, and it matters: whether the first one's card is the higher.
    is_first_higher: Option<bool>,
}

/// The cards of both defenders, the higher first.
pub type Pair = [Holding; 2];

impl View {
    /// Of a position in any one layout.
    pub fn new(mut root: Root, west: usize, need: i32) -> View {
        let mut hands = root.layout.hands;
        let played = |seat: usize| hands[seat] & root.trick.played;
        let runs = [played(west % 2), played(west % 2 + 2)];
        hands[west] |= hands[west ^ 2];
        hands[west ^ 2] = hands[west];
        root.layout.hands = hands;
        root.trick.shape = NO_SHAPE;
        View { root, west, need, runs, is_first_higher: None }
    }

    /// The cards that were hidden at the start of the trick. A [`Set`] numbers them from the lowest bit.
    pub fn hidden(&self) -> u64 {
        self.root.layout.hands[self.west]
    }

    /// Some hidden cards that lie side by side, as the bits of a layout's number.
    pub fn numbered(&self, cards: u64) -> usize {
        let below = self.hidden() & lowest(cards).wrapping_sub(1);
        ((1 << cards.count_ones()) - 1) << below.count_ones()
    }

    pub fn is_declarers(&self, seat: usize) -> bool {
        seat % 2 != self.west % 2
    }

    /// After declarer's card.
    pub fn with(&self, card: u64) -> View {
        View { root: self.root.with(card), ..*self }
    }

    /// What a defender may be seen to do, each with those of some layouts in which he may hold the cards for it.
    pub fn defences(&self, layouts: &Set) -> Vec<(View, Set)> {
        let Root { seat, trick, .. } = self.root;
        let is_partner_west = seat != self.west;
        let void = layouts.where_all_held(self.numbered(self.hidden() & trick.led), is_partner_west);
        let partners_run = self.runs[0];
        let unplayed = self.hidden() & !if partners_run.count_ones() == 1 { partners_run } else { 0 };

        let mut defences = Vec::with_capacity(8);
        for bottom in each_card(bottoms(unplayed)) {
            let run = sequence(unplayed, bottom);
            let legal_in = if run & trick.led != 0 { layouts } else { &void };
            let possible = legal_in.clone() - &legal_in.where_all_held(self.numbered(run), is_partner_west);
            if possible.is_empty() {
                continue;
            }
            let mut next = self.with(if run == partners_run { 2 * bottom } else { bottom });
            next.runs[seat / 2] = run;
            if run == partners_run && trick.best == bottom {
                let mut partner_wins = View { is_first_higher: Some(true), ..next };
                partner_wins.root.trick.winner = trick.winner;
                defences.push((partner_wins, possible.clone()));
                next.is_first_higher = Some(false);
            }
            defences.push((next, possible));
        }
        defences
    }

    /// Whether the card that was played since an earlier view neither follows suit nor ruffs.
    pub fn is_discard(&self, before: &View) -> bool {
        (self.root.trick.played ^ before.root.trick.played) & (self.root.trick.led | self.root.trumps) == 0
    }

    /// Of a whole trick: each two cards that the defenders may have played.
    pub fn pairs(&self) -> SmallVec<[Pair; 16]> {
        let holdings = |turn: usize| {
            let cards = self.numbered(self.runs[turn]);
            let is_wests = self.west / 2 == turn;
            (cards.trailing_zeros()..=cards.ilog2()).map(move |card| Holding { card: card as usize, is_wests })
        };
        let mut pairs = SmallVec::new();
        for first in holdings(0) {
            for second in holdings(1).filter(|second| second.card != first.card) {
                let is_first_higher = first.card > second.card;
                if self.is_first_higher.is_none_or(|seen| seen == is_first_higher) {
                    pairs.push(if is_first_higher { [first, second] } else { [second, first] });
                }
            }
        }
        pairs
    }

    /// Of a whole trick: the start of the next.
    pub fn next_trick(&self) -> View {
        let Root { layout, trick, trumps, .. } = self.root;
        let next = Layout { shape: NO_SHAPE, ..layout.after(&trick) };
        View {
            root: Root::at_lead(next, trumps),
            west: (self.west + 4 - trick.winner) % 4,
            need: self.need - i32::from(self.is_declarers(trick.winner)),
            runs: [0; 2],
            is_first_higher: None,
        }
    }

    /// At the start of a trick: some tricks that declarer takes however the cards lie.
    pub fn sure_tricks(&self) -> i32 {
        let Root { layout: Layout { hands, .. }, trumps, .. } = self.root;
        let winners =
            |hand: u64, suits: u64| -> i32 { (0..4).map(|suit| top_run(hand & suits, suit_shift(suit))).sum() };
        let top_trumps = winners(hands[self.west ^ 1], trumps).max(winners(hands[self.west ^ 3], trumps));
        let all_trumps_fall = winners(hands[0], trumps) >= (self.hidden() & trumps).count_ones() as i32;
        if !self.is_declarers(0) || !all_trumps_fall {
            return top_trumps;
        }
        // Once partner has only trumps, he must ruff.
        let cashed = winners(hands[0], u64::MAX);
        let partners_others = (hands[2] & !trumps).count_ones() as i32;
        top_trumps.max(if hands[2] & trumps == 0 { cashed } else { cashed.min(partners_others + 1) })
    }

    /// At the start of a trick: the position in the layout with this number.
    pub fn in_layout(&self, number: usize) -> Root {
        let Root { layout, trumps, .. } = self.root;
        let wests = each_card(self.hidden()).enumerate().filter(|(card, _)| (number >> card) & 1 == 1);
        let mut hands = layout.hands;
        hands[self.west] = wests.map(|(_, bit)| bit).sum();
        hands[self.west ^ 2] ^= hands[self.west];
        Root::at_lead(Layout::new(hands, layout.tricks), trumps)
    }

    /// For each suit, its hidden cards that are below the ranks that matter, as the bits of a layout's number.
    pub fn small_cards(&self, ranks: u64) -> impl Iterator<Item = usize> {
        each_card(ACES).map(move |ace| self.numbered(self.hidden() & lane(ace) & !ranks))
    }
}
