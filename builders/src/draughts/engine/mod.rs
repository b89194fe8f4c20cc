//! The engine form of the tables of wins and losses, made from the packed one without solving anything again.

mod arrange;
mod likeness;
mod table;

use crate::{Builder, Cost, Job, Plan, Recipe, TablePlan};
use setrograde_formats::draughts::{Metric, Placements, TableId, Tables};
use setrograde_formats::internal::engine::{self, SIDE};
use setrograde_formats::{Cache, Directory, Error, Needs, Result};
use setrograde_games::draughts::Variant;
use table::TableWriter;

/// The memory in which one face is converted: its two planes and a block of them, and a dozen planes of a panel, with its runs.
fn memory_for_a_face(id: TableId) -> f64 {
    let [rows, columns] =
        [id.first().mover, id.first().opponent].map(|side| Placements::sizes(id.variant().board(), side).1 + 64.0);
    let panel = rows.min(SIDE as f64) * columns.min(SIDE as f64);
    4e6 + rows * columns / 4.0 + 3.0 * panel
}

pub(super) fn plan(id: TableId) -> TablePlan {
    let sides = [id.first().mover, id.first().opponent].map(|side| Placements::sizes(id.variant().board(), side).0);
    let cells = id.slices().count() as f64 * sides[0] * sides[1];
    let bytes = 1500.0 + cells * super::disk::bytes_an_engine_cell(id);
    // The sample for a code is held beside a face.
    let memory = memory_for_a_face(id) + cells.min(1e8);
    let cost = Cost { cpu_seconds: 1e-3 + 3e-9 * cells, bytes, memory, cache: 0.0, scratch: bytes };
    TablePlan { name: engine::name(id), inputs: vec![id.name()], shards: vec![cost] }
}

/// Writes one table's engine form, and returns its summary.
pub(super) fn convert(packed: &Tables, id: TableId, job: &mut Job) -> Result<Vec<u8>> {
    TableWriter { packed, id, cpu: job.cpu() }.write(job)
}

/// The recipe for the engine form of packed tables that are already built. To build them too, use
/// [`Endings::with_engine_form`](super::Endings::with_engine_form).
///
/// ```
/// use setrograde_builders::draughts::{Endings, EngineForm, Extent};
/// use setrograde_builders::{Build, Method};
/// use setrograde_formats::draughts::Metric;
/// use setrograde_games::draughts::Variant;
///
/// let folder = tempfile::tempdir()?;
/// let [packed, to_ship] = ["packed", "to-ship"].map(|name| folder.path().join(name));
/// Build::new(&packed).run(&Endings::new(Variant::English, Extent::Pieces(2), Metric::Wdl, Method::Setrograde)?, |_| ())?;
///
/// let build = Build::new(to_ship).with_inputs_from(packed);
/// let outcome = build.run(&EngineForm::new(Variant::English, build.store.directory())?, |_| ())?;
/// assert_eq!(outcome.built, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct EngineForm {
    variant: Variant,
    tables: Vec<TableId>,
    plan: Plan,
}

impl EngineForm {
    /// Plans the conversion of every packed table of wins and losses that a directory has.
    ///
    /// # Errors
    /// If it has none, or cannot be listed.
    pub fn new(variant: Variant, directory: &Directory) -> Result<EngineForm> {
        let shards = directory.shards_anywhere(variant.name())?;
        let mut tables: Vec<TableId> = shards.iter().filter_map(|id| TableId::named(&id.table)).collect();
        tables.retain(|id| id.metric() == Metric::Wdl);
        tables.sort_by_key(TableId::order);
        tables.dedup();
        if tables.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(variant.name())));
        }
        let plan = Plan { game: variant.name().into(), tables: tables.iter().copied().map(plan).collect() };
        Ok(EngineForm { variant, tables, plan })
    }
}

impl Recipe for EngineForm {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, directory: Directory, _: u64) -> Builder<'_> {
        let packed = Tables::new(self.variant, directory, Cache::new(0));
        Box::new(move |job| convert(&packed, self.tables[job.table()], job))
    }
}
