//! What a building process tells the directory of itself, so that anyone can follow it.

use crate::{Plan, Progress, machine};
use serde::{Deserialize, Serialize};
use setrograde_formats::{Error, PLAN_FILE, RUN_SUFFIX, Result, Store};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_secs(2);
/// NFS may show a file as it was a minute ago, and clocks differ.
const LONGEST_SILENCE: u64 = 180;

/// How a process stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RunState {
    /// It is at work.
    Running,
    /// It was asked to stop, and saved its work.
    Interrupted,
    /// It ended with an error.
    Failed,
    /// It fell silent: it was killed, or its machine went down.
    Lost,
}

/// The last word of a process that has not finished its work.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// Its machine.
    pub host: String,
    /// Its process id there.
    pub pid: u32,
    /// How it stands.
    pub state: RunState,
    /// Why it failed.
    pub error: Option<String>,
    /// When it last spoke, in seconds since 1970.
    pub updated: u64,
    /// How long it had run by then.
    pub seconds: f64,
    /// The states that it had solved.
    pub states: f64,
    /// How many of the plan's estimated processor seconds it was doing in a second, or 0 if that is not known.
    #[serde(default)]
    pub pace: f64,
    /// The files that it had in hand, and the share of each that was done.
    pub shards: Vec<(String, f64)>,
}

impl Run {
    /// Marks it as lost if it claims to run and cannot be running.
    pub(crate) fn checked(mut self) -> Run {
        let is_silent = machine::now().saturating_sub(self.updated) > LONGEST_SILENCE;
        if self.state == RunState::Running
            && (is_silent || self.host == machine::host() && machine::has_ended(self.pid))
        {
            self.state = RunState::Lost;
        }
        self
    }
}

/// Keeps one process's [`Run`] up to date. No table depends on it, so a failure to write it is ignored.
pub(crate) struct Heartbeat<'a> {
    store: &'a Store,
    path: PathBuf,
    run: Run,
    written: Option<Instant>,
}

/// Tells `status` what is being built.
pub(crate) fn announce(store: &Store, plan: &Plan) {
    if plan.tables.is_empty() {
        return;
    }
    let path = store.directory().work(&plan.game).join(PLAN_FILE);
    let json = serde_json::to_vec(plan).unwrap_or_default();
    if std::fs::read(&path).ok().as_ref() != Some(&json) {
        store.jot(&path, &json);
    }
}

impl<'a> Heartbeat<'a> {
    pub fn new(store: &'a Store, game: &str, process: u64) -> Heartbeat<'a> {
        let run = Run {
            host: machine::host(),
            pid: std::process::id(),
            state: RunState::Running,
            error: None,
            updated: 0,
            seconds: 0.0,
            states: 0.0,
            pace: 0.0,
            shards: Vec::new(),
        };
        Heartbeat {
            store,
            path: store.directory().work(game).join(format!("{process:016x}{RUN_SUFFIX}")),
            run,
            written: None,
        }
    }

    pub fn beat(&mut self, progress: &Progress) {
        self.run.seconds = progress.seconds;
        self.run.states = progress.states;
        self.run.pace = progress.pace();
        self.run.shards = progress.running.iter().map(|(id, fraction)| (id.to_string(), *fraction)).collect();
        if self.written.is_none_or(|written| written.elapsed() >= BEAT) {
            self.write();
        }
    }

    fn write(&mut self) {
        self.run.updated = machine::now();
        self.written = Some(Instant::now());
        self.store.jot(&self.path, &serde_json::to_vec(&self.run).unwrap_or_default());
    }

    /// A process that has done its work leaves no word.
    pub fn end<T>(mut self, result: &Result<T>) {
        (self.run.state, self.run.error) = match result {
            Ok(_) => return self.store.discard(&self.path),
            Err(Error::Interrupted) => (RunState::Interrupted, None),
            Err(error) => (RunState::Failed, Some(error.to_string())),
        };
        self.write();
    }
}
