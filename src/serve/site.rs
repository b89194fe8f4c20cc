//! The tables that are served, kept up to date while builds add to them.

use crate::place::Place;
use crate::wording::miss::{self, Reader};
use setrograde_api::Host;
use setrograde_builders::{Build, Status};
use setrograde_catalogue::{Catalogue, Game, Question};
use setrograde_formats::Needs;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Options, Result, Tablebase};
use setrograde_schema::BuildProgress;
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

/// How long advice is taken to hold, while builds go on and the disk fills.
const FRESH_ADVICE: Duration = Duration::from_secs(10);

/// The message for all the misses that need one build.
struct Advised {
    needs: Needs,
    metric: Option<Metric>,
    message: String,
    made: Instant,
}

pub struct Site {
    /// The name of this program, for the commands in messages.
    pub program: &'static str,
    pub catalogue: Catalogue,
    dir: PathBuf,
    options: Options,
    opened: Mutex<Opened>,
    overview: Mutex<Option<(Instant, String)>>,
    advised: Mutex<Vec<Advised>>,
}

fn last_build(dir: &Path) -> Option<SystemTime> {
    // A repair leaves the sums as they were, and tables that were copied here may come without the log.
    ["SHA256SUMS", "build.log"].iter().filter_map(|name| dir.join(name).metadata().ok()?.modified().ok()).max()
}

impl Site {
    pub fn new(place: &Place, options: Options) -> Site {
        let dir = &place.dir;
        let opened = Opened { built: last_build(dir), tables: options.open(dir).into(), looked: Instant::now() };
        Site {
            program: place.program,
            catalogue: place.catalogue.clone(),
            dir: dir.into(),
            options,
            opened: opened.into(),
            overview: Mutex::default(),
            advised: Mutex::default(),
        }
    }

    /// The message for a miss, if one was lately made for the like of it.
    pub fn known_advice(&self, needs: Needs, question: &Question) -> Option<String> {
        let mut advised = self.advised.lock().unwrap_or_else(PoisonError::into_inner);
        advised.retain(|advice| advice.made.elapsed() < FRESH_ADVICE);
        let known = advised.iter().find(|advice| advice.needs == needs && advice.metric == question.metric);
        known.map(|advice| advice.message.clone())
    }
}

fn progress(build: &Status) -> BuildProgress {
    BuildProgress {
        name: build.game.clone(),
        finished: build.finished,
        fraction: build.fraction,
        shards: build.shards,
        shards_done: build.shards_done,
        bytes: build.bytes,
        seconds_left: build.seconds_left,
        running: build.running.len(),
        failures: build.failures.len(),
    }
}

impl Host for Site {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn builds(&self, game: &Game) -> Result<Vec<BuildProgress>> {
        Ok(game.status(&self.dir)?.iter().map(progress).collect())
    }

    /// Where the tables are is the server's own business.
    fn message(&self, error: &Error) -> String {
        let message = self.catalogue.message_with(error, |arguments, _| format!("{} {arguments}", self.program));
        let message = message.replacen(&*self.dir.join("").to_string_lossy(), "", 1);
        // The error may be about the directory itself. A relative path tells nothing, and may be an ordinary word.
        match self.dir.to_string_lossy().trim_end_matches('/') {
            dir if self.dir.is_absolute() && !dir.is_empty() => message.replace(dir, "the directory"),
            _ => message,
        }
    }

    /// A handle remembers what was absent or damaged, so each finished build brings a new one.
    fn tables(&self) -> Arc<Tablebase> {
        let lock = || self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let mut opened = lock();
        if opened.looked.elapsed() > FRESH {
            // Other probes go on with the old handle while this one waits for the disk.
            opened.looked = Instant::now();
            drop(opened);
            let built = last_build(&self.dir);
            opened = lock();
            if built != opened.built {
                opened.built = built;
                opened.tables = self.options.open(&self.dir).into();
            }
        }
        opened.tables.clone()
    }

    /// The message for a miss. It plans a build, which takes far longer than a probe, so it is kept for a while.
    fn advice(&self, needs: Needs, question: &Question) -> String {
        self.known_advice(needs, question).unwrap_or_else(|| {
            let reader = Reader::Client { program: self.program };
            let message = miss::message(&self.catalogue, needs, question, &Build::new(&self.dir), reader);
            let advice = Advised { needs, metric: question.metric, message: message.clone(), made: Instant::now() };
            self.advised.lock().unwrap_or_else(PoisonError::into_inner).push(advice);
            message
        })
    }

    /// It reads every file's header, so it is made at most once a second however many ask.
    fn overview(&self) -> String {
        let mut kept = self.overview.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, overview)) = kept.as_ref().filter(|(made, _)| made.elapsed() < FRESH) {
            return overview.clone();
        }
        let overview = setrograde_api::overview(self, &self.options.open(&self.dir));
        kept.insert((Instant::now(), overview)).1.clone()
    }
}
