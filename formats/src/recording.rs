//! Brings a directory's [`Manifest`] up to date with the files that it has.

use crate::draughts::format_1;
use crate::{
    Access, Directory, Error, FIRST_VERSION, FileRecord, Header, Manifest, Result, SUMS, ShardId, Store, TableRecord,
    is_aside, parse_sums, read_record,
};
use std::collections::{BTreeMap, BTreeSet};

impl Manifest {
    /// Records the shards that a game has now. `rebuilt` says which were written since the last record.
    ///
    /// A file that is gone keeps its record, so that it stays missing until it is built again.
    ///
    /// # Errors
    /// If a file cannot be read or written, or the manifest is of a newer format.
    pub fn update(store: &Store, game: &str, rebuilt: impl Fn(&ShardId) -> bool) -> Result<()> {
        Self::update_games(store, Some(game), &rebuilt)
    }

    /// Records every game, with every file hashed afresh. It forgets the tables that have no file left.
    ///
    /// # Errors
    /// As [`update`](Self::update), and if the records are not ours.
    pub fn renew(store: &Store) -> Result<()> {
        store.check_is_ours()?;
        Self::update_games(store, None, &|_| true)
    }

    fn update_games(store: &Store, game: Option<&str>, rebuilt: &dyn Fn(&ShardId) -> bool) -> Result<()> {
        let directory = store.directory();
        let _lock = store.lock_records()?;
        let mut manifest = match Manifest::read(directory) {
            Ok(Some(manifest)) => manifest,
            Ok(None) | Err(Error::Damaged(_)) => Manifest { version: FIRST_VERSION, tables: BTreeMap::new() },
            Err(error) => return Err(error),
        };
        if manifest.check_sums(directory).is_err() {
            manifest.keep_only_missing(directory);
        }
        let is_updated = |folder: &str| game.is_none_or(|game| game == folder);
        let mut present = Vec::new();
        for name in directory.names("")? {
            let path = directory.root().join(&name);
            if is_aside(&name) {
                store.discard(&path);
            } else if game == Some(&name) {
                present.extend(directory.shards(&name)?);
            } else if path.is_dir() {
                // Other games are recorded too, in case the manifest was lost. Unrelated folders may be unreadable.
                present.extend(directory.shards(&name).unwrap_or_default());
            }
        }
        let has_a_file: BTreeSet<&str> = present.iter().map(|id| id.table.as_str()).collect();
        let is_migrated = |table: &str| format_1::named(table).is_some_and(|new| has_a_file.contains(&*new.name()));
        manifest.tables.retain(|table, _| has_a_file.contains(table.as_str()) || game.is_some() && !is_migrated(table));
        for id in &present {
            if is_updated(id.game()) || manifest.file(id).is_none() {
                manifest.record(directory, id, rebuilt(id))?;
            }
        }
        for (name, bytes) in [(Self::FILE, manifest.json()), (SUMS, manifest.sums().into_bytes())] {
            if read_record(directory, name).ok().as_ref() != Some(&bytes) {
                store.publish_bytes(game.unwrap_or_default(), &directory.root().join(name), &bytes)?;
            }
        }
        Ok(())
    }

    /// Where the two records differ, either may be the damaged one. Only what the files cannot tell again is kept.
    fn keep_only_missing(&mut self, directory: &Directory) {
        let sums = read_record(directory, SUMS).ok().map(|sums| parse_sums(&sums));
        for (name, table) in &mut self.tables {
            table.files.retain(|&number, _| {
                let id = ShardId { table: name.clone(), number };
                !directory.file(&id).exists() && sums.as_ref().is_none_or(|sums| sums.contains_key(&id))
            });
        }
        self.tables.retain(|_, table| !table.files.is_empty());
    }

    /// A damaged file gets no new record, so that `sha256sum` still finds it out. Nor does one that we cannot read.
    fn record(&mut self, directory: &Directory, id: &ShardId, rebuilt: bool) -> Result<()> {
        let shard = match directory.open_with(id, Access::Read) {
            Err(Error::Damaged(_) | Error::Missing(_) | Error::NewerFormat { .. }) => return Ok(()),
            shard => shard?,
        };
        let header = shard.header();
        let is_same = |table: &TableRecord| (table.shards, &table.inputs) == (header.shards, &header.inputs);
        if !rebuilt
            && self.file(id).is_some_and(|old| old.describes(header))
            && self.tables.get(&id.table).is_some_and(is_same)
        {
            return Ok(());
        }
        match shard.scan(|_| Ok(())) {
            Err(Error::Damaged(_)) => return Ok(()),
            result => result?,
        }
        let mut files = self.tables.remove(&id.table).map(|table| table.files).unwrap_or_default();
        // The table may have been built again in fewer shards.
        files.retain(|&number, _| number < header.shards);
        files.insert(id.number, FileRecord::of(&shard)?);
        self.tables
            .insert(id.table.clone(), TableRecord { shards: header.shards, inputs: header.inputs.clone(), files });
        Ok(())
    }
}

impl FileRecord {
    fn describes(&self, header: &Header) -> bool {
        (self.bytes, self.content, self.inputs) == (header.length, header.content, header.inputs_content)
    }
}
