//! Draughts: every table from those that its captures and crownings lead to.
//!
//! A table is built in two steps. Its tiles are solved into [scratch], a batch at a time,
//! and its shards are then written from that.

mod batch;
mod bits;
mod blocks;
mod cost;
mod crew;
mod extent;
mod fit;
mod histogram;
mod lane;
mod migration;
mod pack;
mod quiet;
mod recoding;
mod rows;
mod share;
mod shelf;
mod solved;
mod states;
#[cfg(test)]
mod stored;
mod transpose;
mod values;
mod workplace;

pub use cost::scratch_bytes_a_cell;
pub use extent::Extent;
pub use fit::{Fit, Omissions};
pub use migration::Migration;
pub use setrograde_formats::draughts::ShardSize;

use crate::{Build, Builder, Cost, Job, Method, NewScratch, Plan, Recipe, TablePlan};
use batch::BatchSolver;
use cost::Thresholds;
use setrograde_formats::draughts::scratch::{self, Batch, Scratch};
use setrograde_formats::draughts::{Material, Metric, TableId, Tables, format_1};
use setrograde_formats::{Cache, Directory, Ledger, Result, ShardId};
use setrograde_games::draughts::Variant;
use shelf::Shelf;
use std::collections::HashMap;
use workplace::WORK_VERSION;

/// The most cells of a build. Those of 12 pieces of checkers are a quarter of this, and take terabytes.
const MOST_CELLS: f64 = 1.5e16;

/// What one table of the plan is.
#[derive(Clone, Debug)]
enum Step {
    Solve(Batch),
    Write(TableId),
}

/// The recipe for the endings of a draughts game.
///
/// ```
/// use setrograde_builders::draughts::{Endings, Extent};
/// use setrograde_builders::{Build, Method};
/// use setrograde_probe::Tablebase;
/// use setrograde_probe::draughts::{Metric, Position, Variant, Wdl};
///
/// // Values and marks for two kings against one, and for the one against one that a capture leads to.
/// let extent = Extent::Slice("0m2k-0m1k".parse()?);
/// let recipe = Endings::new(Variant::English, extent, Metric::Wdl, Method::Setrograde)?;
/// assert_eq!(recipe.tables().len(), 4);
///
/// let folder = tempfile::tempdir()?;
/// Build::new(folder.path()).run(&recipe, |_progress| ())?;
/// let position = Position::from_fen(Variant::English, "B:WK32:BK1,K2")?;
/// assert_eq!(Tablebase::open(folder.path()).draughts(Variant::English).value(&position)?, Wdl::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Endings {
    variant: Variant,
    method: Method,
    size: ShardSize,
    /// The most bytes for the game's tables in the directory.
    fit: Option<u64>,
    large: Thresholds,
    tables: Vec<TableId>,
    /// One for each table of the plan.
    steps: Vec<Step>,
    plan: Plan,
}

impl Endings {
    /// Plans the build. Tables with distances come with those of [`Metric::Wdl`], which are far quicker to probe, and each
    /// table of values has one of marks, for the rules that count moves.
    ///
    /// # Errors
    /// If the game has no such endings, or they are more than the format can hold.
    pub fn new(variant: Variant, extent: Extent, metric: Metric, method: Method) -> Result<Endings> {
        let tables = extent.tables(variant, metric)?;
        let refuse = |limit: &str| {
            let costs: Vec<Cost> =
                tables.iter().flat_map(|&id| [cost::of_solving(id, method, 1.0), cost::of_writing(id, 1)]).collect();
            let cost: Cost = costs.iter().sum();
            Err(cost.refusal(cost.bytes, limit))
        };
        if !tables.iter().all(TableId::fits) {
            let most = Material::most_pieces(variant.board());
            return refuse(&format!("tables hold at most {most} pieces a side: lower --per-side"));
        } else if tables.iter().map(TableId::cells).sum::<f64>() > MOST_CELLS {
            return refuse(&format!("a build has at most {MOST_CELLS:e} positions: lower --pieces"));
        }
        let plan = Plan::new(variant.name(), Vec::new());
        let size = ShardSize::default();
        let endings =
            Endings { variant, method, size, fit: None, large: Thresholds::USUAL, tables, steps: Vec::new(), plan };
        Ok(endings.planned(&HashMap::new()))
    }

    /// Leaves out the tables of marks, so that answers cannot obey the rules that count moves.
    #[must_use]
    pub fn without_draw_rules(mut self) -> Endings {
        self.tables.retain(|id| !id.is_of_marks());
        self.planned(&HashMap::new())
    }

    /// Cuts the tables, and the work of solving them, into shards of another size. It changes no value or content hash, and a
    /// table that a directory has already, even in part, keeps the shards that it has.
    #[must_use]
    pub fn with_shard_size(self, size: ShardSize) -> Endings {
        Endings { size, ..self }.planned(&HashMap::new())
    }

    /// Leaves out panels as it goes, so that the tables never take much more than a size. [`Fit::in_place`] ends that work.
    #[must_use]
    pub fn fitting(self, size: Option<u64>) -> Endings {
        Endings { fit: size, ..self }
    }

    /// Its tables, each after its inputs.
    pub fn tables(&self) -> &[TableId] {
        &self.tables
    }

    /// With its plan made afresh. `counts` has the shards of the tables that are not to be cut by their size.
    fn planned(mut self, counts: &HashMap<TableId, usize>) -> Endings {
        self.plan = Plan::new(self.variant.name(), Vec::new());
        self.steps.clear();
        for &id in &self.tables {
            let inputs: Vec<String> = id.inputs().iter().map(TableId::name).collect();
            let batches = Batch::all(id, self.size);
            let solving = |(batch, shards): (&Batch, Vec<Cost>)| TablePlan {
                version: WORK_VERSION,
                stripes: batch.stripes(),
                ..TablePlan::new(batch.name(), inputs.clone(), shards)
            };
            let scratch = NewScratch {
                prefix: scratch::prefix(id),
                tables: batches.iter().zip(cost::of_batches(&batches, self.method)).map(solving).collect(),
                reads: id.scratch_read().into_iter().map(scratch::prefix).collect(),
            };
            let count = counts.get(&id).copied().unwrap_or_else(|| self.size.shards(id));
            let shards = vec![cost::of_writing(id, count); count];
            let table = TablePlan { version: TableId::VERSION, ..TablePlan::new(id.name(), inputs, shards) };
            self.plan.add_scratch(scratch, Some(table));
            self.steps.extend(batches.into_iter().map(Step::Solve).chain([Step::Write(id)]));
        }
        self
    }

    fn builder_with(&self, directory: Directory, shelf: Shelf) -> Builder<'_> {
        let solver = BatchSolver {
            method: self.method,
            large: self.large,
            scratch: Scratch::new(directory.clone(), self.size),
            tables: Tables::new(self.variant, directory, Cache::new(0)),
            shelf,
            columns: rows::ColumnStore::default(),
        };
        Box::new(move |job| match &self.steps[job.table()] {
            Step::Solve(batch) => solver.solve(batch, job),
            Step::Write(id) => write(&solver, *id, job),
        })
    }
}

/// Writes a shard of a table that is solved, and returns its summary.
fn write(solver: &BatchSolver, id: TableId, job: &mut Job) -> Result<Vec<u8>> {
    let faces = solver.scratch.of(id);
    let totals = faces.totals()?;
    if id != id.values() {
        return blocks::write(&solver.tables, id, &faces, totals, job);
    }
    let _reservation = solver.shelf.reserve(values::memory(id, job) as usize);
    match migration::sound_engine_file(solver.tables.directory(), id)? {
        Some(old) if old.shard.header().content == totals.content && job.header().shards == 1 => {
            migration::copy_pages(&old, job)
        }
        _ => values::write(id, solver.tables.lists(), &faces, totals, job),
    }
}

impl Recipe for Endings {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, directory: Directory, memory: u64) -> Builder<'_> {
        let useful = self.tables.iter().map(|&id| cost::of_shelf(id)).fold(0.0, f64::max);
        self.builder_with(directory, Shelf::new(memory as usize, useful as usize))
    }

    fn suited_to(&self, directory: &Directory) -> Result<Option<Box<dyn Recipe>>> {
        let mut counts = HashMap::new();
        // From the last, so that a table's first sound header decides, and an old file's only if there is no other.
        for shard in directory.shards(self.variant.name())?.iter().rev() {
            if let Some(id) = TableId::named(&shard.table)
                && let Ok(header) = directory.header(shard)
            {
                counts.insert(id, header.shards as usize);
            } else if let Some(id) = format_1::named(&shard.table) {
                counts.entry(id).or_insert(1);
            }
        }
        let planned = self.tables.iter().zip(self.plan.lasting_tables());
        let mut differing =
            planned.filter(|(id, (_, table))| counts.get(id).is_some_and(|&count| count != table.shards.len()));
        Ok(differing.next().map(|_| Box::new(self.clone().planned(&counts)) as _))
    }

    fn checkpoint_version(&self) -> u32 {
        WORK_VERSION
    }

    fn make_room(&self, build: &Build, ledger: &Ledger) -> Result<()> {
        self.fit.map_or(Ok(()), |size| Fit::ahead(build, self.variant, size, ledger))
    }

    fn surplus(&self, build: &Build) -> Result<Vec<String>> {
        self.fit.map_or(Ok(Vec::new()), |size| Fit::of_game(build.store.directory(), self.variant, size)?.surplus())
    }

    fn superseded_by(&self, table: usize) -> Option<ShardId> {
        match self.steps[table] {
            Step::Write(id) if id == id.values() => Some(format_1::engine_file(id)),
            _ => None,
        }
    }
}
