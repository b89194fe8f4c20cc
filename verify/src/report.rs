//! What a check found.

use rayon::prelude::*;
use serde::Serialize;
use setrograde_formats::{DamageKind, Error, Result, ShardId};

/// Failures past this many are counted and not listed.
pub const MOST_LISTED: usize = 100;

/// How to draw a sample. The same seed draws the same one, on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// The seed.
    pub seed: u64,
    /// How many positions to draw for each size of table, at the least.
    pub positions: u64,
}

impl Sampling {
    /// A generator for one piece of the work, whichever thread does it.
    pub(crate) fn random(&self, piece: &ShardId) -> fastrand::Rng {
        let hash = setrograde_formats::Digest::of([&self.seed.to_le_bytes()[..], piece.to_string().as_bytes()]);
        fastrand::Rng::with_seed(u64::from_le_bytes(std::array::from_fn(|byte| hash.0[byte])))
    }
}

/// One kind of check, and how much it saw.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Check {
    /// What was checked, and against what.
    pub what: String,
    /// How many of them were settled, right or wrong.
    pub checked: u64,
    /// How many of those were wrong.
    pub failed: u64,
    /// How many more a search could not settle.
    pub unsettled: u64,
    /// For a sample with no failure: the share of errors among such positions that it rules out, at 95% confidence.
    pub rules_out: Option<f64>,
}

/// What kind of thing is wrong with a file, which decides its [`Remedy`](crate::Remedy).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailureKind {
    /// It is missing or damaged, or has a wrong value.
    #[default]
    Wrong,
    /// It is nothing of ours, or is in another file's place.
    InTheWay,
    /// Its header names other inputs than those present. Either may be the wrong one, and a proof can tell which.
    Stale,
    /// It is not the file of the published list, though its values may be right.
    Unpublished,
}

/// Something wrong.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Failure {
    /// The file, as a path inside the directory.
    pub file: String,
    /// The block.
    pub block: Option<usize>,
    /// What kind of thing is wrong.
    #[serde(skip)]
    pub kind: FailureKind,
    /// The same in words, and in full.
    pub cause: String,
    /// A position that shows it.
    pub position: Option<String>,
    /// The table's value for that position.
    pub stored: Option<String>,
    /// The right value.
    pub right: Option<String>,
}

impl Failure {
    pub(crate) fn of_file(file: impl ToString, cause: impl ToString) -> Failure {
        Failure { file: file.to_string(), cause: cause.to_string(), ..Failure::default() }
    }

    pub(crate) fn of_kind(kind: FailureKind, file: impl ToString, cause: impl ToString) -> Failure {
        Failure { kind, ..Failure::of_file(file, cause) }
    }

    pub(crate) fn of_missing(file: impl ToString) -> Failure {
        Failure::of_file(file, "it is missing")
    }

    pub(crate) fn of_value(
        (file, block): (ShardId, usize),
        position: String,
        stored: impl ToString,
        right: impl ToString,
    ) -> Failure {
        Failure {
            block: Some(block),
            position: Some(position),
            stored: Some(stored.to_string()),
            right: Some(right.to_string()),
            ..Failure::of_file(file, "a value is wrong")
        }
    }

    /// The failure that an error stands for.
    ///
    /// # Errors
    /// The error itself, if it is no table's fault.
    pub fn of_error(error: Error, root: &std::path::Path) -> Result<Failure> {
        let inside = |path: &std::path::Path| path.strip_prefix(root).unwrap_or(path).display().to_string();
        match error {
            Error::Damaged(damage) => {
                let kind = match damage.kind {
                    DamageKind::Bytes => FailureKind::Wrong,
                    DamageKind::SomethingElse => FailureKind::InTheWay,
                };
                Ok(Failure { kind, block: damage.block, ..Failure::of_file(inside(&damage.path), &damage.cause) })
            }
            Error::Missing(path) => Ok(Failure::of_missing(inside(&path))),
            error => Err(error),
        }
    }
}

/// The result of some checks.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// What was checked.
    pub checks: Vec<Check>,
    /// The first failures.
    pub failures: Vec<Failure>,
    /// What is not wrong but should be known, such as an unfinished table.
    pub notes: Vec<String>,
}

impl Report {
    /// A report with one check, which has seen nothing yet.
    pub(crate) fn of(what: impl Into<String>) -> Report {
        Report { checks: vec![Check { what: what.into(), ..Check::default() }], ..Report::default() }
    }

    /// A report with one check, of so many things.
    pub(crate) fn of_many(what: String, checked: u64, mut failures: Vec<Failure>) -> Report {
        let check = Check { what, checked, failed: failures.len() as u64, ..Check::default() };
        failures.truncate(MOST_LISTED);
        Report { checks: vec![check], failures, notes: Vec::new() }
    }

    /// Checks so many pieces of work on all threads, and adds up their reports in order.
    pub(crate) fn of_pieces(pieces: usize, check: &(dyn Fn(usize) -> Result<Report> + Sync)) -> Result<Report> {
        let reports: Vec<Report> = (0..pieces).into_par_iter().map(check).collect::<Result<_>>()?;
        Ok(reports.into_iter().fold(Report::default(), Report::and))
    }

    /// Counts one more thing in the last check.
    pub(crate) fn count(&mut self, failure: Option<Failure>) {
        if let Some(check) = self.checks.last_mut() {
            check.checked += 1;
            check.failed += u64::from(failure.is_some());
        }
        self.failures.extend(failure.filter(|_| self.failures.len() < MOST_LISTED));
    }

    /// Counts one more thing that the last check could not settle.
    pub(crate) fn count_unsettled(&mut self) {
        self.checks.last_mut().into_iter().for_each(|check| check.unsettled += 1);
    }

    /// Adds another report. Checks of one name are summed.
    #[must_use]
    pub fn and(mut self, other: Report) -> Report {
        for check in other.checks {
            match self.checks.iter_mut().find(|ours| ours.what == check.what) {
                Some(ours) => {
                    ours.checked += check.checked;
                    ours.failed += check.failed;
                    ours.unsettled += check.unsettled;
                }
                None => self.checks.push(check),
            }
        }
        self.failures.extend(other.failures);
        self.failures.truncate(MOST_LISTED);
        self.notes.extend(other.notes);
        self
    }

    /// Takes every check as a finished random sample.
    pub(crate) fn with_error_rates(mut self) -> Report {
        for check in self.checks.iter_mut().filter(|check| check.failed == 0 && check.checked > 0) {
            check.rules_out = Some(1.0 - 0.05f64.powf(1.0 / check.checked as f64));
        }
        self
    }

    /// Whether nothing was found wrong.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}
