//! Bridge: every ending of k tricks, from those of k − 1.

mod convert;
mod cost;
mod lookups;
mod preparation;
mod sets;
mod states;

pub use convert::{Conversion, Converted, surplus};
pub use preparation::{bytes_to_grow, needs_preparing, prepare};

use crate::{Build, Builder, Method, Plan, Recipe, TablePlan};
use setrograde_formats::bridge::{GAME, Layout, Level, Tables};
use setrograde_formats::{Cache, Directory, Error, Result};
use std::sync::{Mutex, PoisonError};

/// Which endings to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strains {
    /// All five strains.
    #[default]
    All,
    /// No-trump, which also covers endings with no trumps left.
    NoTrump,
}

/// The recipe for all endings of up to so many tricks.
#[derive(Clone, Debug)]
pub struct Endings {
    layout: Layout,
    levels: Vec<Level>,
    /// The most bytes for the tables in the directory.
    fit: Option<u64>,
    plan: Plan,
}

impl Endings {
    /// Plans the build.
    ///
    /// # Errors
    /// If `tricks` is not from 1 to 13, or is more than the method's tables can hold.
    pub fn new(tricks: u8, method: Method, strains: Strains) -> Result<Endings> {
        if !(1..=13).contains(&tricks) {
            return Err(Error::input(format!("a deal has no ending of {tricks} tricks: choose from 1 to 13")));
        }
        let layout = if method == Method::Setrograde { Layout::Sets } else { Layout::States };
        let levels: Vec<Level> =
            Level::up_to(tricks).filter(|level| !level.trumps || strains == Strains::All).collect();
        let table = |&level: &Level| {
            let inputs = level.inputs().map(|input| input.table(layout)).collect();
            TablePlan::new(level.table(layout), inputs, cost::of_shards(level, layout))
        };
        let plan = Plan::new(GAME, levels.iter().map(table).collect());
        if tricks > layout.most_tricks() {
            return Err(plan.too_large(&format!("retrograde tables hold at most {} tricks", layout.most_tricks())));
        }
        Ok(Endings { layout, levels, fit: None, plan })
    }

    /// With room in its estimates for a [`Conversion`] afterwards, of up to so many tricks, to the engine form.
    #[must_use]
    pub fn with_room_for_engine_form(mut self, tricks: u8) -> Endings {
        for (&level, table) in self.levels.iter().zip(&mut self.plan.tables) {
            if self.layout == Layout::Sets && level.tricks <= tricks {
                for shard in &mut table.shards {
                    shard.bytes *= cost::growth(level);
                    shard.memory = shard.memory.max(cost::memory_to_convert(level));
                }
            }
        }
        self
    }

    /// Keeps only the tables that fit a size when they are packed. A [`Conversion`] can then use the rest of it.
    #[must_use]
    pub fn fitting(self, size: Option<u64>) -> Endings {
        Endings { fit: size, ..self }
    }

    /// The layout of its tables.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The level of each of its tables.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }
}

impl Recipe for Endings {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, directory: Directory, memory: u64) -> Builder<'_> {
        let smaller = Tables::new(directory, Cache::new(memory as usize));
        // A solver is kept for the next shard, which needs many of the same classifiers.
        let idle_solvers = Mutex::new(Vec::new());
        Box::new(move |job| match self.layout {
            Layout::Sets => {
                let idle = || idle_solvers.lock().unwrap_or_else(PoisonError::into_inner);
                let mut solver = idle().pop().unwrap_or_else(|| sets::ShapeSolver::new(job.cpu()));
                let summary = sets::build(self.levels[job.table()], &smaller, &mut solver, job);
                idle().push(solver);
                summary
            }
            Layout::States => states::build(self.levels[job.table()], &smaller, job),
        })
    }

    fn surplus(&self, build: &Build) -> Result<Vec<String>> {
        self.fit.map_or(Ok(Vec::new()), |size| surplus(build, &build.store.directory().shards(GAME)?, size))
    }
}
