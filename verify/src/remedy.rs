//! What would mend a failure. Nothing is deleted but a table that has been shown to be wrong.

use crate::bytes::printable;
use crate::{Failure, FailureKind};
use setrograde_formats::{Access, Directory, Manifest, SUMS, ShardId};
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
        match (failure.kind, ShardId::from_file(&failure.file)) {
            (FailureKind::InTheWay, _) => Remedy::SetAside(path_of(directory, &failure.file)),
            (_, None) if [Manifest::FILE, SUMS].contains(&failure.file.as_str()) => Remedy::Record,
            (_, None) => Remedy::SetAside(path_of(directory, &failure.file)),
            (FailureKind::Unpublished, Some(id)) => Remedy::Renew(id),
            (FailureKind::Wrong, Some(id)) if has_right_checksums(directory, &id) => Remedy::Replace(id),
            (_, Some(id)) => Remedy::Build(id),
        }
    }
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
