//! From errors to the package's exceptions.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use setrograde_probe::draughts::{Metric, Variant};
use setrograde_probe::{Error, Result};

mod raised {
    pyo3::import_exception!(setrograde.errors, InputError);
    pyo3::import_exception!(setrograde.errors, NotCoveredError);
    pyo3::import_exception!(setrograde.errors, MissingError);
    pyo3::import_exception!(setrograde.errors, DamagedError);
    pyo3::import_exception!(setrograde.errors, RefusedError);
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => raised::InputError::new_err(message),
        Error::NotCovered(_) => raised::NotCoveredError::new_err(message),
        Error::Missing(_) => raised::MissingError::new_err(message),
        Error::Damaged(_) => raised::DamagedError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(message),
        _ => raised::RefusedError::new_err(message),
    }
}

/// Does some work while other Python threads run.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(exception)
}

pub fn variant(name: &str) -> Result<Variant> {
    let name = name.to_lowercase();
    let english = ["english", "american"].contains(&name.as_str()).then_some(Variant::English);
    let names = || Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ");
    english
        .or(Variant::named(&name))
        .ok_or_else(|| Error::input(format!("unknown game {name:?}: draughts games are {}", names())))
}

pub fn metric(name: &str) -> Result<Metric> {
    Metric::named(name).ok_or_else(|| Error::input(format!("unknown metric {name:?}: use wdl, dtc or dtw")))
}
