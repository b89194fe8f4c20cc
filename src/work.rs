//! Long work on a plan of shards, wherever it runs: all here, some shards here, or on a cluster.

use crate::exit::Status;
use crate::job::Work;
use crate::output::print;
use crate::progress::Meter;
use crate::signals::Signals;
use crate::slurm;
use setrograde_builders::{Build, Outcome, Progress, units};
use setrograde_formats::ShardId;
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::ops::ControlFlow::{self, Break, Continue};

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

/// How work that ran here ended.
pub enum Ended {
    Done(Outcome),
    /// The user has been told all there is to tell.
    Reported(Status),
}

impl Work<'_> {
    /// Does it all here, or submits it, or does the shards asked for.
    pub fn run(&self, spread: &Spread) -> Result<Ended> {
        if spread.cluster.slurm {
            return spread.cluster.run(self).map(Ended::Reported);
        }
        let ended = watched(&self.build, |watch| match &spread.shard[..] {
            [] => self.build.run(self.recipe, watch),
            shards => self.build.run_shards(self.recipe, shards, watch),
        });
        Ok(match ended? {
            Continue(outcome) => Ended::Done(outcome),
            Break(status) => Ended::Reported(status),
        })
    }
}

/// Does long work with a progress meter, while signals ask it to stop. It breaks if one did, and the user has been told.
pub fn watched<T>(
    build: &Build,
    work: impl FnOnce(&mut (dyn FnMut(&Progress) + Send)) -> Result<T>,
) -> Result<ControlFlow<Status, T>> {
    let signals = Signals::catch(&build.stop)?;
    let mut meter = Meter::new();
    let result = work(&mut |progress| meter.show(progress));
    drop(meter);
    signals.end(&result).map_or_else(|| result.map(Continue), |status| Ok(Break(status)))
}

/// Tells what `--shard` did.
pub fn report_shards(outcome: &Outcome) -> Result<Status> {
    let time = units::seconds(outcome.cpu_seconds);
    print(format!("shards: {} built, {} already finished, in {time} of CPU", outcome.built, outcome.kept))
        .map(|()| Status::SUCCESS)
}
