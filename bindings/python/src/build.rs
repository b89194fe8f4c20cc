//! Building and converting.

use crate::errors::{self, detached, exception};
use pyo3::prelude::*;
use setrograde_builders::draughts::Extent;
use setrograde_builders::{Build, Method, Recipe, bridge, draughts};
use setrograde_probe::bridge::Form;
use setrograde_probe::{Error, Result};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Tricks, pieces, pieces a side, the metric and the method.
type Size = (Option<u8>, Option<u8>, Option<u8>, String, String);

fn recipe(game: &str, (tricks, pieces, per_side, metric, method): Size) -> Result<Box<dyn Recipe>> {
    let method = match method.as_str() {
        "setrograde" => Method::Setrograde,
        "retrograde" => Method::Retrograde,
        _ => return Err(Error::input(format!("unknown method {method:?}: use setrograde or retrograde"))),
    };
    match (game.eq_ignore_ascii_case("bridge"), tricks, pieces) {
        (true, Some(tricks), None) if per_side.is_none() && metric == "wdl" => {
            Ok(Box::new(bridge::Endings::new(tricks, method, bridge::Strains::All)?))
        }
        (false, None, Some(pieces)) => {
            let extent = per_side.map_or(Extent::Pieces(pieces), |most| Extent::PiecesAndPerSide(pieces, most));
            Ok(Box::new(draughts::Endings::new(errors::variant(game)?, extent, errors::metric(&metric)?, method)?))
        }
        _ => {
            Err(Error::input("give Bridge only tricks, and a draughts game pieces, with per_side and metric if wanted"))
        }
    }
}

/// Returns the shards built and kept, their bytes, and the seconds.
#[pyfunction]
pub fn build(
    py: Python,
    game: &str,
    directory: PathBuf,
    size: Size,
    threads: Option<usize>,
    memory: Option<u64>,
    progress: Py<PyAny>,
) -> PyResult<(usize, usize, u64, f64)> {
    let (mut build, mut raised) = (Build::new(directory), None);
    (build.threads, build.memory) = (threads.unwrap_or(build.threads), memory.unwrap_or(build.memory));
    let outcome = py.detach(|| {
        build.run(&*recipe(game, size)?, |now| {
            let arguments = (now.fraction, now.shards_done, now.shards, now.rate(), now.seconds_left());
            // Ctrl-C, or an exception in the callback, stops the build with its work saved.
            if raised.is_none() {
                raised = Python::attach(|py| py.check_signals().and_then(|()| progress.call1(py, arguments)).err());
                build.stop.store(raised.is_some(), Relaxed);
            }
        })
    });
    let outcome = raised.map_or(outcome.map_err(exception), Err)?;
    Ok((outcome.built, outcome.kept, outcome.bytes, outcome.seconds))
}

#[pyfunction]
pub fn convert(py: Python, directory: PathBuf, in_place: bool, fit: Option<u64>) -> PyResult<()> {
    let mut conversion = bridge::Conversion::to(if in_place { Form::InPlace } else { Form::Packed });
    conversion.fit = fit;
    detached(py, || conversion.run(&Build::new(directory), |_, _| ()).map(drop))
}
