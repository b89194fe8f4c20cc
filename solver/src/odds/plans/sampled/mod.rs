//! Plans for deals that are too large to prove.
//!
//! A [`Declarer`] chooses each card from what he can see, and so is a plan. He first practises on some layouts, and learns
//! which lines spare him a guess. Then he plays out others, which are fresh, and only those are counted. So a plan gains
//! nothing by fitting the spot cards of its samples.
//!
//! The [defenders](defence) see everything and never give up a trick double dummy, but they do not know the plan.

mod declarer;
mod defence;
mod lessons;
mod sight;
mod table;

use super::{Ceiling, Opening, Planning, Start, Table, WORTH_A_TRY, ceilings};
use crate::odds::chances::wilson_interval;
use crate::odds::deadline::{Deadline, InTime};
use crate::odds::{Odds, Plan};
use crate::{Pool, Solver};
use fastrand::Rng;
use lessons::Lessons;
use setrograde_games::bridge::Cards;
use setrograde_probe::Result;
use std::sync::{Mutex, PoisonError};
use table::{Players, Purpose};

/// The share of the time that goes to practice.
const PRACTICE: f64 = 0.4;
/// A number of tricks is practised if it has this chance double dummy, and on at least this share of the layouts.
const LEAST_PRACTISED_CHANCE: f64 = 0.1;
const LEAST_URGENCY: f32 = 0.02;
/// With so many layouts, the search ends before its time.
const MOST_PRACTISED: u32 = 10_000;
const MOST_MEASURED: u32 = 2000;
/// The openings take turns, with so many layouts. One that falls further than this below the best, double dummy, gets one.
const LAYOUTS_A_ROUND: u32 = 4;
const CONTENDING: f64 = 0.08;

/// For one number of tricks.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The fresh layouts in which they can be taken double dummy.
    winnable: u32,
    won: u32,
}

impl Tally {
    /// The share that is won of what can be, times the ceiling. So it never passes that, and gains from its precision.
    fn plan(self, ceiling: Ceiling) -> Plan {
        let share = if self.winnable == 0 { 0.0 } else { f64::from(self.won) / f64::from(self.winnable) };
        let interval = if self.winnable == 0 { [0.0, 1.0] } else { wilson_interval(share, self.winnable.into()) };
        let chance = share * ceiling.chance;
        // The two errors are independent.
        let reach = |end: usize| {
            (ceiling.chance * (interval[end] - share)).hypot(share * (ceiling.interval[end] - ceiling.chance))
        };
        let high = if share == 0.0 { interval[1] * ceiling.interval[1] } else { chance + reach(1) };
        Plan { chance, low: (chance - reach(0)).max(0.0), high: high.min(1.0), first_card: None }
    }
}

/// The plans that start in one way.
struct Trial<'a> {
    players: Players<'a>,
    /// For at least 1 trick, at least 2, and so on.
    ceilings: Vec<Ceiling>,
    tallies: Vec<Tally>,
    /// Fewer tricks than this have no plan of their own. They are judged by what the plan for so many takes.
    floor: u8,
    goals: Vec<Goal>,
    /// How many of a round's layouts it plays.
    layouts_a_round: usize,
}

/// A number of tricks that is practised.
struct Goal {
    need: u8,
    /// It earns practice at this rate, which follows the risks that were last taken for it.
    urgency: f32,
    /// What it has earned since its last turn.
    due: f32,
}

impl Trial<'_> {
    fn practise(&mut self, solver: &mut Solver, hands: [Cards; 4], deadline: Deadline) -> InTime<()> {
        for goal in &mut self.goals {
            goal.due += goal.urgency + LEAST_URGENCY;
            if goal.due >= 1.0 {
                goal.due = 0.0;
                let played = self.players.play(&mut solver.search, hands, goal.need, Purpose::Practice, deadline)?;
                goal.urgency += (played.risk - goal.urgency) / 8.0;
            }
        }
        deadline.check()
    }

    fn measure(&mut self, solver: &mut Solver, hands: [Cards; 4], deadline: Deadline) -> InTime<()> {
        let search = &mut solver.search;
        let most = self.players.double_dummy(search, hands);
        let mut tallies = self.tallies.clone();
        let mut taken = 0;
        for (need, tally) in (1..=most).zip(&mut tallies[..most.into()]).rev() {
            let lowest = self.floor.min(most);
            if need >= lowest {
                let purpose = if need == lowest { Purpose::AllTricks } else { Purpose::Goal };
                taken = self.players.play(search, hands, need, purpose, deadline)?.tricks;
            }
            tally.winnable += 1;
            tally.won += u32::from(taken >= need);
        }
        self.tallies = tallies;
        Ok(())
    }
}

/// The plans, and on how many layouts they were measured, unless the time was too short for any.
pub fn measure(
    planning: &Planning,
    pool: &mut Pool,
    start: &Start,
    odds: &Odds,
    deadline: Deadline,
) -> Result<Option<(Table, u32)>> {
    let Start { openings, layouts, .. } = start;
    // The double-dummy samples come from the seed itself.
    let mut random = Rng::with_seed(!planning.request.seed);
    let most_bytes = pool.solver().memory / openings.len();
    let lessons = Lessons::default();
    let best_of =
        |place: usize| openings.iter().map(|&opening| ceilings(odds, opening)[place].chance).fold(0.0, f64::max);
    let best: Vec<f64> = (0..planning.position.tricks().into()).map(best_of).collect();
    let likely = best.iter().take_while(|&&chance| chance >= WORTH_A_TRY).count();
    let trial = |&opening: &Opening| {
        let ceilings = ceilings(odds, opening);
        let with_chance = |least: f64| ceilings.iter().take_while(|ceiling| ceiling.chance >= least).count() as u8;
        let floor = with_chance(1.0).saturating_sub(1).max(1).min(planning.goal.unwrap_or(u8::MAX));
        let top = with_chance(LEAST_PRACTISED_CHANCE).max(floor).max(planning.goal.unwrap_or(0));
        let goals = (floor..=top).map(|need| Goal { need, urgency: 0.25, due: 0.0 }).collect();
        // Beyond the tricks that are worth a try, it is no fault to fall short.
        let is_contender = ceilings.iter().zip(&best[..likely]).all(|(own, best)| own.chance + CONTENDING >= *best)
            || planning.goal.is_some_and(|goal| ceilings[usize::from(goal) - 1].chance >= best[usize::from(goal) - 1]);
        let layouts_a_round = if is_contender { LAYOUTS_A_ROUND as usize } else { 1 };
        let players = Players::new(planning, opening, &lessons, random.fork(), most_bytes);
        Mutex::new(Trial {
            players,
            tallies: vec![Tally::default(); ceilings.len()],
            ceilings,
            floor,
            goals,
            layouts_a_round,
        })
    };
    let trials: Vec<Mutex<Trial>> = openings.iter().map(trial).collect();

    type Work<'a> = &'a (dyn Fn(&mut Trial, &mut Solver, [Cards; 4]) -> InTime<()> + Sync);
    // Gives all the trials the same layouts, until the time is up. It returns how many they all finished.
    let mut share_out = |most: u32, work: Work| -> Result<u32> {
        let mut first = 0;
        while first < most {
            // On one thread the last trial waits for all the others, and with no layout finished there would be no plan.
            let length = if first == 0 { 1 } else { LAYOUTS_A_ROUND.min(most - first) };
            let round: Vec<_> = (0..length).map(|_| layouts.draw(&mut random)).collect();
            let finished = pool.map(&trials, |solver, trial| {
                let mut trial = trial.lock().unwrap_or_else(PoisonError::into_inner);
                if solver.search.patterns.is_unwieldy() {
                    solver.search.patterns.clear();
                }
                let own = &round[..trial.layouts_a_round.min(round.len())];
                let finished = own.iter().take_while(|&&hands| work(&mut trial, solver, hands).is_ok()).count();
                let finished = if finished == own.len() { length } else { finished as u32 };
                solver.search.check().map(|()| finished)
            });
            let fewest = finished.into_iter().try_fold(length, |fewest, count| count.map(|count| fewest.min(count)))?;
            if fewest < length {
                return Ok(first + fewest);
            }
            first += length;
        }
        Ok(most)
    };
    let practice = deadline.share(PRACTICE);
    share_out(MOST_PRACTISED, &|trial, solver, hands| trial.practise(solver, hands, practice))?;
    let measured = share_out(MOST_MEASURED, &|trial, solver, hands| trial.measure(solver, hands, deadline))?;

    let plans = |trial: Mutex<Trial>| {
        let Trial { tallies, ceilings, .. } = trial.into_inner().unwrap_or_else(PoisonError::into_inner);
        tallies.into_iter().zip(ceilings).map(|(tally, ceiling)| tally.plan(ceiling)).collect()
    };
    Ok((measured > 0).then(|| (trials.into_iter().map(plans).collect(), measured)))
}
