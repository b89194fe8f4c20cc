//! `verify --level full` as a plan of shards, so that it has a build's threads, progress, resuming and Slurm.
//!
//! Its "tables" are receipts, one for each shard proved. They lie under `work/proofs`, in a folder named for the very
//! files that they vouch for, and are deleted when the proof is whole.

use crate::games::Game;
use setrograde::builders::{Builder, Job, Plan, Recipe, TablePlan};
use setrograde::formats::{Digest, Directory, Header, Section, ShardId, internal};
use setrograde::verify::{Check, Failure, Report};
use setrograde::{Error, Options, Result, Tablebase};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// It rises whenever a proof comes to show more, so that the receipts of a weaker one do not count.
const STRENGTH: u32 = 2;

/// Where a directory's unfinished proofs are.
pub fn folder(dir: &Path) -> PathBuf {
    dir.join("work").join("proofs")
}

/// What changes whenever a file is written or replaced. No copy of a file has the same.
fn stamp(path: &Path) -> Result<String> {
    let file = path.metadata().map_err(Error::io("read", path))?;
    #[cfg(unix)]
    let written = {
        use std::os::unix::fs::MetadataExt;
        (file.ctime(), file.ctime_nsec())
    };
    #[cfg(not(unix))]
    let written = (file.created().ok(), file.modified().ok());
    Ok(format!("{} {written:?}", file.len()))
}

pub struct Proof<'a> {
    game: &'a dyn Game,
    dir: &'a Path,
    plan: Plan,
    /// For each table of the plan, the numbers of the shards to prove.
    numbers: Vec<Vec<u32>>,
    /// The name of the receipts' folder.
    pub name: String,
    found: Mutex<Report>,
}

impl<'a> Proof<'a> {
    /// The proof of a game's shards, or of those that `only` accepts, which then takes the rest on trust.
    pub fn new(
        game: &'a dyn Game,
        tables: &'a Tablebase,
        only: Option<&dyn Fn(&ShardId) -> bool>,
    ) -> Result<Proof<'a>> {
        let directory = tables.directory();
        let mut stamps = vec![format!("{} {STRENGTH}", env!("CARGO_PKG_VERSION"))];
        let mut waiting: BTreeMap<String, Vec<Header>> = BTreeMap::new();
        for id in directory.shards(game.name())? {
            let is_wanted = only.is_none_or(|only| only(&id));
            stamps.push(format!("{id} {is_wanted} {}", stamp(&directory.file(&id))?));
            if is_wanted {
                waiting.entry(id.table.clone()).or_default().push(directory.header(&id)?);
            }
        }
        let (mut plan, mut numbers) = (Plan { game: game.name().into(), tables: Vec::new() }, Vec::new());
        // The rules give the order. A header could name any inputs.
        let mut order: Vec<_> =
            waiting.into_iter().map(|(name, shards)| (game.proof_costs(&shards), name, shards)).collect();
        while let Some(next) = (0..order.len()).find(|&next| {
            let needs = game.inputs(&order[next].1);
            order.iter().all(|(_, name, _)| !needs.contains(name))
        }) {
            let (costs, name, shards) = order.remove(next);
            let mut inputs = game.inputs(&name);
            let is_planned = |input: &String| plan.tables.iter().any(|table| table.name == *input);
            if let Some(input) = inputs.iter().find(|input| only.is_none() && !is_planned(input)) {
                return Err(Error::Missing(directory.file(&ShardId { table: input.clone(), number: 0 }).into()));
            }
            inputs.retain(is_planned);
            numbers.push(shards.iter().map(|header| header.id.number).collect());
            plan.tables.push(TablePlan { name, inputs, shards: costs });
        }
        let name = format!("{}-{:.16}", game.name(), Digest::of(stamps).to_string());
        Ok(Proof { game, dir: directory.root(), plan, numbers, name, found: Mutex::default() })
    }

    fn prove(&self, tables: &Tablebase, job: &mut Job) -> Result<Vec<u8>> {
        let table = self.plan.tables[job.table()].name.clone();
        let mut induction =
            self.game.induction(tables, &ShardId { table, number: self.numbers[job.table()][job.shard()] })?;
        // The state is the count so far, and then the induction's own.
        let mut checked = 0;
        if let Some((count, saved)) = job.saved_state().and_then(<[u8]>::split_first_chunk) {
            checked = u64::from_le_bytes(*count);
            induction.resume(saved);
        }
        for number in job.sections()..induction.steps() {
            let step = induction.prove(number, &|| job.go_on())?;
            if let Some(Failure { file, block, cause, position, .. }) = step.report.failures.first() {
                let error = Error::damaged(
                    &self.dir.join(file),
                    *block,
                    position.as_ref().map_or_else(|| cause.clone(), |position| format!("{cause} at {position}")),
                );
                let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
                *found = std::mem::take(&mut *found).and(step.report);
                return Err(error);
            }
            checked += step.report.checks.iter().map(|check| check.checked).sum::<u64>();
            job.count(step.states, 0);
            job.push(Section::default(), [&checked.to_le_bytes()[..], &induction.save()].concat())?;
            job.reached((number + 1) as f64 / induction.steps() as f64)?;
        }
        Ok([&checked.to_le_bytes()[..], induction.what().as_bytes()].concat())
    }

    /// The wrong values that this process has found.
    pub fn failures(&self) -> Report {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// What the receipts of a whole proof add up to.
    pub fn report(&self, receipts: &Directory) -> Result<Report> {
        let mut report = Report::default();
        for (table, shard) in self.plan.shards() {
            let summary = receipts.header(&self.plan.tables[table].shard(shard))?.summary;
            let (checked, what) = summary.split_first_chunk().unwrap_or((&[0; 8], &[]));
            let (checked, what) = (u64::from_le_bytes(*checked), String::from_utf8_lossy(what).into());
            report =
                report.and(Report { checks: vec![Check { what, checked, ..Check::default() }], ..Report::default() });
        }
        Ok(report)
    }
}

impl Recipe for Proof<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, receipts: Directory, memory: u64) -> Builder<'_> {
        let mut options = Options::default();
        options.memory = memory as usize;
        options.unpack = true;
        options.access = internal::access(&receipts);
        let tables = options.open(self.dir);
        Box::new(move |job| self.prove(&tables, job))
    }
}
