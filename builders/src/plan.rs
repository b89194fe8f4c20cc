//! What a build consists of: tables, each cut into shards that can be built in any order once its inputs are whole.

use crate::{Build, Job};
use serde::{Deserialize, Serialize};
use setrograde_formats::{Directory, FIRST_VERSION, Header, Ledger, Result, ShardId, is_scratch};
use std::ops::Range;

/// A table's place in the plan, and a shard's number.
pub(crate) type Place = (usize, usize);

/// How endings are solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// On whole sets of states that share a value.
    #[default]
    Setrograde,
    /// One state at a time.
    Retrograde,
}

/// An estimate for one shard, or for many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cost {
    /// Processor time.
    pub cpu_seconds: f64,
    /// The size of the finished files.
    pub bytes: f64,
    /// The least memory in which it can be built.
    pub memory: f64,
    /// The memory for its unpacked inputs beyond which it gains little.
    pub cache: f64,
    /// The disk space that its checkpoints take until it is finished.
    pub checkpoints: f64,
    /// The disk space that its scratch takes. For a whole plan it is only what that adds to the peak, since some scratch is
    /// gone before the last files are written.
    pub scratch: f64,
    /// How many threads one shard can keep busy on average, if that is more than one.
    pub threads: f64,
    /// The memory that each of those takes, if they take their own.
    pub memory_a_thread: f64,
    /// Whether shards of its size have been timed. If not, its processor time is an extrapolation.
    pub is_timed: bool,
}

impl Cost {
    /// How many threads one shard can keep busy in so many bytes.
    pub(crate) fn threads_within(&self, memory: f64) -> f64 {
        self.threads.min(memory / self.memory_a_thread).max(1.0)
    }
}

impl<'a> std::iter::Sum<&'a Cost> for Cost {
    /// The cost of building them one after another.
    fn sum<I: Iterator<Item = &'a Cost>>(costs: I) -> Cost {
        costs.fold(Cost::default(), |sum, cost| Cost {
            cpu_seconds: sum.cpu_seconds + cost.cpu_seconds,
            bytes: sum.bytes + cost.bytes,
            memory: sum.memory.max(cost.memory),
            cache: sum.cache.max(cost.cache),
            checkpoints: sum.checkpoints.max(cost.checkpoints),
            scratch: sum.scratch + cost.scratch,
            ..sum
        })
    }
}

/// One table of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TablePlan {
    /// Its name, such as `bridge/sets-4-trumps`.
    pub name: String,
    /// The tables that must be whole first. They come earlier in the plan.
    pub inputs: Vec<String>,
    /// What each shard should cost.
    pub shards: Vec<Cost>,
    /// The format version of its files. One of an earlier version is not finished.
    #[serde(default)]
    pub version: u32,
    /// For scratch, the stripe of each shard, in rising order; or none, if they are all in the first. Of the earlier tables of
    /// the same scratch, a shard reads only those shards that are in its own stripe or an earlier one.
    #[serde(skip)]
    pub stripes: Vec<usize>,
}

impl TablePlan {
    /// A table of the first format version.
    pub fn new(name: String, inputs: Vec<String>, shards: Vec<Cost>) -> TablePlan {
        TablePlan { name, inputs, shards, version: FIRST_VERSION, stripes: Vec::new() }
    }

    /// Whether it is only a step towards other tables, and is deleted once they are finished.
    pub fn is_scratch(&self) -> bool {
        is_scratch(&self.name)
    }

    pub(crate) fn stripe(&self, shard: usize) -> usize {
        self.stripes.get(shard).copied().unwrap_or(0)
    }

    /// The inputs that its headers name: those that are no scratch.
    pub fn lasting_inputs(&self) -> Vec<String> {
        self.inputs.iter().filter(|input| !is_scratch(input)).cloned().collect()
    }

    /// Whether a file is of this table as it is planned, whatever it was built from.
    pub(crate) fn is_laid_out_as(&self, header: &Header) -> bool {
        header.shards as usize == self.shards.len() && header.version >= self.version
    }

    /// The name of one of its shards.
    pub fn shard(&self, number: usize) -> ShardId {
        ShardId { table: self.name.clone(), number: number as u32 }
    }
}

/// Some scratch tables that are kept or deleted together. They are needed until their table is whole, and so is all the needed
/// scratch that reads them. Whatever is needed and not there is made again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScratchPlan {
    /// How their names start, and no other table's.
    pub(crate) prefix: String,
    /// Their places in the plan. Each reads those before it.
    pub(crate) tables: Range<usize>,
    /// The earlier scratch that they read, by its place in [`Plan::scratch`].
    pub(crate) reads: Vec<usize>,
    /// The place of the table that is made from them.
    pub(crate) user: Option<usize>,
}

/// Every table that a build needs. It depends only on the game and the size, never on the machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The game's name.
    pub game: String,
    /// Each after its inputs.
    pub tables: Vec<TablePlan>,
    /// Which of those are scratch, and for what. In the same order.
    #[serde(default)]
    pub scratch: Vec<ScratchPlan>,
}

impl Plan {
    /// A plan with no scratch.
    pub fn new(game: &str, tables: Vec<TablePlan>) -> Plan {
        Plan { game: game.into(), tables, scratch: Vec::new() }
    }

    /// The tables that a build leaves, each with its place.
    pub fn lasting_tables(&self) -> impl Iterator<Item = (usize, &TablePlan)> {
        self.tables.iter().enumerate().filter(|(_, table)| !table.is_scratch())
    }

    /// Every shard, as the place of its table and its own number.
    pub fn shards(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.tables
            .iter()
            .enumerate()
            .flat_map(|(place, table)| (0..table.shards.len()).map(move |shard| (place, shard)))
    }

    /// The place of a shard, if the plan has it.
    pub fn place(&self, id: &ShardId) -> Option<(usize, usize)> {
        let table = self.tables.iter().position(|table| table.name == id.table)?;
        ((id.number as usize) < self.tables[table].shards.len()).then_some((table, id.number as usize))
    }
}

/// Builds the shard that a job names, and returns its summary.
pub type Builder<'a> = Box<dyn Fn(&mut Job) -> Result<Vec<u8>> + Sync + 'a>;

/// A game, a method and a size.
pub trait Recipe: Sync {
    /// What is to be built.
    fn plan(&self) -> &Plan;

    /// A builder that reads its inputs from this directory, keeping at most `memory` bytes of what it unpacks.
    fn builder(&self, directory: Directory, memory: u64) -> Builder<'_>;

    /// The recipe to follow instead in a directory, if the tables that are there call for another plan.
    ///
    /// # Errors
    /// If the directory cannot be read.
    fn suited_to(&self, _directory: &Directory) -> Result<Option<Box<dyn Recipe>>> {
        Ok(None)
    }

    /// The format version of its checkpoints. Those of another are not used.
    fn checkpoint_version(&self) -> u32 {
        FIRST_VERSION
    }

    /// Is called after a table that lasts has been built. It may make finished files smaller, with a receipt for each.
    ///
    /// # Errors
    /// If a file cannot be read or written.
    fn make_room(&self, _build: &Build, _ledger: &Ledger) -> Result<()> {
        Ok(())
    }

    /// The tables that are too many for the size asked for, once all are built.
    ///
    /// # Errors
    /// If a file cannot be read, or no table is small enough.
    fn surplus(&self, _build: &Build) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// A file that is deleted once the table at this place in the plan is whole, since that has taken over from it.
    fn superseded_by(&self, _table: usize) -> Option<ShardId> {
        None
    }
}
