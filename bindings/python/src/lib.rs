//! The native half of the Python package. It passes plain tuples and bytes; `setrograde/` gives them names and types.

mod build;
mod draughts_solver;
mod errors;
mod games;
mod robots;
mod signals;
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
    module.add_function(wrap_pyfunction!(robots::solve_values, module)?)?;
    module.add_function(wrap_pyfunction!(robots::solve_at_least, module)?)?;
    module.add_function(wrap_pyfunction!(robots::solve_moves, module)?)?;
    module.add_function(wrap_pyfunction!(robots::solve_tables, module)?)?;
    module.add_function(wrap_pyfunction!(robots::odds, module)?)?;
    module.add_function(wrap_pyfunction!(robots::spread, module)?)?;
    module.add_function(wrap_pyfunction!(build::build, module)?)?;
    module.add_function(wrap_pyfunction!(build::manifest, module)?)?;
    module.add_function(wrap_pyfunction!(games::games, module)?)?;
    module.add_function(wrap_pyfunction!(verify::verify, module)?)?;
    module.add_function(wrap_pyfunction!(build::convert, module)?)
}
