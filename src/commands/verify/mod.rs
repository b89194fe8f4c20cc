//! `verify`.

mod findings;
mod proof_file;

use crate::choices;
use crate::exit::Status;
use crate::games::{self, Game};
use crate::induction::{self, Proof};
use crate::output::{print, say};
use crate::work::{self, Ended, Machine, Spread, Work};
use setrograde::builders::Recipe;
use setrograde::formats::{Needs, ShardId};
use setrograde::verify::{Failure, Report, Sampling, check_bytes};
use setrograde::{Error, Result, Tablebase};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  setrograde verify
  setrograde verify bridge --level sample --samples 100000 --seed 7
  setrograde verify checkers --level full
  setrograde verify checkers --level full --only 1m2k-0m3k
  setrograde verify bridge --against other-tables
  setrograde verify --proof win.json";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Level {
    /// Checksums, lengths, inputs, and missing and stray files
    Bytes,
    /// That, then random positions from every shard against forward search
    Sample,
    /// The bytes, then a proof of every value, from the smallest table up
    Full,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game [default: all in the directory]
    #[arg(value_parser = choices::game())]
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
    /// With --level full: prove one file, table or slice, and take the smaller tables on trust
    #[arg(long, value_name = "PART", requires = "game")]
    only: Option<String>,
    /// Also compare every position with the tables in this directory, such as the other method's
    #[arg(long, value_name = "DIR", requires = "game", conflicts_with_all = ["slurm", "shard"])]
    against: Option<PathBuf>,
    /// Check what `probe --proof` wrote, from the rules alone; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "level", "slurm", "shard"])]
    proof: Option<PathBuf>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    spread: Spread,
}

impl Arguments {
    pub fn run(&self, dir: &Path) -> Result<Status> {
        if let Some(path) = &self.proof {
            return proof_file::check(path, self.json);
        }
        let is_spread = self.spread.cluster.slurm || !self.spread.shard.is_empty();
        if (is_spread || self.only.is_some()) && (self.level != Level::Full || self.game.is_none()) {
            return Err(Error::input("--only, --shard and --slurm are for a proof: name a game, and add --level full"));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.machine.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| Error::Refused(format!("cannot start threads ({error}): lower --threads")))?;
        let sampling =
            Sampling { seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()), positions: self.samples };
        let (tables, mut report, mut repairs) = (Tablebase::open(dir), Report::default(), Vec::new());
        for &game in self.game.as_ref().map_or(games::ALL, std::slice::from_ref) {
            let mut found = Report::default();
            // A part of a proof checks the blocks that it reads. The whole reads every file.
            if !is_spread && self.only.is_none() {
                found = pool.install(|| check_bytes(tables.directory(), game.name()))?;
                if found.checks.iter().all(|check| check.checked == 0) {
                    continue;
                }
            }
            match self.level {
                Level::Sample if found.passed() => found = found.and(pool.install(|| game.sample(&tables, sampling))?),
                Level::Full if found.passed() => match self.prove(game, &tables) {
                    Ok(Continue(proved)) => found = found.and(proved),
                    Ok(Break(status)) => return Ok(status),
                    Err(error) => found.failures.push(Failure::of_error(error, dir)?),
                },
                _ => {}
            }
            if let Some(other) = self.against.as_ref().filter(|_| found.passed()) {
                found = found.and(pool.install(|| game.compare(&tables, &Tablebase::open(other)))?);
            }
            repairs.extend(found.failures.iter().map(|failure| findings::repair(game, failure, &tables)));
            report = report.and(found);
        }
        if report.checks.is_empty() && report.passed() {
            return Err(Error::NotCovered(Needs::AnyTable(self.game.map_or("GAME", |game| game.name()))));
        }
        let seed = (self.level == Level::Sample).then_some(sampling.seed);
        let printed = match self.json {
            true => print(findings::to_json(&report, &repairs, seed)),
            false => print(findings::to_text(&report, &repairs, seed)),
        };
        if report.passed() { printed.map(|()| Status::SUCCESS) } else { Ok(Status::DAMAGED) }
    }

    /// Breaks where the user has been told all: the work was submitted or interrupted, or was one task's.
    fn prove(&self, game: &dyn Game, tables: &Tablebase) -> Result<ControlFlow<Status, Report>> {
        let dir = tables.directory().root();
        let is_part = |id: &ShardId| self.only.as_ref().is_some_and(|part| game.is_part(id, part.trim()));
        let proof = Proof::new(game, tables, self.only.is_some().then_some(&is_part))?;
        if proof.plan().tables.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(game.name())));
        }
        let (mut receipts, mut _borrowed) = (induction::folder(dir).join(&proof.name), None);
        if !self.spread.cluster.slurm && self.spread.shard.is_empty() && std::fs::create_dir_all(&receipts).is_err() {
            say("the directory cannot be written, so this proof cannot be resumed");
            let temporary = tempfile::tempdir().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
            receipts = _borrowed.insert(temporary).path().into();
        }
        let mut arguments = vec!["verify".into(), game.name().into(), "--level=full".into()];
        arguments.extend(self.only.as_ref().map(|part| format!("--only={part}")));
        arguments.extend(self.json.then(|| "--json".into()));
        let work =
            Work { recipe: &proof, build: self.machine.build(&receipts), machine: &self.machine, dir, arguments };
        let outcome = match work.run(&self.spread) {
            Err(_) if !proof.failures().passed() => return Ok(Continue(proof.failures())),
            Err(error) => return Err(error),
            Ok(Ended::Reported(status)) => return Ok(Break(status)),
            Ok(Ended::Done(outcome)) if !self.spread.shard.is_empty() => {
                return work::report_shards(&outcome).map(Break);
            }
            Ok(Ended::Done(outcome)) => outcome,
        };
        let mut report = proof.report(work.build.store.directory())?;
        report.notes.extend((outcome.kept > 0).then(|| format!("{} shards were proved by earlier runs", outcome.kept)));
        report.notes.extend(self.only.as_ref().map(|_| "the smaller tables were taken on trust".into()));
        let _ = std::fs::remove_dir_all(&receipts);
        Ok(Continue(report))
    }
}
