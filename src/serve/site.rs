//! The tables that are served, kept up to date while builds add to them.

use setrograde::{Options, Result, Tablebase};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

/// How long the directory is taken not to have changed.
const FRESH: Duration = Duration::from_secs(1);

struct Opened {
    tables: Arc<Tablebase>,
    /// When a build last wrote the directory's records, and when that was last looked at.
    built: Option<SystemTime>,
    looked: Instant,
}

pub struct Site {
    dir: PathBuf,
    options: Options,
    opened: Mutex<Opened>,
    overview: Mutex<Option<(Instant, Result<String>)>>,
}

fn last_build(dir: &Path) -> Option<SystemTime> {
    // A repair leaves the sums as they were, and tables that were copied here may come without the log.
    ["SHA256SUMS", "build.log"].iter().filter_map(|name| dir.join(name).metadata().ok()?.modified().ok()).max()
}

impl Site {
    pub fn new(dir: &Path, options: Options) -> Site {
        let opened = Opened { built: last_build(dir), tables: options.open(dir).into(), looked: Instant::now() };
        Site { dir: dir.into(), options, opened: opened.into(), overview: Mutex::default() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A handle remembers what was absent or damaged, so each finished build brings a new one.
    pub fn tables(&self) -> Arc<Tablebase> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if opened.looked.elapsed() > FRESH {
            let built = last_build(&self.dir);
            let tables =
                if built == opened.built { opened.tables.clone() } else { self.options.open(&self.dir).into() };
            *opened = Opened { tables, built, looked: Instant::now() };
        }
        opened.tables.clone()
    }

    /// It reads every file's header, so it is made at most once a second however many ask.
    pub fn overview(&self, make: impl FnOnce(&Tablebase) -> Result<String>) -> Result<String> {
        let mut kept = self.overview.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, overview)) = kept.as_ref().filter(|(made, _)| made.elapsed() < FRESH) {
            return overview.clone();
        }
        let overview = make(&self.options.open(&self.dir));
        kept.insert((Instant::now(), overview)).1.clone()
    }
}
