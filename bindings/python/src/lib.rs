//! The native half of the Python package. Its answers are the JSON of `setrograde-schema`, but for the quick calls, which
//! pass plain values and bytes. `.ci/types` writes its stub.

mod build;
mod errors;
mod files;
mod games;
mod robots;
mod searcher;
mod signals;
mod tablebase;
mod text;
mod verify;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        build::{Part, build, convert, copy, manifest},
        files::{Reader, Record},
        games::games,
        robots::{solve_at_least, solve_moves, solve_tables, solve_values},
        searcher::{Searcher, par, suit},
        tablebase::Handle,
        verify::{Step, verify},
        watch::Machine,
    };
}
