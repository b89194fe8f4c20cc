//! Compares a game's files with a published list of hashes.

use crate::{Failure, Report};
use rayon::prelude::*;
use serde::Serialize;
use setrograde_formats::bridge::{Form, Layout, Level, Tables};
use setrograde_formats::internal::hash_file;
use setrograde_formats::{Cache, Digest, Directory, Error, Result, ShardId};
use std::collections::BTreeMap;

/// The cause of a failure for a file that is not the one of the list.
pub(crate) const UNLIKE: &str = "it differs from the published hash";

/// How a directory's files compare with a list of hashes. Each is a path inside the directory.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Those that have the hash of the list.
    pub matched: Vec<String>,
    /// Those that have another.
    pub different: Vec<String>,
    /// Bridge shards that are in place. The list has no hash for them, since it is of the packed form.
    pub in_place: Vec<String>,
    /// Those whose names the list lacks.
    pub unlisted: Vec<String>,
}

enum Verdict {
    Matched,
    Different,
    InPlace,
    Unlisted,
}

fn is_in_place(directory: &Directory, id: &ShardId) -> bool {
    let Some((level, Layout::Sets)) = Level::of_table(&id.table) else { return false };
    let form = Tables::new(directory.clone(), Cache::new(0)).form(level, id.number as usize);
    matches!(form, Ok(Form::InPlace))
}

fn judge(directory: &Directory, id: &ShardId, published: Option<&Digest>) -> Result<Verdict> {
    let Some(published) = published else { return Ok(Verdict::Unlisted) };
    if is_in_place(directory, id) {
        return Ok(Verdict::InPlace);
    }
    match hash_file(&directory.file(id)) {
        Ok(hash) if hash == *published => Ok(Verdict::Matched),
        Ok(_) | Err(Error::Damaged(_) | Error::Missing(_)) => Ok(Verdict::Different),
        Err(error) => Err(error),
    }
}

/// Hashes each file of a game, and adds it to a comparison. No word of the directory's own records is taken.
///
/// # Errors
/// If the system refuses a read.
pub fn check_published(
    directory: &Directory,
    game: &str,
    hashes: &BTreeMap<ShardId, Digest>,
    comparison: &mut Comparison,
) -> Result<Report> {
    let ids = directory.shards(game)?;
    let verdicts: Vec<Verdict> =
        ids.par_iter().map(|id| judge(directory, id, hashes.get(id))).collect::<Result<_>>()?;
    let mut report = Report::of(format!("{game}: files, against the published hashes"));
    for (id, verdict) in ids.iter().zip(verdicts) {
        let files = match verdict {
            Verdict::Matched => {
                report.count(None);
                &mut comparison.matched
            }
            Verdict::Different => {
                report.count(Some(Failure::of_file(id, UNLIKE)));
                &mut comparison.different
            }
            Verdict::InPlace => &mut comparison.in_place,
            Verdict::Unlisted => &mut comparison.unlisted,
        };
        files.push(id.to_string());
    }
    Ok(report)
}
