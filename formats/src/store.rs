//! A directory of tables, as a writer sees it. Every file appears whole or not at all.

use crate::error::{Error, Result};
use crate::names::{ASIDE_LETTERS, ASIDE_PREFIX, ASIDE_SUFFIX, WORK};
use crate::{Access, Directory};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

/// A step of publishing a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Step {
    Write,
    Sync,
    Rename,
}

type Faults = dyn Fn(Step) -> io::Result<()> + Send + Sync;

/// Writes to a directory of tables.
#[derive(Clone)]
pub struct Store {
    directory: Directory,
    faults: Option<Arc<Faults>>,
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Store").field(&self.directory.root()).finish()
    }
}

/// Holds a lock until it is dropped or the process ends.
#[derive(Debug)]
pub struct Lock {
    file: File,
}

impl Drop for Lock {
    /// To close the file is not enough. A program that another thread is starting has a copy of every open file for a
    /// moment, and would keep the lock for that long.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// A file that is not yet in its place.
struct Aside<'a> {
    store: &'a Store,
    file: &'a File,
}

impl Write for Aside<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.store.step(Step::Write)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Store {
    /// The store at this path. Nothing is created until something is written.
    pub fn new(root: impl AsRef<Path>) -> Store {
        Store { directory: Directory::new(root, Access::Mapped), faults: None }
    }

    /// Asks `faults` before every step, so that a test can fail it.
    pub fn with_faults(self, faults: impl Fn(Step) -> io::Result<()> + Send + Sync + 'static) -> Store {
        Store { faults: Some(Arc::new(faults)), ..self }
    }

    /// With another way for builders to read their inputs. By default they map them.
    #[must_use]
    pub fn with_access(self, access: Access) -> Store {
        Store { directory: self.directory.with_access(access), ..self }
    }

    /// A store at another path, which reads and fails as this one does.
    pub fn at(&self, root: &Path) -> Store {
        Store { directory: Directory::new(root, self.directory.access()), faults: self.faults.clone() }
    }

    /// Moves the whole directory, less its work folder, to a path on the same disk at which there is nothing.
    ///
    /// # Errors
    /// If something is there by now, or the system refuses.
    pub fn publish_directory(&self, path: &Path) -> Result<()> {
        let root = self.directory.root();
        // What stays is only litter.
        let _ = fs::remove_dir_all(root.join(WORK));
        self.step(Step::Rename).and_then(|()| fs::rename(root, path)).map_err(Error::io("publish", path))?;
        self.sync_folder(path.parent().unwrap_or(Path::new("")))
    }

    /// The same directory, for reading.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    fn step(&self, step: Step) -> io::Result<()> {
        self.faults.as_ref().map_or(Ok(()), |faults| faults(step))
    }

    fn create_folder(&self, folder: &Path) -> Result<()> {
        if folder.as_os_str().is_empty() || folder.is_dir() {
            return Ok(());
        }
        let parent = folder.parent().unwrap_or(Path::new(""));
        self.create_folder(parent)?;
        fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
        self.sync_folder(parent)
    }

    fn sync_folder(&self, folder: &Path) -> Result<()> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        self.step(Step::Sync).map_err(Error::io("sync", folder))?;
        // Windows, and some network file systems, cannot sync a folder and do not need to.
        match File::open(folder).and_then(|folder| folder.sync_all()) {
            Err(error) if cfg!(windows) || cannot(&error) => Ok(()),
            result => result.map_err(Error::io("sync", folder)),
        }
    }

    /// Writes a file aside, syncs it, renames it to `path`, and syncs its folder. It is written in that same folder, since
    /// any folder may be a link to another disk, and no rename crosses disks.
    ///
    /// A shard is made read-only, since readers map it: a program that would write into it is then refused.
    ///
    /// # Errors
    /// If `write` or any step fails; `path` is then as it was, or whole.
    pub fn publish(&self, game: &str, path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        self.create_folder(&self.directory.work(game))?;
        self.create_folder(folder)?;
        let aside = aside_in(folder).map_err(Error::io("create a file in", folder))?;
        let mut out = BufWriter::with_capacity(1 << 18, Aside { store: self, file: aside.as_file() });
        let written = write(&mut out).and_then(|()| out.flush().map_err(Error::io("write", path)));
        drop(out.into_parts());
        written?;
        if path.extension().is_some_and(|extension| extension == "sgt") {
            // A file system that has no permissions still holds tables.
            let _ = make_read_only(aside.as_file());
        }
        self.step(Step::Sync).and_then(|()| aside.as_file().sync_all()).map_err(Error::io("sync", path))?;
        self.step(Step::Rename).and_then(|()| put_in_place(aside, path)).map_err(Error::io("publish", path))?;
        self.sync_folder(folder)
    }

    /// As [`publish`](Self::publish), for bytes at hand.
    ///
    /// # Errors
    /// As [`publish`](Self::publish).
    pub fn publish_bytes(&self, game: &str, path: &Path, bytes: &[u8]) -> Result<()> {
        self.publish(game, path, |out| out.write_all(bytes).map_err(Error::io("write", path)))
    }

    /// Replaces a note that nothing depends on. It is not synced, and failure is ignored.
    pub fn jot(&self, path: &Path, bytes: &[u8]) {
        let write = || {
            let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
            fs::create_dir_all(folder)?;
            let mut aside = aside_in(folder)?;
            aside.write_all(bytes)?;
            put_in_place(aside, path)
        };
        // A full disk may still let the old note be written over.
        let overwrite = |_| {
            let mut old = File::options().write(true).open(path)?;
            old.write_all(bytes).and_then(|()| old.set_len(bytes.len() as u64))
        };
        let _ = write().or_else(overwrite);
    }

    /// Removes a file that is no longer needed. One that stays is only litter, so failure is ignored.
    pub fn discard(&self, path: &Path) {
        allow_removal(path);
        let _ = fs::remove_file(path);
    }

    /// Checks that files can be made both in a game's folder and beside it, where the records are. Root could write into a
    /// folder that is marked read-only, but the mark says that it should not.
    ///
    /// # Errors
    /// If they cannot.
    pub fn check_writable(&self, game: &str) -> Result<()> {
        let attempt = |folder: &Path| match folder.metadata()?.permissions().readonly() {
            true => Err(io::ErrorKind::PermissionDenied.into()),
            false => aside_in(folder).map(drop),
        };
        let root = self.directory.root();
        [root, &root.join(game)]
            .into_iter()
            .try_for_each(|folder| attempt(folder).map_err(Error::io("write to", folder)))
    }

    /// Checks that the directory's records and its work folder, if it has them, are ours to replace.
    ///
    /// # Errors
    /// If something else has one of their names, or the manifest is of a newer format.
    pub fn check_is_ours(&self) -> Result<()> {
        crate::ownership::check(&self.directory)
    }

    fn lock_file(&self, name: &str) -> Result<File> {
        let work = self.directory.root().join(WORK);
        self.create_folder(&work)?;
        let path = work.join(format!("{name}.lock"));
        File::options().read(true).append(true).create(true).open(&path).map_err(Error::io("open", &path))
    }

    /// Takes a game's lock: alone for a whole build, or `shared` with others that each run some shards.
    ///
    /// The lock only saves double work. Tables stay whole on a file system that has no locks.
    ///
    /// # Errors
    /// If another build holds it, and as [`check_is_ours`](Self::check_is_ours).
    pub fn lock(&self, game: &str, shared: bool) -> Result<Lock> {
        self.check_is_ours()?;
        let file = self.lock_file(game)?;
        match if shared { file.try_lock_shared() } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => Err(Error::Refused(format!(
                "another build holds the lock on {game} in {}: wait for it to end, or choose another --dir",
                self.directory.root().display()
            ))),
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Lock { file }),
        }
    }

    /// Waits for the lock on the files that all games share.
    pub(crate) fn lock_records(&self) -> Result<Lock> {
        let file = self.lock_file("records")?;
        // Without locks the last writer wins, and the next build adds what it lost.
        let _ = file.lock();
        Ok(Lock { file })
    }
}

/// Unlike a usual temporary file, this one gets the permissions of the user's other files.
fn aside_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .prefix(ASIDE_PREFIX)
        .rand_bytes(ASIDE_LETTERS)
        .suffix(ASIDE_SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

fn make_read_only(file: &File) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(true);
    file.set_permissions(permissions)
}

/// Windows will not delete a read-only file, or rename another over it. Elsewhere only the folder's permissions count.
#[allow(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute, and grants nothing")]
fn allow_removal(path: &Path) {
    if cfg!(windows)
        && let Ok(metadata) = path.symlink_metadata()
        && metadata.is_file()
    {
        let mut permissions = metadata.permissions();
        permissions.set_readonly(false);
        let _ = fs::set_permissions(path, permissions);
    }
}

/// Renames a file that was written aside to its path, in place of any that is there.
fn put_in_place(aside: tempfile::NamedTempFile, path: &Path) -> io::Result<()> {
    let mut aside = aside.into_temp_path();
    allow_removal(path);
    match fs::rename(&aside, path) {
        // Windows may refuse to replace a file that a reader has open, but lets that file move away. For an instant the
        // path then has no file, so this comes second.
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied && path.is_file() => {
            let mut old = aside_in(path.parent().unwrap_or(Path::new("")))?.into_temp_path();
            fs::rename(path, &old)?;
            // If the old file cannot even be put back, it is at least not deleted.
            fs::rename(&aside, path).inspect_err(|_| {
                let is_stuck = fs::rename(&old, path).is_err();
                old.disable_cleanup(is_stuck);
            })?;
        }
        renamed => renamed?,
    }
    aside.disable_cleanup(true);
    Ok(())
}

fn cannot(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_is_read_only_and_can_still_be_replaced_and_discarded() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        let path = folder.path().join("awari/stones-1.0000.sgt");
        for bytes in [b"old", b"new"] {
            store.publish_bytes("awari", &path, bytes).unwrap();
            assert!(path.metadata().unwrap().permissions().readonly());
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
        store.discard(&path);
        assert!(!path.exists());
    }

    #[test]
    fn a_lock_ends_when_it_is_dropped_though_a_copy_of_its_file_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        for shared in [false, true] {
            let lock = store.lock("awari", shared).unwrap();
            let _inherited = lock.file.try_clone().unwrap();
            assert!(store.lock("awari", false).is_err());
            drop(lock);
            store.lock("awari", false).unwrap();
        }
    }
}
