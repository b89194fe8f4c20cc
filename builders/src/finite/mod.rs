//! Any [`Game`], one state at a time.

mod calendar;
mod cells;
mod clock;
mod cost;
mod distances;
mod fault;
mod handover;
mod pending;
mod predecessors;
mod rounds;
mod solver;
mod start;

use crate::{Builder, Cost, Job, Plan, Recipe, TablePlan};
use cost::Sample;
use distances::DistanceSolver;
use fault::fault;
use handover::{Handover, Packed};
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
    /// The plan has their values in this order, each followed by its distances if it has those.
    tables: Vec<usize>,
    has_distances: bool,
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
        let mut endings = Endings { game, tables: tables.iter().copied().collect(), has_distances: false, plan };
        for table in tables {
            let game = &endings.game;
            let inputs = game.inputs(table);
            if inputs.iter().any(|&input| input >= table) {
                return Err(fault::<G>(format!("the inputs of table {table} must have lower numbers")));
            }
            if !G::UNMOVES && game.size(table) > u32::MAX.into() {
                return Err(fault::<G>(format!("table {table} has over 2³² entries, so it needs unmoves")));
            }
            endings.add_values(table, Sample::of(game, table).values())?;
        }
        Ok(endings)
    }

    /// Builds their distances too, each in a file beside the values.
    ///
    /// # Errors
    /// If the game has a table with the name of such a file.
    pub fn with_distances(mut self) -> Result<Endings<G>> {
        self.plan.tables.clear();
        self.has_distances = true;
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
            let [values, distances] = Sample::of(game, table).both();
            self.add_values(table, values)?;
            self.add(name, inputs, distances)?;
        }
        Ok(self)
    }

    /// With the estimates for a directory. Distances take longer where their values are there already.
    #[must_use]
    pub fn with_estimates_for(mut self, directory: &Directory) -> Endings<G> {
        let has_distances = self.has_distances;
        let pairs = self.plan.tables.as_chunks_mut().0.iter_mut().filter(|_| has_distances);
        for ([values, distances], &table) in pairs.zip(&self.tables) {
            if directory.file(&values.shard(0)).exists() {
                distances.shards = vec![Sample::of(&self.game, table).distances()];
            }
        }
        self
    }

    fn add_values(&mut self, table: usize, cost: Cost) -> Result<()> {
        let inputs = self.game.inputs(table).into_iter().map(|input| table_name(&self.game, input)).collect();
        self.add(table_name(&self.game, table), inputs, cost)
    }

    fn add(&mut self, name: String, inputs: Vec<String>, cost: Cost) -> Result<()> {
        let is_taken = self.plan.tables.iter().any(|other| other.name == name);
        if is_taken || ShardId::from_file(&format!("{name}.0000.sgt")).is_none() {
            return Err(fault::<G>(format!("{name:?} must be unique, of lower-case letters, digits and hyphens")));
        }
        self.plan.tables.push(TablePlan::new(name, inputs, vec![cost]));
        Ok(())
    }

    fn build_values(&self, table: usize, smaller: &Tables, handover: &Handover<G>, job: &mut Job) -> Result<Vec<u8>> {
        let size = self.game.size(table);
        let snapshot = Snapshot::new(job.store, job.draft.header(), size);
        let seeks_distances =
            self.has_distances && Sample::of(&self.game, table).memory_for_both() <= job.memory() as f64;
        let sources = seeks_distances.then(|| handover.sources(table, || job.go_on())).flatten();
        let (input_plies, hashes) = sources.map(|sources| (sources.plies, sources.hashes)).unzip();
        let solver = MarginSolver::solve(&self.game, table, smaller, input_plies, &snapshot, job)?;
        let mut tally = Tally::default();
        let block = |indexes| Ok(solver.values(indexes));
        write_blocks(job, size, block, |values| pack(values), |values| tally.add(&values))?;
        // If the build is stopping, the values are still finished.
        let block = |indexes| job.go_on().ok().and_then(|()| solver.distances(indexes));
        if let Some(packed) = hashes.and_then(|sources| Packed::new(size as usize, block, sources)) {
            handover.keep(table, packed);
        }
        snapshot.discard();
        Ok(tally.to_bytes())
    }

    fn build_distances(&self, table: usize, tables: &Tables, handover: &Handover<G>, job: &mut Job) -> Result<Vec<u8>> {
        let size = self.game.size(table);
        let snapshot = Snapshot::new(job.store, job.draft.header(), 2 * size);
        let mut histogram = Histogram::default();
        if let Some(packed) = handover.get(table) {
            packed.sections.iter().skip(job.sections()).for_each(|section| job.push_last(section.clone()));
            histogram.add(&packed.histogram);
        } else {
            let solver = DistanceSolver::solve(&self.game, table, tables, &snapshot, job)?;
            let block = |indexes| solver.distances(indexes);
            write_blocks(job, size, block, |(plies, _)| pack_distances(plies), |(_, part)| histogram.add(&part))?;
        }
        snapshot.discard();
        Ok(histogram.to_bytes())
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
        let handover = Handover::new(&self.game, directory.clone());
        let smaller = Tables::new(&self.game, directory, Cache::new(0));
        let files = 1 + usize::from(self.has_distances);
        Box::new(move |job| {
            let table = self.tables[job.table() / files];
            match job.table() % files {
                0 => self.build_values(table, &smaller, &handover, job),
                _ => self.build_distances(table, &smaller, &handover, job),
            }
        })
    }
}
