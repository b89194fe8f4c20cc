//! Checks a game's files without looking at a value: checksums, lengths, inputs, and the directory's records.

use crate::expected::{Expected, Standing};
use crate::records::Records;
use crate::{Failure, FailureKind, Report};
use rayon::prelude::*;
use setrograde_formats::{
    Access, Contents, Directory, Error, Header, Manifest, Result, ShardId, is_aside, refuse_newer,
};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

const STRAY: &str = "it is a stray file, of no table";

/// A file with right checksums.
struct Sound {
    header: Header,
    /// Whether a build or a conversion wrote it, and was killed before it could tell the manifest.
    is_unrecorded: bool,
}

/// Reads every file of a game through. The records, which all games share, have their own [report](Records::report).
///
/// # Errors
/// If the system refuses a read, or a file is of a newer format. Damage is no error: it is in the report.
pub fn check_bytes(directory: &Directory, game: &str, records: &Records) -> Result<Report> {
    let mut report = Report::of(format!("{game}: files, by checksum, length and inputs"));
    let mut ids = list(directory, game, &mut report)?;
    ids.extend(records.listed.iter().filter(|id| id.game() == game).cloned());
    let expected = Expected::new(directory, game, records);
    let read = |id: &ShardId| {
        let file = match check_file(&expected, id) {
            Ok(sound) => Ok(sound),
            Err(error) => Err(Failure::of_error(error, directory.root())?),
        };
        Ok((id.clone(), file))
    };
    let files: BTreeMap<ShardId, Result<Sound, Failure>> = ids.par_iter().map(read).collect::<Result<_>>()?;

    let mut tables: BTreeMap<&str, Vec<&Header>> = BTreeMap::new();
    files.values().flatten().for_each(|file| tables.entry(&file.header.id.table).or_default().push(&file.header));
    let mut contents = Contents::default();
    for (name, headers) in &tables {
        let shards = headers[0].shards as usize;
        if headers.len() == shards {
            contents.insert(name, headers.iter().map(|header| header.content));
        } else if files.keys().filter(|id| id.table == *name).count() < shards {
            report.notes.push(format!("{name} is unfinished: it has {} of its {shards} shards", headers.len()));
        }
    }
    let failed: BTreeSet<&str> = files.iter().filter(|(_, file)| file.is_err()).map(|(id, _)| &*id.table).collect();
    for (id, file) in &files {
        match file {
            Ok(sound) => report.count(check_inputs(&sound.header, &contents, &failed)),
            Err(failure) => {
                report.count(Some(failure.clone()));
                // Something else is in the shard's place. That is one fault, and the lack of the shard is another.
                if failure.kind == FailureKind::InTheWay && records.listed.contains(id) {
                    report.count(Some(Failure::of_missing(id)));
                }
            }
        }
    }
    let mut unrecorded = files.values().flatten().filter(|file| file.is_unrecorded);
    if let Some(first) = unrecorded.next() {
        let others = unrecorded.count();
        let cause = format!("it is out of date: {} and {others} other files are sound, but newer", first.header.id);
        report.count(Some(Failure::of_file(Manifest::FILE, cause)));
    }
    if records.are_absent() && !files.is_empty() {
        report.notes.push("no finished build has written a manifest here".into());
    }
    Ok(report)
}

/// A name as a report gives it, with `\xNN` for each byte that is not UTF-8.
pub(crate) fn printable(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The shards that the names in a game's folder stand for. Any other name is a failure.
fn list(directory: &Directory, game: &str, report: &mut Report) -> Result<BTreeSet<ShardId>> {
    let folder = directory.root().join(game);
    if !folder.is_dir() {
        if folder.exists() {
            report.count(Some(Failure::of_kind(FailureKind::InTheWay, game, STRAY)));
        } else if folder.is_symlink() {
            return Err(Error::Refused(format!(
                "{} is a link to nothing: mount its disk, or remove it",
                folder.display()
            )));
        }
        return Ok(BTreeSet::new());
    }
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let names: BTreeSet<_> = entries.map_err(Error::io("list", &folder))?;
    let mut ids = BTreeSet::new();
    for name in names {
        let file = format!("{game}/{}", printable(&name));
        if let Some(id) = ShardId::from_file(&file) {
            ids.insert(id);
        } else if name.to_str().is_some_and(is_aside) {
            report.notes.push(format!("{file:?} is still being written, or else the next build will remove it"));
        } else {
            refuse_newer(&folder.join(&name))?;
            report.count(Some(Failure::of_kind(FailureKind::InTheWay, file, STRAY)));
        }
    }
    Ok(ids)
}

fn check_file(expected: &Expected, id: &ShardId) -> Result<Sound> {
    let shard = expected.directory.open_with(id, Access::Read)?;
    shard.scan(|_| Ok(()))?;
    Ok(Sound { header: shard.header().clone(), is_unrecorded: expected.check(&shard)? == Standing::Unrecorded })
}

/// A table that has `failed` already is not held against those that were built from it.
fn check_inputs(header: &Header, contents: &Contents, failed: &BTreeSet<&str>) -> Option<Failure> {
    let what = match contents.of_inputs(&header.inputs) {
        Some(inputs) if inputs == header.inputs_content => return None,
        Some(_) => "other tables than those now present".into(),
        None => {
            let is_absent = |input: &&String| contents.table(input).is_none() && !failed.contains(input.as_str());
            format!("{}, which is not all here", header.inputs.iter().find(is_absent)?)
        }
    };
    Some(Failure::of_kind(FailureKind::Stale, &header.id, format!("it was built from {what}")))
}
