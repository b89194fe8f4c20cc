//! Finds the [`Front`] of a position on a set of layouts.
//!
//! At declarer's turn, one card must serve all of them, and the fronts of the cards are pooled. At a defender's, each thing
//! that he may do leads on with the layouts in which he can, and a layout is lost if any of those loses it.
//!
//! Two things keep the search small. Layouts that are lost anyway are taken out as soon as they are known. And each of
//! declarer's cards is first judged as if he would see everything from the next trick on, which is quick: if a plan already
//! found is as good as that, the card need not be searched.

use super::memory::Memories;
use super::view::{Pair, View};
use crate::lanes::{bottoms, each_card, has_several};
use crate::odds::deadline::{Deadline, InTime, OutOfTime};
use crate::odds::front::{Beam, Front};
use crate::odds::set::Set;
use crate::root::Root;
use crate::search::Search;
use std::borrow::Cow;

/// The clock is read once in so many of declarer's turns.
const CLOCK_INTERVAL: u32 = 64;

/// For a first plan. It passes over each card that cannot lose a fifth less than one already searched.
pub const HASTY: Beam = Beam::Cautious(8);

/// For a first upper bound. A defender who cannot follow suit tries only one discard in each layout.
pub const SKETCHY: Beam = Beam::Hopeful(32);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    /// Double dummy from the next trick on.
    OneTrick,
    Full,
}

pub struct Prover<'a> {
    pub search: &'a mut Search,
    pub memories: &'a mut Memories,
    /// For those.
    pub most_bytes: usize,
    pub beam: Beam,
    pub deadline: Deadline<'a>,
    pub turns: u32,
}

impl Prover<'_> {
    /// What the plans lose at the least.
    pub fn bound(&mut self, view: &View, layouts: &Set) -> InTime<Front> {
        self.turn(view, layouts, Depth::OneTrick, &Front::EMPTY)
    }

    /// What they do lose. Those that the `rivals` match may be left out.
    pub fn front(&mut self, view: &View, layouts: &Set, bound: &Front, rivals: &Front) -> InTime<Front> {
        let Some(lost) = bound.common_loss().filter(|lost| !lost.is_empty()) else {
            return self.turn(view, layouts, Depth::Full, rivals);
        };
        let front = self.turn(view, &(layouts.clone() - lost), Depth::Full, &rivals.clone().forgiving(lost))?;
        Ok(front.both(Front::losing(lost.clone())))
    }

    fn turn(&mut self, view: &View, layouts: &Set, depth: Depth, rivals: &Front) -> InTime<Front> {
        match view.root.seat {
            _ if layouts.is_empty() => Ok(Front::losing(layouts.clone())),
            4 => self.end_trick(view, layouts, depth),
            seat if view.is_declarers(seat) => self.declare(view, layouts, depth, rivals),
            _ => self.defend(view, layouts, depth, rivals),
        }
    }

    fn declare(&mut self, view: &View, layouts: &Set, depth: Depth, rivals: &Front) -> InTime<Front> {
        self.turns += 1;
        if self.turns % CLOCK_INTERVAL == 0 {
            self.deadline.check()?;
        }
        let Root { layout, trick, seat, .. } = view.root;
        let cards = bottoms(trick.legal(layout.hands[seat]));
        if !has_several(cards) {
            return self.turn(&view.with(cards), layouts, depth, rivals);
        }
        let mut front = Front::EMPTY;
        let mut doubtful = Vec::new();
        for next in each_card(cards).map(|card| view.with(card)) {
            let bound = self.bound(&next, layouts)?;
            if depth == Depth::OneTrick {
                front = front.either(bound);
            } else if bound.loses_nothing() {
                front = self.add(front, &next, layouts, &bound, rivals)?;
            } else {
                doubtful.push((next, bound));
            }
            if front.loses_nothing() {
                front.is_exact |= matches!(self.beam, Beam::Cautious(_));
                return Ok(front);
            }
        }
        doubtful.sort_by_cached_key(|(_, bound)| bound.common_loss().map(Set::len));
        doubtful.iter().try_fold(front, |front, (next, bound)| self.add(front, next, layouts, bound, rivals))
    }

    /// Adds to a front the plans after one more of declarer's cards.
    fn add(&mut self, front: Front, next: &View, layouts: &Set, bound: &Front, rivals: &Front) -> InTime<Front> {
        let rivals = rivals.clone().either(front.clone());
        if bound.is_matched_by(&rivals) {
            return Ok(front);
        }
        let fewest_lost = |front: &Front| front.fewest_lost().unwrap_or(u64::MAX);
        if self.beam == HASTY && 5 * fewest_lost(bound) as u128 >= 4 * fewest_lost(&front) as u128 {
            return Ok(front.inexact());
        }
        Ok(front.either(self.front(next, layouts, bound, &rivals)?))
    }

    fn defend(&mut self, view: &View, layouts: &Set, depth: Depth, rivals: &Front) -> InTime<Front> {
        let mut lost = Set::none(layouts.cards());
        let mut front = Front::losing(lost.clone());
        let mut rivals = Cow::Borrowed(rivals);
        let mut have_discarded = lost.clone();
        let mut defences = view.defences(layouts);
        let is_sketch = self.beam == SKETCHY && depth == Depth::Full && view.root.seat > 0;
        if is_sketch {
            defences.sort_by_cached_key(|(_, possible)| std::cmp::Reverse(possible.len()));
        }
        for (next, mut possible) in defences {
            if is_sketch && next.is_discard(view) {
                front.is_exact &= !possible.meets(&have_discarded);
                possible -= &have_discarded;
                have_discarded |= &possible;
            }
            front = front.both(self.turn(&next, &(possible - &lost), depth, &rivals)?);
            match front.common_loss() {
                Some(common) if *common == lost => {}
                Some(common) if !rivals.matches(common) => {
                    lost = common.clone();
                    rivals = Cow::Owned(rivals.into_owned().forgiving(&lost));
                }
                _ => return Ok(front.both(Front::EMPTY)),
            }
        }
        Ok(front)
    }

    fn end_trick(&mut self, view: &View, layouts: &Set, depth: Depth) -> InTime<Front> {
        let next = view.next_trick();
        let none = Set::none(layouts.cards());
        if next.need <= next.sure_tricks() {
            return Ok(Front::losing(none));
        }
        let pairs = view.pairs();
        let after = |later: Set, &[higher, lower]: &Pair| later | &layouts.after(higher).after(lower);
        let later = pairs.iter().fold(Set::none(layouts.cards() - 2), after);
        let front = if next.need > next.root.layout.tricks || later.is_empty() {
            Front::losing(later)
        } else {
            self.start_trick(&next, &later, depth)?
        };
        Ok(front.map(|lost| {
            let before = |earlier: Set, &[higher, lower]: &Pair| earlier | &lost.before(lower).before(higher);
            if lost.is_empty() { none.clone() } else { pairs.iter().fold(none.clone(), before) & layouts }
        }))
    }

    fn start_trick(&mut self, view: &View, layouts: &Set, depth: Depth) -> InTime<Front> {
        self.memories.shrink_to(self.most_bytes);
        let memory = self.memories.recall(view);
        let lost = memory.lost_double_dummy(self.search, view, layouts);
        if self.search.is_stopped() {
            return Err(OutOfTime);
        } else if depth == Depth::OneTrick {
            return Ok(Front::losing(lost));
        }
        let winnable = layouts.clone() - &lost;
        // One who knows the layout plays double dummy.
        if winnable.len() < 2 {
            return Ok(Front::losing(lost));
        }
        let front = match memory.front(&winnable, self.beam) {
            Some(front) => front,
            None => {
                let front = self.turn(view, &winnable, Depth::Full, &Front::EMPTY)?.narrowed(self.beam);
                self.memories.remember(view, winnable, front.clone(), self.beam);
                front
            }
        };
        Ok(front.both(Front::losing(lost)))
    }
}
