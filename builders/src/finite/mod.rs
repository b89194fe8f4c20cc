//! Any [`Game`], one state at a time.

mod cells;
mod history;
mod solver;

use crate::{Builder, Cost, Job, Pace, Plan, Recipe, TablePlan};
use rayon::prelude::*;
use setrograde_formats::finite::{BLOCK, Snapshot, Tables, Tally, pack, table_name};
use setrograde_formats::{Cache, Directory, Error, Result, ShardId};
use setrograde_games::finite::Game;
use solver::MarginSolver;
use std::collections::BTreeSet;

/// The recipe for some tables of a game, and those that they need.
#[derive(Clone, Debug)]
pub struct Endings<G> {
    game: G,
    tables: Vec<usize>,
    plan: Plan,
}

/// The error for a game that does not keep the rules of [`Game`].
fn fault<G: Game>(cause: String) -> Error {
    Error::input(format!("the game {} breaks a rule of the Game trait: {cause}", G::NAME))
}

impl<G: Game> Endings<G> {
    /// Plans the build.
    ///
    /// # Errors
    /// If the game has no such table, or its names, sizes or inputs break the rules of [`Game`].
    pub fn new(game: G, wanted: impl IntoIterator<Item = usize>) -> Result<Endings<G>> {
        let (mut wanted, mut tables) = (wanted.into_iter().collect::<Vec<_>>(), BTreeSet::new());
        while let Some(table) = wanted.pop() {
            if table >= game.tables() {
                return Err(Error::input(format!(
                    "{} has no table {table}: choose one below {}",
                    G::NAME,
                    game.tables()
                )));
            }
            if tables.insert(table) {
                wanted.extend(game.inputs(table));
            }
        }
        let mut plan = Plan { game: G::NAME.into(), tables: Vec::new() };
        for &table in &tables {
            let (name, inputs) = (table_name(&game, table), game.inputs(table));
            if ShardId::from_file(&format!("{name}.0000.sgt")).is_none()
                || plan.tables.iter().any(|other| other.name == name)
            {
                return Err(fault::<G>(format!("{name:?} must be unique, of lower-case letters, digits and hyphens")));
            }
            if inputs.iter().any(|&input| input >= table) {
                return Err(fault::<G>(format!("the inputs of table {table} must have lower numbers")));
            }
            if !G::UNMOVES && game.size(table) > u32::MAX.into() {
                return Err(fault::<G>(format!("table {table} has over 2³² entries, so it needs unmoves")));
            }
            let shards = vec![cost(&game, table)];
            plan.tables.push(TablePlan {
                name,
                inputs: inputs.iter().map(|&input| table_name(&game, input)).collect(),
                shards,
            });
        }
        Ok(Endings { game, tables: tables.into_iter().collect(), plan })
    }

    fn build(&self, smaller: &Tables, job: &mut Job) -> Result<Vec<u8>> {
        let table = self.tables[job.table()];
        let size = self.game.size(table);
        let snapshot = Snapshot::new(job.store, job.draft.header(), size);
        let solver = MarginSolver::new(&self.game, table, smaller, job)?.solve(&snapshot, job)?;
        let (blocks, mut tally) = ((size as usize).div_ceil(BLOCK), Tally::default());
        for first in (0..blocks).step_by(64) {
            job.reached(0.9 + 0.1 * first as f64 / blocks as f64)?;
            let (saved, numbers) = (job.sections(), first..blocks.min(first + 64));
            let block = |number: usize| {
                let values = solver.values(number * BLOCK..(size as usize).min((number + 1) * BLOCK));
                Ok(((number >= saved).then(|| pack(&values)).transpose()?, values))
            };
            let (sections, values): (Vec<_>, Vec<_>) = numbers.into_par_iter().map(block).collect::<Result<_>>()?;
            values.iter().for_each(|values| tally.add(values));
            job.push_all(sections.into_iter().flatten(), Vec::new())?;
        }
        snapshot.discard();
        Ok(tally.to_bytes())
    }
}

/// From the moves of a few positions, spread over the table.
fn cost<G: Game>(game: &G, table: usize) -> Cost {
    const SAMPLES: u64 = 256;
    let (size, mut moves, mut random) = (game.size(table), 0, fastrand::Rng::with_seed(1));
    for position in (0..SAMPLES.min(size)).filter_map(|_| game.position(table, random.u64(..size))) {
        game.moves(&position, |_, _| moves += 1);
    }
    let (moves, size) = (f64::from(moves) / SAMPLES.min(size).max(1) as f64, size as f64);
    let inputs: f64 = game.inputs(table).iter().map(|&input| game.size(input) as f64).sum();
    let history = if G::UNMOVES { 0.0 } else { 8.0 + 4.4 * moves };
    // A game with rewards has more values, which take more room.
    let bytes = size * if inputs > 0.0 { 0.46 } else { 0.06 };
    let memory = 8e6 + inputs + size * (2.125 + history);
    Cost { cpu_seconds: size * (3e-7 + 7e-8 * moves), bytes: 300.0 + bytes, memory, cache: 0.0, scratch: 4.0 * size }
}

impl<G: Game> Recipe for Endings<G> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn pace(&self, table: usize, _: u64) -> Pace {
        /// A table has work for a thread for every so many entries.
        const ENTRIES_A_THREAD: f64 = 65_536.0;
        /// The largest tables that have been timed have about so many.
        const MOST_TIMED: f64 = 3e8;
        let entries = self.tables.get(table).map_or(0.0, |&table| self.game.size(table) as f64);
        Pace::new(entries / ENTRIES_A_THREAD, entries <= MOST_TIMED)
    }

    fn builder(&self, directory: Directory, _: u64) -> Builder<'_> {
        let smaller = Tables::new(&self.game, directory, Cache::new(0));
        Box::new(move |job| self.build(&smaller, job))
    }
}
