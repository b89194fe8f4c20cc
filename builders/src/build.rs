//! The settings of a build, and whether some work fits them.

use crate::{Cost, Cpu, Plan, machine, units};
use setrograde_formats::{Access, Error, Result, Store, is_aside};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// What the program itself takes, outside any job.
const BASE_MEMORY: u64 = 32 << 20;
const MOST_THREADS: usize = 1024;

/// Where and how to build. None of these settings changes a table's bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    /// Where the tables go.
    pub store: Store,
    /// How many threads to use.
    pub threads: usize,
    /// The budget in bytes, not counting mapped files.
    pub memory: u64,
    /// The instructions to use.
    pub cpu: Cpu,
    /// How often unfinished shards are saved.
    pub checkpoint_every: Duration,
    /// Set this to stop the build within seconds, with its work saved.
    pub stop: Arc<AtomicBool>,
}

/// What a build did. Scratch counts only where it was asked for by name.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// How many shards it built.
    pub built: usize,
    /// How many it found finished.
    pub kept: usize,
    /// The size of them all.
    pub bytes: u64,
    /// The time on the clock.
    pub seconds: f64,
    /// Processor time.
    pub cpu_seconds: f64,
}

impl Build {
    /// A build in this directory, on every core, with a share of the memory.
    pub fn new(directory: impl AsRef<Path>) -> Build {
        Build {
            store: Store::new(directory),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: machine::default_memory(),
            cpu: Cpu::detect(),
            checkpoint_every: Duration::from_secs(30),
            stop: Arc::default(),
        }
    }

    /// With another way to read the smaller tables. By default they are mapped, which is quicker, but a disk or a network
    /// that fails under a map kills the process. With [`Access::Read`] it is an error like any other.
    #[must_use]
    pub fn with_access(self, access: Access) -> Build {
        Build { store: self.store.with_access(access), ..self }
    }

    /// The running shards together have so many times the memory that is kept for unpacked inputs.
    pub const JOB_SHARES: u64 = 3;

    /// The part of the budget for unpacked inputs.
    pub(crate) fn cache_memory(&self) -> u64 {
        self.memory.saturating_sub(BASE_MEMORY) / (Build::JOB_SHARES + 1)
    }

    /// The part of the budget that running shards share.
    pub(crate) fn job_memory(&self) -> u64 {
        self.cache_memory() * Build::JOB_SHARES
    }

    /// The least budget in which work of this cost fits.
    pub fn least_memory(cost: &Cost) -> f64 {
        let shares = Build::JOB_SHARES as f64;
        // A share is rounded down to whole bytes.
        (cost.memory / shares + 1.0) * (shares + 1.0) + BASE_MEMORY as f64
    }

    /// The memory that work of this cost is likely to take within the budget.
    pub fn likely_memory(&self, cost: &Cost) -> f64 {
        let wanted = BASE_MEMORY as f64 + cost.cache + cost.memory * (1.0 + self.threads as f64) / 2.0;
        wanted.min(self.memory as f64).max(BASE_MEMORY as f64 + cost.memory)
    }

    /// The disk space that work of this cost needs.
    pub fn disk_needed(&self, cost: &Cost) -> f64 {
        cost.bytes + cost.scratch + cost.checkpoints * self.threads.min(4) as f64
    }

    /// The free space in the directory, if the system says.
    pub fn free_disk(&self) -> Option<u64> {
        self.free_disk_for("")
    }

    /// The free space in a game's folder, which may be a link to another disk.
    pub fn free_disk_for(&self, game: &str) -> Option<u64> {
        machine::free_disk(&self.store.directory().root().join(game))
    }

    /// Checks that work of this cost fits the disk and the budget.
    ///
    /// # Errors
    /// [`Error::Refused`], with the numbers.
    pub fn check_fits(&self, left: &Cost) -> Result<()> {
        self.check_fits_for("", left)
    }

    /// As [`check_fits`](Self::check_fits), on the disk that holds a game's folder.
    ///
    /// # Errors
    /// As [`check_fits`](Self::check_fits).
    pub fn check_fits_for(&self, game: &str, left: &Cost) -> Result<()> {
        self.check_disk(game, left)?;
        self.check_memory(left)
    }

    /// The half of [`check_fits_for`](Self::check_fits_for) that looks at the disk.
    ///
    /// # Errors
    /// As [`check_fits`](Self::check_fits).
    pub fn check_disk(&self, game: &str, left: &Cost) -> Result<()> {
        let disk = self.disk_needed(left);
        let Some(free) = self.free_disk_for(game).filter(|&free| disk > free as f64) else { return Ok(()) };
        let free = units::bytes(free as f64);
        Err(left.refusal(disk, &format!("only {free} of disk is free: free some, choose another --dir")))
    }

    /// The half that looks at the budget.
    ///
    /// # Errors
    /// As [`check_fits`](Self::check_fits).
    pub fn check_memory(&self, left: &Cost) -> Result<()> {
        if left.memory <= self.job_memory() as f64 {
            return Ok(());
        }
        let budget = units::bytes(self.memory as f64);
        Err(left.refusal(self.disk_needed(left), &format!("the budget is {budget} of memory: raise --memory")))
    }

    /// Removes the files that killed builds were writing. The caller must hold the game's lock alone.
    pub(crate) fn sweep_asides(&self, game: &str) -> Result<()> {
        let directory = self.store.directory();
        let folders = [
            (directory.root().join(game), directory.names(game)?),
            (directory.work(game), directory.work_names(game)?),
        ];
        for (folder, names) in folders {
            names.iter().filter(|name| is_aside(name)).for_each(|name| self.store.discard(&folder.join(name)));
        }
        Ok(())
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool> {
        if !(1..=MOST_THREADS).contains(&self.threads) {
            return Err(Error::input(format!("cannot use {} threads: choose from 1 to {MOST_THREADS}", self.threads)));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(|error| Error::Refused(format!("cannot start threads ({error}): lower --threads")))
    }
}

impl Cost {
    /// The refusal of work that does not fit. `shortage` says what is short, and a first remedy.
    pub(crate) fn refusal(&self, disk: f64, shortage: &str) -> Error {
        Error::Refused(format!(
            "this work cannot fit: it needs an estimated {} of disk, {} of memory and {} of CPU time, and \
             {shortage}, or keep to smaller tables",
            units::bytes(disk),
            units::bytes(Build::least_memory(self)),
            units::seconds(self.cpu_seconds),
        ))
    }
}

impl Plan {
    /// The refusal of a plan that is past a limit of the format, with its estimate.
    pub(crate) fn too_large(&self, limit: &str) -> Error {
        self.cost().refusal(self.cost().bytes, &format!("{limit}: choose another --method"))
    }
}
