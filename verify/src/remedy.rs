//! What would mend a failure. Nothing is deleted but a table that has been shown to be wrong.

use crate::Failure;
use crate::bytes::{COPY, STALE, printable};
use crate::published::UNLIKE;
use crate::records::{FOREIGN, NO_FILE};
use setrograde_formats::internal::SUMS;
use setrograde_formats::{Access, Directory, Manifest, ShardId};
use std::path::PathBuf;

/// One step of a repair. They sort in the order in which they must be taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    /// Move this out of the way. It is nothing of ours, or is in the wrong place, so someone may want it.
    SetAside(PathBuf),
    /// Remove this shard and build it again. Its checksums are right, so a build would keep it.
    Replace(ShardId),
    /// Move this shard out of the way and build it again. It is not the published file, but its values may be right.
    Renew(ShardId),
    /// Run a build that includes this shard. It will see for itself what to do.
    Build(ShardId),
    /// Write the directory's records again.
    Record,
}

impl Remedy {
    /// The remedy for a failure in this directory.
    pub fn of(directory: &Directory, failure: &Failure) -> Remedy {
        let is_in_the_way = failure.cause == NO_FILE || failure.cause == FOREIGN || failure.cause.starts_with(COPY);
        match ShardId::from_file(&failure.file) {
            _ if is_in_the_way => Remedy::SetAside(path_of(directory, &failure.file)),
            None if [Manifest::FILE, SUMS].contains(&failure.file.as_str()) => Remedy::Record,
            None => Remedy::SetAside(path_of(directory, &failure.file)),
            Some(id) if failure.cause == UNLIKE => Remedy::Renew(id),
            Some(id) if !is_stale(failure) && has_right_checksums(directory, &id) => Remedy::Replace(id),
            Some(id) => Remedy::Build(id),
        }
    }
}

/// Whether a failure is only that a file's header names other inputs than those present. Then either may be the wrong
/// one, and a proof can tell which.
pub fn is_stale(failure: &Failure) -> bool {
    failure.cause.starts_with(STALE)
}

fn has_right_checksums(directory: &Directory, id: &ShardId) -> bool {
    directory.open_with(id, Access::Read).and_then(|shard| shard.scan(|_| Ok(()))).is_ok()
}

/// The path that a report's name stands for. A name that is not UTF-8 has to be looked up.
fn path_of(directory: &Directory, file: &str) -> PathBuf {
    let look_up = |(game, name): (&str, &str)| {
        let mut entries = directory.root().join(game).read_dir().ok()?.flatten();
        entries.find(|entry| printable(&entry.file_name()) == name).map(|entry| entry.path())
    };
    file.split_once('/').and_then(look_up).unwrap_or_else(|| directory.root().join(file))
}
