//! Times whole builds, each in a new directory, by the processor time and peak memory of the real program.
//!
//! ```text
//! cargo bench --bench builds -- [--beside COMMAND] [BUILD …]
//! ```
//!
//! A BUILD is what follows `setrograde build`, in quotes. `--beside` times another program in the same run. Builds that
//! differ only in `--threads` or `--portable` must give the same bytes.

use setrograde::builders::units;
use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const USUAL: [&str; 8] = [
    "bridge --tricks 3 --method retrograde --threads 1",
    "bridge --tricks 3 --threads 1",
    "bridge --tricks 4 --threads 1",
    "bridge --tricks 4 --threads 2",
    "checkers --pieces 5 --method retrograde --threads 1",
    "checkers --pieces 5 --threads 1",
    "checkers --pieces 6 --threads 1",
    "checkers --pieces 6 --threads 2",
];

/// The processor time, the time on the clock and the peak memory.
#[allow(clippy::zombie_processes, reason = "wait4 reaps the child")]
fn time(command: &mut Command) -> String {
    let started = Instant::now();
    let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{command:?} failed");
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    format!("{cpu:8.2} {:8.2} {:>9}", started.elapsed().as_secs_f64(), units::bytes(used.rusage.maxrss as f64))
}

fn size(path: &Path) -> u64 {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}

fn main() {
    let (mut arguments, mut builds) = (std::env::args().skip(1).filter(|argument| argument != "--bench"), Vec::new());
    println!("{:>8} {:>8} {:>9} {:>9}", "CPU s", "clock s", "memory", "bytes");
    while let Some(argument) = arguments.next() {
        if argument == "--beside" {
            let command = arguments.next().expect("--beside needs a command");
            println!("{} {:>9}  {command}", time(Command::new("sh").args(["-c", &command])), "");
        } else {
            builds.push(argument);
        }
    }
    if builds.is_empty() {
        builds = USUAL.map(String::from).into();
    }
    let mut sums = HashMap::new();
    for build in &builds {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_setrograde"));
        let used = time(command.arg("build").args(build.split(' ')).arg("--dir").arg(folder.path()));
        println!("{used} {:>9}  {build}", units::bytes(size(folder.path()) as f64));
        let new = std::fs::read(folder.path().join("SHA256SUMS")).unwrap();
        let tables = build.split(" --threads").next().unwrap().replace(" --portable", "");
        assert!(*sums.entry(tables).or_insert_with(|| new.clone()) == new, "{build} gave other bytes");
    }
}
