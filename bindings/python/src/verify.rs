//! Verifying.

use crate::build;
use crate::errors::exception;
use crate::games::CATALOGUE;
use crate::watch::{settings, watched};
use pyo3::prelude::*;
use setrograde_catalogue::{Level, Repair, RepairStep, VerifyRequest};
use setrograde_probe::{Error, Result};
use std::path::PathBuf;

/// The keywords of Python's `verify`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    game: Option<String>,
    level: String,
    samples: u64,
    seed: Option<u64>,
    only: Option<String>,
    against: Option<PathBuf>,
}

impl Keywords {
    fn request(self) -> Result<VerifyRequest> {
        let mut request = VerifyRequest::default();
        request.game = self.game.map(|name| CATALOGUE.named(&name).cloned()).transpose()?;
        request.level = match self.level.as_str() {
            "bytes" => Level::Bytes,
            "sample" => Level::Sample,
            "full" => Level::Full,
            level => return Err(Error::input(format!("unknown level {level:?}: use bytes, sample or full"))),
        };
        request.samples = self.samples;
        request.seed = self.seed;
        request.only = self.only;
        request.against = self.against;
        Ok(request)
    }
}

/// The fields of Python's `Check`, in order.
type Check = (String, u64, u64, u64, Option<f64>);
/// The fields of Python's `Failure`, in order, up to its repair.
type Failure = (String, Option<usize>, String, Option<String>, Option<String>, Option<String>);

#[derive(IntoPyObject)]
struct Step {
    action: &'static str,
    path: Option<PathBuf>,
    build: Option<(&'static str, build::Keywords)>,
}

#[derive(IntoPyObject)]
pub struct Findings {
    checks: Vec<Check>,
    repairs: Vec<(Failure, Vec<Step>)>,
    notes: Vec<String>,
    seed: Option<u64>,
}

fn step(step: RepairStep) -> Step {
    let plain = |action| Step { action, path: None, build: None };
    match step {
        RepairStep::SetAside(path) => Step { path: Some(path), ..plain("set aside") },
        RepairStep::Remove(path) => Step { path: Some(path), ..plain("remove") },
        RepairStep::Build(game, request) => {
            Step { build: Some((game, build::Keywords::of(&request))), ..plain("build") }
        }
        RepairStep::Record => plain("manifest"),
    }
}

fn repair(Repair { failure, steps, .. }: Repair) -> (Failure, Vec<Step>) {
    let fields = (failure.file, failure.block, failure.cause, failure.position, failure.stored, failure.right);
    (fields, steps.into_iter().map(step).collect())
}

#[pyfunction]
pub fn verify(
    py: Python,
    directory: PathBuf,
    keywords: Keywords,
    threads: Option<usize>,
    memory: Option<u64>,
    progress: Py<PyAny>,
) -> PyResult<Findings> {
    let request = keywords.request().map_err(exception)?;
    let build = settings(directory, threads, memory);
    let found = watched(py, &build, &progress, |watch| CATALOGUE.verify(&build, &request, watch))?;
    let checks = found.checks.into_iter();
    Ok(Findings {
        checks: checks
            .map(|check| (check.what, check.checked, check.failed, check.unsettled, check.rules_out))
            .collect(),
        repairs: found.repairs.into_iter().map(repair).collect(),
        notes: found.notes,
        seed: found.seed,
    })
}
