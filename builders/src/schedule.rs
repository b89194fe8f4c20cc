//! Runs shards on a pool of threads, each when its inputs are whole and its memory is free.

use crate::job::Meter;
use crate::{Build, Builder, Job, Outcome, Plan, Survey, machine};
use setrograde_formats::internal::discard_checkpoints;
use setrograde_formats::{Access, Contents, Digest, Draft, Error, Header, Ledger, Receipt, Result, ShardId};
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);

/// A table's place in the plan, and a shard's number.
type Place = (usize, usize);

/// How far a build has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The shards finished, by this build or before it.
    pub shards_done: usize,
    /// The shards in all.
    pub shards: usize,
    /// The share of this build's work that is done, by the plan's estimates.
    pub fraction: f64,
    /// That work, in the plan's estimated processor seconds.
    pub work: f64,
    /// The states that this build has solved.
    pub states: f64,
    /// The time since it started.
    pub seconds: f64,
    /// The shards in hand, and the share of each that is done.
    pub running: Vec<(ShardId, f64)>,
}

impl Progress {
    /// States a second.
    pub fn rate(&self) -> f64 {
        self.states / self.seconds.max(1e-3)
    }

    /// The time left at the pace so far, once there is a pace.
    pub fn seconds_left(&self) -> Option<f64> {
        (self.fraction > 0.0).then(|| self.seconds * (1.0 - self.fraction).max(0.0) / self.fraction)
    }
}

struct Running {
    meter: Arc<Meter>,
    memory: u64,
    cpu_seconds: f64,
}

/// A shard that is ready to be checked, and built if need be.
struct Task {
    place: Place,
    inputs: Digest,
    memory: u64,
    meter: Arc<Meter>,
}

enum Finished {
    Kept(Header),
    Built(Header),
}

/// A thread's word that a task has ended, and where it waits for another.
struct Done {
    place: Place,
    result: std::thread::Result<Result<Finished>>,
    next: Option<mpsc::Sender<Task>>,
}

/// Runs a task, and those that it is handed in turn.
///
/// If a free thread went back to the pool instead, it would help with another's shard. That other, waiting for the help,
/// would take up the next task, and leave its own shard and the free thread idle until the task ended.
fn work(task: Task, run: impl Fn(&Task) -> Result<Finished>, sender: &mpsc::Sender<Done>) {
    thread_local!(static IS_BUSY: Cell<bool> = const { Cell::new(false) });
    let (has_another_shard, mut task) = (IS_BUSY.replace(true), Some(task));
    while let Some(this) = task {
        let (result, (next, handed)) = (catch_unwind(AssertUnwindSafe(|| run(&this))), mpsc::channel());
        let _ = sender.send(Done { place: this.place, result, next: Some(next).filter(|_| !has_another_shard) });
        task = handed.recv().ok();
    }
    IS_BUSY.set(has_another_shard);
}

pub(crate) struct Schedule<'a> {
    build: &'a Build,
    plan: &'a Plan,
    survey: &'a Survey,
    /// The shards of each table that have not started, the costliest last.
    waiting: BTreeMap<usize, Vec<usize>>,
    running: BTreeMap<Place, Running>,
    finished: HashMap<usize, BTreeMap<usize, Digest>>,
    contents: Contents,
    ledger: Ledger,
    /// The shards that failed or were interrupted, and how far each had come.
    stopped: Vec<(ShardId, f64)>,
    /// Estimated processor time: of all that was left at the start, and of what is finished of that.
    work: [f64; 2],
    progress: Progress,
    outcome: Outcome,
    started: Instant,
    cpu_seen: f64,
}

impl<'a> Schedule<'a> {
    pub fn new(build: &'a Build, plan: &'a Plan, survey: &'a Survey, mut shards: Vec<Place>, ledger: Ledger) -> Self {
        let cost = |&(table, shard): &Place| plan.tables[table].shards[shard].cpu_seconds;
        shards.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let mut waiting: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        shards.iter().for_each(|&(table, shard)| waiting.entry(table).or_default().push(shard));
        // The survey vouches only for the tables that this run will not read through itself.
        let mut contents = survey.contents.clone();
        waiting.keys().for_each(|&table| contents.remove(&plan.tables[table].name));
        Schedule {
            build,
            plan,
            survey,
            waiting,
            running: BTreeMap::new(),
            finished: HashMap::new(),
            contents,
            ledger,
            stopped: Vec::new(),
            work: [shards.iter().filter(|&&place| !survey.is_finished(place)).map(cost).sum(), 0.0],
            progress: Progress { shards: shards.len(), ..Progress::default() },
            outcome: Outcome::default(),
            started: Instant::now(),
            cpu_seen: machine::cpu_seconds(),
        }
    }

    pub fn run(
        mut self,
        pool: &rayon::ThreadPool,
        builder: &Builder,
        mut watch: impl FnMut(&Progress),
    ) -> Result<Outcome> {
        let (build, plan, stop) = (self.build, self.plan, &AtomicBool::new(false));
        let (mut failure, mut watched) = (None, None::<Instant>);
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            loop {
                if build.stop.load(Relaxed) || failure.is_some() {
                    stop.store(true, Relaxed);
                }
                while !stop.load(Relaxed)
                    && let Some(task) = self.next_task()
                {
                    let sender = sender.clone();
                    scope.spawn(move |_| work(task, |task| task.run(build, plan, builder, stop), &sender));
                }
                if self.running.is_empty() {
                    break;
                }
                let message = receiver.recv_timeout(TICK);
                self.share_cpu_time();
                if let Ok(Done { place, result, next }) = message {
                    let result = result.unwrap_or_else(|panic| {
                        stop.store(true, Relaxed);
                        resume_unwind(panic)
                    });
                    // The first failure stops the others, which then only say that they were interrupted.
                    if let Err(error) = self.finish(place, result)
                        && matches!(failure, None | Some(Error::Interrupted))
                    {
                        failure = Some(error);
                    }
                    if let Some(next) = next.filter(|_| failure.is_none() && !stop.load(Relaxed))
                        && let Some(task) = self.next_task()
                    {
                        let _ = next.send(task);
                    }
                }
                if watched.is_none_or(|watched| watched.elapsed() >= TICK) {
                    watch(&self.progress());
                    watched = Some(Instant::now());
                }
            }
        });
        watch(&self.progress());
        match (failure, self.waiting.keys().next()) {
            (Some(error), _) => Err(error),
            (None, None) => Ok(self.outcome),
            (None, Some(_)) if stop.load(Relaxed) => Err(Error::Interrupted),
            (None, Some(&table)) => Err(self.unready(table)),
        }
    }

    fn unready(&self, table: usize) -> Error {
        let table = &self.plan.tables[table];
        let absent = table.inputs.iter().find(|input| self.contents.table(input).is_none());
        let absent = absent.map_or("an input", String::as_str);
        Error::input(format!(
            "{} needs {absent}, which is not finished: build the shards of that table first",
            table.name
        ))
    }

    fn next_task(&mut self) -> Option<Task> {
        if self.running.len() >= self.build.threads {
            return None;
        }
        let ready = |&table: &usize| Some((table, self.contents.of_inputs(&self.plan.tables[table].inputs)?));
        let (table, inputs) = self.waiting.keys().find_map(ready)?;
        let shards = self.waiting.get_mut(&table)?;
        let place = (table, *shards.last()?);
        let budget = self.build.job_memory();
        let memory = (self.plan.tables[table].shards[place.1].memory as u64).max(budget / self.build.threads as u64);
        if !self.running.is_empty() && self.running.values().map(|job| job.memory).sum::<u64>() + memory > budget {
            return None;
        }
        shards.pop();
        if shards.is_empty() {
            self.waiting.remove(&table);
        }
        let meter = Arc::<Meter>::default();
        self.running.insert(place, Running { meter: meter.clone(), memory, cpu_seconds: 0.0 });
        Some(Task { place, inputs, memory, meter })
    }

    /// Threads help with each other's shards, so the process's time is shared evenly among those running.
    fn share_cpu_time(&mut self) {
        let now = machine::cpu_seconds();
        let share = (now - std::mem::replace(&mut self.cpu_seen, now)) / self.running.len() as f64;
        self.running.values_mut().for_each(|job| job.cpu_seconds += share);
    }

    fn work_of(&self, place: Place) -> f64 {
        if self.survey.is_finished(place) { 0.0 } else { self.plan.tables[place.0].shards[place.1].cpu_seconds }
    }

    fn finish(&mut self, place: Place, result: Result<Finished>) -> Result<()> {
        let Some(job) = self.running.remove(&place) else { return Ok(()) };
        self.progress.states += job.meter.states();
        if result.is_err() {
            self.stopped.push((self.plan.tables[place.0].shard(place.1), job.meter.fraction()));
        }
        let header = match result? {
            Finished::Kept(header) => {
                self.outcome.kept += 1;
                header
            }
            Finished::Built(header) => {
                self.outcome.built += 1;
                let finished = machine::now();
                let (version, operations) = (env!("CARGO_PKG_VERSION").into(), job.meter.operations());
                self.ledger
                    .add(&header.id, &Receipt { version, finished, cpu_seconds: job.cpu_seconds, operations })?;
                header
            }
        };
        self.outcome.bytes += header.length;
        self.progress.shards_done += 1;
        self.work[1] += self.work_of(place);
        let (table, finished) = (&self.plan.tables[place.0], self.finished.entry(place.0).or_default());
        finished.insert(place.1, header.content);
        if finished.len() == table.shards.len() {
            self.contents.insert(&table.name, finished.values().copied());
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let mut progress = self.progress.clone();
        let [all, mut done] = self.work;
        for (&place, job) in &self.running {
            done += self.work_of(place) * job.meter.fraction();
            progress.states += job.meter.states();
            progress.running.push((self.plan.tables[place.0].shard(place.1), job.meter.fraction()));
        }
        progress.fraction = if all > 0.0 { done / all } else { progress.shards_done as f64 / progress.shards as f64 };
        progress.running.extend(self.stopped.iter().cloned());
        progress.work = done;
        progress.seconds = self.started.elapsed().as_secs_f64();
        progress
    }
}

impl Task {
    fn run(&self, build: &Build, plan: &Plan, builder: &Builder, stop: &AtomicBool) -> Result<Finished> {
        let table = &plan.tables[self.place.0];
        let id = table.shard(self.place.1);
        let shards = table.shards.len() as u32;
        let go_on = |_: &[u8]| if stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) };
        let current = || {
            let found = build.store.directory().open_with(&id, Access::Read).and_then(|shard| {
                let header = shard.header().clone();
                let is_current = (header.shards, header.inputs_content) == (shards, self.inputs);
                is_current.then(|| shard.scan(go_on).map(|()| header)).transpose()
            });
            match found {
                Err(Error::Missing(_) | Error::Damaged(_) | Error::Replaced(_)) => Ok(None),
                found => found,
            }
        };
        if let Some(header) = current()? {
            return Ok(Finished::Kept(header));
        }
        let mut job = Job {
            store: &build.store,
            draft: Draft::open(&build.store, id.clone(), shards, table.inputs.clone(), self.inputs),
            table: self.place.0,
            cpu: build.cpu,
            memory: self.memory,
            meter: &self.meter,
            stop,
            checkpoint_every: build.checkpoint_every,
            saved_at: Instant::now(),
            state: Vec::new(),
            content: None,
        };
        let built = builder(&mut job);
        // Another process may have finished the shard meanwhile. On NFS, to replace the file would pull it from its readers.
        if let Ok(Some(header)) = current() {
            discard_checkpoints(&job.draft);
            return Ok(Finished::Kept(header));
        }
        let published = match built {
            Ok(summary) => job.publish(summary),
            Err(Error::Interrupted) => return job.checkpoint().and(Err(Error::Interrupted)),
            Err(error) => return Err(error),
        };
        match published {
            // The other removes every checkpoint when it finishes, and that may be while ours are being copied.
            Err(gone @ Error::Missing(_)) => current()?.map(Finished::Kept).ok_or(gone),
            published => published.map(Finished::Built),
        }
    }
}
