//! The order of the checks.

use super::findings::Findings;
use super::induction::Proof;
use super::repair;
use super::request::{Level, VerifyRequest};
use crate::game::Game;
use crate::list::Catalogue;
use setrograde_builders::{Build, Outcome, Progress, Recipe};
use setrograde_formats::draughts::ShardSize;
use setrograde_formats::{Needs, Store};
use setrograde_probe::{Error, Options, Result, Tablebase};
use setrograde_verify::{
    Comparison, Failure, FailureKind, Hashes, MOST_LISTED, Records, Report, Sampling, check_bytes, check_published,
};
use std::io::ErrorKind;
use std::path::Path;

/// Samples fall anywhere, so to keep more unpacked blocks than this would gain little.
const MOST_CACHED: u64 = 1 << 30;
const MOST_THREADS: usize = 1024;

/// A proof that is ready to run, as a build whose tables are receipts.
pub struct ProofRun<'a> {
    /// The game.
    pub game: &'a Game,
    /// The proof.
    pub recipe: &'a dyn Recipe,
    /// The settings, with the receipts' folder for a directory.
    pub build: Build,
    /// False if the receipts go to a temporary folder, since the directory cannot be written.
    pub is_resumable: bool,
}

/// Runs a proof. It gives no outcome if there is nothing more to report: it has submitted the work, or done only a part.
pub type Prover<'a> = &'a mut dyn FnMut(ProofRun) -> Result<Option<Outcome>>;

/// Who does the proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// This process does it all.
    Here,
    /// Several processes share it, so its receipts must lie in the directory.
    Spread,
}

impl Catalogue {
    /// Checks the tables in a build's directory, with its threads and its memory budget. `watch` is called several times a
    /// second during a proof, which the build's `stop` interrupts and the same call resumes.
    ///
    /// # Errors
    /// If the request is malformed, there are no tables, or the system refuses something. Damage and wrong values are no
    /// error: they are in the findings.
    pub fn verify(&self, build: &Build, request: &VerifyRequest, mut watch: impl FnMut(&Progress)) -> Result<Findings> {
        let mut prover = |run: ProofRun| run.build.run(run.recipe, &mut watch).map(Some);
        verify_with(self, build, request, Scope::Here, &mut prover)?.ok_or(Error::Interrupted)
    }
}

/// As [`Catalogue::verify`], with proofs run in the caller's way. There are no findings if one of them gave no outcome.
pub fn verify_with(
    catalogue: &Catalogue,
    build: &Build,
    request: &VerifyRequest,
    scope: Scope,
    prover: Prover,
) -> Result<Option<Findings>> {
    let mut verifier = Verifier::new(build, request, scope, prover)?;
    let directory = build.store.directory();
    // A part of a proof checks the blocks that it reads. The whole reads every file.
    let records = (scope == Scope::Here && request.only.is_none()).then(|| Records::read(directory)).transpose()?;
    let listed = records.as_ref().map(Records::listed).unwrap_or_default();
    let mut report = records.as_ref().map(Records::report).unwrap_or_default();
    let mut repairs = repair::of(None, directory, &listed, std::mem::take(&mut report.failures));
    let mut games: Vec<&Game> = request.game.as_ref().map_or(catalogue.games(), std::slice::from_ref).iter().collect();
    // Someone who copies one game's folder may take the records too, which list other games. If no game has a folder, all
    // that they list is missing.
    let is_here = |game: &&Game| directory.has_game(game.name());
    if games.iter().any(is_here) {
        let is_listed = |game: &&Game| listed.iter().any(|id| id.game() == game.name());
        let elsewhere: Vec<&str> =
            games.iter().copied().filter(|game| !is_here(game) && is_listed(game)).map(Game::name).collect();
        if !elsewhere.is_empty() {
            report.notes.push(format!("listed in the manifest, but with no folder here: {}", elsewhere.join(", ")));
        }
        games.retain(is_here);
    }
    for game in games {
        let Some(mut found) = verifier.check(game, records.as_ref())? else { return Ok(None) };
        repairs.extend(repair::of(Some(game), directory, &listed, std::mem::take(&mut found.failures)));
        report = report.and(found);
    }
    if report.checks.is_empty() && repairs.is_empty() {
        return Err(Error::NotCovered(Needs::AnyTable(request.game.as_ref().map_or("GAME", Game::name))));
    }
    repairs.sort_by(|a, b| a.remedy.cmp(&b.remedy));
    let seed = (request.level == Level::Sample).then_some(verifier.sampling.seed);
    let published = request.published.is_some().then_some(verifier.comparison);
    Ok(Some(Findings { checks: report.checks, repairs, notes: report.notes, seed, published }))
}

/// What the checks of all games share.
struct Verifier<'a> {
    build: &'a Build,
    request: &'a VerifyRequest,
    scope: Scope,
    prover: Prover<'a>,
    pool: rayon::ThreadPool,
    sampling: Sampling,
    options: Options,
    tables: Tablebase,
    published: Option<Hashes>,
    comparison: Comparison,
}

impl<'a> Verifier<'a> {
    fn new(build: &'a Build, request: &'a VerifyRequest, scope: Scope, prover: Prover<'a>) -> Result<Verifier<'a>> {
        if let Some(fault) = fault_of(build, request, scope) {
            return Err(Error::input(fault));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(build.threads).build();
        let pool = pool.map_err(|error| Error::Refused(format!("cannot start threads ({error}): lower --threads")))?;
        let seed = request.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let sampling = Sampling { seed, positions: request.samples };

        // The searches take a share of the budget, and each directory another.
        let shares = if request.against.is_some() { 3 } else { 2 };
        let mut options = Options::default();
        options.memory = (build.memory / shares).min(MOST_CACHED) as usize;
        options.access = build.store.directory().access();
        let tables = options.open(build.store.directory().root());
        let published = request.published.as_deref().map(Hashes::parse);
        let comparison = Comparison::default();
        Ok(Verifier { build, request, scope, prover, pool, sampling, options, tables, published, comparison })
    }

    /// All the checks of one game. Each that reads values runs only if those before it have passed.
    fn check(&mut self, game: &Game, records: Option<&Records>) -> Result<Option<Report>> {
        game.jobs.check_format(self.tables.directory())?;
        let mut found = Report::default();
        if let Some(records) = records {
            let directory = self.tables.directory();
            found = self.pool.install(|| check_bytes(directory, game.name(), records))?;
            if found.checks.iter().all(|check| check.checked == 0) {
                return Ok(Some(Report::default()));
            }
        }
        match self.request.level {
            Level::Sample if found.passed() => {
                found = found.and(self.pool.install(|| game.jobs.sample(&self.tables, self.sampling))?);
            }
            Level::Full if found.failures.iter().all(|failure| failure.kind == FailureKind::Stale) => {
                let proved = match self.prove(game) {
                    Ok(Some(proved)) => proved,
                    Ok(None) => return Ok(None),
                    Err(error) => {
                        let failure = Failure::of_error(error, self.tables.directory().root())?;
                        Report { failures: vec![failure], ..Report::default() }
                    }
                };
                // A table whose own hash is wrong makes sound ones look stale. Its repair goes through them too.
                if !proved.passed() {
                    found.failures.clear();
                }
                found = found.and(proved);
            }
            _ => {}
        }
        if let Some(other) = self.request.against.as_ref().filter(|_| found.passed()) {
            let other = self.options.open(other);
            found = found.and(self.pool.install(|| game.jobs.compare(&self.tables, &other))?);
        }
        if let Some(hashes) = &self.published {
            let directory = self.tables.directory();
            let comparison = &mut self.comparison;
            let mut compared = self.pool.install(|| check_published(directory, game.name(), hashes, comparison))?;
            // A file that has failed already needs no second repair.
            compared.failures.retain(|failure| found.failures.iter().all(|earlier| earlier.file != failure.file));
            found = found.and(compared);
        }
        if found.checks.iter().map(|check| check.failed).sum::<u64>() > MOST_LISTED as u64 {
            let note = format!("{} has more failures than are listed: verify again after the repairs", game.name());
            found.notes.push(note);
        }
        Ok(Some(found))
    }

    fn prove(&mut self, game: &Game) -> Result<Option<Report>> {
        let directory = self.build.store.directory();
        let proof = Proof::new(game, directory, self.request.only.as_deref(), ShardSize(self.request.shard_size))?;
        if proof.plan().tables.is_empty() {
            if directory.shards(game.name())?.is_empty() {
                return Err(Error::NotCovered(Needs::AnyTable(game.name())));
            }
            return Err(Error::input(
                "--only names no finished file, table or slice: give the name of a file in the game's folder, or leave \
                 --only out to prove them all",
            ));
        }
        match self.prove_into(&proof.receipts, game, &proof) {
            // The folder may be there and yet not ours to write, if another user's proof has left it.
            Err(error) if self.scope == Scope::Here && cannot_write(&error, &proof.receipts) => {
                let temporary = tempfile::tempdir().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
                self.prove_into(temporary.path(), game, &proof)
            }
            ended => ended,
        }
    }

    fn prove_into(&mut self, receipts: &Path, game: &Game, proof: &Proof) -> Result<Option<Report>> {
        let mut build = self.build.clone();
        build.store = Store::new(receipts);
        let build = build.with_access(self.options.access);
        let store = build.store.clone();
        let is_resumable = receipts == proof.receipts;
        let outcome = match (self.prover)(ProofRun { game, recipe: proof, build, is_resumable }) {
            Ok(Some(outcome)) => outcome,
            Ok(None) => return Ok(None),
            Err(_) if !proof.failures().passed() => return Ok(Some(proof.failures())),
            Err(error) => return Err(error),
        };
        let mut report = proof.report(store.directory())?;
        if outcome.kept > 0 {
            report.notes.push(format!("{} shards were proved by earlier runs", outcome.kept));
        }
        if self.request.only.is_some() {
            report.notes.push(
                "the smaller tables were taken on trust, but for any values that had to be proved on the way".into(),
            );
        }
        let _ = std::fs::remove_dir_all(receipts);
        Ok(Some(report))
    }
}

/// What is wrong with a request, if anything.
fn fault_of(build: &Build, request: &VerifyRequest, scope: Scope) -> Option<String> {
    let is_partial = scope == Scope::Spread || request.only.is_some();
    if is_partial && (request.level != Level::Full || request.game.is_none()) {
        Some("--only, --shard and --slurm are for a proof: name a game, and add --level full".into())
    } else if request.against.is_some() && request.game.is_none() {
        Some("--against compares the tables of one game: name it".into())
    } else if !(1..=VerifyRequest::MOST_SAMPLES).contains(&request.samples) {
        Some(format!("cannot draw {} samples: choose from 1 to {}", request.samples, VerifyRequest::MOST_SAMPLES))
    } else if !(1..=MOST_THREADS).contains(&build.threads) {
        Some(format!("cannot use {} threads: choose from 1 to {MOST_THREADS}", build.threads))
    } else {
        None
    }
}

/// Whether an error is the refusal of a folder, of something in it, or of one above it that had yet to be made.
fn cannot_write(error: &Error, folder: &Path) -> bool {
    let Error::Io(failure) = error else { return false };
    let is_refusal = matches!(failure.source.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem);
    is_refusal && (failure.path.starts_with(folder) || folder.starts_with(&failure.path))
}
