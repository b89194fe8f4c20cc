//! Compares a game's files with a published list of hashes.

use crate::{Failure, FailureKind, Report};
use rayon::prelude::*;
use serde::Serialize;
use setrograde_formats::bridge::{ENGINE_TRICKS, Form, Layout, Level, Tables};
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::values::{Panel, Summary};
use setrograde_formats::draughts::{ShardSize, TableId};
use setrograde_formats::{Cache, Digest, Directory, Error, Result, ShardId, hash_file, parse_sums};
use std::collections::BTreeMap;

/// A list of hashes. A Bridge shard has the same name in both forms, so a name may have several.
#[derive(Debug, Default)]
pub struct Hashes(BTreeMap<ShardId, Vec<Digest>>);

impl Hashes {
    /// Reads a list as `sha256sum` writes one, as far as its lines can be read.
    pub fn parse(list: &str) -> Hashes {
        let mut hashes = Hashes::default();
        for (id, hash) in list.lines().flat_map(|line| parse_sums(line.as_bytes())) {
            hashes.0.entry(id).or_default().push(hash);
        }
        hashes
    }
}

/// How a directory's files compare with a list of hashes. Each is a path inside the directory.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Those that have a hash of the list.
    pub matched: Vec<String>,
    /// Those that have another.
    pub different: Vec<String>,
    /// Those that the list says nothing of.
    pub unlisted: Vec<String>,
}

enum Verdict {
    Matched,
    Different,
    Unlisted,
}

/// Only what a plain build makes is published: the larger Bridge tables packed, and draughts whole, in shards of the usual size.
fn is_unpublished_form(directory: &Directory, id: &ShardId) -> bool {
    if let Some(table) = TableId::named(&id.table) {
        let Ok(header) = directory.header(id) else { return false };
        let leaves_out = |summary: Summary| summary.panels.contains(&Panel::LEFT_OUT);
        return header.shards as usize != ShardSize::default().shards(table)
            || table == table.values() && Summary::read(&mut Cursor(&header.summary)).is_ok_and(leaves_out);
    }
    let Some((level, Layout::Sets)) = Level::of_table(&id.table) else { return false };
    let tables = Tables::new(directory.clone(), Cache::new(0));
    level.tricks > ENGINE_TRICKS && matches!(tables.form(level, id.number as usize), Ok(Form::Engine))
}

fn judge(directory: &Directory, id: &ShardId, hashes: &Hashes) -> Result<Verdict> {
    let Some(published) = hashes.0.get(id) else { return Ok(Verdict::Unlisted) };
    match hash_file(&directory.file(id)) {
        Ok(hash) if published.contains(&hash) => Ok(Verdict::Matched),
        Ok(_) if is_unpublished_form(directory, id) => Ok(Verdict::Unlisted),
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
    hashes: &Hashes,
    comparison: &mut Comparison,
) -> Result<Report> {
    let ids = directory.shards(game)?;
    let verdicts: Vec<Verdict> = ids.par_iter().map(|id| judge(directory, id, hashes)).collect::<Result<_>>()?;
    let mut report = Report::of(format!("{game}: files, against the published hashes"));
    for (id, verdict) in ids.iter().zip(verdicts) {
        let files = match verdict {
            Verdict::Matched => {
                report.count(None);
                &mut comparison.matched
            }
            Verdict::Different => {
                report.count(Some(Failure::of_kind(
                    FailureKind::Unpublished,
                    id,
                    "it differs from the published hash",
                )));
                &mut comparison.different
            }
            Verdict::Unlisted => &mut comparison.unlisted,
        };
        files.push(id.to_string());
    }
    Ok(report)
}
