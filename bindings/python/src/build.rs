//! Building, copying and converting.

use crate::errors::{detached, exception};
use crate::games::CATALOGUE;
use crate::watch::{Machine, watched};
use pyo3::prelude::*;
use setrograde_builders::Build;
use setrograde_catalogue::{
    BuildRequest, ConvertRequest, CopyRequest, DrawRules, Sizes, form_named, method_name, method_named, metric_named,
};
use setrograde_probe::Result;
use setrograde_probe::draughts::Metric;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Some of a game's tables, by the keywords of `build` and `copy`.
#[pyclass(frozen, get_all, module = "setrograde._native")]
#[derive(Clone)]
pub struct Part {
    game: String,
    /// Their names have underscores, where the catalogue's have hyphens.
    sizes: BTreeMap<String, u32>,
    metric: Option<String>,
    method: Option<String>,
    only: Option<String>,
    form: Option<String>,
    rules: Option<String>,
}

#[pymethods]
impl Part {
    #[new]
    fn new(
        game: String,
        sizes: BTreeMap<String, u32>,
        metric: Option<String>,
        method: Option<String>,
        only: Option<String>,
        form: Option<String>,
        rules: Option<String>,
    ) -> Part {
        Part { game, sizes, metric, method, only, form, rules }
    }
}

impl Part {
    pub fn of(game: &str, request: &BuildRequest) -> Part {
        Part {
            game: game.into(),
            sizes: request.sizes.iter().map(|(name, value)| (name.replace('-', "_"), value)).collect(),
            metric: Some(request.metric.unwrap_or_default().name().into()),
            method: Some(method_name(request.method.unwrap_or_default()).into()),
            only: request.only.clone(),
            form: request.form.map(|form| form.name().into()),
            rules: request.rules.map(|rules| rules.name().into()),
        }
    }

    fn request(&self) -> Result<BuildRequest> {
        let add = |sizes: Sizes, (name, value): (&String, &u32)| sizes.with(&name.replace('_', "-"), *value);
        let mut request = BuildRequest::of(self.sizes.iter().fold(Sizes::default(), add));
        request.metric = self.metric.as_deref().map(metric_named).transpose()?;
        request.rules = self.rules.as_deref().map(DrawRules::named).transpose()?;
        request.method = self.method.as_deref().map(method_named).transpose()?;
        request.only = self.only.clone();
        request.form = self.form.as_deref().map(form_named).transpose()?;
        Ok(request)
    }
}

/// Returns the shards built and kept, their bytes, and the seconds.
#[pyfunction]
pub fn build(
    py: Python,
    machine: &Machine,
    part: &Part,
    shard_size: Option<u64>,
    fit: Option<u64>,
) -> PyResult<(usize, usize, u64, f64)> {
    let mut request = part.request().map_err(exception)?;
    // Every game is called with the default metric, which asks for nothing.
    request.metric.take_if(|metric| *metric == Metric::Wdl);
    request.shard_size = shard_size;
    request.fit = fit;
    let outcome =
        watched(py, machine, |watch| CATALOGUE.named(&part.game)?.build(&machine.build, &request, watch))?.outcome;
    Ok((outcome.built, outcome.kept, outcome.bytes, outcome.seconds))
}

/// The tables, the files written and kept, their bytes, and the tables that were unfinished or did not fit.
type Copied = (usize, usize, usize, u64, Vec<String>, Vec<String>);

/// Returns the fields of `Copied`.
#[pyfunction]
pub fn copy(py: Python, machine: &Machine, part: &Part, into: PathBuf, fit: Option<u64>) -> PyResult<Copied> {
    let BuildRequest { sizes, metric, only, method, rules, form, .. } = part.request().map_err(exception)?;
    let mut request = CopyRequest::default();
    request.sizes = sizes;
    request.metric = metric;
    request.only = only;
    request.method = method;
    request.rules = rules;
    request.form = form;
    request.fit = fit;
    let copied =
        watched(py, machine, |watch| CATALOGUE.named(&part.game)?.copy(&machine.build, &request, &into, watch))?;
    Ok((copied.tables, copied.written, copied.kept, copied.bytes, copied.unfinished, copied.left_out))
}

#[pyfunction]
pub fn manifest(py: Python, directory: PathBuf) -> PyResult<()> {
    detached(py, || Build::new(directory).record())
}

#[pyfunction]
pub fn convert(
    py: Python,
    machine: &Machine,
    game: &str,
    to: &str,
    into: Option<PathBuf>,
    tricks: Option<u8>,
    fit: Option<u64>,
) -> PyResult<()> {
    let mut request = ConvertRequest::to(form_named(to).map_err(exception)?);
    request.into = into;
    request.tricks = tricks;
    request.fit = fit;
    watched(py, machine, |watch| CATALOGUE.named(game)?.convert(&machine.build, &request, watch)).map(drop)
}
