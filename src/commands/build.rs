//! `build`.

use crate::exit::{Signals, Status};
use crate::games::{self, Game};
use crate::output::{command, print};
use crate::progress::Meter;
use setrograde::builders::{Build, Cpu, Method, Recipe, units};
use setrograde::draughts::Metric;
use setrograde::{Result, Tablebase};
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  setrograde build bridge --tricks 4
  setrograde build bridge --tricks 5 --only notrump --threads 8 --memory 8G
  setrograde build checkers --pieces 7 --per-side 4
  setrograde build checkers --only 0m3k-0m2k --metric dtw";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    machine: Machine,
}

/// What to build.
#[derive(clap::Args)]
pub struct Target {
    #[arg(value_parser = games::named, help = games::help())]
    pub game: &'static dyn Game,
    /// Bridge: endings of up to this many tricks
    #[arg(long, value_name = "K")]
    pub tricks: Option<u8>,
    /// Draughts: endings of up to this many pieces
    #[arg(long, value_name = "N")]
    pub pieces: Option<u8>,
    /// Draughts: with at most this many on a side
    #[arg(long, value_name = "M")]
    pub per_side: Option<u8>,
    /// Draughts: wdl, or with distances too: dtc (to a capture or a man's move) or dtw (to the end) [default: wdl]
    #[arg(long, value_parser = games::draughts::metric)]
    pub metric: Option<Metric>,
    /// Build only this part, and what it needs. Bridge: notrump. Draughts: a slice, such as 1m2k-0m3k, or a FEN
    #[arg(long, value_name = "PART")]
    pub only: Option<String>,
    /// Solve whole sets of states at a time, or one state at a time
    #[arg(long, value_parser = ["setrograde", "retrograde"], default_value = "setrograde")]
    method: String,
}

impl Target {
    pub fn method(&self) -> Method {
        if self.method == "retrograde" { Method::Retrograde } else { Method::Setrograde }
    }

    pub fn recipe(&self) -> Result<Box<dyn Recipe>> {
        let sizes = [("tricks", self.tricks), ("pieces", self.pieces), ("per-side", self.per_side)];
        super::check_options(self.game, &sizes.map(|(option, size)| (option, size.is_some())))?;
        super::check_options(self.game, &[("metric", self.metric.is_some())])?;
        self.game.recipe(self)
    }
}

/// What to build with. None of it changes a table's bytes.
#[derive(clap::Args)]
pub struct Machine {
    /// How many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The memory budget, such as 8G [default: two thirds of the machine's, the cgroup's or the Slurm job's]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Use no vector or bit instructions that some processors lack
    #[arg(long, env = "SETROGRADE_PORTABLE", value_parser = clap::builder::FalseyValueParser::new())]
    portable: bool,
}

impl Machine {
    pub fn build(&self, dir: &Path) -> Build {
        let mut build = Build::new(dir);
        build.threads = self.threads.map_or(build.threads, usize::from);
        build.memory = self.memory.unwrap_or(build.memory);
        build.cpu = if self.portable { Cpu::PORTABLE } else { build.cpu };
        build
    }
}

impl Arguments {
    pub fn run(&self, dir: &Path) -> Result<Status> {
        let (recipe, build) = (self.target.recipe()?, self.machine.build(dir));
        let (signals, mut meter) = (Signals::catch(&build.stop)?, Meter::new());
        let outcome = build.run(&*recipe, |progress| meter.show(progress));
        drop(meter);
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => return Ok(signals.report(&error)),
        };
        let summary = self.target.game.summary(&Tablebase::open(dir), recipe.plan())?;
        let mut lines = vec![format!("{}, in {}", summary.title, dir.display())];
        lines.extend(summary.counts.iter().map(|(name, count)| format!("  {name:<7}{}", units::exact(*count))));
        lines.push(format!("  bytes  {} ({})", units::exact(outcome.bytes.into()), units::bytes(outcome.bytes as f64)));
        lines.push(format!("  shards {} built, {} already finished", outcome.built, outcome.kept));
        lines.push(format!(
            "  time   {} ({} of CPU)",
            units::seconds(outcome.seconds),
            units::seconds(outcome.cpu_seconds)
        ));
        lines.push(format!("Try next:\n  {}", command(summary.example, dir)));
        print(lines.join("\n")).map(|()| Status::SUCCESS)
    }
}
