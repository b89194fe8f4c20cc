//! Does one plan win in all of these layouts? An AND/OR search on sets of layouts.
//!
//! At declarer's turn, some one card must serve the whole set. At a defender's, each hidden card leads on with the layouts
//! in which that defender may play it, and all of those must be won. A plan mostly wins more layouts than it was asked to,
//! and a failure is mostly due to a few, so each [`Verdict`] says which. Both are remembered at the start of each trick.

use super::deadline::Deadline;
use super::set::{Holding, Set};
use crate::lanes::{bottoms, each_card};
use crate::layout::Layout;
use crate::root::Root;
use crate::search::Search;
use rustc_hash::FxHashMap;

/// How many plans, and how many conflicts, are kept for a position.
const MOST_REMEMBERED: usize = 16;
/// The clock is read once in so many tricks.
const CLOCK_INTERVAL: u64 = 64;

/// What declarer sees. West is the name here for one of the defenders, whichever seats they have.
#[derive(Clone, Copy)]
pub struct View {
    /// Each defender's hand has the cards of both.
    pub root: Root,
    /// Counted from the leader.
    pub west: usize,
    /// The tricks that declarer needs, with the one in progress.
    pub need: i32,
}

impl View {
    pub fn with(&self, card: u64) -> View {
        View { root: self.root.with(card), ..*self }
    }

    /// The hidden cards. A [`Set`] numbers them from the lowest bit.
    pub fn hidden(&self) -> u64 {
        self.root.layout.hands[self.west] & !self.root.trick.played
    }

    fn is_declarers(&self, seat: usize) -> bool {
        seat % 2 != self.west % 2
    }
}

pub enum Verdict {
    /// One plan wins in all of these layouts, which include those that were asked about.
    Plan(Set),
    /// No plan wins in all of these, which are among those that were asked about.
    Conflict(Set),
}

pub struct OutOfTime;

/// A position at the start of a trick.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    hands: [u64; 4],
    west: u8,
    need: u8,
}

struct Memory {
    /// The layouts that were found to be won double dummy, and those found to be lost.
    won: Set,
    lost: Set,
    /// The oldest first.
    plans: Vec<Set>,
    conflicts: Vec<Set>,
}

pub struct Judge<'a> {
    search: &'a mut Search,
    deadline: Deadline<'a>,
    tricks_searched: u64,
    memories: FxHashMap<Key, Memory>,
    /// About what those take. At the limit, all are forgotten.
    bytes: usize,
    most_bytes: usize,
}

impl<'a> Judge<'a> {
    pub fn new(search: &'a mut Search, deadline: Deadline<'a>, most_bytes: usize) -> Judge<'a> {
        Judge { search, deadline, tricks_searched: 0, memories: FxHashMap::default(), bytes: 0, most_bytes }
    }

    /// `layouts` must not be empty.
    pub fn judge(&mut self, view: &View, layouts: &Set) -> Result<Verdict, OutOfTime> {
        match view.root.seat {
            4 => self.end_trick(view, layouts),
            seat if view.is_declarers(seat) => self.declare(view, layouts),
            _ => self.defend(view, layouts),
        }
    }

    fn declare(&mut self, view: &View, layouts: &Set) -> Result<Verdict, OutOfTime> {
        let Root { layout, trick, seat, .. } = view.root;
        let mut conflict = Set::none(layouts.cards());
        for card in each_card(bottoms(trick.legal(layout.hands[seat]))) {
            let next = view.with(card);
            // What beat the other cards may beat this one too. That is quicker to find, and keeps the conflict small.
            if !conflict.is_empty() && matches!(self.judge(&next, &conflict)?, Verdict::Conflict(_)) {
                continue;
            }
            match self.judge(&next, layouts)? {
                Verdict::Conflict(more) => conflict = conflict.or(&more),
                plan => return Ok(plan),
            }
        }
        Ok(Verdict::Conflict(conflict))
    }

    fn defend(&mut self, view: &View, layouts: &Set) -> Result<Verdict, OutOfTime> {
        let is_wests = view.root.seat == view.west;
        let led = view.root.trick.led;
        let cards = || each_card(view.hidden()).enumerate();
        let all = Set::all(layouts.cards());
        let partners_cards =
            cards().filter(|(_, bit)| bit & led != 0).map(|(card, _)| Holding { card, is_wests: !is_wests });
        let void = partners_cards.fold(all.clone(), Set::where_held);
        let void_layouts = layouts.clone().and(&void);

        // The layouts in which some card has no answer.
        let mut unanswered = Set::none(layouts.cards());
        for (card, bit) in cards() {
            let played = Holding { card, is_wests };
            let follows = bit & led != 0;
            let mut legal_in = if follows { &all } else { &void }.clone().where_held(played);
            let later = if follows { layouts } else { &void_layouts }.after(played);
            if !later.is_empty() {
                match self.judge(&view.with(bit), &later)? {
                    Verdict::Plan(won) => legal_in = legal_in.minus(&won.before(played)),
                    Verdict::Conflict(conflict) => return Ok(Verdict::Conflict(conflict.before(played))),
                }
            }
            unanswered = unanswered.or(&legal_in);
        }
        Ok(Verdict::Plan(all.minus(&unanswered)))
    }

    fn end_trick(&mut self, view: &View, layouts: &Set) -> Result<Verdict, OutOfTime> {
        let Root { layout, trick, trumps, .. } = view.root;
        let need = view.need - i32::from(view.is_declarers(trick.winner));
        if need <= 0 {
            return Ok(Verdict::Plan(Set::all(layouts.cards())));
        }
        if need >= layout.tricks {
            return Ok(Verdict::Conflict(layouts.first()));
        }
        self.tricks_searched += 1;
        if self.tricks_searched % CLOCK_INTERVAL == 0 && self.deadline.has_passed() {
            return Err(OutOfTime);
        }

        let hands = layout.after(&trick).hands;
        let west = (view.west + 4 - trick.winner) % 4;
        let key = Key { hands, west: west as u8, need: need as u8 };
        if let Some(verdict) = self.memories.get(&key).and_then(|memory| memory.verdict(layouts)) {
            return Ok(verdict);
        }
        let next = View { root: Root::at_lead(Layout::new(hands, layout.tricks - 1), trumps), west, need };
        let lost = self.lost_double_dummy(key, &next, layouts);
        if self.search.is_stopped() {
            return Err(OutOfTime);
        }
        if let Some(lost) = lost {
            return Ok(Verdict::Conflict(Set::none(layouts.cards()).with(lost)));
        }
        let verdict = self.judge(&next, layouts)?;
        self.remember(key, &verdict);
        Ok(verdict)
    }

    /// A layout in which even one who sees everything fails.
    fn lost_double_dummy(&mut self, key: Key, view: &View, layouts: &Set) -> Option<usize> {
        if self.bytes > self.most_bytes {
            self.memories.clear();
            self.bytes = 0;
        }
        let memory = self.memories.entry(key).or_insert_with(|| {
            // A hash table has spare room, and more while it grows.
            self.bytes += 3 * size_of::<(Key, Memory)>() + 2 * layouts.bytes();
            let none = Set::none(layouts.cards());
            Memory { won: none.clone(), lost: none, plans: Vec::new(), conflicts: Vec::new() }
        });
        let Root { layout, trumps, .. } = view.root;
        let declarer_leads = view.is_declarers(0);
        let leaders_need = if declarer_leads { view.need } else { layout.tricks + 1 - view.need };
        let unknown = layouts.clone().minus(&memory.won);
        for number in unknown.iter() {
            let wests = each_card(view.hidden()).enumerate().filter(|(card, _)| (number >> card) & 1 == 1);
            let mut hands = layout.hands;
            hands[view.west] = wests.map(|(_, bit)| bit).sum();
            hands[view.west ^ 2] ^= hands[view.west];
            let root = Root::at_lead(Layout::new(hands, layout.tricks), trumps);
            if self.search.takes(&root, leaders_need).holds != declarer_leads {
                memory.lost.insert(number);
                return Some(number);
            }
            memory.won.insert(number);
        }
        None
    }

    fn remember(&mut self, key: Key, verdict: &Verdict) {
        let Some(memory) = self.memories.get_mut(&key) else { return };
        let (sets, new) = match verdict {
            Verdict::Plan(won) => {
                memory.plans.retain(|old| !old.is_within(won));
                (&mut memory.plans, won)
            }
            Verdict::Conflict(conflict) => {
                memory.conflicts.retain(|old| !conflict.is_within(old));
                (&mut memory.conflicts, conflict)
            }
        };
        if sets.len() == MOST_REMEMBERED {
            sets.remove(0);
        }
        sets.push(new.clone());
        self.bytes += new.bytes();
    }
}

impl Memory {
    fn verdict(&self, layouts: &Set) -> Option<Verdict> {
        if let Some(won) = self.plans.iter().rfind(|won| layouts.is_within(won)) {
            return Some(Verdict::Plan(won.clone()));
        }
        let lost = layouts.clone().and(&self.lost);
        if !lost.is_empty() {
            return Some(Verdict::Conflict(lost.first()));
        }
        self.conflicts.iter().rfind(|conflict| conflict.is_within(layouts)).cloned().map(Verdict::Conflict)
    }
}
