//! What a piece of long work is, what it may use, and the command that asks for it.

use setrograde_builders::{Build, Cpu, Recipe, units};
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

impl Work<'_> {
    /// The command that does all of it, from any folder. With `--shard` it does a part.
    pub fn command(&self) -> Result<Vec<String>> {
        self.command_within(self.machine.memory)
    }

    /// The same, with another `--memory`.
    pub fn command_within(&self, memory: Option<u64>) -> Result<Vec<String>> {
        let program = std::env::current_exe().map_err(Error::io("find", Path::new("this program")))?;
        let mut words = vec![absolute(&program)?];
        words.extend(self.arguments.iter().cloned());
        words.push(format!("--dir={}", absolute(self.dir)?));
        words.extend(self.machine.threads.map(|threads| format!("--threads={threads}")));
        words.extend(memory.map(|bytes| format!("--memory={bytes}B")));
        words.extend(self.machine.checkpoint_every.map(|seconds| format!("--checkpoint-every={seconds}")));
        words.extend(self.machine.portable.then(|| "--portable".into()));
        words.extend((self.build.store.directory().access() == Access::Read).then(|| "--no-mmap".into()));
        Ok(words)
    }
}
