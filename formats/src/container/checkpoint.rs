//! The saved pieces of an unfinished shard.
//!
//! A checkpoint is a file of the same container, and is named for the sections that it holds. Builds are reproducible, so
//! a name stands for the same bytes whoever writes it: two builders of one shard never replace each other's work with
//! anything else, and a third can go on from the checkpoints of both. One that is torn or stale is simply not used.

use super::{Access, Header, Shard, ShardId};
use crate::bytes::{Cursor, put_number, put_string};
use crate::filesystem::Disk;
use crate::{Digest, Directory};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How the label of an [interim](super::interim) file starts.
pub(super) const INTERIM_LABEL: &str = "during-";

pub(super) struct Checkpoint {
    pub file: Shard,
    /// How many sections come before its own.
    pub first_section: usize,
    /// What the builder needs to go on after them.
    pub state: Vec<u8>,
    /// The content hash of each of its sections.
    pub digests: Vec<Digest>,
}

/// Where the checkpoint with these sections of a shard goes.
pub(super) fn path(directory: &Directory, id: &ShardId, sections: Range<usize>) -> PathBuf {
    directory.part_file(id, &format!("from-{}-to-{}", sections.start, sections.end))
}

/// The files that look like checkpoints of a shard. Their headers say which sections they hold, so the end of the name
/// does not matter.
pub(super) fn paths(directory: &Directory, id: &ShardId) -> Vec<PathBuf> {
    paths_labelled(directory, id, "from-")
}

/// The unfinished work of a shard whose label starts so.
pub(super) fn paths_labelled(directory: &Directory, id: &ShardId, label: &str) -> Vec<PathBuf> {
    let start = format!("{}.{label}", id.file_name());
    let is_ours = |name: &&String| name.starts_with(&start) && name.ends_with(".part");
    let names = directory.work_names(id.game()).unwrap_or_default();
    names.iter().filter(is_ours).map(|name| directory.work(id.game()).join(name)).collect()
}

/// The summary in a checkpoint's header.
pub(super) fn summary(first_section: usize, state: &[u8], digests: &[Digest]) -> Vec<u8> {
    let mut summary = Vec::new();
    put_number(&mut summary, first_section as u64);
    put_string(&mut summary, state);
    summary.extend(digests.iter().flat_map(|digest| digest.0));
    summary
}

impl Checkpoint {
    /// Reads the header of a checkpoint, if it is one of this shard, made from these very inputs.
    fn open(path: &Path, draft: &Header) -> Option<Checkpoint> {
        let file = Shard::open(Arc::new(Disk), path, Access::Read).ok()?;
        let header = file.header();
        if !header.is_work_on(draft) {
            return None;
        }
        let mut cursor = Cursor(&header.summary);
        let first_section = cursor.at_most(u32::MAX as usize).ok()?;
        let state = cursor.string().ok()?.to_vec();
        let (digests @ [_, ..], []) = cursor.0.as_chunks() else { return None };
        let digests = digests.iter().copied().map(Digest).collect();
        Some(Checkpoint { file, first_section, state, digests })
    }

    /// How many sections the shard has after it.
    fn end(&self) -> usize {
        self.first_section + self.digests.len()
    }

    /// A draft's checkpoints by their first section. Of those that start together, the first is the one from which
    /// checkpoints lead furthest.
    pub fn all_in_order(directory: &Directory, draft: &Header) -> Vec<Checkpoint> {
        let mut all: Vec<_> = paths(directory, &draft.id).iter().filter_map(|path| Self::open(path, draft)).collect();
        all.sort_by_key(|checkpoint| Reverse(checkpoint.first_section));
        let mut furthest_from = HashMap::new();
        for checkpoint in &all {
            let furthest = furthest_from.get(&checkpoint.end()).copied().unwrap_or(checkpoint.end());
            let best = furthest_from.entry(checkpoint.first_section).or_insert(furthest);
            *best = furthest.max(*best);
        }
        all.sort_by_key(|checkpoint| {
            let furthest = furthest_from.get(&checkpoint.end()).copied().unwrap_or(checkpoint.end());
            (checkpoint.first_section, Reverse(furthest))
        });
        all
    }
}
