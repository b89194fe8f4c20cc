//! The full check as a plan of shards, so that it has a build's threads, progress, resuming and Slurm.
//!
//! Its "tables" are receipts, one for each shard proved. They lie under `work/proofs`, in a folder named for the very
//! files that they vouch for, and are deleted when the proof is whole. In draughts the work is done by scratch tables before
//! each receipt, which pass on what later ones need.

use crate::game::Game;
use crate::jobs::ProofScratch;
use setrograde_builders::{Build, Builder, Cost, Job, NewScratch, Plan, Recipe, TablePlan, release_freed_memory};
use setrograde_formats::draughts::ShardSize;
use setrograde_formats::draughts::scratch::Scratch;
use setrograde_formats::{Digest, Directory, Header, PROOFS, Section, ShardId};
use setrograde_probe::{Error, Options, Result, Tablebase};
use setrograde_verify::draughts::Kept;
use setrograde_verify::{Check, Failure, ProofCost, Report};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// It rises whenever a proof comes to show more or takes other steps, so that the receipts of an earlier one do not count.
const STRENGTH: u32 = 4;

/// Where a directory's unfinished proofs are.
pub(crate) fn receipts_folder(dir: &Path) -> PathBuf {
    dir.join("work").join(PROOFS)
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

/// Whether a shard is in the part that a user named: by its path, its file name, its table's name with or without the
/// game, or in the game's own terms.
fn is_in_part(game: &Game, id: &ShardId, part: &str) -> bool {
    let is_named = |name: &str| name.rsplit('/').next() == part.rsplit(std::path::is_separator).next();
    is_named(&id.to_string()) || is_named(&id.table) || game.jobs.holds(&id.table, part)
}

/// The shards to prove of one table.
struct Wanted {
    /// The tables that it depends on, by the rules. A header could name any inputs.
    inputs: Vec<String>,
    shards: Vec<Header>,
    /// Of the tables that are ready, the lowest goes first.
    rank: u64,
}

/// Puts the plan of a proof together.
struct Planner<'a> {
    game: &'a Game,
    shard_size: ShardSize,
    plan: Plan,
    /// Of the scratch in the plan, by its table.
    prefixes: BTreeMap<String, String>,
}

impl Planner<'_> {
    /// Adds the proof of a table. One whose scratch it reads is proved too, since nothing else makes that; but unless it was
    /// asked for, it has no `receipts`.
    fn add(&mut self, table: &str, receipts: Option<TablePlan>) {
        let Some(ProofScratch { prefix, batches, reads }) = self.game.jobs.proof_scratch(table, self.shard_size) else {
            return self.plan.tables.extend(receipts);
        };
        for read in &reads {
            if !self.prefixes.contains_key(read) {
                self.add(read, None);
            }
        }
        let inputs = receipts.as_ref().map(|receipts| receipts.inputs.clone()).unwrap_or_default();
        let tables = batches.into_iter().map(|batch| TablePlan { inputs: inputs.clone(), ..batch }).collect();
        let reads = reads.iter().map(|read| self.prefixes[read].clone()).collect();
        self.prefixes.insert(table.into(), prefix.clone());
        self.plan.add_scratch(NewScratch { prefix, tables, reads }, receipts);
    }
}

/// The proof of a game's tables.
pub(super) struct Proof<'a> {
    game: &'a Game,
    dir: &'a Path,
    plan: Plan,
    /// For each table that has receipts, the numbers of the shards to prove.
    numbers: BTreeMap<String, Vec<u32>>,
    shard_size: ShardSize,
    /// The folder of its receipts.
    pub receipts: PathBuf,
    found: Mutex<Report>,
}

impl<'a> Proof<'a> {
    /// The proof of a game's shards, or of those in the part `only`, which takes on trust all that it can of the rest.
    pub fn new(
        game: &'a Game,
        directory: &'a Directory,
        only: Option<&str>,
        shard_size: ShardSize,
    ) -> Result<Proof<'a>> {
        let mut stamps = vec![format!("{} {STRENGTH}", env!("CARGO_PKG_VERSION"))];
        let mut waiting: BTreeMap<String, Wanted> = BTreeMap::new();
        for id in directory.shards(game.name())? {
            let is_wanted = only.is_none_or(|part| is_in_part(game, &id, part.trim()));
            stamps.push(format!("{id} {is_wanted} {}", stamp(&directory.file(&id))?));
            if is_wanted {
                let new = || Wanted {
                    inputs: game.jobs.inputs(&id.table),
                    shards: Vec::new(),
                    rank: game.jobs.rank(&id.table),
                };
                waiting.entry(id.table.clone()).or_insert_with(new).shards.push(directory.header(&id)?);
            }
        }

        let mut planner =
            Planner { game, shard_size, plan: Plan::new(game.name(), Vec::new()), prefixes: BTreeMap::new() };
        let mut numbers = BTreeMap::new();
        while let Some((name, Wanted { mut inputs, shards, .. })) = take_ready(&mut waiting) {
            let is_planned = |input: &String| numbers.contains_key(input);
            if let Some(input) = inputs.iter().find(|input| only.is_none() && !is_planned(input)) {
                return Err(Error::Missing(directory.file(&ShardId { table: input.clone(), number: 0 }).into()));
            }
            inputs.retain(is_planned);
            let cost = |shard| {
                let ProofCost { cpu_seconds, memory } = game.jobs.proof_cost(directory, shard);
                Cost { cpu_seconds, memory, ..Cost::default() }
            };
            numbers.insert(name.clone(), shards.iter().map(|shard| shard.id.number).collect());
            planner.add(&name, Some(TablePlan::new(name.clone(), inputs, shards.iter().map(cost).collect())));
        }
        if let Some(name) = waiting.keys().next() {
            return Err(Error::input(format!(
                "the inputs of {name} lead round in a circle: check the game's `inputs`"
            )));
        }

        let dir = directory.root();
        let receipts = receipts_folder(dir).join(format!("{}-{:.16}", game.name(), Digest::of(stamps).to_string()));
        Ok(Proof { game, dir, plan: planner.plan, numbers, shard_size, receipts, found: Mutex::default() })
    }

    /// Proves one shard. Its receipt's summary is the count of things checked, and then what they were, in words.
    fn prove(&self, tables: &Tablebase, kept: &Arc<Kept>, job: &mut Job) -> Result<Vec<u8>> {
        let table = self.plan.tables[job.table()].name.clone();
        let number = self.numbers.get(&table).map_or(job.shard() as u32, |numbers| numbers[job.shard()]);
        let reservation = kept.reserve(self.plan.tables[job.table()].shards[job.shard()].memory as usize);
        if reservation.has_made_room() {
            release_freed_memory();
        }
        let mut induction = self.game.jobs.induction(tables, kept, &ShardId { table, number })?;
        // The saved state is the count so far.
        let mut checked = job.saved_state().and_then(<[u8]>::first_chunk).map_or(0, |count| u64::from_le_bytes(*count));
        for number in job.sections()..induction.steps() {
            let step = induction.prove(number, &|| job.go_on())?;
            if let Some(Failure { file, block, cause, position, .. }) = step.report.failures.first() {
                let cause =
                    position.as_ref().map_or_else(|| cause.clone(), |position| format!("{cause} at {position}"));
                let error = Error::damaged(&self.dir.join(file), *block, cause);
                let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
                *found = std::mem::take(&mut *found).and(step.report);
                return Err(error);
            }
            checked += step.report.checks.iter().map(|check| check.checked).sum::<u64>();
            job.count(step.states, 0);
            if self.plan.tables[job.table()].is_scratch() {
                // It has one step, so nothing of it is ever taken up from a checkpoint.
                job.push_last(Section { blocks: step.blocks, ..Section::default() });
                return Ok(step.summary);
            }
            job.push(Section::default(), checked.to_le_bytes().into())?;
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
        for (table, shard) in self.plan.shards().filter(|&(table, _)| !self.plan.tables[table].is_scratch()) {
            let summary = receipts.header(&self.plan.tables[table].shard(shard))?.summary;
            let (count, what) = summary.split_first_chunk().unwrap_or((&[0; 8], &[]));
            let what = String::from_utf8_lossy(what).into();
            let check = Check { what, checked: u64::from_le_bytes(*count), ..Check::default() };
            report = report.and(Report { checks: vec![check], ..Report::default() });
        }
        Ok(report)
    }
}

/// Removes the first table that waits for no other.
fn take_ready(waiting: &mut BTreeMap<String, Wanted>) -> Option<(String, Wanted)> {
    let is_ready = |wanted: &Wanted| wanted.inputs.iter().all(|input| !waiting.contains_key(input));
    let (name, _) = waiting.iter().filter(|(_, wanted)| is_ready(wanted)).min_by_key(|(_, wanted)| wanted.rank)?;
    waiting.remove_entry(&name.clone())
}

impl Recipe for Proof<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, receipts: Directory, memory: u64) -> Builder<'_> {
        let kept_bytes = self.game.jobs.kept_by_proof(memory as usize);
        let kept = Kept::new(Scratch::new(receipts.clone(), self.shard_size), kept_bytes);
        // One of the jobs' shares is left for what their estimates miss.
        let kept = Arc::new(kept.sharing(((Build::JOB_SHARES - 1) * memory) as usize));
        let mut options = Options::default();
        options.memory = memory as usize - kept_bytes;
        options.access = receipts.access();
        let tables = options.open(self.dir);
        Box::new(move |job| self.prove(&tables, &kept, job))
    }
}
