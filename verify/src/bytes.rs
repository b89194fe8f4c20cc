//! Checks a game's files without looking at a value: checksums, lengths, inputs, and the directory's records.

use crate::{Failure, Report};
use rayon::prelude::*;
use setrograde_formats::{Access, Contents, Directory, Header, Manifest, Result, ShardId};
use std::collections::{BTreeMap, BTreeSet};

/// Reads every file of a game through.
///
/// # Errors
/// If the system refuses a read. Damage is no error: it is in the report.
pub fn check_bytes(directory: &Directory, game: &str) -> Result<Report> {
    let mut report = Report::of(format!("{game}: files, by checksum, length and inputs"));
    let manifest = match Manifest::read(directory) {
        Ok(manifest) => manifest,
        Err(error) => {
            report.count(Some(Failure::of_error(error, directory.root())?));
            None
        }
    };
    let mut ids: BTreeSet<ShardId> = manifest.iter().flat_map(Manifest::files).map(|(id, _)| id).collect();
    ids.retain(|id| id.game() == game);
    for file in directory.names(game)?.iter().map(|name| format!("{game}/{name}")) {
        match ShardId::from_file(&file) {
            Some(id) => drop(ids.insert(id)),
            None => report.count(Some(Failure::of_file(file, "it is a stray file, of no table"))),
        }
    }
    let read = |id: &ShardId| match check_file(directory, id, manifest.as_ref()) {
        Ok(header) => Ok((id.clone(), Ok(header))),
        Err(error) => Failure::of_error(error, directory.root()).map(|failure| (id.clone(), Err(failure))),
    };
    let files: BTreeMap<ShardId, Result<Header, Failure>> = ids.par_iter().map(read).collect::<Result<_>>()?;

    let mut tables: BTreeMap<&str, Vec<&Header>> = BTreeMap::new();
    files.values().flatten().for_each(|header| tables.entry(&header.id.table).or_default().push(header));
    let mut contents = Contents::default();
    for (name, headers) in &tables {
        let shards = headers[0].shards as usize;
        if headers.len() == shards {
            contents.insert(name, headers.iter().map(|header| header.content));
        } else if files.keys().filter(|id| id.table == *name).count() < shards {
            report.notes.push(format!("{name} is unfinished: it has {} of its {shards} shards", headers.len()));
        }
    }
    let is_reported = |table: &String| files.iter().any(|(id, file)| id.table == *table && file.is_err());
    for file in files.values() {
        report.count(match file {
            Err(failure) => Some(failure.clone()),
            Ok(header) => match contents.of_inputs(&header.inputs) {
                Some(inputs) if inputs != header.inputs_content => {
                    Some(Failure::of_file(&header.id, "it was built from other tables than those now present"))
                }
                Some(_) => None,
                None => (header.inputs.iter().find(|input| contents.table(input).is_none() && !is_reported(input)))
                    .map(|input| {
                        Failure::of_file(&header.id, format!("it was built from {input}, which is not all here"))
                    }),
            },
        });
    }
    match manifest {
        Some(manifest) => {
            if let Err(error) = manifest.check_sums(directory) {
                report.count(Some(Failure::of_error(error, directory.root())?));
            }
        }
        // A manifest is written before the list, so only damage leaves a list without one.
        None if files.keys().any(|id| directory.lists(id)) && !directory.root().join(Manifest::FILE).exists() => {
            report.count(Some(Failure::of_file(Manifest::FILE, "it is missing")));
        }
        None if !files.is_empty() => report.notes.push("no finished build has written a manifest here".into()),
        None => {}
    }
    Ok(report)
}

fn check_file(directory: &Directory, id: &ShardId, manifest: Option<&Manifest>) -> Result<Header> {
    let shard = directory.open_with(id, Access::Read)?;
    shard.scan(|_| Ok(()))?;
    manifest.iter().try_for_each(|manifest| manifest.check(directory, &shard))?;
    Ok(shard.header().clone())
}
