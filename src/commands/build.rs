//! `build`.

use super::target::Target;
use crate::exit::Status;
use crate::job::Machine;
use crate::output::{command, print};
use crate::place::Place;
use crate::wording;
use crate::work::{self, Ended, Spread};
use setrograde_builders::{Plan, units};
use setrograde_catalogue::Built;
use setrograde_probe::Result;
use std::ops::ControlFlow::{Break, Continue};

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
  setrograde build checkers --pieces 9 --per-side 5 --dry-run --slurm --max-running 5 --threads 16 --memory 64G
  setrograde build bridge --tricks 7 --slurm --partition batch --time 4:00:00 --memory 16G";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    machine: Machine,
    /// Only say what is done, what is left, and what that should take, here or with --slurm
    #[arg(long, conflicts_with_all = ["shard", "print"])]
    dry_run: bool,
    #[command(flatten)]
    spread: Spread,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let dir = &place.dir;
        let recipe = self.target.recipe(place)?;
        let work = self.target.work(&*recipe, &self.machine, place);
        let game = &self.target.game;
        let request = self.target.request();
        if self.dry_run {
            let growth = game.growth(work.build.store.directory(), &request)?;
            return super::dry_run::run(&work, &self.spread.cluster, growth);
        }
        let outcome = match work.run(&self.spread)? {
            Ended::Reported(status) => return Ok(status),
            Ended::Done(outcome) if !self.spread.shard.is_empty() => return work::report_shards(&outcome),
            Ended::Done(outcome) => outcome,
        };
        let finished =
            work::watched(&work.build, |watch| game.finish_build(&work.build, &request, recipe.plan(), outcome, watch));
        let Built { outcome, forms, left_out, .. } = match finished? {
            Break(status) => return Ok(status),
            Continue(built) => built,
        };
        let kept = recipe.plan().tables.iter().filter(|table| !left_out.contains(&table.name));
        let summary = game.summary(&place.open(), &Plan::new(game.name(), kept.cloned().collect()))?;
        let mut lines = vec![format!("{}, in {}", wording::solved(game, &summary), dir.display())];
        lines.extend(summary.counts.iter().map(|(name, count)| format!("  {name:<7}{}", units::exact(*count))));
        lines.push(format!("  bytes  {} ({})", units::exact(outcome.bytes.into()), units::bytes(outcome.bytes as f64)));
        lines.push(format!("  shards {} built, {} already finished", outcome.built, outcome.kept));
        lines.push(format!(
            "  time   {} ({} of CPU)",
            units::seconds(outcome.seconds),
            units::seconds(outcome.cpu_seconds)
        ));
        lines.extend(wording::converted(&forms).into_iter().map(|line| format!("  {line}")));
        if request.fit.is_some() {
            lines.extend(wording::fitted(game, &place.open(), &left_out)?);
        }
        // A position that starts with a hyphen would be taken for an option.
        if let Some(example) = summary.example.as_ref().filter(|example| !example.starts_with('-')) {
            lines.push(format!("Try next:\n  {}", command(wording::probe_arguments(game, example), dir)));
        }
        print(lines.join("\n")).map(|()| Status::SUCCESS)
    }
}
