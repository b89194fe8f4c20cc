//! The memory that `--slurm` asks for, and that its tasks budget.
#![cfg(unix)]

use crate::program::{Run, built, command, files, paste, run};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Runs the program with these variables set.
pub fn run_in(variables: &[(&str, &str)], dir: &Path, arguments: &str) -> Run {
    let output = command(dir, arguments).envs(variables.iter().copied()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Puts a shell script in a folder, as a program of this name.
pub fn install(folder: &Path, name: &str, script: &str) {
    let path = folder.join(name);
    std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
}

/// The memory options of each call of `sbatch` in a printed script.
fn memory_options(script: &str) -> Vec<String> {
    let is_memory = |word: &&str| word.starts_with("--mem") && !word.starts_with("--memory");
    let options = |call: &str| call.split(' ').filter(is_memory).collect::<Vec<_>>().join(" ");
    let calls: Vec<String> = script.lines().filter(|line| line.starts_with("sbatch ")).map(options).collect();
    assert!(calls.len() > 1, "{script}");
    calls
}

/// The least budget of a build, in bytes.
fn need(dir: &Path, build: &str) -> f64 {
    let plan = run(dir, &format!("plan {build} --json")).json();
    let tables = plan["tables"].as_array().unwrap();
    let shards = tables.iter().flat_map(|table| table["shards"].as_array().unwrap());
    shards.map(|shard| shard["estimate"]["memory"].as_f64().unwrap()).fold(0.0, f64::max)
}

/// Stands in for `sbatch` on a cluster whose default of 20 MB is too little for any task. It runs the tasks in turn.
const SBATCH: &str = r#"sbatch() (
    export SLURM_CPUS_ON_NODE=1 SLURM_MEM_PER_CPU=20
    while [ "$1" != /dev/stdin ]; do
        case $1 in
        --array=*) last=${1#*-array=0-} ;;
        --mem=*) size=${1#*=}; export SLURM_MEM_PER_NODE=${size%M} ;;
        --mem-per-cpu=*) SLURM_MEM_PER_CPU=${1#*=} ;;
        esac
        shift
    done
    shift; script=$(cat)
    for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh -c "$script" job "$@" || exit 1; done
)
"#;

#[test]
fn builds_and_proofs_succeed_where_the_default_memory_is_too_little() {
    let folder = built(&[]);
    let submit =
        |work: &str| paste(&(SBATCH.to_owned() + &run(folder.path(), &format!("{work} --slurm --print")).ok()));
    submit("build checkers --pieces 3");
    assert!(files(folder.path()) == files(built(&["checkers --pieces 3"]).path()));
    assert!(submit("verify checkers --level full").ends_with("passed\n"));
}

#[test]
fn a_task_budgets_its_need_where_two_thirds_of_its_memory_are_less() {
    let folder = built(&[]);
    let megabytes = (need(folder.path(), "checkers --pieces 3") / f64::from(1 << 20)).ceil();
    let arguments = format!("build checkers --pieces 3 --slurm --print --sbatch=--mem-per-cpu={megabytes}");
    paste(&(SBATCH.to_owned() + &run(folder.path(), &arguments).ok()));
    assert!(files(folder.path()) == files(built(&["checkers --pieces 3"]).path()));
}

#[test]
fn every_job_asks_for_memory_and_the_largest_for_enough() {
    let folder = built(&[]);
    let script = run(folder.path(), "build bridge --tricks 6 --slurm --print").ok();
    let megabytes = |option: &String| option.strip_prefix("--mem=").unwrap().trim_end_matches('M').parse().unwrap();
    let sizes: Vec<f64> = memory_options(&script).iter().map(megabytes).collect();
    let [first, .., largest, last] = sizes[..] else { panic!("{script}") };
    let need = need(folder.path(), "bridge --tricks 6") / f64::from(1 << 20);
    assert!(first < largest && largest.min(last) * 2.0 / 3.0 >= need, "{sizes:?}");

    let script = run(folder.path(), "build bridge --tricks 2 --slurm --print --memory 1000M").ok();
    assert!(memory_options(&script).iter().all(|option| option == "--mem=1000M"));
    assert!(script.contains(&format!(" --memory={}B", 900 << 20)), "{script}");
}

#[test]
fn the_users_memory_option_is_the_only_one() {
    let folder = built(&["checkers --pieces 2"]);
    let cases = [
        ("--sbatch=--mem=5G", "--mem=5G"),
        ("--sbatch=--mem=0", "--mem=0"),
        ("--sbatch=--mem --sbatch=5000", "--mem=5000"),
        ("--sbatch '--mem 5gb'", "--mem=5gb"),
        ("--sbatch=--mem-per-cpu=5G --memory 2G", "--mem-per-cpu=5G"),
        ("--sbatch --mem-per-c --sbatch 5G", "--mem-per-cpu=5G"),
        ("--sbatch=--mem-per-gp=5G", "--mem-per-gpu=5G"),
    ];
    for work in ["build bridge --tricks 2", "verify checkers --level full"] {
        for (given, expected) in cases {
            // An option overrides the environment.
            let arguments = format!("{work} --slurm --print {given}");
            let script = run_in(&[("SBATCH_MEM_PER_CPU", "1")], folder.path(), &arguments).ok();
            assert!(memory_options(&script).iter().all(|options| options == expected), "{script}");
        }
        for variable in ["SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"] {
            let script = run_in(&[(variable, "5G")], folder.path(), &format!("{work} --slurm --print")).ok();
            assert!(memory_options(&script).iter().all(String::is_empty), "{script}");
            assert!(script.contains(&format!("export {variable}=5G\n")), "{script}");
        }
    }
    let script = run(folder.path(), "build bridge --tricks 2 --slurm --print --sbatch=--mem-bind=local").ok();
    assert!(memory_options(&script).iter().all(|options| options.starts_with("--mem=")), "{script}");
}

#[test]
fn too_little_memory_is_refused_before_anything_is_submitted() {
    let folder = built(&["checkers --pieces 2"]);
    let dir = folder.path();
    let build = |options: &str| run(dir, &format!("build bridge --tricks 6 --slurm --print {options}"));
    for options in ["--sbatch=--mem=300", "--sbatch=--mem-per-cpu=300M", "--sbatch=--mem-per-gpu=300 --sbatch=-G1"] {
        build(options).fails(4, "gives a task 315 MB of memory, and the largest stage needs");
    }
    build("--sbatch=--mem=4G --memory 8G").fails(4, "--memory is 8.59 GB");
    for more in ["--threads 8", "--sbatch=-c --sbatch=8", "--sbatch=--cpus-per-t=8", "--sbatch=--exclusive"] {
        build(&format!("--sbatch=--mem-per-cpu=300M {more}")).ok();
    }
    build("--sbatch=--mem-per-gpu=300M --sbatch=--gres=gpu:a100:8").ok();
    build("--sbatch=--mem=1 --sbatch=--mem=8G").ok();
    build("--sbatch=--mem=8G --sbatch=--mem-per-cpu=8G").fails(2, "one memory option");
    build("--sbatch=--mem=1.5G").fails(2, "no size that sbatch takes");
    build("--sbatch=--mem --sbatch=--qos=long").fails(2, "--mem needs a value");
    build("--sbatch=--hold --sbatch=5G").fails(2, "is no option of sbatch");

    let variables = [("SBATCH_MEM_PER_NODE", "10M"), ("PATH", "")];
    for work in ["build bridge --tricks 2", "verify checkers --level full"] {
        run_in(&variables, dir, &format!("{work} --slurm")).fails(4, "SBATCH_MEM_PER_NODE=10M gives a task 10.5 MB");
    }
    assert!(!dir.join("work/bridge").exists());
}

#[test]
fn no_memory_is_asked_of_nodes_that_state_none() {
    let folder = built(&[]);
    let programs = tempfile::tempdir().unwrap();
    install(programs.path(), "sinfo", r#"printf '%s\n' $SIZES"#);
    install(programs.path(), "sbatch", r#"case "$*" in *--mem=*) echo asked for memory >&2; exit 1 ;; esac; echo 7"#);
    let submit = |sizes| {
        let variables = [("PATH", programs.path().to_str().unwrap()), ("SIZES", sizes)];
        run_in(&variables, folder.path(), "build bridge --tricks 1 --slurm")
    };
    submit("1").ok();
    submit("1 64000").fails(4, "asked for memory");
}
