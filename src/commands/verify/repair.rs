//! The commands that mend what `verify` has found. Run in the order given, they leave a directory that passes.

use crate::games::Game;
use crate::output::{command, shell_path};
use setrograde::formats::{Directory, ShardId};
use setrograde::verify::Failure;
use setrograde::verify::internal::Remedy;
use std::collections::{BTreeMap, BTreeSet};

/// A failure, and the command for it.
pub struct Repair {
    pub failure: Failure,
    pub remedy: Remedy,
    pub command: String,
}

/// The repairs of a game's failures; or, with no game, of those of the directory's records. `listed` are the shards that
/// the records know.
pub fn of(game: Option<&dyn Game>, directory: &Directory, listed: &[ShardId], failures: Vec<Failure>) -> Vec<Repair> {
    let whole = game.map(|game| whole_tables(game, directory, listed)).unwrap_or_default();
    let mut repairs: Vec<Repair> = Vec::new();
    for failure in failures {
        // Finding a remedy may read the file through, and one file can have many wrong values.
        let is_alike =
            |earlier: &&Repair| (&earlier.failure.file, &earlier.failure.cause) == (&failure.file, &failure.cause);
        let (remedy, command) = match repairs.iter().find(is_alike) {
            Some(earlier) => (earlier.remedy.clone(), earlier.command.clone()),
            None => {
                let remedy = match Remedy::of(directory, &failure) {
                    Remedy::Replace(id) | Remedy::Build(id) if !game.is_some_and(|game| game.has_shard(&id)) => {
                        let path = directory.file(&id);
                        if path.exists() { Remedy::SetAside(path) } else { Remedy::Record }
                    }
                    remedy => remedy,
                };
                let command = words(game, directory, &whole, &remedy);
                (remedy, command)
            }
        };
        repairs.push(Repair { failure, remedy, command });
    }
    repairs
}

fn words(game: Option<&dyn Game>, directory: &Directory, whole: &BTreeSet<String>, remedy: &Remedy) -> String {
    let dir = directory.root();
    let builds = |id: &ShardId| {
        let build = |game: &dyn Game, table: &str| {
            Some(command(format!("build {} {}", game.name(), game.build_arguments(table)?), dir))
        };
        let builds = game.into_iter().flat_map(|game| {
            last_to_build(game, &id.table, whole).into_iter().filter_map(move |table| build(game, &table))
        });
        builds.collect::<Vec<_>>().join(" && ")
    };
    match remedy {
        Remedy::SetAside(path) => {
            let folder = shell_path(&dir.join("set-aside.XXXXXX"));
            format!("mv -- {} \"$(mktemp -d -- {folder})\"", shell_path(path))
        }
        Remedy::Replace(id) => format!("rm -f -- {} && {}", shell_path(&directory.file(id)), builds(id)),
        Remedy::Build(id) => builds(id),
        Remedy::Record => command("manifest", dir),
    }
}

/// The tables of which every shard is present or recorded. To name any other would start a long build that nobody asked for.
fn whole_tables(game: &dyn Game, directory: &Directory, listed: &[ShardId]) -> BTreeSet<String> {
    let present = directory.shards(game.name()).unwrap_or_default();
    let known: BTreeSet<&ShardId> = present.iter().chain(listed).filter(|id| game.has_shard(id)).collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    known.into_iter().for_each(|id| *counts.entry(&id.table).or_default() += 1);
    counts.into_iter().filter(|&(table, count)| count == game.shards(table)).map(|(table, _)| table.into()).collect()
}

/// The fewest tables whose builds go through a table and all that were made from it. If it changes, so must they.
fn last_to_build(game: &dyn Game, table: &str, whole: &BTreeSet<String>) -> Vec<String> {
    let inputs: Vec<(&String, Vec<String>)> = whole.iter().map(|table| (table, game.inputs(table))).collect();
    let mut affected = BTreeSet::from([table.to_owned()]);
    while let Some((table, _)) = inputs
        .iter()
        .find(|(table, inputs)| !affected.contains(*table) && inputs.iter().any(|input| affected.contains(input)))
    {
        affected.insert((*table).clone());
    }
    let on_the_way: BTreeSet<String> = affected.iter().flat_map(|table| game.built_before(table)).collect();
    affected.difference(&on_the_way).cloned().collect()
}
