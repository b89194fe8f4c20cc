//! The directory's record of its files: `manifest.json`, and the same hashes as `SHA256SUMS`.

use crate::container::MOST_SHARDS;
use crate::error::{Error, Result};
use crate::records::hash_file;
use crate::version::check_version;
use crate::{Digest, Directory, FIRST_VERSION, SUMS, Shard, ShardId, read_record};
use serde::{Deserialize, Serialize};
use setrograde_games::quote;
use std::collections::BTreeMap;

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
    pub(crate) fn of(shard: &Shard) -> Result<FileRecord> {
        let sha256 = hash_file(shard.path())?;
        let header = shard.header();
        Ok(FileRecord { bytes: header.length, sha256, content: header.content, inputs: header.inputs_content })
    }
}

impl Manifest {
    /// Its name in a directory.
    pub const FILE: &str = "manifest.json";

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
            return Err(Error::damaged(
                &directory.root().join(Self::FILE),
                None,
                format!("it misdescribes {}", header.id),
            ));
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
        let path = directory.root().join(Self::FILE);
        let bytes = match read_record(directory, Self::FILE) {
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

    pub(crate) fn json(&self) -> Vec<u8> {
        [serde_json::to_vec(self).unwrap_or_default(), vec![b'\n']].concat()
    }

    pub(crate) fn sums(&self) -> String {
        self.files().map(|(id, file)| format!("{}  {id}\n", file.sha256)).collect()
    }
}
