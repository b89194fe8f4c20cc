//! `build --dry-run`.

use crate::exit::Status;
use crate::job::Work;
use crate::output::print;
use crate::slurm;
use setrograde_builders::{Build, Cost, Forecast, Survey, units};
use setrograde_probe::Result;
use std::ops::Range;

fn range(seconds: &Range<f64>) -> String {
    format!("{} to {}", units::seconds(seconds.start), units::seconds(seconds.end))
}

/// Says what is done and what the rest should take, and refuses as the build would. `growth` is
/// [that of the game](setrograde_catalogue::Game::growth).
pub fn run(work: &Work, cluster: &slurm::Options, growth: f64) -> Result<Status> {
    let plan = work.recipe.plan();
    let build = &work.build;
    build.check_may_write(plan)?;
    let survey = Survey::new(build.store.directory(), plan)?;
    let shards: usize = plan.lasting_tables().map(|(_, table)| table.shards.len()).sum();
    let mut left = survey.left(plan);
    left.bytes += growth;

    let least_memory = units::bytes(Build::least_memory(&left));
    let (forecast, workers, memory) = if cluster.slurm {
        (cluster.forecast(work, &survey)?, cluster.workers(work), "each task has its own".into())
    } else {
        let likely = units::bytes(build.likely_memory(&left));
        let memory = format!("{likely}, of a budget of {}", units::bytes(build.memory as f64));
        (Forecast::new(build, work.recipe, &survey), format!("with --threads {}", build.threads), memory)
    };
    let unfinished = units::bytes(build.disk_needed(&Cost { bytes: 0.0, ..left }));
    let peak = survey.peak(plan).scratch;
    let scratch = (peak > 0.0)
        .then(|| format!("  scratch {} at its peak, when not all the tables are written yet", units::bytes(peak)));
    let free = build.free_disk_for(&plan.game).map(|free| format!("; {} is free", units::bytes(free as f64)));
    let lines = [
        format!("{} tables of {} in {}", plan.lasting_tables().count(), plan.game, work.dir.display()),
        format!("  done    {} of {shards} shards, {}", survey.shards(), units::bytes(survey.bytes() as f64)),
        format!("  left    {} shards", shards - survey.shards()),
        "Estimates for what is left".into(),
        format!("  time    {} of CPU ({})", units::seconds(left.cpu_seconds), range(&forecast.cpu_seconds)),
        format!("  elapsed {} {workers}", range(&forecast.seconds)),
        format!("  memory  {memory}; --memory must be at least {least_memory}"),
        format!(
            "  disk    {} of tables, and up to {unfinished} more for unfinished work{}",
            units::bytes(left.bytes),
            free.unwrap_or_default()
        ),
    ];
    print(lines.into_iter().chain(scratch).collect::<Vec<_>>().join("\n"))?;
    if cluster.slurm { cluster.check_fits(work, &left) } else { build.check_fits_for(&plan.game, &left) }
        .map(|()| Status::SUCCESS)
}
