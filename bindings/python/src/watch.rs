//! Long work that Python follows, and can stop.

use crate::errors::exception;
use pyo3::prelude::*;
use setrograde_builders::{Build, Progress};
use setrograde_probe::Result;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Where long work is done, with what, and who follows it.
#[pyclass(frozen, module = "setrograde._native")]
pub struct Machine {
    pub build: Build,
    progress: Py<PyAny>,
}

#[pymethods]
impl Machine {
    #[new]
    fn new(directory: PathBuf, threads: Option<usize>, memory: Option<u64>, progress: Py<PyAny>) -> Machine {
        let mut build = Build::new(directory);
        build.threads = threads.unwrap_or(build.threads);
        build.memory = memory.unwrap_or(build.memory);
        Machine { build, progress }
    }
}

/// Does some work while other Python threads run, and passes its progress on. Ctrl-C, or an exception in the callback,
/// stops it with its work saved, and is then raised.
pub fn watched<T: Send>(
    py: Python,
    Machine { build, progress }: &Machine,
    work: impl FnOnce(&mut (dyn FnMut(&Progress) + Send)) -> Result<T> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        work(&mut |now| {
            if raised.is_none() {
                let arguments = (now.fraction, now.shards_done, now.shards, now.rate(), now.seconds_left());
                raised = Python::attach(|py| py.check_signals().and_then(|()| progress.call1(py, arguments)).err());
                build.stop.store(raised.is_some(), Relaxed);
            }
        })
    });
    raised.map_or(result.map_err(exception), Err)
}
