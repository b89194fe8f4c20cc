//! The hashes by which a directory records its files.

use crate::error::Result;
use crate::filesystem::{Disk, OpenFile};
use crate::{Digest, ShardId};
use std::collections::BTreeMap;
use std::path::Path;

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
/// If it is missing or unreadable, or is no plain file.
pub fn hash_file(path: &Path) -> Result<Digest> {
    let file = OpenFile::new(&Disk, path)?;
    Digest::of_reader(file.stream(0)).map_err(|error| file.failure(error))
}
