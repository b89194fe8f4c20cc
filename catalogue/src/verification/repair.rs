//! What mends a failure. Taken in the order given, the repairs leave a directory that passes.

use crate::game::Game;
use crate::requests::BuildRequest;
use setrograde_formats::{Directory, Manifest, ShardId};
use setrograde_verify::{Failure, Remedy};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// A failure, and what mends it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// What is wrong.
    pub failure: Failure,
    /// What to do, in order.
    pub steps: Vec<RepairStep>,
    /// Repairs sort by it into the order in which they must be made.
    pub(super) remedy: Remedy,
}

/// One step of a [`Repair`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RepairStep {
    /// Move this out of the way. It is nothing of ours, or is in the wrong place, so someone may want it.
    SetAside(PathBuf),
    /// Delete this shard, which has been shown to be wrong. Its checksums are right, so a build would keep it.
    Remove(PathBuf),
    /// Run this build of the game of this name.
    Build(&'static str, BuildRequest),
    /// Write the directory's records again, by [`Build::record`](setrograde_builders::Build::record).
    Record,
}

/// The repairs of a game's failures; or, with no game, of those of the directory's records. `listed` are the shards that
/// the records know.
pub(super) fn of(
    game: Option<&Game>,
    directory: &Directory,
    listed: &[ShardId],
    failures: Vec<Failure>,
) -> Vec<Repair> {
    let shards = game.filter(|_| !failures.is_empty()).map(|game| Shards::of(game, directory));
    let whole = shards.as_ref().map(|shards| whole_tables(shards, directory, listed)).unwrap_or_default();
    let mut repairs: Vec<Repair> = Vec::new();
    for failure in failures {
        // Finding a remedy may read the file through, and one file can have many wrong values.
        let is_alike =
            |earlier: &&Repair| earlier.failure.file == failure.file && earlier.failure.cause == failure.cause;
        let repair = match repairs.iter().find(is_alike) {
            Some(earlier) => Repair { failure, ..earlier.clone() },
            None => {
                let remedy = remedy(shards.as_ref(), directory, &failure);
                Repair { failure, steps: steps(game, directory, &whole, &remedy), remedy }
            }
        };
        repairs.push(repair);
    }
    repairs
}

/// The shards that builds of a game make in a directory.
struct Shards<'a> {
    game: &'a Game,
    /// The numbers that builds have chosen, by the word of the files or else of the manifest.
    chosen: BTreeMap<String, usize>,
}

impl<'a> Shards<'a> {
    fn of(game: &'a Game, directory: &Directory) -> Shards<'a> {
        let mut chosen = BTreeMap::new();
        if game.jobs.has_any_number_of_shards() {
            let recorded = Manifest::read(directory).ok().flatten().into_iter().flat_map(|manifest| manifest.tables);
            chosen.extend(recorded.map(|(table, record)| (table, record.shards as usize)));
            let present = directory.shards(game.name()).unwrap_or_default();
            let headers = present.iter().rev().filter_map(|id| directory.header(id).ok());
            chosen.extend(headers.map(|header| (header.id.table, header.shards as usize)));
        }
        Shards { game, chosen }
    }

    fn count(&self, table: &str) -> usize {
        match self.game.jobs.shards(table) {
            0 => 0,
            usual => self.chosen.get(table).copied().unwrap_or(usual),
        }
    }

    fn has(&self, id: &ShardId) -> bool {
        id.game() == self.game.name() && (id.number as usize) < self.count(&id.table)
    }
}

fn remedy(shards: Option<&Shards>, directory: &Directory, failure: &Failure) -> Remedy {
    match Remedy::of(directory, failure) {
        Remedy::Replace(id) | Remedy::Renew(id) | Remedy::Build(id)
            if !shards.is_some_and(|shards| shards.has(&id)) =>
        {
            let path = directory.file(&id);
            if path.exists() { Remedy::SetAside(path) } else { Remedy::Record }
        }
        remedy => remedy,
    }
}

fn steps(game: Option<&Game>, directory: &Directory, whole: &BTreeSet<String>, remedy: &Remedy) -> Vec<RepairStep> {
    let builds = |id: &ShardId| {
        let Some(game) = game else { return Vec::new() };
        let tables = last_to_build(game, &id.table, whole);
        let requests = tables.iter().filter_map(|table| game.jobs.build_of_table(table));
        requests.map(|request| RepairStep::Build(game.name(), request)).collect()
    };
    match remedy {
        Remedy::SetAside(path) => vec![RepairStep::SetAside(path.clone())],
        Remedy::Replace(id) => [vec![RepairStep::Remove(directory.file(id))], builds(id)].concat(),
        Remedy::Renew(id) => [vec![RepairStep::SetAside(directory.file(id))], builds(id)].concat(),
        Remedy::Build(id) => builds(id),
        Remedy::Record => vec![RepairStep::Record],
    }
}

/// The tables of which every shard is present or recorded. To name any other would start a long build that nobody asked for.
fn whole_tables(shards: &Shards, directory: &Directory, listed: &[ShardId]) -> BTreeSet<String> {
    let present = directory.shards(shards.game.name()).unwrap_or_default();
    let known: BTreeSet<&ShardId> = present.iter().chain(listed).filter(|id| shards.has(id)).collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for id in known {
        *counts.entry(&id.table).or_default() += 1;
    }
    counts.retain(|table, count| *count == shards.count(table));
    counts.into_keys().map(String::from).collect()
}

/// The fewest tables whose builds go through a table and all that were made from it. If it changes, so must they.
fn last_to_build(game: &Game, table: &str, whole: &BTreeSet<String>) -> Vec<String> {
    let inputs: Vec<(&String, Vec<String>)> = whole.iter().map(|table| (table, game.jobs.inputs(table))).collect();
    let mut affected = BTreeSet::from([table.to_owned()]);
    while let Some((table, _)) = inputs
        .iter()
        .find(|(table, inputs)| !affected.contains(*table) && inputs.iter().any(|input| affected.contains(input)))
    {
        affected.insert((*table).clone());
    }
    let on_the_way: BTreeSet<String> = affected.iter().flat_map(|table| game.jobs.built_before(table)).collect();
    affected.difference(&on_the_way).cloned().collect()
}
