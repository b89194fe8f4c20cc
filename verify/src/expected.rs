//! Holds a file against the manifest, which a killed build or conversion may have left behind.

use crate::records::Records;
use setrograde_formats::bridge::{Layout, Level, Tables};
use setrograde_formats::{Cache, Directory, Error, Ledger, Manifest, Result, Shard, ShardId};

/// How a sound file stands with the manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The manifest agrees with it, or has nothing to say.
    Recorded,
    /// A build or a conversion wrote it, and was killed before it could tell the manifest.
    Unrecorded,
}

/// What a directory's records lead one to expect of a game's files.
pub struct Expected<'a> {
    pub(crate) directory: &'a Directory,
    manifest: Option<&'a Manifest>,
    rebuilt: Vec<ShardId>,
}

impl<'a> Expected<'a> {
    /// By these records of this directory.
    pub fn new(directory: &'a Directory, game: &str, records: &'a Records) -> Expected<'a> {
        Expected { directory, manifest: records.trusted.as_ref(), rebuilt: Ledger::ungathered(directory, game) }
    }

    /// Judges a file whose checksums are right.
    ///
    /// # Errors
    /// If it is not the file that the manifest records, and nothing accounts for that.
    pub fn check(&self, shard: &Shard) -> Result<Standing> {
        let Some(manifest) = self.manifest else { return Ok(Standing::Recorded) };
        let is_newer = || self.rebuilt.contains(&shard.header().id) || is_converted(self.directory, shard, manifest);
        match manifest.check(self.directory, shard) {
            Err(Error::Damaged(_)) if is_newer() => Ok(Standing::Unrecorded),
            checked => checked.map(|()| Standing::Recorded),
        }
    }
}

/// Whether a file is the other form of the one that the manifest records. Its header's word is not taken for that.
fn is_converted(directory: &Directory, shard: &Shard, manifest: &Manifest) -> bool {
    let header = shard.header();
    let claims_to_be = manifest.file(&header.id).is_some_and(|old| {
        old.bytes != header.length && old.content == header.content && old.inputs == header.inputs_content
    });
    let Some((level, Layout::Sets)) = Level::of_table(&header.id.table).filter(|_| claims_to_be) else { return false };
    let tables = Tables::new(directory.clone(), Cache::new(2 * header.length as usize + (64 << 20)));
    crate::bridge::check_header(&tables, &header.id, level, Layout::Sets, &|| Ok(())).is_ok()
}
