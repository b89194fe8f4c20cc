//! The native half of the Python package. It passes plain tuples and bytes; `setrograde/` gives them names and types.

mod build;
mod draughts_solver;
mod errors;
mod games;
mod solver;
mod tablebase;
mod verify;
mod watch;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<tablebase::Handle>()?;
    module.add_class::<solver::Pool>()?;
    module.add_class::<solver::Reader>()?;
    module.add_class::<draughts_solver::DraughtsPool>()?;
    module.add_class::<draughts_solver::PdnReader>()?;
    module.add_function(wrap_pyfunction!(solver::par, module)?)?;
    module.add_function(wrap_pyfunction!(build::build, module)?)?;
    module.add_function(wrap_pyfunction!(build::manifest, module)?)?;
    module.add_function(wrap_pyfunction!(games::games, module)?)?;
    module.add_function(wrap_pyfunction!(verify::verify, module)?)?;
    module.add_function(wrap_pyfunction!(build::convert, module)?)
}
