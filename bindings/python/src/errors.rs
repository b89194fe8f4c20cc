//! From errors to the package's exceptions.

use crate::games::CATALOGUE;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use setrograde_probe::{Error, Result};

mod raised {
    pyo3::import_exception!(setrograde.errors, InputError);
    pyo3::import_exception!(setrograde.errors, NotCoveredError);
    pyo3::import_exception!(setrograde.errors, MissingError);
    pyo3::import_exception!(setrograde.errors, DamagedError);
    pyo3::import_exception!(setrograde.errors, RefusedError);
    pyo3::import_exception!(setrograde.errors, NewerFormatError);
}

pub fn exception(error: Error) -> PyErr {
    let message = CATALOGUE.message(&error);
    match error {
        Error::Input(_) => raised::InputError::new_err(message),
        Error::NotCovered(_) => raised::NotCoveredError::new_err(message),
        Error::Missing(_) => raised::MissingError::new_err(message),
        Error::Damaged(_) => raised::DamagedError::new_err(message),
        Error::NewerFormat { .. } => raised::NewerFormatError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(message),
        _ => raised::RefusedError::new_err(message),
    }
}

/// Does some work while other Python threads run.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(exception)
}
