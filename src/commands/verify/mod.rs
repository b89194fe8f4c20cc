//! `verify`.

mod findings;
mod proof_file;
mod repair;

use crate::choices;
use crate::exit::Status;
use crate::games::{self, Game};
use crate::induction::{self, Proof};
use crate::output::{print, say};
use crate::place::Place;
use crate::work::{self, Ended, Machine, Spread, Work};
use setrograde::builders::Recipe;
use setrograde::formats::{Needs, ShardId};
use setrograde::verify::internal::{MOST_LISTED, Records, check_files, is_stale};
use setrograde::verify::{Failure, Report, Sampling};
use setrograde::{Error, Result, Tablebase};
use std::io::ErrorKind;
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

/// Samples fall anywhere, so to keep more unpacked blocks than this would gain little.
const MOST_CACHED: u64 = 1 << 30;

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
    pub fn run(&self, place: &Place) -> Result<Status> {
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
        // With `--against`, the two directories share the budget.
        let budget = self.machine.build(&place.dir, place.access).memory;
        let options = place.options(Some((budget / if self.against.is_some() { 3 } else { 2 }).min(MOST_CACHED)));
        let tables = options.open(&place.dir);
        let directory = tables.directory();
        // A part of a proof checks the blocks that it reads. The whole reads every file.
        let records = (!is_spread && self.only.is_none()).then(|| Records::read(directory)).transpose()?;
        let listed = records.as_ref().map(Records::listed).unwrap_or_default();
        let mut report = records.as_ref().map(Records::report).unwrap_or_default();
        let mut repairs = repair::of(None, directory, &listed, std::mem::take(&mut report.failures));
        for &game in self.game.as_ref().map_or(games::ALL, std::slice::from_ref) {
            let mut found = Report::default();
            if let Some(records) = &records {
                found = pool.install(|| check_files(directory, game.name(), records))?;
                if found.checks.iter().all(|check| check.checked == 0) {
                    continue;
                }
            }
            match self.level {
                Level::Sample if found.passed() => found = found.and(pool.install(|| game.sample(&tables, sampling))?),
                Level::Full if found.failures.iter().all(is_stale) => {
                    let proved = match self.prove(game, &tables, place) {
                        Ok(Continue(proved)) => proved,
                        Ok(Break(status)) => return Ok(status),
                        Err(error) => {
                            Report { failures: vec![Failure::of_error(error, &place.dir)?], ..Report::default() }
                        }
                    };
                    // A table whose own hash is wrong makes sound ones look stale. Its repair goes through them too.
                    if !proved.passed() {
                        found.failures.clear();
                    }
                    found = found.and(proved);
                }
                _ => {}
            }
            if let Some(other) = self.against.as_ref().filter(|_| found.passed()) {
                found = found.and(pool.install(|| game.compare(&tables, &options.open(other)))?);
            }
            if found.checks.iter().map(|check| check.failed).sum::<u64>() > MOST_LISTED as u64 {
                found
                    .notes
                    .push(format!("{} has more failures than are listed: verify again after the repairs", game.name()));
            }
            repairs.extend(repair::of(Some(game), directory, &listed, std::mem::take(&mut found.failures)));
            report = report.and(found);
        }
        if report.checks.is_empty() && repairs.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.game.map_or("GAME", |game| game.name()))));
        }
        repairs.sort_by(|a, b| a.remedy.cmp(&b.remedy));
        let seed = (self.level == Level::Sample).then_some(sampling.seed);
        let printed = match self.json {
            true => print(findings::to_json(&report, &repairs, seed)),
            false => print(findings::to_text(&report, &repairs, seed)),
        };
        if repairs.is_empty() { printed.map(|()| Status::SUCCESS) } else { Ok(Status::DAMAGED) }
    }

    /// Breaks where the user has been told all: the work was submitted or interrupted, or was one task's.
    fn prove(&self, game: &dyn Game, tables: &Tablebase, place: &Place) -> Result<ControlFlow<Status, Report>> {
        let is_part = |id: &ShardId| self.only.as_ref().is_some_and(|part| game.is_part(id, part.trim()));
        let proof = Proof::new(game, tables, self.only.is_some().then_some(&is_part))?;
        if proof.plan().tables.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(game.name())));
        }
        let is_spread = self.spread.cluster.slurm || !self.spread.shard.is_empty();
        let receipts = induction::folder(&place.dir).join(&proof.name);
        match self.prove_into(&receipts, game, &proof, place) {
            // The folder may be there and yet not ours to write, if another user's proof has left it.
            Err(error) if !is_spread && cannot_write(&error, &receipts) => {
                say("the directory cannot be written, so this proof cannot be resumed");
                let temporary = tempfile::tempdir().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
                self.prove_into(temporary.path(), game, &proof, place)
            }
            ended => ended,
        }
    }

    fn prove_into(
        &self,
        receipts: &Path,
        game: &dyn Game,
        proof: &Proof,
        place: &Place,
    ) -> Result<ControlFlow<Status, Report>> {
        let mut arguments = vec!["verify".into(), game.name().into(), "--level=full".into()];
        arguments.extend(self.only.as_ref().map(|part| format!("--only={part}")));
        arguments.extend(self.json.then(|| "--json".into()));
        let build = self.machine.build(receipts, place.access);
        let work = Work { recipe: proof, build, machine: &self.machine, dir: &place.dir, arguments };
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
        let _ = std::fs::remove_dir_all(receipts);
        Ok(Continue(report))
    }
}

/// Whether an error is the refusal of a folder, of something in it, or of one above it that had yet to be made.
fn cannot_write(error: &Error, folder: &Path) -> bool {
    let Error::Io(failure) = error else { return false };
    let is_refusal = matches!(failure.source.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem);
    is_refusal && (failure.path.starts_with(folder) || folder.starts_with(&failure.path))
}
