//! Where a copy is written. A new directory is put together beside its place, and appears whole.

use setrograde_builders::Build;
use setrograde_formats::{Digest, Directory, Error, Header, Result};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Refuses a place that no copy of a game's tables can have.
pub(crate) fn check_destination(source: &Directory, game: &str, into: &Path) -> Result<()> {
    let existing = into.ancestors().find_map(|folder| Path::new(".").join(folder).canonicalize().ok());
    let tables = source.root().join(game).canonicalize().ok();
    let cause = if existing.zip(tables).is_some_and(|(existing, tables)| existing.starts_with(tables)) {
        "is among the tables to copy"
    } else if (into.file_name().is_none() || into.symlink_metadata().is_ok()) && !into.is_dir() {
        "is no directory"
    } else if into.canonicalize().ok() == source.root().canonicalize().ok() {
        "is the directory to copy from"
    } else {
        return Ok(());
    };
    Err(Error::input(format!("{} {cause}: give --into another directory", into.display())))
}

/// The folder in which a new directory is put together. It is named for what it will hold, so the same copy finds it again
/// and no other does.
fn staging_folder(into: &Path, headers: &[Header], fit: Option<u64>) -> PathBuf {
    let lines = headers.iter().map(|header| format!("{} {}\n", header.id, header.content));
    let contents = Digest::of(lines.chain(fit.map(|size| size.to_string())));
    let mut name = into.file_name().unwrap_or_default().to_owned();
    name.push(format!(".partial-{:.8}", contents.to_string()));
    into.with_file_name(name)
}

/// Waits until no other copy is at work in a staging folder. It is ours for as long as the file stays open.
fn claim(staging: &Path, build: &Build) -> Result<File> {
    let path = staging.join("lock");
    let open = |()| File::options().append(true).read(true).create(true).open(&path);
    let file = fs::create_dir_all(staging).and_then(open).map_err(Error::io("create", &path))?;
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if build.stop.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(file)
}

/// Has `write` put these shards into a directory, through the build that it is given. If another copy makes the directory
/// first, this one adds to that.
pub(crate) fn write_whole<T>(
    build: &Build,
    into: &Path,
    headers: &[Header],
    fit: Option<u64>,
    mut write: impl FnMut(&Build) -> Result<T>,
) -> Result<T> {
    let writer_at = |root: &Path| {
        let mut writer = build.clone();
        writer.store = build.store.at(root);
        writer
    };
    let staging = staging_folder(into, headers, fit);
    if into.is_dir() && !staging.exists() {
        return write(&writer_at(into));
    }
    // Whoever claims the folder from now on finds the directory, and does not write there.
    let remove_staging = || drop(fs::remove_dir_all(&staging));
    let claimed = claim(&staging, build);
    if !into.is_dir() {
        let _claim = claimed?;
        let writer = writer_at(&staging.join("tables"));
        let written = write(&writer)?;
        match writer.store.publish_directory(into) {
            Ok(()) => {
                remove_staging();
                return Ok(written);
            }
            Err(error) if !into.is_dir() => return Err(error),
            Err(_) => {}
        }
    } else if let Err(Error::Interrupted) = claimed {
        return Err(Error::Interrupted);
    }
    remove_staging();
    write(&writer_at(into))
}
