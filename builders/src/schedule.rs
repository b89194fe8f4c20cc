//! Runs shards on a pool of threads, each when its inputs are whole and its memory is free.

use crate::job::Meter;
use crate::plan::Place;
use crate::task::{Finished, Task};
use crate::{Build, Builder, Plan, Progress, Recipe, Survey, machine};
use setrograde_formats::{Contents, Digest, Error, Ledger, Receipt, Result, ShardId};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// Threads seldom wait for each other in shards that could keep so many times as many busy.
const WORK_FOR_ALL: f64 = 4.0;
/// How long a thread is handed one task after another, if it [may have left other work](may_be_handed_more) for them.
const LONGEST_DETOUR: Duration = Duration::from_secs(10);

struct Running {
    started: Instant,
    meter: Arc<Meter>,
    memory: u64,
    cpu_seconds: f64,
}

/// Estimated processor time.
struct Work {
    /// Of the shards that were finished at the start.
    before: f64,
    /// Of those that were left then.
    left: f64,
    /// Of those among them that are finished now.
    done: f64,
}

/// A shard that is finished and sound.
pub(crate) struct Settled {
    pub is_built: bool,
    pub length: u64,
}

/// What the rounds of one build have found so far.
#[derive(Default)]
pub(crate) struct Findings {
    pub settled: BTreeMap<Place, Settled>,
    /// The shards that look finished, and must be built again.
    pub unsound: BTreeSet<Place>,
}

/// How a round ended, unless it failed.
#[derive(PartialEq, Eq)]
pub(crate) enum Round {
    Complete,
    /// It found a shard that only looked finished. To build that may take scratch that the round had not planned to make.
    FoundUnsound,
}

/// A thread's word that a task has ended, and where it waits for another.
struct Done {
    place: Place,
    result: std::thread::Result<Result<Finished>>,
    next: Option<mpsc::Sender<Task>>,
    /// When it took the first of the tasks that it has been handed in turn.
    since: Instant,
}

/// A thread can take a task while it waits in the middle of helping with an older shard, which is then held up until it returns.
/// The pool does not say whether it has. So it must go back now and then, for as long as any older shard is running.
fn may_be_handed_more(since: Instant, now: Instant, mut others_started: impl Iterator<Item = Instant>) -> bool {
    now - since < LONGEST_DETOUR || others_started.all(|started| started > since)
}

/// Runs a task, and those that it is handed in turn.
///
/// If a free thread went back to the pool instead, it would help with another's shard. That other, waiting for the help,
/// would take up the next task, and leave its own shard and the free thread idle until the task ended.
fn work(task: Task, run: impl Fn(&Task) -> Result<Finished>, sender: &mpsc::Sender<Done>) {
    thread_local!(static IS_BUSY: Cell<bool> = const { Cell::new(false) });
    let has_another_shard = IS_BUSY.replace(true);
    let since = Instant::now();
    let mut task = Some(task);
    while let Some(this) = task {
        let result = catch_unwind(AssertUnwindSafe(|| run(&this)));
        let (next, handed) = mpsc::channel();
        let _ = sender.send(Done { place: this.place, result, next: Some(next).filter(|_| !has_another_shard), since });
        task = handed.recv().ok();
    }
    IS_BUSY.set(has_another_shard);
}

/// One round of a build.
pub(crate) struct Schedule<'a> {
    build: &'a Build,
    recipe: &'a dyn Recipe,
    plan: &'a Plan,
    survey: &'a Survey,
    /// The shards of each table that have not started, the next last.
    waiting: BTreeMap<usize, Vec<usize>>,
    running: BTreeMap<Place, Running>,
    finished: HashMap<usize, BTreeMap<usize, Digest>>,
    /// For each table, how many shards are yet to be built; and which are to be built or checked.
    unbuilt: Vec<usize>,
    unsettled: Vec<BTreeSet<usize>>,
    /// For each [`Plan::scratch`], whether it is still needed.
    needed_scratch: Vec<bool>,
    contents: Contents,
    ledger: &'a Ledger,
    findings: &'a mut Findings,
    round: Round,
    /// The shards that failed or were interrupted, and how far each had come.
    stopped: Vec<(ShardId, f64)>,
    work: Work,
    /// How many shards that are no scratch look finished, and are yet to be read through.
    unchecked: usize,
    progress: Progress,
    started: Instant,
    cpu_seen: f64,
}

impl<'a> Schedule<'a> {
    pub fn new(
        build: &'a Build,
        recipe: &'a dyn Recipe,
        survey: &'a Survey,
        shards: &BTreeSet<Place>,
        ledger: &'a Ledger,
        findings: &'a mut Findings,
    ) -> Self {
        let plan = recipe.plan();
        let cost = |&(table, shard): &Place| plan.tables[table].shards[shard].cpu_seconds;
        // The costliest of a stripe starts first, and else the first: neighbours read much the same inputs.
        let stripe = |&(table, shard): &Place| plan.tables[table].stripe(shard);
        let mut next_last: Vec<Place> = shards.iter().rev().copied().collect();
        next_last.sort_by(|a, b| stripe(b).cmp(&stripe(a)).then(cost(a).total_cmp(&cost(b))));
        let mut waiting: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        next_last.iter().for_each(|&(table, shard)| waiting.entry(table).or_default().push(shard));
        // The survey vouches only for the tables that this run will not read through itself.
        let mut contents = survey.contents.clone();
        waiting.keys().for_each(|&table| contents.remove(&plan.tables[table].name));
        let mut unbuilt = vec![0; plan.tables.len()];
        let mut unsettled = vec![BTreeSet::new(); plan.tables.len()];
        for place in plan.shards() {
            unbuilt[place.0] += usize::from(!survey.is_finished(place));
            unsettled[place.0].extend((!survey.is_finished(place) || shards.contains(&place)).then_some(place.1));
        }
        let left = shards.iter().filter(|&&place| !survey.is_finished(place)).map(cost).sum();
        let lasting = shards.iter().filter(|place| !plan.tables[place.0].is_scratch());
        let unchecked = lasting.clone().filter(|&&place| survey.is_finished(place)).count();
        Schedule {
            build,
            recipe,
            plan,
            survey,
            waiting,
            running: BTreeMap::new(),
            finished: HashMap::new(),
            needed_scratch: plan.needed_scratch(&|table| unbuilt[table] == 0),
            unbuilt,
            unsettled,
            contents,
            ledger,
            findings,
            round: Round::Complete,
            stopped: Vec::new(),
            work: Work { before: 0.0, left, done: 0.0 },
            unchecked,
            progress: Progress { shards: lasting.count(), ..Progress::default() },
            started: Instant::now(),
            cpu_seen: machine::cpu_seconds(),
        }
    }

    /// With the finished ones of some shards counted in its progress.
    pub fn counting(mut self, shards: impl Iterator<Item = Place>) -> Self {
        let finished = shards.filter(|&place| self.survey.is_finished(place));
        self.work.before = finished.map(|(table, shard)| self.plan.tables[table].shards[shard].cpu_seconds).sum();
        self
    }

    pub fn run(
        mut self,
        pool: &rayon::ThreadPool,
        builder: &Builder,
        mut watch: impl FnMut(&Progress),
    ) -> Result<Round> {
        let Schedule { build, recipe, .. } = self;
        let stop = &AtomicBool::new(false);
        let mut failure = None;
        let mut watched = None::<Instant>;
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
                    scope.spawn(move |_| work(task, |task| task.run(build, recipe, builder, stop), &sender));
                }
                if self.running.is_empty() {
                    break;
                }
                let message = receiver.recv_timeout(TICK);
                self.share_cpu_time();
                if let Ok(Done { place, result, next, since }) = message {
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
                        && may_be_handed_more(since, Instant::now(), self.running.values().map(|job| job.started))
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
            (None, Some(_)) if stop.load(Relaxed) => Err(Error::Interrupted),
            (None, _) if self.round == Round::FoundUnsound => Ok(self.round),
            // Scratch that was spent from the start goes only now, since its table might have proved unsound.
            (None, None) => {
                self.plan.discard_scratch(&build.store, &|scratch| !self.needed_scratch[scratch]).map(|()| self.round)
            }
            (None, Some(&table)) => Err(self.unready(table)),
        }
    }

    fn unready(&self, table: usize) -> Error {
        let table = &self.plan.tables[table];
        let absent = table.lasting_inputs().into_iter().find(|input| self.contents.table(input).is_none());
        let absent = absent.as_deref().unwrap_or("an input");
        Error::input(format!(
            "{} needs {absent}, which is not finished: build the shards of that table first",
            table.name
        ))
    }

    /// The shard to start next, and the hash of its inputs. It is of the first table that has one ready. But scratch is taken
    /// a few stripes at a time, one for each thread, so that what a shard reads is mostly still in memory.
    fn next_shard(&self) -> Option<(Place, Digest)> {
        let ready = |(&table, shards): (&usize, &Vec<usize>)| {
            let place = (table, *shards.last()?);
            let has_scratch = || self.plan.has_scratch(place, &|other| self.unsettled[other].first().copied());
            if !self.survey.is_finished(place) && (self.round == Round::FoundUnsound || !has_scratch()) {
                return None;
            }
            Some((place, self.contents.of_inputs(&self.plan.tables[table].lasting_inputs())?))
        };
        let ((first, _), _) = self.waiting.iter().find_map(ready)?;
        let turn = |&((table, shard), _): &(Place, Digest)| self.plan.tables[table].stripe(shard) / self.build.threads;
        self.waiting.range(self.plan.fellows(first)).filter_map(ready).min_by_key(turn)
    }

    fn next_task(&mut self) -> Option<Task> {
        if self.running.len() >= self.build.threads {
            return None;
        }
        let (place, inputs) = self.next_shard()?;
        let table = place.0;
        if self.should_help_instead(table) {
            return None;
        }
        let budget = self.build.job_memory();
        let memory = (self.plan.tables[table].shards[place.1].memory as u64).max(budget / self.build.threads as u64);
        if !self.running.is_empty() && self.running.values().map(|job| job.memory).sum::<u64>() + memory > budget {
            return None;
        }
        let shards = self.waiting.get_mut(&table)?;
        shards.pop();
        if shards.is_empty() {
            self.waiting.remove(&table);
        }
        let meter = Arc::<Meter>::default();
        self.running.insert(place, Running { started: Instant::now(), meter: meter.clone(), memory, cpu_seconds: 0.0 });
        Some(Task { place, inputs, looks_finished: self.survey.is_finished(place), memory, meter })
    }

    /// Whether a free thread does better to help with the running shards than to start on a later table. It does if they are of
    /// scratch in several stripes and have work for all, since the later table would push their inputs out of memory.
    fn should_help_instead(&self, table: usize) -> bool {
        let is_earlier_and_striped = |&(other, _): &Place| {
            let last = self.plan.fellows(other).end - 1;
            last < table && self.plan.tables[last].stripe(0) > 0
        };
        let threads = |(&(other, shard), job): (&Place, &Running)| {
            self.plan.tables[other].shards[shard].threads_within(job.memory as f64)
        };
        self.running.keys().all(is_earlier_and_striped)
            && self.running.iter().map(threads).sum::<f64>() >= WORK_FOR_ALL * self.build.threads as f64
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
        let (table, number) = place;
        let (header, is_built) = match result? {
            Finished::Kept(header) => (header, false),
            Finished::Built(header) => (header, true),
            Finished::Unsound => {
                self.findings.unsound.insert(place);
                self.round = Round::FoundUnsound;
                // The checks of later tables go on, so that one more round is enough.
                self.contents.copy_from(&self.survey.contents, &self.plan.tables[table].name);
                return Ok(());
            }
        };
        if is_built {
            let receipt = Receipt {
                version: env!("CARGO_PKG_VERSION").into(),
                finished: machine::now(),
                cpu_seconds: job.cpu_seconds,
                operations: job.meter.operations(),
            };
            self.ledger.add(&header.id, &receipt)?;
        }
        self.findings.unsound.remove(&place);
        let was_built = self.findings.settled.get(&place).is_some_and(|earlier| earlier.is_built);
        self.findings.settled.insert(place, Settled { is_built: is_built || was_built, length: header.length });
        if !self.plan.tables[table].is_scratch() {
            self.progress.shards_done += 1;
            self.unchecked -= usize::from(self.survey.is_finished(place));
        }
        self.work.done += self.work_of(place);
        self.unbuilt[table] -= usize::from(!self.survey.is_finished(place));
        self.unsettled[table].remove(&number);
        self.finished.entry(table).or_default().insert(number, header.content);
        if self.unsettled[table].is_empty() { self.finish_table(table) } else { Ok(()) }
    }

    /// Lets other tables be built from one, and deletes what only that one needed.
    fn finish_table(&mut self, place: usize) -> Result<()> {
        let store = &self.build.store;
        let table = &self.plan.tables[place];
        let finished = self.finished.remove(&place).unwrap_or_default();
        let content = |number| match finished.get(&number) {
            Some(&content) => Ok(content),
            None => store.directory().header(&table.shard(number)).map(|header| header.content),
        };
        if !table.is_scratch() {
            self.contents.insert(&table.name, (0..table.shards.len()).map(content).collect::<Result<Vec<_>>>()?);
        }
        if let Some(old) = self.recipe.superseded_by(place) {
            store.discard(&store.directory().file(&old));
        }
        if self.round == Round::FoundUnsound {
            return Ok(());
        }
        let is_built = |number| self.findings.settled.get(&(place, number)).is_some_and(|shard| shard.is_built);
        if !table.is_scratch() && (0..table.shards.len()).any(is_built) {
            self.recipe.make_room(self.build, self.ledger)?;
        }
        let needed = self.plan.needed_scratch(&|table| self.unbuilt[table] == 0);
        let before = std::mem::replace(&mut self.needed_scratch, needed);
        self.plan.discard_scratch(store, &|scratch| before[scratch] && !self.needed_scratch[scratch])
    }

    fn progress(&self) -> Progress {
        let mut progress = self.progress.clone();
        let Work { before, left, mut done } = self.work;
        for (&place, job) in &self.running {
            done += self.work_of(place) * job.meter.fraction();
            progress.states += job.meter.states();
            progress.running.push((self.plan.tables[place.0].shard(place.1), job.meter.fraction()));
        }
        if left > 0.0 {
            progress.shards_done += self.unchecked;
            progress.fraction_before = before / (before + left);
            progress.fraction = (before + done) / (before + left);
        } else {
            progress.fraction = progress.shards_done as f64 / progress.shards.max(1) as f64;
        }
        progress.running.extend(self.stopped.iter().cloned());
        progress.planned_work = left;
        progress.planned_seconds = left / self.build.threads.max(1) as f64;
        progress.seconds = self.started.elapsed().as_secs_f64();
        progress
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cost, NewScratch, TablePlan};
    use setrograde_formats::Directory;
    use std::sync::Mutex;

    /// Notes the order in which its shards start.
    struct Noting {
        plan: Plan,
        order: Mutex<Vec<Place>>,
    }

    impl Recipe for Noting {
        fn plan(&self) -> &Plan {
            &self.plan
        }

        fn builder(&self, _: Directory, _: u64) -> Builder<'_> {
            Box::new(|job| {
                self.order.lock().unwrap().push((job.table(), job.shard()));
                Ok(Vec::new())
            })
        }
    }

    #[test]
    fn one_thread_takes_a_stripe_through_all_the_waves_before_the_next() {
        let wave = |(number, stripes): (usize, &[usize])| TablePlan {
            stripes: stripes.into(),
            ..TablePlan::new(format!("game/scratch-a-{number}"), Vec::new(), vec![Cost::default(); stripes.len()])
        };
        let tables = [&[0][..], &[0, 1], &[0, 1, 2], &[1, 2]].into_iter().enumerate().map(wave).collect();
        let mut plan = Plan::new("game", Vec::new());
        let user = TablePlan::new("game/a".into(), Vec::new(), vec![Cost::default()]);
        plan.add_scratch(NewScratch { prefix: "game/scratch-a-".into(), tables, reads: Vec::new() }, Some(user));
        let recipe = Noting { plan, order: Mutex::default() };
        let folder = tempfile::tempdir().unwrap();
        let mut build = Build::new(folder.path());
        build.threads = 1;
        build.run(&recipe, |_| ()).unwrap();
        let order = recipe.order.into_inner().unwrap();
        assert_eq!(order, [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (3, 0), (2, 2), (3, 1), (4, 0)]);
    }

    #[test]
    fn finished_shards_count_before_the_build_comes_to_them() {
        let table = |name: &str, shards| {
            TablePlan::new(name.into(), Vec::new(), vec![Cost { cpu_seconds: 1.0, ..Cost::default() }; shards])
        };
        let folder = tempfile::tempdir().unwrap();
        let mut build = Build::new(folder.path());
        build.threads = 1;
        let counts = |tables| {
            let mut counts = Vec::new();
            let recipe = Noting { plan: Plan::new("game", tables), order: Mutex::default() };
            build.run(&recipe, |progress| counts.push(progress.shards_done)).unwrap();
            counts
        };
        counts(vec![table("game/b", 3)]);
        let resumed = counts(vec![table("game/a", 1), table("game/b", 3)]);
        assert!(resumed[0] >= 3 && resumed.last() == Some(&4), "{resumed:?}");
    }

    #[test]
    fn a_thread_goes_back_to_the_pool_if_an_older_shard_has_run_for_long() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let may = |now, other_started| may_be_handed_more(at(5), at(now), [at(other_started)].into_iter());
        assert_eq!([may(6, 0), may(60, 0), may(60, 50)], [true, false, true]);
    }
}
