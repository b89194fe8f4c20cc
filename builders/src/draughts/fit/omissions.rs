//! The panels that have been chosen to be left out, and the files that follow from that.

use super::layout::Layout;
use crate::{Build, machine};
use setrograde_formats::draughts::TableId;
use setrograde_formats::{Access, Directory, Header, Ledger, Receipt, Result, Shard};
use std::collections::{BTreeMap, BTreeSet};

/// The panels that each table is to leave out, by their numbers.
#[derive(Clone, Debug, Default)]
pub struct Omissions(pub(super) BTreeMap<String, BTreeSet<usize>>);

impl Omissions {
    fn of(&self, header: &Header) -> Option<(TableId, &BTreeSet<usize>)> {
        Some((TableId::named(&header.id.table)?, self.0.get(&header.id.table).filter(|panels| !panels.is_empty())?))
    }

    /// The length that a shard will have.
    pub(crate) fn length(&self, directory: &Directory, header: &Header) -> Result<u64> {
        let Some((id, panels)) = self.of(header) else { return Ok(header.length) };
        Ok(Layout::read(directory, id, header.clone())?.length_without(panels))
    }

    /// Writes a shard into a build's directory without its panels, if it has any to leave out. Returns whether it has.
    pub(crate) fn write(&self, directory: &Directory, shard: &Shard, build: &Build) -> Result<bool> {
        let Some((id, panels)) = self.of(shard.header()) else { return Ok(false) };
        Layout::read(directory, id, shard.header().clone())?.write_without(panels, shard, build)
    }

    /// Replaces the files of a build's directory that have panels to leave out. A receipt tells of each until it is recorded.
    pub(crate) fn apply(&self, build: &Build, game: &str, ledger: &Ledger) -> Result<()> {
        let directory = build.store.directory();
        let receipts = Ledger::read(directory, game);
        for id in directory.shards(game)?.iter().filter(|id| self.0.get(&id.table).is_some_and(|set| !set.is_empty())) {
            if self.write(directory, &directory.open_with(id, Access::Read)?, build)? {
                let version = env!("CARGO_PKG_VERSION").into();
                let free = Receipt { version, finished: machine::now(), cpu_seconds: 0.0, operations: 0 };
                ledger.add(id, receipts.get(id).unwrap_or(&free))?;
            }
        }
        Ok(())
    }
}
