//! The full check keeps to the least budget that it accepts. This is a program of its own, since a child's peak starts at its parent's.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};
use wait4::Wait4;

fn command(dir: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_setrograde"));
    command.args(arguments.split(' ')).arg("--dir").arg(dir).stdout(Stdio::null());
    command
}

/// What the check asks for when it refuses a smaller budget, rounded up.
fn least_megabytes(dir: &Path) -> u64 {
    let refusal =
        String::from_utf8(command(dir, "verify --level full --memory 100M").output().unwrap().stderr).unwrap();
    let (before, _) = refusal.split_once(" MB of memory").unwrap_or_else(|| panic!("{refusal}"));
    before.rsplit(' ').next().unwrap().parse::<u64>().unwrap() + 1
}

#[test]
fn values_and_marks_are_proved_within_the_least_budget() {
    let folder = tempfile::tempdir().unwrap();
    for build in ["build checkers --only 0m4k-0m3k --rules none", "build checkers --only 0m4k-0m3k"] {
        assert!(command(folder.path(), build).output().unwrap().status.success());
        let budget = least_megabytes(folder.path());
        let mut check = command(folder.path(), &format!("verify --level full --threads 2 --memory {budget}MB"));
        let usage = check.stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        assert!(usage.rusage.maxrss < budget * 1_000_000, "{build}: a peak of {} in {budget} MB", usage.rusage.maxrss);
    }
}
