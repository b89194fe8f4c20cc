//! The saved parts of a section that is not yet finished.
//!
//! Each is a file of the same container, with its blocks compressed. Unlike a checkpoint, one may be replaced by a later
//! state under the same name. One that is torn or stale is simply not used.

use super::checkpoint::INTERIM_LABEL;
use super::{Access, Draft, Shard, checkpoint};
use crate::compression::{self, Packer};
use crate::error::{Malformed, Result};
use crate::filesystem::Disk;
use std::path::PathBuf;
use std::sync::Arc;

/// zstd's levels: one that hardly does more than copy, and one that is quick and still shrinks planes of bits.
const COPYING: i32 = -1000;
const COMPRESSING: i32 = -3;

/// The interim files of the section that a draft will take next.
#[derive(Clone, Copy)]
pub struct Interim<'a> {
    draft: &'a Draft<'a>,
    level: i32,
}

impl<'a> Interim<'a> {
    /// It saves as quickly as it can.
    pub fn of(draft: &'a Draft<'a>) -> Interim<'a> {
        Interim { draft, level: COPYING }
    }

    /// It spends some time to write fewer bytes.
    #[must_use]
    pub fn compressing(self) -> Interim<'a> {
        Interim { level: COMPRESSING, ..self }
    }

    fn path(&self, name: &str) -> PathBuf {
        let label = format!("{INTERIM_LABEL}{}-{name}", self.draft.sections());
        self.draft.directory().part_file(&self.draft.header().id, &label)
    }

    /// Writes a file, in place of any other of this name.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, name: &str, summary: Vec<u8>, blocks: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<()> {
        let mut packer = Packer::new(self.level)?;
        let blocks = blocks.map(|block| packer.pack(&[block.as_ref()])).collect::<Result<_>>()?;
        self.draft.write_beside(&self.path(name), summary, blocks)
    }

    /// Shows `visit` each block of a file, none longer than `limit`, and returns its summary. Returns nothing if there is
    /// no whole file that was made from these very inputs, or if `visit` fails. It may have seen some blocks by then.
    pub fn load(
        &self,
        name: &str,
        limit: usize,
        mut visit: impl FnMut(Vec<u8>) -> Result<(), Malformed>,
    ) -> Option<Vec<u8>> {
        let file = Shard::open(Arc::new(Disk), &self.path(name), Access::Read).ok()?;
        let header = file.header();
        if !header.is_work_on(self.draft.header()) {
            return None;
        }
        let mut unpack = |block: &[u8]| compression::unpack(block, limit).and_then(|[bytes]| visit(bytes));
        file.scan(|block| unpack(block).map_err(file.blame(None))).ok()?;
        Some(header.summary.clone())
    }

    /// Whether there may be such a file, sound or not.
    pub fn has(&self, name: &str) -> bool {
        self.path(name).try_exists().unwrap_or(true)
    }

    /// Removes a file, if there is one.
    pub fn discard(&self, name: &str) {
        self.draft.discard(&self.path(name));
    }

    /// Removes the files of the sections that the draft already has.
    pub fn discard_earlier(&self) {
        let id = &self.draft.header().id;
        for path in checkpoint::paths_labelled(self.draft.directory(), id, INTERIM_LABEL) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let section =
                name.split_once(INTERIM_LABEL).and_then(|(_, rest)| rest.split('-').next()?.parse::<usize>().ok());
            if section.is_some_and(|section| section < self.draft.sections()) {
                self.draft.discard(&path);
            }
        }
    }
}
