//! `verify`.

use crate::exit::Status;
use crate::games::{self, Game};
use crate::output::{command, print, shell_word};
use serde_json::json;
use setrograde::builders::units;
use setrograde::formats::{Needs, ShardId};
use setrograde::verify::{Failure, Report, Sampling, check_bytes};
use setrograde::{Error, Result, Tablebase};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  setrograde verify
  setrograde verify bridge --level sample --samples 100000 --seed 7
  setrograde verify bridge --against other-tables";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Level {
    /// Checksums, lengths, inputs, and missing and stray files
    Bytes,
    /// That, then random positions from every shard against forward search
    Sample,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game [default: all in the directory]
    #[arg(value_parser = games::named)]
    game: Option<&'static dyn Game>,
    /// How much to check
    #[arg(long, value_enum, default_value_t = Level::Sample)]
    level: Level,
    /// How many positions to draw for each size, at the least
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    samples: u64,
    /// Draw the sample that this seed drew before [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Also compare every position with the tables in this directory, such as the other method's
    #[arg(long, value_name = "DIR", requires = "game")]
    against: Option<PathBuf>,
    /// How many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, dir: &Path) -> Result<Status> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| Error::Refused(format!("cannot start threads ({error}): lower --threads")))?;
        let sampling =
            Sampling { seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()), positions: self.samples };
        let (tables, mut report, mut repairs) = (Tablebase::open(dir), Report::default(), Vec::new());
        for &game in self.game.as_ref().map_or(games::ALL, std::slice::from_ref) {
            if let Some(found) = pool.install(|| self.check(game, &tables, sampling))? {
                repairs.extend(found.failures.iter().map(|failure| repair(game, failure, &tables)));
                report = report.and(found);
            }
        }
        if report.checks.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.game.map_or("GAME", |game| game.name()))));
        }
        let seed = (self.level != Level::Bytes).then_some(sampling.seed);
        let printed =
            if self.json { print(to_json(&report, &repairs, seed)) } else { print(to_text(&report, &repairs, seed)) };
        if report.passed() { printed.map(|()| Status::SUCCESS) } else { Ok(Status::DAMAGED) }
    }

    /// `None` if the directory has nothing of this game.
    fn check(&self, game: &dyn Game, tables: &Tablebase, sampling: Sampling) -> Result<Option<Report>> {
        let mut report = check_bytes(tables.directory(), game.name())?;
        if report.checks.iter().all(|check| check.checked == 0) {
            return Ok(None);
        }
        if report.passed() && self.level != Level::Bytes {
            report = report.and(game.sample(tables, sampling)?);
        }
        if let Some(other) = self.against.as_ref().filter(|_| report.passed()) {
            report = report.and(game.compare(tables, &Tablebase::open(other))?);
        }
        Ok(Some(report))
    }
}

/// A wrong value has right checksums, so the file must go before a build will replace it.
fn repair(game: &dyn Game, failure: &Failure, tables: &Tablebase) -> String {
    let dir = tables.directory().root();
    let remove = format!("rm -f -- {}", shell_word(&dir.join(&failure.file).to_string_lossy()));
    let table = match ShardId::from_file(&failure.file) {
        None if failure.file.contains('/') => None,
        // Any build writes the directory's records again.
        None => tables.directory().shards(game.name()).ok().and_then(|ids| ids.into_iter().next()),
        id => id,
    };
    match table.and_then(|id| game.build_arguments(&id.table)) {
        Some(arguments) => format!("{remove} && {}", command(format!("build {} {arguments}", game.name()), dir)),
        None => remove,
    }
}

fn to_json(report: &Report, repairs: &[String], seed: Option<u64>) -> serde_json::Value {
    let mut object = json!(report);
    (object["passed"], object["seed"]) = (report.passed().into(), seed.into());
    for (failure, repair) in object["failures"].as_array_mut().into_iter().flatten().zip(repairs) {
        failure["repair"] = repair.as_str().into();
    }
    object
}

fn to_text(report: &Report, repairs: &[String], seed: Option<u64>) -> String {
    let mut lines: Vec<String> = seed.iter().map(|seed| format!("seed {seed}")).collect();
    for check in &report.checks {
        let mut line =
            format!("{}: {} checked, {} wrong", check.what, units::exact(check.checked.into()), check.failed);
        if check.unsettled > 0 {
            line += &format!(", {} unsettled", units::exact(check.unsettled.into()));
        }
        if let Some(rate) = check.rules_out {
            line += &format!("; rules out an error rate of {rate:.1e} (95%)");
        }
        lines.push(line);
    }
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    for (failure, repair) in report.failures.iter().zip(repairs) {
        let block = failure.block.map(|block| format!(", block {block}")).unwrap_or_default();
        lines.push(format!("FAILED {}{block}: {}", failure.file.escape_debug(), failure.cause));
        let details = [("position", &failure.position), ("stored", &failure.stored), ("right", &failure.right)];
        lines.extend(details.iter().filter_map(|(name, detail)| Some(format!("  {name:<9}{}", detail.as_ref()?))));
        lines.push(format!("  repair   {repair}"));
    }
    lines.push(if report.passed() { "passed" } else { "failed" }.into());
    lines.join("\n")
}
