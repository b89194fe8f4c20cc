//! Hearing Ctrl-C during a search.

use crate::errors::exception;
use pyo3::prelude::*;
use setrograde_probe::Result;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// How often a search takes the GIL to look for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does some work while other Python threads run. The work is given a test of whether to stop. Ctrl-C makes that true,
/// and is then raised.
pub fn hearing_signals<T: Send>(
    py: Python,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let caller = std::thread::current().id();
    let last_look = Mutex::new(Instant::now());
    let stop = || {
        // Python hears signals only on its main thread.
        if std::thread::current().id() == caller && lock(&last_look).elapsed() >= SIGNAL_INTERVAL {
            *lock(&last_look) = Instant::now();
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                raised.get_or_init(|| error);
            }
        }
        raised.get().is_some()
    };
    let result = py.detach(|| work(&stop));
    raised.into_inner().map_or(result.map_err(exception), Err)
}
