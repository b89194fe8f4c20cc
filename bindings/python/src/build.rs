//! Building and converting.

use crate::errors::{detached, exception};
use crate::games::CATALOGUE;
use crate::watch::{settings, watched};
use pyo3::prelude::*;
use setrograde_builders::Build;
use setrograde_catalogue::{BuildRequest, ConvertRequest, Sizes, form_named, method_name, method_named, metric_named};
use setrograde_probe::Result;
use setrograde_probe::draughts::Metric;
use std::path::PathBuf;

/// The keywords of Python's `build`. The names of sizes have underscores, where the catalogue's have hyphens.
#[derive(IntoPyObject)]
pub struct Keywords {
    sizes: Vec<(String, u32)>,
    metric: String,
    method: String,
    only: Option<String>,
    form: Option<String>,
}

impl Keywords {
    pub fn of(request: &BuildRequest) -> Keywords {
        Keywords {
            sizes: request.sizes.iter().map(|(name, value)| (name.replace('-', "_"), value)).collect(),
            metric: request.metric.unwrap_or_default().name().into(),
            method: method_name(request.method.unwrap_or_default()).into(),
            only: request.only.clone(),
            form: request.form.map(|form| form.name().into()),
        }
    }

    fn request(self) -> Result<BuildRequest> {
        let add = |sizes: Sizes, (name, value): &(String, u32)| sizes.with(&name.replace('_', "-"), *value);
        let mut request = BuildRequest::of(self.sizes.iter().fold(Sizes::default(), add));
        // Every game is called with the default metric, which asks for nothing.
        request.metric = Some(metric_named(&self.metric)?).filter(|&metric| metric != Metric::Wdl);
        request.method = Some(method_named(&self.method)?);
        request.only = self.only;
        request.form = self.form.as_deref().map(form_named).transpose()?;
        Ok(request)
    }
}

/// Tricks, pieces, pieces a side, the metric and the method.
type Size = (Option<u32>, Option<u32>, Option<u32>, String, String);

/// `sizes` are any beyond those of `size`. Returns the shards built and kept, their bytes, and the seconds.
#[pyfunction]
#[pyo3(signature = (game, directory, size, threads, memory, progress, sizes = Vec::new(), only = None, form = None))]
#[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's `build`")]
pub fn build(
    py: Python,
    game: &str,
    directory: PathBuf,
    size: Size,
    threads: Option<usize>,
    memory: Option<u64>,
    progress: Py<PyAny>,
    mut sizes: Vec<(String, u32)>,
    only: Option<String>,
    form: Option<String>,
) -> PyResult<(usize, usize, u64, f64)> {
    let (tricks, pieces, per_side, metric, method) = size;
    for (name, value) in [("tricks", tricks), ("pieces", pieces), ("per_side", per_side)] {
        sizes.extend(value.map(|value| (name.into(), value)));
    }
    let request = Keywords { sizes, metric, method, only, form }.request().map_err(exception)?;
    let build = settings(directory, threads, memory);
    let outcome =
        watched(py, &build, &progress, |watch| CATALOGUE.named(game)?.build(&build, &request, watch))?.outcome;
    Ok((outcome.built, outcome.kept, outcome.bytes, outcome.seconds))
}

#[pyfunction]
pub fn manifest(py: Python, directory: PathBuf) -> PyResult<()> {
    detached(py, || Build::new(directory).record())
}

#[pyfunction]
#[pyo3(signature = (
    directory, to, fit, game = "bridge", into = None, tricks = None, threads = None, memory = None, progress = None
))]
#[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's `convert`")]
pub fn convert(
    py: Python,
    directory: PathBuf,
    to: &str,
    fit: Option<u64>,
    game: &str,
    into: Option<PathBuf>,
    tricks: Option<u8>,
    threads: Option<usize>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<()> {
    let mut request = ConvertRequest::to(form_named(to).map_err(exception)?);
    request.fit = fit;
    request.into = into;
    request.tricks = tricks;
    let build = settings(directory, threads, memory);
    let game = CATALOGUE.named(game).map_err(exception)?;
    match progress {
        Some(progress) => watched(py, &build, &progress, |watch| game.convert(&build, &request, watch)),
        None => detached(py, || game.convert(&build, &request, |_| ())),
    }
    .map(drop)
}
