//! Reading the two files in which a directory records its tables.

use crate::error::Result;
use crate::filesystem::{Disk, OpenFile};
use crate::{Digest, Directory, ShardId};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

/// The bytes of a file at the top of a directory.
///
/// # Errors
/// If it is missing or unreadable, or is no plain file.
pub fn read_record(directory: &Directory, name: &str) -> Result<Vec<u8>> {
    let path = directory.root().join(name);
    let file = OpenFile::new(directory.filesystem(), &path)?;
    let mut bytes = Vec::new();
    file.stream(0).read_to_end(&mut bytes).map_err(|error| file.failure(error))?;
    Ok(bytes)
}

/// The hash of each shard that `SHA256SUMS` lists, as far as its lines can be read.
pub fn parse_sums(sums: &[u8]) -> BTreeMap<ShardId, Digest> {
    let entry = |line: &str| {
        let (hash, file) = line.split_once("  ")?;
        Some((ShardId::from_file(file)?, Digest::try_from(hash.to_owned()).ok()?))
    };
    String::from_utf8_lossy(sums).lines().filter_map(entry).collect()
}

/// The hash of a file's bytes.
///
/// # Errors
/// As [`read_record`].
pub fn hash_file(path: &Path) -> Result<Digest> {
    let file = OpenFile::new(&Disk, path)?;
    Digest::of_reader(file.stream(0)).map_err(|error| file.failure(error))
}
