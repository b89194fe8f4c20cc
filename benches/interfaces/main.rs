//! Times every command, and the same jobs through C, Python and HTTP, beside what the Rust library alone takes.
//!
//! ```text
//! cargo bench --bench interfaces -- [--program PATH] [--c PREFIX] [--python PYTHON] [--dir DIR] [JOB]...
//! ```
//!
//! Each way starts from the same text, opens the tables afresh, and uses one thread. Times are processor times, less those
//! of starting a process; for HTTP they are the server's, less those of as many requests for its icon. A `!` marks what takes over three times as long as the library,
//! and a millisecond more. Other cells are blank where an interface has no such call.

#[path = "../deck/mod.rs"]
mod deck;
#[path = "../http/mod.rs"]
mod http;
mod inputs;
mod job;
mod questions;
mod upkeep;
mod ways;

use clap::Parser;
use std::path::{Path, PathBuf};
use ways::Ways;

const BUILDS: [&str; 3] = ["bridge --tricks 4", "checkers --pieces 5 --metric dtw", "awari --stones 12"];

#[derive(Parser)]
struct Arguments {
    /// Cargo optimises a benchmark's own copy otherwise than a release
    #[arg(long, default_value = env!("CARGO_BIN_EXE_setrograde"))]
    program: PathBuf,
    /// Where `bindings/c/install` put the C library
    #[arg(long, value_name = "PREFIX")]
    c: Option<PathBuf>,
    /// An interpreter that has the package
    #[arg(long)]
    python: Option<PathBuf>,
    /// Where to build the tables, and keep them
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/interfaces"))]
    dir: PathBuf,
    /// Only the jobs whose names start so
    jobs: Vec<String>,
    #[arg(long, hide = true)]
    bench: bool,
}

fn cell(seconds: Option<f64>, library: f64) -> String {
    let Some(seconds) = seconds else { return " ".repeat(17) };
    let mark = if seconds > 3.0 * library && seconds > library + 1e-3 { "!" } else { " " };
    format!("{:9.1} {:5.1}×{mark}", 1e3 * seconds, seconds / library)
}

fn main() {
    let Arguments { program, c, python, dir, jobs: wanted, .. } = Arguments::parse();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let ways = Ways::new(program, c.as_deref(), python, &dir, scratch.path());
    BUILDS.into_iter().for_each(|build| ways.prepare(&format!("build {build}")));

    let [start, request] = ways.floors();
    println!("Less {:.1} ms for starting the program, and {:.1} µs for each request\n", 1e3 * start, 1e6 * request);
    println!("{:24}{:>10}{:>10}{:>16}{:>17}{:>17}{:>17}", "ms", "input", "library", "command", "C", "Python", "HTTP");
    for job in questions::jobs(Path::new(&dir)).into_iter().chain(upkeep::jobs()) {
        if !wanted.is_empty() && !wanted.iter().any(|name| job.name.starts_with(name)) {
            continue;
        }
        for lines in &job.inputs {
            let library = ways.library(&job, lines);
            let others = [Ways::command, Ways::c, Ways::python, Ways::http].map(|way| way(&ways, &job, lines));
            let input = if job.is_batch() { lines.len().to_string() } else { lines[0].clone() };
            let cells = others.map(|seconds| cell(seconds, library)).concat();
            println!("{:24}{input:>10}{:10.1}{}", job.name, 1e3 * library, cells.trim_end());
        }
    }
}
