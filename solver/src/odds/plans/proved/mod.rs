//! The best plans of an ending, against defenders who also know the plan.
//!
//! The [prover] gives the plans' [front](crate::odds::front), which may grow very wide. So it is run with ever wider beams,
//! cautious and hopeful in turn. Those close in on the best chance from both sides, and there are bounds whenever time ends.

mod memory;
mod prover;
mod view;

use super::{Opening, Planning, Start, Table, ceilings};
use crate::lanes::each_card;
use crate::odds::chances::ratio;
use crate::odds::deadline::{Deadline, InTime};
use crate::odds::front::{Beam, Front};
use crate::odds::layouts::Layouts;
use crate::odds::set::Set;
use crate::odds::{HiddenPosition, Odds, Plan, samples};
use crate::root::{Ranking, Root};
use crate::{Pool, Solver};
use memory::Memories;
use prover::{HASTY, Prover, SKETCHY};
use setrograde_games::bridge::{Position, Seat};
use setrograde_probe::Result;
use std::sync::{Mutex, MutexGuard, PoisonError};
use view::View;

/// Chances that differ by less are sums of the same weights.
const ROUNDING: f64 = 1e-10;
const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
const MOST_WIDTH: usize = 1 << 20;
/// The choices at the root get so many branches for each set of the beam's width.
const BRANCHES_A_SET: usize = 2;

/// The layouts, as a [`Set`] numbers them.
struct Weighed {
    layouts: Set,
    weights: Vec<f64>,
    total: f64,
}

impl Weighed {
    /// Of a plan that loses so much.
    fn chance(&self, lost: f64) -> f64 {
        ratio(self.total - lost, self.total).max(0.0)
    }
}

/// The plans that start in one way, for one number of tricks.
struct Attempt {
    view: View,
    /// What they lose at the least.
    bound: Option<Front>,
    /// Those with which they were searched to the end.
    beams: Vec<Beam>,
    low: f64,
    high: f64,
}

/// The search for one number of tricks.
struct Goal {
    attempts: Vec<Attempt>,
    memories: Memories,
}

impl Attempt {
    fn is_open(&self) -> bool {
        self.high > self.low + ROUNDING
    }

    fn tighten(&mut self, prover: &mut Prover, weighed: &Weighed) -> InTime<()> {
        let bound = match &self.bound {
            Some(bound) => bound,
            None => self.bound.insert(prover.bound(&self.view, &weighed.layouts)?),
        };
        let front = prover.front(&self.view, &weighed.layouts, bound, &Front::EMPTY)?;
        self.beams.push(prover.beam);
        let mut branches = 0..BRANCHES_A_SET * prover.beam.width();
        let mut may_go_on = || branches.next().is_some() && prover.deadline.check().is_ok();
        let Some(least) = front.least(&weighed.weights, &mut may_go_on) else { return Ok(()) };
        if front.is_exact || matches!(prover.beam, Beam::Cautious(_)) {
            self.low = self.low.max(weighed.chance(least.weight));
        }
        if front.is_exact || matches!(prover.beam, Beam::Hopeful(_)) {
            self.high = self.high.min(weighed.chance(least.floor));
        }
        Ok(())
    }
}

impl Goal {
    /// Searches the attempts, or only those that may be the best of all.
    fn tighten(&mut self, prover: &mut Prover, weighed: &Weighed, contenders_only: bool) -> InTime<()> {
        let mut order: Vec<usize> = (0..self.attempts.len()).collect();
        order.sort_by(|&one, &other| self.attempts[other].high.total_cmp(&self.attempts[one].high));
        for place in order {
            let best = self.attempts.iter().map(|attempt| attempt.low).fold(0.0, f64::max);
            let attempt = &mut self.attempts[place];
            if attempt.is_open() && !attempt.beams.contains(&prover.beam) && (attempt.high > best || !contenders_only) {
                attempt.tighten(prover, weighed)?;
            }
        }
        Ok(())
    }
}

/// The search for every number of tricks.
struct Goals<'a> {
    goals: Vec<Mutex<Goal>>,
    weighed: Weighed,
    example: &'a Position,
}

fn lock(goal: &Mutex<Goal>) -> MutexGuard<'_, Goal> {
    goal.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Goals<'_> {
    /// Searches with one beam until the deadline. What is proved by then stands.
    fn pass(&self, pool: &mut Pool, beam: Beam, contenders_only: bool, deadline: Deadline) -> Result<()> {
        let open: Vec<_> = self.goals.iter().filter(|goal| lock(goal).attempts.iter().any(Attempt::is_open)).collect();
        let threads = pool.threads();
        // The threads share their memory with the goals that wait for a turn.
        let waiting_bytes = pool.solver().memory * pool.threads() / 2 / open.len().max(1);
        let tighten = |solver: &mut Solver, goal: &&Mutex<Goal>, deadline: Deadline| {
            let mut goal = lock(goal);
            let mut memories = std::mem::take(&mut goal.memories);
            solver.root(self.example);
            let most_bytes = if open.len() > threads { solver.memory / 2 + waiting_bytes } else { solver.memory };
            let search = &mut solver.search;
            let mut prover = Prover { search, memories: &mut memories, most_bytes, beam, deadline, turns: 0 };
            let is_finished =
                deadline.check().and_then(|()| goal.tighten(&mut prover, &self.weighed, contenders_only)).is_ok();
            if goal.attempts.iter().any(Attempt::is_open) {
                memories.shrink_to(if open.len() > threads { waiting_bytes } else { most_bytes });
                goal.memories = memories;
            }
            solver.search.check().map(|()| is_finished)
        };
        // No number of tricks may take the time of all. Each goes on from what it remembers, once the others have had a turn.
        let share = (pool.threads() as f64 / open.len().max(1) as f64).min(1.0);
        while deadline.check().is_ok() {
            let finished = pool.map(&open, |solver, goal| tighten(solver, goal, deadline.share(share)));
            if finished.into_iter().collect::<Result<Vec<bool>>>()?.into_iter().all(|is_finished| is_finished) {
                break;
            }
        }
        Ok(())
    }

    fn all(&self, test: impl Fn(&Attempt) -> bool) -> bool {
        self.goals.iter().all(|goal| lock(goal).attempts.iter().all(&test))
    }
}

fn weigh(position: &HiddenPosition, layouts: &Layouts, ranking: Ranking, west: Seat, hidden: u64) -> Weighed {
    let cards = hidden.count_ones() as usize;
    let unfinished = position.hidden() | position.table().iter().copied().collect();
    let mut weighed = Weighed { layouts: Set::none(cards), weights: vec![0.0; 1 << cards], total: 0.0 };
    for sample in samples::all(position, layouts) {
        let wests = ranking.cards(sample.hands[west as usize] & unfinished);
        let number = each_card(hidden).enumerate().map(|(card, bit)| usize::from(wests & bit != 0) << card).sum();
        weighed.layouts.insert(number);
        weighed.weights[number] = sample.weight;
        weighed.total += sample.weight;
    }
    weighed
}

/// The plans with their bounds. Unless the request insists on those, it gives up if some card has no plan by half time.
pub fn bounds(
    planning: &Planning,
    pool: &mut Pool,
    start: &Start,
    odds: &Odds,
    deadline: Deadline,
) -> Result<Option<Table>> {
    let Start { example, openings, layouts } = start;
    let ranking = Ranking::new(example);
    let west = planning.side.after(3);
    let wests_turn = (west as usize + 4 - example.leader() as usize) % 4;
    let view = |need: u8| View::new(Root::new(example), wests_turn, need.into());
    let goal = |need: u8| {
        let attempt = |&opening: &Opening| Attempt {
            view: opening.map_or(view(need), |card| view(need).with(ranking.card(card))),
            bound: None,
            beams: Vec::new(),
            low: 0.0,
            high: if odds.samples.is_none() { ceilings(odds, opening)[usize::from(need) - 1].chance } else { 1.0 },
        };
        Mutex::new(Goal { attempts: openings.iter().map(attempt).collect(), memories: Memories::default() })
    };
    let weighed = weigh(planning.position, layouts, ranking, west, view(1).hidden());
    let goals = Goals { goals: (1..=example.tricks()).map(goal).collect(), weighed, example };

    if !planning.request.blind {
        goals.pass(pool, HASTY, false, deadline.share(0.5))?;
        if !goals.all(|attempt| !attempt.is_open() || !attempt.beams.is_empty()) {
            return Ok(None);
        }
    }
    let widths = std::iter::successors(Some(FIRST_WIDTH), |width| Some(WIDENING * width));
    let wider =
        widths.take_while(|&width| width <= MOST_WIDTH).flat_map(|width| [Beam::Hopeful(width), Beam::Cautious(width)]);
    for contenders_only in [true, false] {
        for beam in [HASTY, SKETCHY].into_iter().chain(wider.clone()) {
            goals.pass(pool, beam, contenders_only, deadline)?;
        }
    }

    let plan = |attempt: &Attempt| Plan {
        chance: attempt.low,
        low: attempt.low,
        high: if attempt.is_open() { attempt.high } else { attempt.low },
        first_card: None,
    };
    let plans = |place: usize| goals.goals.iter().map(|goal| plan(&lock(goal).attempts[place])).collect();
    Ok(Some((0..openings.len()).map(plans).collect()))
}
