//! Long work on a plan of shards, wherever it runs: all here, some shards here, or on a cluster.

use crate::exit::Status;
use crate::output::print;
use crate::progress::Meter;
use crate::signals::Signals;
use crate::slurm;
use setrograde_builders::{Build, Cpu, Outcome, Recipe, units};
use setrograde_formats::{ShardId, internal};
use setrograde_games::quote;
use setrograde_probe::{Access, Error, Result};
use std::path::Path;
use std::time::Duration;

/// What to work with. None of it changes a table's bytes.
#[derive(clap::Args)]
pub struct Machine {
    /// How many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The memory budget, such as 8G [default: two thirds of the machine's, the cgroup's or the Slurm job's]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub memory: Option<u64>,
    /// How often to save unfinished shards [default: 30]
    #[arg(long, value_name = "SECONDS")]
    checkpoint_every: Option<u32>,
    /// Use no vector or bit instructions that some processors lack
    #[arg(long, env = "SETROGRADE_PORTABLE", value_parser = clap::builder::FalseyValueParser::new())]
    portable: bool,
}

impl Machine {
    pub fn build(&self, dir: &Path, access: Access) -> Build {
        let mut build = Build::new(dir).with_access(access);
        build.threads = self.threads.map_or(build.threads, usize::from);
        build.memory = self.memory.unwrap_or(build.memory);
        build.checkpoint_every =
            self.checkpoint_every.map_or(build.checkpoint_every, |seconds| Duration::from_secs(seconds.into()));
        build.cpu = if self.portable { Cpu::PORTABLE } else { build.cpu };
        build
    }
}

/// Which part of the work to do, and where.
#[derive(clap::Args)]
pub struct Spread {
    /// Do only these shards, as `plan` names them, with commas between. Many such commands may run at once
    #[arg(long, value_name = "FILE", value_delimiter = ',', value_parser = shard, conflicts_with = "slurm")]
    pub shard: Vec<ShardId>,
    #[command(flatten)]
    pub cluster: slurm::Options,
}

fn shard(file: &str) -> Result<ShardId> {
    let unknown = || Error::input(format!("{} is no shard: give one like bridge/sets-4-trumps.0012.sgt", quote(file)));
    ShardId::from_file(file.trim()).ok_or_else(unknown)
}

/// A path that means the same to a process that starts elsewhere.
pub fn absolute(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path).map_err(Error::io("find", path))?.into_os_string().into_string();
    whole.map_err(|_| Error::input(format!("{} is not UTF-8, so no script can name it: rename it", path.display())))
}

pub struct Work<'a> {
    pub recipe: &'a dyn Recipe,
    pub build: Build,
    pub machine: &'a Machine,
    /// The directory of tables.
    pub dir: &'a Path,
    /// The arguments that ask for this work, less the machine's and the directory.
    pub arguments: Vec<String>,
}

/// How work that ran here ended.
pub enum Ended {
    Done(Outcome),
    /// The user has been told all there is to tell.
    Reported(Status),
}

impl Work<'_> {
    /// The command that does all of it, from any folder. With `--shard` it does a part.
    pub fn command(&self) -> Result<Vec<String>> {
        let program = std::env::current_exe().map_err(Error::io("find", Path::new("this program")))?;
        let mut words = vec![absolute(&program)?];
        words.extend(self.arguments.iter().cloned());
        words.push(format!("--dir={}", absolute(self.dir)?));
        words.extend(self.machine.threads.map(|threads| format!("--threads={threads}")));
        words.extend(self.machine.memory.map(|bytes| format!("--memory={bytes}B")));
        words.extend(self.machine.checkpoint_every.map(|seconds| format!("--checkpoint-every={seconds}")));
        words.extend(self.machine.portable.then(|| "--portable".into()));
        words.extend((internal::access(self.build.store.directory()) == Access::Read).then(|| "--no-mmap".into()));
        Ok(words)
    }

    /// Does it all here, or submits it, or does the shards asked for.
    pub fn run(&self, spread: &Spread) -> Result<Ended> {
        if spread.cluster.slurm {
            return spread.cluster.run(self).map(Ended::Reported);
        }
        let signals = Signals::catch(&self.build.stop)?;
        let mut meter = Meter::new();
        let outcome = match &spread.shard[..] {
            [] => self.build.run(self.recipe, |progress| meter.show(progress)),
            shards => self.build.run_shards(self.recipe, shards, |progress| meter.show(progress)),
        };
        drop(meter);
        match signals.end(&outcome) {
            Some(status) => Ok(Ended::Reported(status)),
            None => outcome.map(Ended::Done),
        }
    }
}

/// Tells what `--shard` did.
pub fn report_shards(outcome: &Outcome) -> Result<Status> {
    let time = units::seconds(outcome.cpu_seconds);
    print(format!("shards: {} built, {} already finished, in {time} of CPU", outcome.built, outcome.kept))
        .map(|()| Status::SUCCESS)
}
