//! A plan as a cluster takes it: stages that follow each other, each of tasks that can run side by side.

use crate::{Cost, Plan, Survey};
use setrograde_formats::{Error, Result, ShardId};
use std::collections::HashMap;

/// A task should be worth its wait in a queue.
const TASK_SECONDS: f64 = 600.0;
/// Bytes a second at which a shard that looks finished is read through.
const READING: f64 = 1e8;

/// How to cut a plan into tasks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batching {
    /// The threads of a task.
    pub threads: usize,
    /// How many tasks a stage should have, if it has so many shards. By default a task is about ten minutes of work.
    pub tasks: Option<usize>,
    /// The most tasks in a stage. Slurm's default allows 1,001.
    pub most_a_stage: usize,
    /// The most tasks in all. Slurm's default allows 10,000 for all users together.
    pub most_in_all: usize,
}

impl Default for Batching {
    fn default() -> Batching {
        Batching { threads: 1, tasks: None, most_a_stage: 1000, most_in_all: 5000 }
    }
}

/// Tasks that need only earlier stages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The shards of each task.
    pub tasks: Vec<Vec<ShardId>>,
    /// The cost of what is left to build.
    pub cost: Cost,
}

impl Batching {
    /// The stages of a plan. Shards that look finished are in them too, to be read through before anything trusts them.
    ///
    /// # Errors
    /// If the limits leave a stage no task.
    pub fn stages(&self, plan: &Plan, survey: &Survey) -> Result<Vec<Stage>> {
        let (mut depths, mut layers) = (HashMap::new(), Vec::<Vec<(ShardId, Cost)>>::new());
        for (place, table) in plan.tables.iter().enumerate() {
            let depth =
                table.inputs.iter().filter_map(|input| depths.get(input)).map(|depth| depth + 1).max().unwrap_or(0);
            depths.insert(&table.name, depth);
            layers.resize(layers.len().max(depth + 1), Vec::new());
            layers[depth].extend(table.shards.iter().enumerate().map(|(shard, &cost)| {
                let reading = |length| Cost { cpu_seconds: 1e-4 + length as f64 / READING, ..Cost::default() };
                (table.shard(shard), survey.length((place, shard)).map_or(cost, reading))
            }));
        }
        let most = self.most_a_stage.min(self.most_in_all / layers.len().max(1));
        if most == 0 {
            return Err(Error::input(format!(
                "this plan has {} stages, and each needs a job: allow more",
                layers.len()
            )));
        }
        let (mut stages, share) = (Vec::<Stage>::new(), TASK_SECONDS * self.threads.max(1) as f64);
        for mut layer in layers.into_iter().filter(|layer| !layer.is_empty()) {
            let cost: Cost = layer.iter().map(|shard| &shard.1).sum();
            let count =
                self.tasks.unwrap_or((cost.cpu_seconds / share).ceil() as usize).clamp(1, most.min(layer.len()));
            // The costliest first, each to the task with least work so far.
            layer.sort_by(|a, b| b.1.cpu_seconds.total_cmp(&a.1.cpu_seconds));
            let mut tasks = vec![(0.0f64, Vec::new()); count];
            for (id, cost) in layer {
                if let Some(task) = tasks.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.len().cmp(&b.1.len())))
                {
                    task.0 += cost.cpu_seconds;
                    task.1.push(id);
                }
            }
            match stages.last_mut() {
                // One process puts its own shards in order, so small stages can share a job.
                Some(last) if last.tasks.len() + count == 2 && last.cost.cpu_seconds + cost.cpu_seconds <= share => {
                    last.tasks[0].append(&mut tasks[0].1);
                    last.cost = [last.cost, cost].iter().sum();
                }
                _ => stages.push(Stage { tasks: tasks.into_iter().map(|task| task.1).collect(), cost }),
            }
        }
        Ok(stages)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, Recipe, bridge};
    use setrograde_formats::{Access, Directory};

    #[test]
    fn eight_tricks_fit_slurm_with_every_shard_once_and_after_its_inputs() {
        let recipe = bridge::Endings::new(8, Method::Setrograde, bridge::Strains::All).unwrap();
        let (plan, folder) = (recipe.plan(), tempfile::tempdir().unwrap());
        let survey = Survey::new(&Directory::new(folder.path(), Access::Read), plan).unwrap();
        let stages = Batching::default().stages(plan, &survey).unwrap();
        let counts: Vec<usize> = stages.iter().map(|stage| stage.tasks.len()).collect();
        assert!(counts.iter().all(|&count| count <= 1000) && (500..=5000).contains(&counts.iter().sum::<usize>()));
        let mut stage_of = HashMap::new();
        for (number, stage) in stages.iter().enumerate() {
            assert!(stage.tasks.iter().flatten().all(|id| stage_of.insert(id.clone(), number).is_none()));
        }
        assert_eq!(stage_of.len(), plan.shards().count());
        for table in &plan.tables {
            let stage = |table: &String| stage_of[&ShardId { table: table.clone(), number: 0 }];
            let ours = stage(&table.name);
            assert!(table.inputs.iter().all(|input| stage(input) + usize::from(counts[ours] > 1) <= ours));
        }
    }
}
