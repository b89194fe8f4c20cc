//! A build from start to end: refuse what cannot fit, run the shards, and record the result.

use crate::heartbeat::Heartbeat;
use crate::plan::Place;
use crate::schedule::{Findings, Round, Schedule};
use crate::{Build, Outcome, Plan, Progress, Recipe, Survey, heartbeat, machine};
use setrograde_formats::{
    Access, Directory, Error, Ledger, Manifest, RUN_SUFFIX, Result, ShardId, is_process_file, is_scratch, refuse_newer,
};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// How often one file of scratch may go missing or be damaged, and be made again.
const MOST_LOSSES: usize = 10;

/// How much of a plan one process runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Whole,
    Part,
}

impl Build {
    /// Builds whatever of the recipe is missing, damaged or stale. `watch` is called several times a second.
    ///
    /// # Errors
    /// If it cannot fit, another build holds the lock, a file is of a newer format or cannot be written, or it is
    /// stopped. Nothing finished is lost, and the same call goes on from there.
    pub fn run(&self, recipe: &dyn Recipe, watch: impl FnMut(&Progress)) -> Result<Outcome> {
        let suited = recipe.suited_to(self.store.directory())?;
        let recipe = suited.as_deref().unwrap_or(recipe);
        let plan = recipe.plan();
        self.check_may_write(plan)?;
        let survey = Survey::new(self.store.directory(), plan)?;
        self.check_fits_for(&plan.game, &survey.left(plan))?;
        let _lock = self.store.lock(&plan.game, false)?;
        self.sweep_asides(&plan.game)?;
        self.forget_runs(&plan.game)?;
        self.with_heartbeat(plan, watch, |ledger, watch| {
            let shards = plan.shards().filter(|place| !plan.tables[place.0].is_scratch()).collect();
            let outcome = self.schedule(recipe, &shards, Scope::Whole, &ledger, watch)?;
            self.remove_if_new(&plan.game, &recipe.surplus(self)?)?;
            let rebuilt: HashSet<ShardId> = Ledger::gather(&self.store, &plan.game)?.into_iter().collect();
            Manifest::update(&self.store, &plan.game, |id| rebuilt.contains(id))?;
            self.unfinished_work(plan)?.iter().for_each(|path| self.store.discard(path));
            Ok(outcome)
        })
    }

    /// As [`run`](Self::run), for some shards whose inputs are finished or among them. It makes any scratch that they lack.
    /// Any number of processes, on any machines, may do this in one directory. When all are done, [`run`](Self::run) writes
    /// the directory's records.
    ///
    /// # Errors
    /// As [`run`](Self::run), and if a shard is not in the plan or lacks an input.
    pub fn run_shards(&self, recipe: &dyn Recipe, shards: &[ShardId], watch: impl FnMut(&Progress)) -> Result<Outcome> {
        let suited = recipe.suited_to(self.store.directory())?;
        let recipe = suited.as_deref().unwrap_or(recipe);
        let plan = recipe.plan();
        let unknown = |id| Error::input(format!("{id} is no shard of this plan: `setrograde plan` lists them"));
        let places = shards.iter().map(|id| plan.place(id).ok_or_else(|| unknown(id)));
        let places: BTreeSet<_> = places.collect::<Result<_>>()?;
        self.check_may_write(plan)?;
        let _lock = self.store.lock(&plan.game, true)?;
        self.with_heartbeat(plan, watch, |ledger, watch| self.schedule(recipe, &places, Scope::Part, &ledger, watch))
    }

    /// Readies the directory for a plan that other processes will run: `status` follows it from now on, and forgets
    /// earlier failures.
    ///
    /// # Errors
    /// If the directory cannot be written, or a whole build holds the lock.
    pub fn announce(&self, plan: &Plan) -> Result<()> {
        self.check_may_write(plan)?;
        let _lock = self.store.lock(&plan.game, true)?;
        heartbeat::announce(&self.store, plan);
        self.forget_runs(&plan.game)
    }

    fn with_heartbeat(
        &self,
        plan: &Plan,
        mut watch: impl FnMut(&Progress),
        work: impl FnOnce(Ledger, &mut dyn FnMut(&Progress)) -> Result<Outcome>,
    ) -> Result<Outcome> {
        heartbeat::announce(&self.store, plan);
        let process = machine::new_process_number();
        let mut heartbeat = Heartbeat::new(&self.store, &plan.game, process);
        let result = work(Ledger::new(&self.store, &plan.game, process), &mut |progress| {
            heartbeat.beat(progress);
            watch(progress);
        });
        heartbeat.end(&result);
        result
    }

    /// Writes `manifest.json` and `SHA256SUMS` again, for the tables of every game that are now in the directory. Only
    /// this forgets a table that has been deleted.
    ///
    /// # Errors
    /// If a file cannot be read or written, something else has a record's name, or the manifest is of a newer format.
    pub fn record(&self) -> Result<()> {
        Manifest::renew(&self.store)
    }

    /// Removes some tables, if all were written since a build last ended and none was recorded before.
    fn remove_if_new(&self, game: &str, tables: &[String]) -> Result<()> {
        // The build's own directory remembers the first list that it read.
        let directory = &Directory::new(self.store.directory().root(), Access::Read);
        let mut shards = Vec::new();
        for table in tables {
            shards.extend(directory.headers(table)?.into_iter().flatten().map(|header| header.id));
        }
        let written: HashSet<ShardId> = Ledger::ungathered(directory, game).into_iter().collect();
        if shards.iter().all(|id| written.contains(id) && !directory.lists(id)) {
            shards.iter().for_each(|id| self.store.discard(&directory.file(id)));
        }
        Ok(())
    }

    /// The checkpoints and snapshots of a plan's tables.
    fn unfinished_work(&self, plan: &Plan) -> Result<Vec<PathBuf>> {
        let directory = self.store.directory();
        let tables: HashSet<&str> =
            plan.tables.iter().filter_map(|table| Some(table.name.split_once('/')?.1)).collect();
        let is_ours = |name: &String| name.split('.').next().is_some_and(|table| tables.contains(table));
        let mut names = directory.work_names(&plan.game)?;
        names.retain(|name| name.ends_with(".part") && is_ours(name));
        Ok(names.iter().map(|name| directory.work(&plan.game).join(name)).collect())
    }

    /// A build replaces the records and removes unfinished work, so neither may be someone else's or a later version's.
    /// The [`Survey`] refuses the shards themselves.
    ///
    /// # Errors
    /// If they are.
    pub fn check_may_write(&self, plan: &Plan) -> Result<()> {
        self.store.check_is_ours()?;
        self.unfinished_work(plan)?.iter().try_for_each(|path| refuse_newer(path))
    }

    /// Removes the last words of earlier processes.
    fn forget_runs(&self, game: &str) -> Result<()> {
        let directory = self.store.directory();
        for name in directory.work_names(game)?.iter().filter(|name| is_process_file(name, RUN_SUFFIX)) {
            self.store.discard(&directory.work(game).join(name));
        }
        Ok(())
    }

    /// Settles the shards that were `asked` for. That takes one round, unless a file proves worse than it looked.
    fn schedule(
        &self,
        recipe: &dyn Recipe,
        asked: &BTreeSet<Place>,
        scope: Scope,
        ledger: &Ledger,
        mut watch: impl FnMut(&Progress),
    ) -> Result<Outcome> {
        let started = Instant::now();
        let cpu_before = machine::cpu_seconds();
        let pool = self.pool()?;
        let plan = recipe.plan();
        let directory = self.store.directory();
        let mut findings = Findings::default();
        let mut losses = HashMap::new();
        loop {
            let survey = Survey::distrusting(directory, plan, &findings.unsound)?;
            // A table whose input is to be built again must be checked again, against what that gives.
            let is_settled = |place: &Place| {
                findings.settled.contains_key(place) && survey.contents.table(&plan.tables[place.0].name).is_some()
            };
            let is_open = |place: &Place| !survey.is_spent(*place) && !is_settled(place);
            let in_scope = || plan.shards().filter(|place| scope == Scope::Whole || asked.contains(place));
            let mut shards = in_scope().filter(is_open).collect();
            plan.add_missing_scratch(&mut shards, &|place| survey.is_finished(place));
            self.check_fits_for(&plan.game, &survey.left_of(plan, shards.iter().copied()))?;
            let builder = recipe.builder(directory.clone(), self.cache_memory());
            let schedule = Schedule::new(self, recipe, &survey, &shards, ledger, &mut findings).counting(in_scope());
            match schedule.run(&pool, &builder, &mut watch) {
                Ok(Round::Complete) => break,
                Ok(Round::FoundUnsound) => {}
                Err(error) => {
                    let Some(path) = self.lost_scratch(plan, &error) else { return Err(error) };
                    let times = losses.entry(path.to_owned()).or_insert(0);
                    *times += 1;
                    if *times > MOST_LOSSES {
                        return Err(error);
                    } else if matches!(error, Error::Damaged(_)) {
                        self.store.discard(path);
                    }
                }
            }
        }
        let settled = asked.iter().filter_map(|place| findings.settled.get(place));
        let built = settled.clone().filter(|shard| shard.is_built).count();
        Ok(Outcome {
            built,
            kept: asked.len() - built,
            bytes: settled.map(|shard| shard.length).sum(),
            seconds: started.elapsed().as_secs_f64(),
            cpu_seconds: machine::cpu_seconds() - cpu_before,
        })
    }

    /// The file of scratch that an error blames, if it blames one. Another process may have deleted it, having finished the
    /// tables that needed it.
    fn lost_scratch<'a>(&self, plan: &Plan, error: &'a Error) -> Option<&'a Path> {
        let path: &Path = match error {
            Error::Missing(path) | Error::Replaced(path) => path,
            Error::Damaged(damage) => &damage.path,
            _ => return None,
        };
        let name = path.strip_prefix(self.store.directory().work(&plan.game)).ok()?.to_str()?;
        is_scratch(&format!("{}/{name}", plan.game)).then_some(path)
    }
}
