//! The chances of one plan that sees only its own side's cards and those that are played. The defenders see everything, and
//! know the plan.
//!
//! [`judge`] says whether one plan wins a [`set`] of layouts, and [`bounds`] looks for the largest such set. Here the work
//! is shared among the numbers of tricks and the first cards, so that all have bounds whenever time runs out.

mod bounds;
mod deadline;
mod judge;
mod set;

use super::layouts::Layouts;
use super::{HiddenPosition, Request};
use crate::Pool;
use crate::lanes::each_card;
use crate::layout::Layout;
use crate::root::{Ranking, Root};
use crate::timer::Stopwatch;
use bounds::{Best, Bounder, Opening};
use deadline::Deadline;
use judge::{Judge, OutOfTime, View};
use set::Set;
use setrograde_games::bridge::{Card, Position, Seat};
use setrograde_probe::bridge::ScoredCard;
use setrograde_probe::{Error, Result};
use std::cmp::Reverse;

/// What single plans can do for the side whose hands are seen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blind {
    /// North or East, for that side. It need not be the side to move.
    pub side: Seat,
    /// For at least 1 trick, at least 2, and so on. Each number has a plan of its own.
    pub plans: Vec<Plan>,
    /// So many tricks are proved safe: one plan takes them in every layout.
    pub claim: u8,
}

impl Blind {
    /// The most tricks left at which plans are searched for.
    pub const MOST_TRICKS: u8 = 6;
}

/// The best plan that was found for some number of tricks. It is the best of all if `low` equals `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// It takes them in so many layouts, whatever the defenders do. In the others it gives up.
    pub low: u64,
    /// No plan takes them in more.
    pub high: u64,
    /// Its first card, unless it never succeeds or a defender is to play.
    pub first_card: Option<Card>,
}

/// Starts the clock, if the position is one that can be searched.
pub fn deadline<'a>(position: &HiddenPosition, request: &'a Request<'a>) -> Result<Deadline<'a>> {
    let time = crate::draughts::Limits::seconds(request.seconds)?.time.unwrap_or_default();
    let hidden = Seat::ALL.map(|seat| position.is_hidden(seat));
    if hidden != [true, false, true, false] && hidden != [false, true, false, true] {
        return Err(Error::input("a blind plan is for two partners' hands: give those, and - for both defenders"));
    }
    if position.tricks() > Blind::MOST_TRICKS {
        let most = Blind::MOST_TRICKS;
        let remedy = "ask later in the play, or leave out --blind";
        return Err(Error::input(format!(
            "a blind plan is for at most {most} tricks, not {}: {remedy}",
            position.tricks()
        )));
    }
    Ok(Deadline { started: Stopwatch::start(request.timer), time, request })
}

/// One layout, with the double-dummy tricks of the mover's side after each card.
struct Solved {
    position: Position,
    moves: Vec<ScoredCard>,
}

/// The ways to start a plan for so many tricks. `west` is one of the defenders.
fn openings(solved: &[Solved], west: Seat, need: u8) -> Vec<Opening> {
    let example = &solved[0].position;
    let ranking = Ranking::new(example);
    let mut root = Root::new(example);
    let wests_turn = (west as usize + 4 - example.leader() as usize) % 4;
    let mut hands = root.layout.hands;
    hands[wests_turn] |= hands[wests_turn ^ 2];
    hands[wests_turn ^ 2] = hands[wests_turn];
    root.layout = Layout::new(hands, root.layout.tricks);
    root.trick.shape = root.layout.shape;
    let view = View { root, west: wests_turn, need: need.into() };

    let number = |layout: &Solved| {
        let wests = ranking.cards(layout.position.deal().hand(west));
        each_card(view.hidden()).enumerate().map(|(card, bit)| usize::from(wests & bit != 0) << card).sum()
    };
    let opening = |card: Option<Card>, view: View, is_won: &dyn Fn(&Solved) -> bool| {
        let none = Set::none(view.hidden().count_ones() as usize);
        let winnable = solved.iter().filter(|layout| is_won(layout)).map(number).fold(none, Set::with);
        Opening { card, view, most: winnable.len(), winnable }
    };
    if example.mover().sides_with(west) {
        return vec![opening(None, view, &|layout| example.tricks() - layout.moves[0].tricks.0 >= need)];
    }
    let cards = example.legal_cards().iter().filter(|&card| !root.has_higher_equal(ranking.card(card)));
    let after = |card: Card| {
        let is_won = |layout: &Solved| layout.moves.iter().any(|scored| scored.card == card && scored.tricks.0 >= need);
        opening(Some(card), view.with(ranking.card(card)), &is_won)
    };
    cards.map(after).collect()
}

/// The search for one number of tricks.
struct Goal {
    openings: Vec<Opening>,
    best: Best,
}

impl Goal {
    fn most(&self) -> u64 {
        self.openings.iter().map(|opening| opening.most).fold(self.best.layouts, u64::max)
    }

    fn tighten(&mut self, judge: &mut Judge, depth: u32) -> std::result::Result<(), OutOfTime> {
        self.openings.sort_by_key(|opening| Reverse(opening.most));
        for opening in &mut self.openings {
            if opening.most > self.best.layouts {
                let nothing = Set::none(opening.winnable.cards());
                let mut bounder = Bounder { judge, opening, best: &mut self.best };
                opening.most = opening.most.min(bounder.bound(&nothing, opening.winnable.clone(), depth)?);
            }
        }
        Ok(())
    }
}

pub fn plans(pool: &mut Pool, position: &HiddenPosition, layouts: &Layouts, deadline: Deadline) -> Result<Blind> {
    let all: Vec<_> = (0..layouts.count).map(|number| layouts.nth(number).placed).collect();
    let solved = pool.map(&all, |solver, &hands| {
        let position = position.in_layout(hands)?;
        Ok(Solved { position, moves: solver.moves(&position)? })
    });
    let solved: Vec<Solved> = solved.into_iter().collect::<Result<_>>()?;
    let side = if position.is_hidden(Seat::North) { Seat::East } else { Seat::North };
    let goal = |need| Goal { openings: openings(&solved, side.after(3), need), best: Best::default() };
    let mut goals: Vec<Goal> = (1..=position.tricks()).map(goal).collect();

    let solver = pool.solver();
    let mut judge = Judge::new(&mut solver.search, deadline, solver.memory);
    for depth in 0.. {
        let is_settled = goals.iter().all(|goal| goal.most() == goal.best.layouts);
        if is_settled || deadline.has_passed() || goals.iter_mut().any(|goal| goal.tighten(&mut judge, depth).is_err())
        {
            break;
        }
    }
    solver.search.check()?;
    if deadline.request.is_stopped() {
        return Err(Error::Interrupted);
    }

    // A plan for more tricks also serves for fewer, and a bound for fewer also holds for more.
    let plan = |index: usize| {
        let best =
            goals[index..].iter().rev().map(|goal| goal.best).max_by_key(|best| best.layouts).unwrap_or_default();
        let high = goals[..=index].iter().map(Goal::most).min().unwrap_or(layouts.count);
        Plan { low: best.layouts, high, first_card: best.first_card }
    };
    let plans: Vec<Plan> = (0..goals.len()).map(plan).collect();
    let claim = plans.iter().take_while(|plan| plan.low == layouts.count).count() as u8;
    Ok(Blind { side, plans, claim })
}
