//! How a game's latest build stands, read from the directory alone.

use crate::{Cost, Plan, Run, RunState, Survey, TablePlan};
use serde::Serialize;
use setrograde_formats::{Directory, Manifest, PLAN_FILE, RUN_SUFFIX, Result};
use std::collections::HashMap;

/// How one table stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableStatus {
    /// Its name.
    pub name: String,
    /// Its shards in all.
    pub shards: usize,
    /// Those that are finished, to judge by their headers.
    pub shards_done: usize,
    /// Their size.
    pub bytes: u64,
}

/// How a game's latest build stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// The game.
    pub game: String,
    /// Whether every shard is finished.
    pub finished: bool,
    /// The share of the work that is done, by the plan's estimates.
    pub fraction: f64,
    /// The shards in all, less the scratch.
    pub shards: usize,
    /// Those that are finished.
    pub shards_done: usize,
    /// Their size.
    pub bytes: u64,
    /// The states a second of all running processes.
    pub rate: f64,
    /// The time left at their pace, if any has one.
    pub seconds_left: Option<f64>,
    /// The estimated processor time left.
    pub cpu_seconds_left: f64,
    /// The processes at work.
    pub running: Vec<Run>,
    /// Those that failed, were lost or were interrupted, and whose work nobody has finished or taken up.
    pub failures: Vec<Run>,
    /// Each table.
    pub tables: Vec<TableStatus>,
}

fn read_json<T: serde::de::DeserializeOwned>(directory: &Directory, game: &str, name: &str) -> Option<T> {
    serde_json::from_slice(&std::fs::read(directory.work(game).join(name)).ok()?).ok()
}

/// The plan that the manifest implies, for tables that were copied without their work folder.
fn recorded_plan(directory: &Directory, game: &str) -> Result<Option<Plan>> {
    if !directory.has_game(game) {
        return Ok(None);
    }
    let tables = Manifest::read(directory)?.into_iter().flat_map(|manifest| manifest.tables);
    let tables: Vec<_> = (tables.filter(|(name, _)| name.split('/').next() == Some(game)))
        .map(|(name, table)| {
            let shards = vec![Cost { cpu_seconds: 1e-9, ..Cost::default() }; table.shards as usize];
            TablePlan::new(name, table.inputs, shards)
        })
        .collect();
    Ok((!tables.is_empty()).then(|| Plan::new(game, tables)))
}

impl Status {
    /// Reads how a game stands, if anything of it has been built or started. It takes no lock and writes nothing.
    ///
    /// # Errors
    /// If the directory cannot be read.
    pub fn read(directory: &Directory, game: &str) -> Result<Option<Status>> {
        let plan = match read_json::<Plan>(directory, game, PLAN_FILE).filter(|plan| plan.game == game) {
            Some(plan) => Some(plan),
            None => recorded_plan(directory, game)?,
        };
        let Some(plan) = plan else { return Ok(None) };
        let survey = Survey::new(directory, &plan)?;
        let names = directory.work_names(game)?;
        let runs = names.iter().filter(|name| name.ends_with(RUN_SUFFIX));
        let (running, mut failures): (Vec<Run>, Vec<Run>) = runs
            .filter_map(|name| read_json(directory, game, name).map(Run::checked))
            .partition(|run| run.state == RunState::Running);

        let unfinished = plan.shards().filter(|&place| !survey.is_finished(place));
        let mut left: HashMap<String, f64> = unfinished
            .map(|(table, shard)| (&plan.tables[table], shard))
            .map(|(table, shard)| (table.shard(shard).to_string(), table.shards[shard].cpu_seconds))
            .collect();
        let finished = left.is_empty();
        let mut cpu_seconds_left: f64 = left.values().sum();
        for (file, fraction) in running.iter().flat_map(|run| &run.shards) {
            cpu_seconds_left -= left.remove(file).unwrap_or(0.0) * fraction.clamp(0.0, 1.0);
        }
        // A process may fail on a shard that only looks finished, and may be lost just after its last word.
        let is_stalled = !finished && running.is_empty();
        let has_left_work = |run: &Run| run.shards.iter().any(|shard| left.contains_key(&shard.0));
        failures.retain(|run| run.state == RunState::Failed || is_stalled || has_left_work(run));

        let rate = running.iter().map(|run| run.states / run.seconds.max(0.1)).fold(0.0, |a, b| a + b);
        let pace: f64 = running.iter().map(|run| run.pace).sum();
        let cpu_seconds_left = cpu_seconds_left.abs();
        let table = |(place, table): (usize, &TablePlan)| {
            let lengths = (0..table.shards.len()).filter_map(|shard| survey.length((place, shard)));
            let shards_done = lengths.clone().count();
            let bytes = lengths.sum();
            TableStatus { name: table.name.clone(), shards: table.shards.len(), shards_done, bytes }
        };
        Ok(Some(Status {
            game: game.into(),
            finished,
            fraction: if finished { 1.0 } else { 1.0 - cpu_seconds_left / plan.cost().cpu_seconds },
            shards: plan.lasting_tables().map(|(_, table)| table.shards.len()).sum(),
            shards_done: survey.shards(),
            bytes: survey.bytes(),
            rate,
            seconds_left: (pace > 0.0).then(|| cpu_seconds_left / pace),
            cpu_seconds_left,
            running,
            failures,
            tables: plan.lasting_tables().map(table).collect(),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heartbeat::Heartbeat;
    use crate::{Build, Progress};

    /// Those of `status`, while each of some processes reports the same progress on a plan of two hours' work.
    fn seconds_left(processes: u64, progress: &Progress) -> f64 {
        let folder = tempfile::tempdir().unwrap();
        let build = Build::new(folder.path());
        let shards = vec![Cost { cpu_seconds: 3600.0, ..Cost::default() }; 2];
        build.announce(&Plan::new("game", vec![TablePlan::new("game/a".into(), Vec::new(), shards)])).unwrap();
        for process in 0..processes {
            Heartbeat::new(&build.store, "game", process).beat(progress);
        }
        Status::read(build.store.directory(), "game").unwrap().unwrap().seconds_left.unwrap().round()
    }

    #[test]
    fn the_time_left_is_what_the_build_itself_says() {
        let progress = Progress { planned_work: 7200.0, planned_seconds: 1800.0, seconds: 9.0, ..Progress::default() };
        assert_eq!(seconds_left(1, &progress), progress.seconds_left().unwrap().round());
    }

    #[test]
    fn the_paces_of_a_clusters_tasks_add_up() {
        let progress = Progress { planned_work: 3600.0, planned_seconds: 3600.0, ..Progress::default() };
        assert_eq!([1, 2].map(|tasks| seconds_left(tasks, &progress)), [7200.0, 3600.0]);
    }
}
