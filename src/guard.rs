//! Lets a command map its tables, which is quickest, and still give no wrong answer if someone copies over them.
//!
//! The system changes a file's length or its time of change before it changes the bytes. So answers are right if, after
//! they were worked out, every file is as it was before. Until then nothing is written out.

use crate::signals;
use setrograde_probe::{Error, Result};
use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What tells that a file has been replaced, or written into.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix needs stamps"))]
struct Stamp {
    number: u64,
    created: Option<SystemTime>,
    length: u64,
    /// Seconds and nanoseconds. Unlike the time of modification, `cp -p` cannot set it back.
    changed: (i64, i64),
}

impl Stamp {
    #[cfg(unix)]
    fn new(file: &Metadata) -> Option<Stamp> {
        use std::os::unix::fs::MetadataExt;
        let changed = (file.ctime(), file.ctime_nsec());
        // A file that has just lost its name to another has a new time too.
        (file.nlink() > 0).then(|| Stamp {
            number: file.ino(),
            created: file.created().ok(),
            length: file.len(),
            changed,
        })
    }

    /// Windows itself refuses to copy over a file that is mapped.
    #[cfg(not(unix))]
    fn new(_: &Metadata) -> Option<Stamp> {
        None
    }

    fn of(path: &Path) -> Option<Stamp> {
        Stamp::new(&path.metadata().ok()?)
    }

    fn is_of_same_file(self, other: Stamp) -> bool {
        self.number == other.number && self.created == other.created
    }
}

/// Watches the tables of one game.
pub struct Guard {
    /// Each with its stamp when it was last listed.
    folders: Vec<(PathBuf, Option<Stamp>)>,
    files: BTreeMap<PathBuf, Option<Stamp>>,
}

impl Guard {
    /// Starts to watch a game's folder in each directory. Call it before any of their files is opened.
    pub fn new<'a>(dirs: impl IntoIterator<Item = &'a PathBuf>, game: &str) -> Guard {
        signals::survive_lost_pages();
        let folders = dirs.into_iter().map(|dir| (dir.join(game), None)).collect();
        let mut guard = Guard { folders, files: BTreeMap::new() };
        guard.list_new_files();
        guard
    }

    fn list_new_files(&mut self) {
        for (folder, listed) in &mut self.folders {
            let now = Stamp::of(folder);
            if std::mem::replace(listed, now) == now {
                continue;
            }
            let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "sgt")) {
                self.files.entry(path).or_insert_with_key(|path| Stamp::of(path));
            }
        }
    }

    /// Whether all that has been read so far can be trusted. A file that was renamed over is no harm, since a map keeps
    /// the old one. It takes about a microsecond for each file.
    pub fn check(&mut self) -> Result<()> {
        for (path, known) in &mut self.files {
            let now = Stamp::of(path);
            if known.zip(now).is_some_and(|(known, now)| known.is_of_same_file(now) && known != now) {
                return Err(disturbed(format!("{} was changed", path.display())));
            }
            *known = now;
        }
        self.list_new_files();
        if signals::has_lost_pages() {
            return Err(disturbed("a table was cut short, or its disk failed,".into()));
        }
        Ok(())
    }
}

fn disturbed(what: String) -> Error {
    Error::Refused(format!("{what} while it was in use: run the command again when it is whole, or add --no-mmap"))
}
