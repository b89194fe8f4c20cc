//! Draughts: every table from those that its captures and crownings lead to.

mod bits;
mod cost;
mod crew;
mod disk;
mod engine;
mod pace;
mod pack;
mod rows;
mod share;
mod shelf;
mod solved;
mod states;
mod table;
mod workplace;

pub use engine::EngineForm;

use crate::{Builder, Cost, Method, Pace, Plan, Recipe, TablePlan};
use cost::Thresholds;
use setrograde_formats::draughts::{Material, Metric, Slice, TableId, Tables};
use setrograde_formats::{Cache, Directory, Error, Result};
use setrograde_games::draughts::{Board, Variant};
use shelf::Shelf;
use std::collections::HashSet;

/// Which endings to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// All of up to so many pieces.
    Pieces(u8),
    /// All of up to so many pieces, with at most so many on a side.
    PiecesAndPerSide(u8, u8),
    /// One slice, and what it needs.
    Slice(Slice),
}

/// From how many pieces blocks are tight. Smaller tables take little room either way, and are probed the most.
fn tight_from(variant: Variant) -> u8 {
    if variant.board() == Board::SMALL { 7 } else { 6 }
}

/// The recipe for the endings of a draughts game.
///
/// ```
/// use setrograde_builders::draughts::{Endings, Extent};
/// use setrograde_builders::{Build, Method};
/// use setrograde_probe::Tablebase;
/// use setrograde_probe::draughts::{Metric, Position, Variant, Wdl};
///
/// // Two kings against one, and the table of one against one that a capture leads to.
/// let extent = Extent::Slice("0m2k-0m1k".parse()?);
/// let recipe = Endings::new(Variant::English, extent, Metric::Wdl, Method::Setrograde)?;
/// assert_eq!(recipe.tables().len(), 2);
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
    tight_from: u8,
    large: Thresholds,
    tables: Vec<TableId>,
    /// The tables whose engine form follows them in the plan.
    for_engines: Vec<TableId>,
    plan: Plan,
}

impl Endings {
    /// Plans the build. Tables with distances come with those of [`Metric::Wdl`], which are far quicker to probe.
    ///
    /// # Errors
    /// If the game has no such endings, or they are more than the format can hold.
    pub fn new(variant: Variant, extent: Extent, metric: Metric, method: Method) -> Result<Endings> {
        let game = variant.name();
        let men = variant.rules().men;
        let all = |pieces: u8, per_side: u8| {
            if !(2..=2 * men).contains(&pieces) {
                return Err(Error::input(format!(
                    "{game} has no ending of {pieces} pieces: choose from 2 to {}",
                    2 * men
                )));
            }
            if per_side == 0 {
                return Err(Error::input("each side needs a piece: raise --per-side"));
            }
            let sides = (1..=per_side.min(men)).flat_map(Material::with_pieces);
            let slices = sides.clone().flat_map(|mover| sides.clone().map(move |opponent| Slice { mover, opponent }));
            Ok(slices.filter(|slice| slice.pieces() <= pieces).collect())
        };
        let slices: Vec<Slice> = match extent {
            Extent::Pieces(pieces) => all(pieces, men)?,
            Extent::PiecesAndPerSide(pieces, per_side) => all(pieces, per_side)?,
            Extent::Slice(slice)
                if [slice.mover, slice.opponent].iter().all(|side| (1..=men).contains(&side.pieces())) =>
            {
                vec![slice]
            }
            Extent::Slice(slice) => {
                return Err(Error::input(format!("{game} has no slice {slice}: a side has from 1 to {men} pieces")));
            }
        };
        let mut wanted: Vec<_> = slices
            .iter()
            .flat_map(|&slice| [Metric::Wdl, metric].map(|metric| TableId::new(variant, metric, slice)))
            .collect();
        let mut found = HashSet::new();
        while let Some(id) = wanted.pop() {
            if found.insert(id) {
                wanted.extend(id.inputs());
                // A best line needs the distances of all that it passes through.
                wanted.extend(
                    TableId::new(variant, Metric::Wdl, id.first())
                        .inputs()
                        .iter()
                        .map(|input| TableId::new(variant, metric, input.first())),
                );
            }
        }
        let mut tables: Vec<TableId> = found.into_iter().collect();
        tables.sort_by_key(TableId::order);
        let costs = tables.iter().map(|&id| cost::of_table(id, method));
        if !tables.iter().all(TableId::fits) {
            let cost = costs.collect::<Vec<_>>().iter().sum::<Cost>();
            let most = Material::most_pieces(variant.board());
            return Err(
                cost.refusal(cost.bytes, &format!("tables hold at most {most} pieces a side: lower --per-side"))
            );
        }
        let plan = |(id, cost): (&TableId, Cost)| TablePlan {
            name: id.name(),
            inputs: id.inputs().iter().map(TableId::name).collect(),
            shards: vec![cost],
        };
        let plan = Plan { game: game.into(), tables: tables.iter().zip(costs).map(plan).collect() };
        let tight_from = tight_from(variant);
        Ok(Endings { variant, method, tight_from, large: Thresholds::USUAL, tables, for_engines: Vec::new(), plan })
    }

    /// Stores wins and losses from so many pieces up in tight blocks, which are smaller and slower to probe. Without
    /// this, that starts at 7 pieces on the 8×8 board and at 6 on 10×10. It changes bytes, and no content hash.
    #[must_use]
    pub fn tight_from(self, pieces: u8) -> Endings {
        Endings { tight_from: pieces, ..self }
    }

    /// Also makes the [engine form](EngineForm) of each table of wins and losses.
    #[must_use]
    pub fn with_engine_form(mut self) -> Endings {
        self.for_engines = self.tables.iter().copied().filter(|id| id.metric() == Metric::Wdl).collect();
        self.plan.tables.truncate(self.tables.len());
        self.plan.tables.extend(self.for_engines.iter().copied().map(engine::plan));
        self
    }

    /// Its tables, in the order of its plan.
    pub fn tables(&self) -> &[TableId] {
        &self.tables
    }

    fn builder_with(&self, directory: Directory, shelf: Shelf) -> Builder<'_> {
        let builder = table::Builder {
            method: self.method,
            tight_from: self.tight_from,
            large: self.large,
            tables: Tables::new(self.variant, directory, Cache::new(0)),
            shelf,
            columns: rows::ColumnStore::default(),
        };
        Box::new(move |job| match job.table().checked_sub(self.tables.len()) {
            None => builder.build(self.tables[job.table()], job),
            Some(place) => engine::convert(&builder.tables, self.for_engines[place], job),
        })
    }
}

impl Recipe for Endings {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn pace(&self, table: usize, memory: u64) -> Pace {
        if let Some(&id) = self.tables.get(table) {
            // A job that has more than it needs has a thread's part of the budget, and half a thread's part of the shelf
            // is then a sixth of that. Large tiles are taken one at a time.
            let memory = memory as f64;
            let on_the_shelf = if memory > self.plan.tables[table].shards[0].memory { memory / 6.0 } else { 0.0 };
            let small_tiles = share::small_tiles_fitting(id, self.method, memory, on_the_shelf);
            let fitting = if self.large.has_large_tiles(id, self.method) { 1.0 } else { small_tiles };
            return pace::of_table(id, fitting);
        }
        self.for_engines.get(table - self.tables.len()).map_or(Pace::new(1.0, false), |&id| pace::of_engine_form(id))
    }

    fn builder(&self, directory: Directory, memory: u64) -> Builder<'_> {
        let useful = self.tables.iter().map(|&id| cost::of_shelf(id)).fold(0.0, f64::max);
        self.builder_with(directory, Shelf::new(memory as usize, useful as usize))
    }
}
