//! A plan as a cluster takes it: stages that follow each other, each of tasks that can run side by side.

use crate::{Cost, Plan, Survey};
use setrograde_formats::{Error, Result, ShardId, is_scratch};
use std::collections::HashMap;
use std::ops::Range;

/// A task should be worth its wait in a queue.
const TASK_SECONDS: f64 = 600.0;
/// Where the cluster has places to spare, a task may be as short as this, in processor time.
const LEAST_TASK_SECONDS: f64 = 30.0;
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
    /// How many tasks the cluster will run at a time, if that is known. By default a stage has enough to use them all.
    pub at_a_time: Option<usize>,
    /// The most tasks in a stage. Slurm's default allows 1,001.
    pub most_a_stage: usize,
    /// The most tasks in all. Slurm's default allows 10,000 for all users together.
    pub most_in_all: usize,
}

impl Default for Batching {
    fn default() -> Batching {
        Batching { threads: 1, tasks: None, at_a_time: None, most_a_stage: 1000, most_in_all: 5000 }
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

/// Shards that need only earlier layers, each with what is left of its cost.
type Layer = Vec<(ShardId, Cost)>;

/// Shards that look finished are in the layers too, to be read through before anything trusts them.
fn layers(plan: &Plan, survey: &Survey) -> Vec<Layer> {
    let mut depths = HashMap::new();
    let mut layers = Vec::<Layer>::new();
    for (place, table) in plan.tables.iter().enumerate().filter(|&(place, _)| !survey.is_spent((place, 0))) {
        let depth = table.inputs.iter().filter_map(|input| depths.get(input)).map(|depth| depth + 1).max().unwrap_or(0);
        depths.insert(&table.name, depth);
        layers.resize(layers.len().max(depth + 1), Vec::new());
        layers[depth].extend(table.shards.iter().enumerate().map(|(shard, &cost)| {
            let reading = |length| Cost { cpu_seconds: 1e-4 + length as f64 / READING, ..Cost::default() };
            (table.shard(shard), survey.length((place, shard)).map_or(cost, reading))
        }));
    }
    layers
}

/// Deals shards out to at most so many tasks: the costliest first, each to the task with least work so far.
///
/// Neighbours read much the same inputs. So the shards of a scratch table, or others that cost the same, are taken as equal parts
/// of their whole cost, and a task gets its parts in one stretch.
fn deal(mut shards: Layer, count: usize) -> Vec<Vec<ShardId>> {
    let seconds = |(_, cost): &(ShardId, Cost)| cost.cpu_seconds.max(1e-9);
    let mean = |alike: &[(ShardId, Cost)]| alike.iter().map(seconds).sum::<f64>() / alike.len() as f64;
    for table in shards.chunk_by_mut(|a, b| a.0.table == b.0.table).filter(|table| !is_scratch(&table[0].0.table)) {
        table.sort_by(|a, b| seconds(b).total_cmp(&seconds(a)));
    }
    let mut groups: Vec<_> =
        shards.chunk_by(|a, b| a.0.table == b.0.table && (is_scratch(&a.0.table) || a.1 == b.1)).collect();
    groups.sort_by(|a, b| mean(b).total_cmp(&mean(a)));

    let mut tasks = vec![(0.0f64, Vec::new()); count];
    for alike in groups {
        let part = mean(alike);
        let mut takers = Vec::new();
        for _ in alike {
            let least_work = (0..count).min_by(|&a, &b| tasks[a].0.total_cmp(&tasks[b].0)).unwrap_or(0);
            tasks[least_work].0 += part;
            takers.push(least_work);
        }
        takers.sort_unstable();
        let mut before = 0.0;
        for shard in alike {
            let middle = before + seconds(shard) / 2.0;
            tasks[takers[((middle / part) as usize).min(takers.len() - 1)]].1.push(shard.0.clone());
            before += seconds(shard);
        }
    }
    tasks.into_iter().map(|task| task.1).filter(|shards| !shards.is_empty()).collect()
}

/// Some layers that are to be one stage.
struct Outline {
    layers: Range<usize>,
    tasks: usize,
    cost: Cost,
}

impl Batching {
    /// The stages of a plan. Shards that look finished are in them too, to be read through before anything trusts them.
    ///
    /// # Errors
    /// If the limits allow no task.
    pub fn stages(&self, plan: &Plan, survey: &Survey) -> Result<Vec<Stage>> {
        if self.most_a_stage.min(self.most_in_all) == 0 {
            return Err(Error::input("this plan needs a job beside the last one: allow more"));
        }
        let layers = layers(plan, survey);
        let mut price = 0.0;
        let mut outlines = self.outline(&layers, price);
        while outlines.iter().map(|outline| outline.tasks).sum::<usize>() > self.most_in_all {
            price = 0.01 + 1.05 * price;
            outlines = self.outline(&layers, price);
        }
        let stage = |outline: Outline| Stage {
            tasks: deal(layers[outline.layers].concat(), outline.tasks),
            cost: outline.cost,
        };
        Ok(outlines.into_iter().map(stage).collect())
    }

    /// How many tasks each stage has, if a further one must shorten it by the `price` in processor seconds.
    fn outline(&self, layers: &[Layer], price: f64) -> Vec<Outline> {
        let usual_seconds = price.max(TASK_SECONDS * self.threads.max(1) as f64);
        let mut outlines = Vec::<Outline>::new();
        for (number, layer) in layers.iter().enumerate() {
            let cost: Cost = layer.iter().map(|shard| &shard.1).sum();
            let tasks_of = |seconds: f64| (cost.cpu_seconds / seconds).ceil() as usize;
            let for_the_cluster = self.at_a_time.unwrap_or(0).min(tasks_of(LEAST_TASK_SECONDS));
            let wanted = self.tasks.unwrap_or(tasks_of(usual_seconds).max(for_the_cluster));
            // A stage lasts as long as its longest shard; and short of that, the n-th task saves about 1 / n² of its time.
            let longest = layer.iter().map(|shard| shard.1.cpu_seconds).fold(0.0, f64::max);
            let worthwhile =
                if price > 0.0 { tasks_of(longest).min((cost.cpu_seconds / price).sqrt() as usize) } else { wanted };
            let tasks = wanted.min(worthwhile).min(self.most_a_stage).min(layer.len()).max(1);
            match outlines.last_mut() {
                // One process puts its own shards in order, so small stages can share a job.
                Some(last) if last.tasks + tasks == 2 && last.cost.cpu_seconds + cost.cpu_seconds <= usual_seconds => {
                    last.layers.end += 1;
                    last.cost = [last.cost, cost].iter().sum();
                }
                _ => outlines.push(Outline { layers: number..number + 1, tasks, cost }),
            }
        }
        outlines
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
        let plan = recipe.plan();
        let folder = tempfile::tempdir().unwrap();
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

    #[test]
    fn a_task_gets_neighbouring_shards_of_scratch_however_their_costs_differ() {
        let shard = |(number, cpu_seconds)| {
            (ShardId { table: "game/scratch-a".into(), number }, Cost { cpu_seconds, ..Cost::default() })
        };
        let tasks = deal((0..).zip([1.0, 5.0, 2.0, 4.0, 1.0, 3.0]).map(shard).collect(), 2);
        let numbers: Vec<Vec<u32>> = tasks.iter().map(|task| task.iter().map(|id| id.number).collect()).collect();
        assert_eq!(numbers, [[0, 1, 2], [3, 4, 5]]);
    }
}
