//! The directory's record of its files: `manifest.json`, and the same hashes as `SHA256SUMS`.

use crate::container::MOST_SHARDS;
use crate::directory::SUMS;
use crate::draughts::format_1;
use crate::error::{Error, Result};
use crate::records::{hash_file, parse_sums, read_record};
use crate::store::is_aside;
use crate::version::check_version;
use crate::{Access, Digest, Directory, FIRST_VERSION, Header, Shard, ShardId, Store};
use serde::{Deserialize, Serialize};
use setrograde_games::quote;
use std::collections::{BTreeMap, BTreeSet};

const NAME: &str = "manifest.json";

/// Every finished shard. It holds no time or tool version, so equal tables have equal manifests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The format version.
    pub version: u32,
    /// By name.
    pub tables: BTreeMap<String, TableRecord>,
}

/// What the manifest says of one table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRecord {
    /// How many shards it has when it is finished.
    pub shards: u32,
    /// The tables that it is built from.
    pub inputs: Vec<String>,
    /// By shard number.
    pub files: BTreeMap<u32, FileRecord>,
}

/// What the manifest says of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    /// Its length.
    pub bytes: u64,
    /// The hash of its bytes.
    pub sha256: Digest,
    /// The hash of its decoded content.
    pub content: Digest,
    /// The hash of the content that it was built from.
    pub inputs: Digest,
}

impl FileRecord {
    fn of(shard: &Shard) -> Result<FileRecord> {
        let sha256 = hash_file(shard.path())?;
        let header = shard.header();
        Ok(FileRecord { bytes: header.length, sha256, content: header.content, inputs: header.inputs_content })
    }

    fn describes(&self, header: &Header) -> bool {
        (self.bytes, self.content, self.inputs) == (header.length, header.content, header.inputs_content)
    }
}

impl Manifest {
    /// Its name in a directory.
    pub const FILE: &str = NAME;

    /// Compares a file with all that the manifest says of it, if that is anything.
    ///
    /// # Errors
    /// If they differ, or it cannot be read.
    pub fn check(&self, directory: &Directory, shard: &Shard) -> Result<()> {
        let header = shard.header();
        let (Some(table), Some(file)) = (self.tables.get(&header.id.table), self.file(&header.id)) else {
            return Ok(());
        };
        let found = FileRecord::of(shard)?;
        if found.sha256 != file.sha256 {
            return Err(Error::damaged(shard.path(), None, "it is not the file that the manifest records"));
        } else if (&found, header.shards, &header.inputs) != (file, table.shards, &table.inputs) {
            return Err(Error::damaged(&directory.root().join(NAME), None, format!("it misdescribes {}", header.id)));
        }
        Ok(())
    }

    /// Reads a directory's manifest, if it has one.
    ///
    /// # Errors
    /// If it is unreadable, damaged or of a newer format.
    pub fn read(directory: &Directory) -> Result<Option<Manifest>> {
        /// The one field that every version of the format will have.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let path = directory.root().join(NAME);
        let bytes = match read_record(directory, NAME) {
            Err(Error::Missing(_)) => return Ok(None),
            bytes => bytes?,
        };
        Self::parse(&bytes).map(Some).or_else(|cause| {
            if let Ok(Versioned { version }) = serde_json::from_slice(&bytes) {
                check_version(&path, version)?;
            }
            Err(Error::damaged(&path, None, cause))
        })
    }

    /// Parses the text of a manifest.
    ///
    /// # Errors
    /// With the cause, if it is not one.
    pub fn parse(bytes: &[u8]) -> Result<Manifest, String> {
        let manifest: Manifest = serde_json::from_slice(bytes).map_err(|error| quote(&error.to_string()))?;
        if manifest.version != FIRST_VERSION {
            return Err(format!("no manifest has format version {}", manifest.version));
        }
        if manifest.tables.values().map(|table| u64::from(table.shards)).sum::<u64>() > MOST_SHARDS.into()
            || manifest.files().any(|(id, _)| ShardId::from_file(&id.to_string()).is_none())
        {
            return Err("it names an impossible table".into());
        } else if manifest.json() != bytes {
            return Err("it is not as a build writes it".into());
        }
        Ok(manifest)
    }

    /// Every file, in order.
    pub fn files(&self) -> impl Iterator<Item = (ShardId, &FileRecord)> {
        self.tables.iter().flat_map(|(name, table)| {
            table.files.iter().map(|(&number, file)| (ShardId { table: name.clone(), number }, file))
        })
    }

    /// The record of one file.
    pub fn file(&self, id: &ShardId) -> Option<&FileRecord> {
        self.tables.get(&id.table)?.files.get(&id.number)
    }

    /// Compares the directory's `SHA256SUMS` with this manifest.
    ///
    /// # Errors
    /// If it is missing or differs.
    pub fn check_sums(&self, directory: &Directory) -> Result<()> {
        if read_record(directory, SUMS)? != self.sums().as_bytes() {
            return Err(Error::damaged(&directory.root().join(SUMS), None, "it does not agree with the manifest"));
        }
        Ok(())
    }

    fn json(&self) -> Vec<u8> {
        [serde_json::to_vec(self).unwrap_or_default(), vec![b'\n']].concat()
    }

    fn sums(&self) -> String {
        self.files().map(|(id, file)| format!("{}  {id}\n", file.sha256)).collect()
    }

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
        for (name, bytes) in [(NAME, manifest.json()), (SUMS, manifest.sums().into_bytes())] {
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
