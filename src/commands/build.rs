//! `build`.

use crate::choices;
use crate::exit::Status;
use crate::games::Game;
use crate::output::{command, print};
use crate::place::Place;
use crate::work::{self, Ended, Machine, Spread, Work};
use setrograde::Result;
use setrograde::builders::{Method, Recipe, units};
use setrograde::draughts::Metric;

const EXAMPLES: &str = "\
Examples:
  setrograde build bridge --tricks 4
  setrograde build bridge --tricks 5 --only notrump --threads 8 --memory 8G
  setrograde build checkers --pieces 7 --per-side 4
  setrograde build checkers --only 0m3k-0m2k --metric dtw
  setrograde build international --pieces 4
  setrograde build awari --stones 16
  setrograde build chinese-checkers --size 7 --pieces 2
  setrograde build bridge --tricks 6 --dry-run
  setrograde build bridge --tricks 7 --slurm --partition batch --time 4:00:00 --memory 16G";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    machine: Machine,
    /// Only say what is done, what is left, and what that should take
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    dry_run: bool,
    #[command(flatten)]
    spread: Spread,
}

/// What to build.
#[derive(clap::Args)]
pub struct Target {
    /// The game
    #[arg(value_parser = choices::game())]
    pub game: &'static dyn Game,
    /// Bridge: endings of up to this many tricks
    #[arg(long, value_name = "K")]
    pub tricks: Option<u8>,
    /// Draughts: endings of up to this many pieces. Chinese checkers: up to this many a side
    #[arg(long, value_name = "N")]
    pub pieces: Option<u8>,
    /// Draughts: with at most this many on a side
    #[arg(long, value_name = "M")]
    pub per_side: Option<u8>,
    /// Awari: boards of up to this many stones
    #[arg(long, value_name = "N")]
    pub stones: Option<u8>,
    /// Chinese checkers: the cells along an edge of the board [default: 7]
    #[arg(long, value_name = "N")]
    pub size: Option<u8>,
    /// Draughts: wdl, or with distances too: dtc (to a capture or a man's move) or dtw (to the end) [default: wdl]
    #[arg(long, value_parser = choices::metric())]
    pub metric: Option<Metric>,
    /// Build only this part, and what it needs. Bridge: notrump. Draughts: a slice, such as 1m2k-0m3k, or a FEN
    #[arg(long, value_name = "PART")]
    pub only: Option<String>,
    /// Solve whole sets of states at a time, or one state at a time. Awari and Chinese checkers have only the second
    #[arg(long, value_parser = ["setrograde", "retrograde"], default_value = "setrograde")]
    method: String,
}

impl Target {
    pub fn method(&self) -> Method {
        if self.method == "retrograde" { Method::Retrograde } else { Method::Setrograde }
    }

    pub fn recipe(&self) -> Result<Box<dyn Recipe>> {
        super::check_options(self.game, &self.sizes().map(|(option, size)| (option, size.is_some())))?;
        super::check_options(self.game, &[("metric", self.metric.is_some())])?;
        self.game.recipe(self)
    }

    pub fn work<'a>(&self, recipe: &'a dyn Recipe, machine: &'a Machine, place: &'a Place) -> Work<'a> {
        let mut arguments = vec!["build".into(), self.game.name().into(), format!("--method={}", self.method)];
        arguments.extend(self.sizes().iter().filter_map(|&(option, size)| Some(format!("--{option}={}", size?))));
        arguments.extend(self.metric.map(|metric| format!("--metric={}", metric.name())));
        arguments.extend(self.only.as_ref().map(|part| format!("--only={part}")));
        Work { recipe, build: machine.build(&place.dir, place.access), machine, dir: &place.dir, arguments }
    }

    fn sizes(&self) -> [(&'static str, Option<u8>); 5] {
        let Target { tricks, pieces, per_side, stones, size, .. } = *self;
        [("tricks", tricks), ("pieces", pieces), ("per-side", per_side), ("stones", stones), ("size", size)]
    }
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let dir = &place.dir;
        let recipe = self.target.recipe()?;
        let work = self.target.work(&*recipe, &self.machine, place);
        if self.dry_run {
            return super::plan::dry_run(&work);
        }
        let outcome = match work.run(&self.spread)? {
            Ended::Reported(status) => return Ok(status),
            Ended::Done(outcome) if !self.spread.shard.is_empty() => return work::report_shards(&outcome),
            Ended::Done(outcome) => outcome,
        };
        let summary = self.target.game.summary(&place.open(), recipe.plan())?;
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
