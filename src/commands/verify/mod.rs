//! `verify`.

mod findings;
mod proof_file;
mod repair;

use crate::choices;
use crate::exit::Status;
use crate::job::{Machine, Work};
use crate::output::{print, say};
use crate::place::Place;
use crate::work::{self, Ended, Spread};
use setrograde_catalogue::{self as catalogue, Game, ProofRun, Scope, VerifyRequest, verify_with};
use setrograde_probe::Result;
use setrograde_schema::Json;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  setrograde verify
  setrograde verify bridge --level sample --samples 100000 --seed 7
  setrograde verify checkers --level full
  setrograde verify checkers --level full --only 1m2k-0m3k
  setrograde verify bridge --against other-tables
  setrograde verify --level bytes --published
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
    #[arg(value_parser = choices::any_game())]
    game: Option<Game>,
    /// How much to check
    #[arg(long, value_enum, default_value_t = Level::Sample)]
    level: Level,
    /// How many positions to draw for each size, at the least
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=VerifyRequest::MOST_SAMPLES))]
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
    /// Also compare every file with the hashes of the published builds, which this program carries
    #[arg(long, conflicts_with_all = ["only", "proof", "slurm", "shard"])]
    published: bool,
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
    fn request(&self) -> VerifyRequest {
        let mut request = VerifyRequest::default();
        request.game = self.game.clone();
        request.level = match self.level {
            Level::Bytes => catalogue::Level::Bytes,
            Level::Sample => catalogue::Level::Sample,
            Level::Full => catalogue::Level::Full,
        };
        request.samples = self.samples;
        request.seed = self.seed;
        request.only = self.only.clone();
        request.against = self.against.clone();
        request.published = self.published.then(|| crate::PUBLISHED_HASHES.into());
        request
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        if let Some(path) = &self.proof {
            return proof_file::check(path, self.json);
        }
        let build = self.machine.build(&place.dir, place.access);
        let scope =
            if self.spread.cluster.slurm || !self.spread.shard.is_empty() { Scope::Spread } else { Scope::Here };
        // How a proof ended, if it leaves nothing more to report.
        let mut reported = Status::SUCCESS;
        let mut prover = |run: ProofRun| match self.prove(run, place)? {
            Ended::Done(outcome) => Ok(Some(outcome)),
            Ended::Reported(status) => {
                reported = status;
                Ok(None)
            }
        };
        let Some(found) = verify_with(&place.catalogue, &build, &self.request(), scope, &mut prover)? else {
            return Ok(reported);
        };
        let printed = match self.json {
            true => print(found.schema(|repair| Some(repair::shell_command(repair, &place.dir))).to_json()),
            false => print(findings::to_text(&found, &place.dir)),
        };
        if found.passed() { printed.map(|()| Status::SUCCESS) } else { Ok(Status::DAMAGED) }
    }

    /// Runs a proof here, or submits it, or does the shards asked for.
    fn prove(&self, run: ProofRun, place: &Place) -> Result<Ended> {
        if !run.is_resumable {
            say("the directory cannot be written, so this proof cannot be resumed");
        }
        let mut arguments = vec!["verify".into(), run.game.name().into(), "--level=full".into()];
        arguments.extend(self.only.as_ref().map(|part| format!("--only={part}")));
        arguments.extend(self.json.then(|| "--json".into()));
        let work = Work { recipe: run.recipe, build: run.build, machine: &self.machine, dir: &place.dir, arguments };
        match work.run(&self.spread)? {
            Ended::Done(outcome) if !self.spread.shard.is_empty() => work::report_shards(&outcome).map(Ended::Reported),
            ended => Ok(ended),
        }
    }
}
