//! The handle on a directory of tables.

use crate::bridge::Bridge;
use crate::counters::{Counters, ProbeCounts};
use crate::draughts::{Draughts, Variant};
use crate::finite::{Finite, Game};
use setrograde_formats::{Access, Cache, Directory, Filesystem, bridge, draughts, finite};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How to read tables.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes of unpacked blocks to keep. Mapped files do not count: the system can drop them at any time.
    pub memory: usize,
    /// Whether to map files or read them.
    pub access: Access,
    /// Count probes in [`Counters`]. It costs each an atomic addition.
    pub count: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { memory: 1 << 30, access: Access::Mapped, count: false }
    }
}

impl Options {
    /// Opens a directory with these options.
    pub fn open(self, directory: impl AsRef<Path>) -> Tablebase {
        self.open_all(directory, None::<&Path>)
    }

    /// Opens several directories as one. Each file comes from the first that has it.
    pub fn open_all(self, first: impl AsRef<Path>, others: impl IntoIterator<Item: AsRef<Path>>) -> Tablebase {
        let others = others.into_iter().map(|other| Directory::new(other, self.access));
        self.handle(others.fold(Directory::new(first, self.access), Directory::or))
    }

    /// Opens a directory that is not on the disk: in memory, in an archive, or across a network. The handle then makes no
    /// system call of its own.
    pub fn open_on(self, filesystem: Arc<dyn Filesystem>, directory: impl AsRef<Path>) -> Tablebase {
        self.handle(Directory::on(filesystem, directory, self.access))
    }

    fn handle(self, directory: Directory) -> Tablebase {
        let cache = Cache::new(self.memory);
        let bridge = bridge::Tables::new(directory.clone(), cache.clone());
        Tablebase {
            directory,
            cache,
            counts: ProbeCounts::new(self.count),
            bridge,
            draughts: Default::default(),
            finite: Mutex::default(),
        }
    }
}

/// The tables of every game in a directory. Share one among all threads.
///
/// Files are opened on first use. One that was not built then is not looked for again: open a new handle to see tables
/// that were built since. One that was missing or damaged is, so a handle recovers when it is restored.
pub struct Tablebase {
    directory: Directory,
    cache: Arc<Cache>,
    counts: ProbeCounts,
    bridge: bridge::Tables,
    draughts: [OnceLock<Box<draughts::Tables>>; Variant::ALL.len()],
    finite: Mutex<HashMap<FiniteFiles, Arc<finite::Tables>>>,
}

/// All that decides which files a [`Game`] reads, and how. Two values of one type may differ in it.
#[derive(PartialEq, Eq, Hash)]
struct FiniteFiles {
    folder: &'static str,
    /// The name and size of each table.
    tables: Vec<(String, u64)>,
}

impl Tablebase {
    /// Opens a directory with the default [`Options`]. This touches no file, so it cannot fail.
    pub fn open(directory: impl AsRef<Path>) -> Tablebase {
        Options::default().open(directory)
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    /// How probes have fared so far.
    pub fn counters(&self) -> Counters {
        Counters { loads: self.cache.loads(), memory: self.cache.bytes() as u64, ..self.counts.read() }
    }

    /// The Bridge tables.
    #[inline]
    pub fn bridge(&self) -> Bridge<'_> {
        Bridge { tables: &self.bridge, counts: &self.counts, waits: true }
    }

    /// The tables of Awari, Chinese checkers or a game of your own, which are found by its name and those of its tables.
    /// This call lists them and takes a lock, so keep what it returns: its probes take none.
    pub fn finite<'a, G: Game>(&'a self, game: &'a G) -> Finite<'a, G> {
        let describe = |table| (game.table_name(table), game.size(table));
        let files = FiniteFiles { folder: G::NAME, tables: (0..game.tables()).map(describe).collect() };
        let open = || Arc::new(finite::Tables::new(game, self.directory.clone(), self.cache.clone()));
        let mut games = self.finite.lock().unwrap_or_else(PoisonError::into_inner);
        Finite { game, tables: games.entry(files).or_insert_with(open).clone(), counts: &self.counts }
    }

    /// The tables of a draughts game.
    #[inline]
    pub fn draughts(&self, variant: Variant) -> Draughts<'_> {
        let open = || Box::new(draughts::Tables::new(variant, self.directory.clone(), self.cache.clone()));
        Draughts {
            tables: self.draughts[variant as usize].get_or_init(open),
            counts: &self.counts,
            waits: true,
            scans: false,
        }
    }
}
