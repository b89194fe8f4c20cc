//! Any [`Game`], one state at a time.

mod cells;
mod cost;
mod distances;
mod fault;
mod predecessors;
mod rounds;
mod solver;
mod start;

use crate::{Builder, Cost, Job, Plan, Recipe, TablePlan};
use cost::Sample;
use distances::DistanceSolver;
use fault::fault;
use rayon::prelude::*;
use setrograde_formats::finite::pack_distances;
use setrograde_formats::finite::{BLOCK, Histogram, Snapshot, Tables, Tally, distances_name, pack, table_name};
use setrograde_formats::{Cache, Directory, Error, Result, Section, ShardId};
use setrograde_games::finite::Game;
use solver::MarginSolver;
use std::collections::BTreeSet;
use std::ops::Range;

/// The recipe for some tables of a game, and those that they need.
#[derive(Clone, Debug)]
pub struct Endings<G> {
    game: G,
    /// The plan has their values in this order, and then their distances if it has any.
    tables: Vec<usize>,
    plan: Plan,
}

impl<G: Game> Endings<G> {
    /// Plans the build.
    ///
    /// # Errors
    /// If the game has no such table, or its names, sizes or inputs break the rules of [`Game`].
    pub fn new(game: G, wanted: impl IntoIterator<Item = usize>) -> Result<Endings<G>> {
        let mut wanted = wanted.into_iter().collect::<Vec<_>>();
        let mut tables = BTreeSet::new();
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
        let plan = Plan::new(G::NAME, Vec::new());
        let mut endings = Endings { game, tables: tables.iter().copied().collect(), plan };
        for table in tables {
            let game = &endings.game;
            let inputs = game.inputs(table);
            if inputs.iter().any(|&input| input >= table) {
                return Err(fault::<G>(format!("the inputs of table {table} must have lower numbers")));
            }
            if !G::UNMOVES && game.size(table) > u32::MAX.into() {
                return Err(fault::<G>(format!("table {table} has over 2³² entries, so it needs unmoves")));
            }
            let inputs = inputs.into_iter().map(|input| table_name(game, input)).collect();
            endings.add(table_name(game, table), inputs, Sample::of(game, table).values())?;
        }
        Ok(endings)
    }

    /// Builds their distances too, each in a file beside the values.
    ///
    /// # Errors
    /// If the game has a table with the name of such a file.
    pub fn with_distances(mut self) -> Result<Endings<G>> {
        self.plan.tables.truncate(self.tables.len());
        let taken: BTreeSet<String> = (0..self.game.tables()).map(|table| table_name(&self.game, table)).collect();
        for table in self.tables.clone() {
            let game = &self.game;
            let name = distances_name(game, table);
            if taken.contains(&name) {
                return Err(fault::<G>(format!("{name:?} is needed for distances, so no table may have that name")));
            }
            let smaller =
                game.inputs(table).into_iter().flat_map(|input| [table_name(game, input), distances_name(game, input)]);
            let inputs = smaller.chain([table_name(game, table)]).collect();
            self.add(name, inputs, Sample::of(game, table).distances())?;
        }
        Ok(self)
    }

    fn add(&mut self, name: String, inputs: Vec<String>, cost: Cost) -> Result<()> {
        let is_taken = self.plan.tables.iter().any(|other| other.name == name);
        if is_taken || ShardId::from_file(&format!("{name}.0000.sgt")).is_none() {
            return Err(fault::<G>(format!("{name:?} must be unique, of lower-case letters, digits and hyphens")));
        }
        self.plan.tables.push(TablePlan::new(name, inputs, vec![cost]));
        Ok(())
    }

    fn build_values(&self, table: usize, smaller: &Tables, job: &mut Job) -> Result<Vec<u8>> {
        let size = self.game.size(table);
        let snapshot = Snapshot::new(job.store, job.draft.header(), size);
        let solver = MarginSolver::solve(&self.game, table, smaller, &snapshot, job)?;
        let mut tally = Tally::default();
        let block = |indexes| Ok(solver.values(indexes));
        write_blocks(job, size, block, |values| pack(values), |values| tally.add(&values))?;
        snapshot.discard();
        Ok(tally.to_bytes())
    }

    fn build_distances(&self, table: usize, tables: &Tables, job: &mut Job) -> Result<Vec<u8>> {
        let size = self.game.size(table);
        let snapshot = Snapshot::new(job.store, job.draft.header(), 2 * size);
        let solver = DistanceSolver::solve(&self.game, table, tables, &snapshot, job)?;
        let mut all = Histogram::default();
        let count = |(_, Histogram { others, bins })| {
            all.others += others;
            for (plies, bin) in bins {
                let sum = all.bins.entry(plies).or_default();
                sum.wins += bin.wins;
                sum.losses += bin.losses;
            }
        };
        let block = |indexes| solver.distances(indexes);
        write_blocks(job, size, block, |(plies, _)| pack_distances(plies.iter().copied()), count)?;
        snapshot.discard();
        Ok(all.to_bytes())
    }
}

/// Makes each block of a table from its entries, packs those that no earlier run saved, and shows them all to `count`.
fn write_blocks<B: Send>(
    job: &mut Job,
    size: u64,
    make: impl Fn(Range<usize>) -> Result<B> + Sync,
    pack: impl Fn(&B) -> Result<Section> + Sync,
    mut count: impl FnMut(B),
) -> Result<()> {
    let size = size as usize;
    let blocks = size.div_ceil(BLOCK);
    for first in (0..blocks).step_by(64) {
        job.reached(0.9 + 0.1 * first as f64 / blocks as f64)?;
        let saved = job.sections();
        let packed = |number: usize| {
            let block = make(number * BLOCK..size.min((number + 1) * BLOCK))?;
            Ok(((number >= saved).then(|| pack(&block)).transpose()?, block))
        };
        let numbers = first..blocks.min(first + 64);
        let (sections, made): (Vec<_>, Vec<_>) = numbers.into_par_iter().map(packed).collect::<Result<_>>()?;
        made.into_iter().for_each(&mut count);
        job.push_all(sections.into_iter().flatten(), Vec::new())?;
    }
    Ok(())
}

impl<G: Game> Recipe for Endings<G> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, directory: Directory, _: u64) -> Builder<'_> {
        let smaller = Tables::new(&self.game, directory, Cache::new(0));
        Box::new(move |job| match job.table().checked_sub(self.tables.len()) {
            None => self.build_values(self.tables[job.table()], &smaller, job),
            Some(place) => self.build_distances(self.tables[place], &smaller, job),
        })
    }
}
