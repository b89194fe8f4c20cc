//! Verifying.

use crate::build::Part;
use crate::errors::exception;
use crate::games::CATALOGUE;
use crate::watch::{Machine, watched};
use pyo3::prelude::*;
use setrograde_catalogue::{Level, RepairStep, VerifyRequest};
use setrograde_probe::Error;
use setrograde_records::PUBLISHED_HASHES;
use setrograde_schema::Json;
use std::path::PathBuf;

/// One step of a repair.
#[pyclass(frozen, get_all, module = "setrograde._native")]
pub struct Step {
    action: String,
    path: Option<PathBuf>,
    part: Option<Part>,
}

fn step(step: &RepairStep) -> Step {
    let plain = |action: &str| Step { action: action.into(), path: None, part: None };
    match step {
        RepairStep::SetAside(path) => Step { path: Some(path.clone()), ..plain("set aside") },
        RepairStep::Remove(path) => Step { path: Some(path.clone()), ..plain("remove") },
        RepairStep::Build(game, request) => Step { part: Some(Part::of(game, request)), ..plain("build") },
        RepairStep::Record => plain("manifest"),
    }
}

/// Returns the JSON of the findings, and the steps that mend each failure.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's `verify`")]
pub fn verify(
    py: Python,
    machine: &Machine,
    game: Option<&str>,
    level: &str,
    samples: u64,
    seed: Option<u64>,
    only: Option<String>,
    against: Option<PathBuf>,
    published: bool,
) -> PyResult<(String, Vec<Vec<Step>>)> {
    let mut request = VerifyRequest::default();
    request.game = game.map(|name| CATALOGUE.named(name).cloned()).transpose().map_err(exception)?;
    request.level = match level {
        "bytes" => Level::Bytes,
        "sample" => Level::Sample,
        "full" => Level::Full,
        _ => return Err(exception(Error::input(format!("unknown level {level:?}: use bytes, sample or full")))),
    };
    request.samples = samples;
    request.seed = seed;
    request.only = only;
    request.against = against;
    request.published = published.then(|| PUBLISHED_HASHES.into());
    let found = watched(py, machine, |watch| CATALOGUE.verify(&machine.build, &request, watch))?;
    let steps = found.repairs.iter().map(|repair| repair.steps.iter().map(step).collect()).collect();
    Ok((found.schema(|_| None).to_json().to_string(), steps))
}
