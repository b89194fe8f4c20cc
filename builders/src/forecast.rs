//! How long a plan should take on the clock. It is played through as a build would run it: a table waits for its inputs, a
//! shard for its memory, and no shard has more threads than it can use.

use crate::plan::Place;
use crate::{Build, Recipe, Stage, Survey};
use setrograde_formats::ShardId;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// What one end of a forecast supposes.
#[derive(Clone, Copy)]
struct Case {
    /// How many times its estimated processor time a shard takes, if tables of its size have been timed.
    timed: f64,
    /// The same for a larger one, which the processor's caches serve less well.
    untimed: f64,
    /// The share of a shard's work that falls to one thread, however many it has.
    serial: f64,
}

const BEST: Case = Case { timed: 0.5, untimed: 0.75, serial: 0.02 };
/// Two threads on one shard give 1.8 times one.
const WORST: Case = Case { timed: 2.0, untimed: 3.0, serial: 0.1 };

/// The time that is left of a build, from the best case to the worst.
///
/// ```
/// use setrograde_builders::{Build, Forecast, Method, Recipe, Survey, bridge};
///
/// let recipe = bridge::Endings::new(3, Method::Setrograde, bridge::Strains::NoTrump)?;
/// let folder = tempfile::tempdir()?;
/// let mut build = Build::new(folder.path());
/// build.threads = 64;
/// let forecast = Forecast::new(&build, &recipe, &Survey::new(build.store.directory(), recipe.plan())?);
/// // Each of these tables is one shard, and needs the one before. So more threads gain nothing.
/// assert!(forecast.seconds.start > 0.99 * forecast.cpu_seconds.start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// Processor time.
    pub cpu_seconds: Range<f64>,
    /// The time on the clock.
    pub seconds: Range<f64>,
}

impl Forecast {
    /// For one process, with a build's threads. A budget that is too small is taken as the least that would do.
    pub fn new(build: &Build, recipe: &dyn Recipe, survey: &Survey) -> Forecast {
        let left = recipe.plan().shards().filter(|&place| !survey.is_finished(place)).collect();
        Forecast::of_stages(build, recipe, &[vec![left]], 1)
    }

    /// For a cluster that runs at most `at_a_time` tasks, each with a build's threads and budget. Waits in its queue are not
    /// counted.
    pub fn on_cluster(
        build: &Build,
        recipe: &dyn Recipe,
        survey: &Survey,
        stages: &[Stage],
        at_a_time: usize,
    ) -> Forecast {
        let tables: HashMap<&String, usize> = recipe.plan().tables.iter().map(|table| &table.name).zip(0..).collect();
        let left_of = |task: &Vec<ShardId>| {
            let places = task.iter().filter_map(|id| Some((*tables.get(&id.table)?, id.number as usize)));
            places.filter(|&place| !survey.is_finished(place)).collect()
        };
        let stages: Vec<_> = stages.iter().map(|stage| stage.tasks.iter().map(left_of).collect()).collect();
        Forecast::of_stages(build, recipe, &stages, at_a_time)
    }

    /// Each stage is some tasks, and each task some shards.
    fn of_stages(build: &Build, recipe: &dyn Recipe, stages: &[Vec<Vec<Place>>], at_a_time: usize) -> Forecast {
        let [best, worst] = [BEST, WORST].map(|case| {
            let mut total = Times::default();
            for tasks in stages {
                // When each of the cluster's places for a task comes free.
                let mut free_at = vec![0.0f64; at_a_time.clamp(1, tasks.len().max(1))];
                for shards in tasks {
                    let task = Rehearsal::new(build, recipe, shards, case).run();
                    total.cpu_seconds += task.cpu_seconds;
                    if let Some(soonest) = free_at.iter_mut().min_by(|a, b| a.total_cmp(b)) {
                        *soonest += task.seconds;
                    }
                }
                total.seconds += free_at.into_iter().fold(0.0, f64::max);
            }
            total
        });
        Forecast { cpu_seconds: best.cpu_seconds..worst.cpu_seconds, seconds: best.seconds..worst.seconds }
    }
}

#[derive(Default)]
struct Times {
    cpu_seconds: f64,
    seconds: f64,
}

/// What is left of a table.
#[derive(Default)]
struct Table {
    /// The shards that have not started, the costliest last.
    waiting: Vec<usize>,
    unfinished_shards: usize,
    unfinished_inputs: usize,
    /// The tables that wait for it.
    users: Vec<usize>,
}

struct Running {
    table: usize,
    cpu_seconds_left: f64,
    memory: f64,
    most_threads: f64,
}

/// One process, played through by the rules of the schedule.
struct Rehearsal<'a> {
    recipe: &'a dyn Recipe,
    case: Case,
    threads: usize,
    /// The memory that running shards share.
    budget: f64,
    tables: BTreeMap<usize, Table>,
    /// The tables with whole inputs and a shard that has not started.
    ready: BTreeSet<usize>,
    /// Those that can use the fewest threads first.
    running: Vec<Running>,
    times: Times,
}

impl<'a> Rehearsal<'a> {
    fn new(build: &Build, recipe: &'a dyn Recipe, shards: &[Place], case: Case) -> Rehearsal<'a> {
        let plan = recipe.plan();
        let cost = |&(table, shard): &Place| plan.tables[table].shards[shard];
        let mut shards = shards.to_vec();
        shards.sort_by(|a, b| cost(a).cpu_seconds.total_cmp(&cost(b).cpu_seconds));
        let mut tables: BTreeMap<usize, Table> = BTreeMap::new();
        for &(place, shard) in &shards {
            let table = tables.entry(place).or_default();
            table.waiting.push(shard);
            table.unfinished_shards += 1;
        }
        // An input that is not among these shards is finished already.
        let places: HashMap<&String, usize> = tables.keys().map(|&place| (&plan.tables[place].name, place)).collect();
        for &place in places.values() {
            for &input in plan.tables[place].inputs.iter().filter_map(|input| places.get(input)) {
                tables.entry(input).or_default().users.push(place);
                tables.entry(place).or_default().unfinished_inputs += 1;
            }
        }
        Rehearsal {
            recipe,
            case,
            threads: build.threads.max(1),
            budget: shards.iter().map(|place| cost(place).memory).fold(build.job_memory() as f64, f64::max),
            ready: tables.iter().filter(|(_, table)| table.unfinished_inputs == 0).map(|(&place, _)| place).collect(),
            tables,
            running: Vec::new(),
            times: Times::default(),
        }
    }

    fn run(mut self) -> Times {
        loop {
            while self.start_next().is_some() {}
            if self.finish_next().is_none() {
                return self.times;
            }
        }
    }

    /// Starts the next shard, if there is one and it has a thread and its memory.
    fn start_next(&mut self) -> Option<()> {
        let place = *self.ready.first().filter(|_| self.running.len() < self.threads)?;
        let waiting = &mut self.tables.get_mut(&place)?.waiting;
        let cost = self.recipe.plan().tables[place].shards[*waiting.last()?];
        let memory = cost.memory.max((self.budget / self.threads as f64).floor());
        if !self.running.is_empty() && self.running.iter().map(|job| job.memory).sum::<f64>() + memory > self.budget {
            return None;
        }
        waiting.pop();
        if waiting.is_empty() {
            self.ready.remove(&place);
        }
        let cpu_seconds = cost.cpu_seconds * if cost.is_timed { self.case.timed } else { self.case.untimed };
        self.times.cpu_seconds += cpu_seconds;
        let job =
            Running { table: place, cpu_seconds_left: cpu_seconds, memory, most_threads: cost.threads_within(memory) };
        self.running.insert(self.running.partition_point(|other| other.most_threads <= job.most_threads), job);
        Some(())
    }

    /// The processor seconds that each running shard gets through in a second. They share the threads evenly, and what one
    /// cannot use goes to the others.
    fn speeds(&self) -> Vec<f64> {
        let mut free = self.threads as f64;
        let serial = self.case.serial;
        let speed = |(served, job): (usize, &Running)| {
            let threads = job.most_threads.min(free / (self.running.len() - served) as f64);
            free -= threads;
            // Amdahl's law.
            1.0 / (serial + (1.0 - serial) / threads)
        };
        self.running.iter().enumerate().map(speed).collect()
    }

    /// Lets time pass until a shard is finished, if any is running.
    fn finish_next(&mut self) -> Option<()> {
        let speeds = self.speeds();
        let times = self.running.iter().zip(&speeds).map(|(job, speed)| job.cpu_seconds_left / speed);
        let (first, seconds) = times.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.times.seconds += seconds;
        for (job, speed) in self.running.iter_mut().zip(speeds) {
            job.cpu_seconds_left -= speed * seconds;
        }
        let table = self.tables.get_mut(&self.running.remove(first).table)?;
        table.unfinished_shards -= 1;
        if table.unfinished_shards == 0 {
            for place in std::mem::take(&mut table.users) {
                let user = self.tables.get_mut(&place)?;
                user.unfinished_inputs -= 1;
                if user.unfinished_inputs == 0 {
                    self.ready.insert(place);
                }
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Batching, Builder, Cost, Plan, TablePlan};
    use setrograde_formats::Directory;

    const GIGABYTE: u64 = 1 << 30;

    /// Every shard is 1,200 seconds of work in a gigabyte.
    struct Even {
        plan: Plan,
    }

    impl Even {
        /// Each table is its number of shards, and the numbers of its inputs.
        fn new(tables: &[(usize, &[usize])], threads_a_shard: f64) -> Even {
            let name = |table: &usize| format!("game/{table}");
            let cost = Cost {
                cpu_seconds: 1200.0,
                memory: GIGABYTE as f64,
                threads: threads_a_shard,
                is_timed: true,
                ..Cost::default()
            };
            let table = |(place, &(shards, inputs)): (usize, &(usize, &[usize]))| {
                TablePlan::new(name(&place), inputs.iter().map(name).collect(), vec![cost; shards])
            };
            let plan = Plan::new("game", tables.iter().enumerate().map(table).collect());
            Even { plan }
        }

        /// The forecast, in units of one shard's time on one thread.
        fn rounds(&self, threads: usize, gigabytes: u64, tasks_at_a_time: Option<usize>) -> [f64; 2] {
            let folder = tempfile::tempdir().unwrap();
            let mut build = Build::new(folder.path());
            build.threads = threads;
            build.memory = gigabytes * GIGABYTE;
            let survey = Survey::new(build.store.directory(), &self.plan).unwrap();
            let stages = Batching::default().stages(&self.plan, &survey).unwrap();
            let Forecast { seconds, .. } = match tasks_at_a_time {
                None => Forecast::new(&build, self, &survey),
                Some(at_a_time) => Forecast::on_cluster(&build, self, &survey, &stages, at_a_time),
            };
            [seconds.start / 600.0, seconds.end / 2400.0].map(|rounds| (rounds * 1000.0).round() / 1000.0)
        }
    }

    impl Recipe for Even {
        fn plan(&self) -> &Plan {
            &self.plan
        }

        fn builder(&self, _: Directory, _: u64) -> Builder<'_> {
            Box::new(|_| Ok(Vec::new()))
        }
    }

    #[test]
    fn a_table_waits_for_its_inputs_and_for_nothing_else() {
        let diamond = Even::new(&[(1, &[]), (4, &[0]), (1, &[0]), (1, &[1, 2])], 1.0);
        assert_eq!(diamond.rounds(1, 100, None), [7.0, 7.0]);
        assert_eq!(diamond.rounds(3, 100, None), [4.0, 4.0]);
        assert_eq!(diamond.rounds(64, 1000, None), [3.0, 3.0]);
    }

    #[test]
    fn shards_wait_for_memory() {
        let level = Even::new(&[(6, &[])], 1.0);
        // Running shards have three quarters of the budget.
        assert_eq!(level.rounds(6, 3, None), [3.0, 3.0]);
        assert_eq!(level.rounds(6, 0, None), [6.0, 6.0]);
    }

    #[test]
    fn a_shard_uses_spare_threads_up_to_its_own_limit() {
        assert_eq!(Even::new(&[(1, &[])], 4.0).rounds(64, 1000, None), [0.265, 0.325]);
        assert_eq!(Even::new(&[(2, &[])], 4.0).rounds(4, 1000, None), [0.51, 0.55]);
    }

    #[test]
    fn on_a_cluster_a_stage_waits_for_the_last_and_no_shard_spans_tasks() {
        let levels = Even::new(&[(1, &[]), (5, &[0])], 100.0);
        assert_eq!(levels.rounds(1, 100, Some(2)), [4.0, 4.0]);
        assert_eq!(levels.rounds(1, 100, Some(usize::MAX)), [2.0, 2.0]);
    }
}
