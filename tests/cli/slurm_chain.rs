//! Each job that `--slurm` submits waits for the one before, on the same cluster.
#![cfg(unix)]

use crate::program::{built, run};
use crate::slurm_memory::{install, run_in};
use std::fs;
use std::process::Command;

/// Stands in for `sbatch`. It notes the dependency and the cluster that count, and takes all jobs but number `$REFUSED`.
const SBATCH: &str = r#"for word; do
    case $word in --dependency=*) after=${word#*=} ;; --clusters=*) on=${word#*=} ;; esac
done
echo "$after $on" >>"$CALLS"
job=0; while read -r line; do job=$((job + 1)); done <"$CALLS"
[ "$job" != "$REFUSED" ] && echo "$job;far""#;

#[test]
fn the_users_dependency_and_clusters_keep_the_chain_whole() {
    const BUILD: &str = "build bridge --tricks 2 --slurm --tasks 2 --sbatch=--clusters=near,far";
    const CHAIN: &str = "afterany:99 near,far\nafterok:1 far\nafterok:2 far\n";
    let folder = built(&[]);
    let programs = tempfile::tempdir().unwrap();
    install(programs.path(), "sbatch", SBATCH);
    install(programs.path(), "scancel", r#"echo "cancel $*" >>"$CALLS""#);
    let calls = programs.path().join("calls");
    let path = format!("{}:{}", programs.path().display(), std::env::var("PATH").unwrap());
    install(programs.path(), "sinfo", "echo 64000");
    let variables = |refused| [("PATH", &*path), ("CALLS", calls.to_str().unwrap()), ("REFUSED", refused)];
    let take_calls = || {
        let text = fs::read_to_string(&calls).unwrap();
        fs::remove_file(&calls).unwrap();
        text
    };
    for dependency in
        ["--sbatch=--dependency=afterany:99", "--sbatch=-d --sbatch=afterany:99", "--sbatch=--dep=afterany:99"]
    {
        let build = format!("{BUILD} {dependency}");
        assert!(run_in(&variables(""), folder.path(), &build).ok().contains("scancel --clusters=far 1 2 3\n"));
        assert_eq!(take_calls(), CHAIN);

        run_in(&variables("3"), folder.path(), &build).fails(4, "nothing is submitted");
        assert_eq!(take_calls(), format!("{CHAIN}cancel --clusters=far 1 2\n"));

        let script = run(folder.path(), &format!("{build} --print")).ok();
        assert!(Command::new("sh").args(["-c", &script]).envs(variables("")).output().unwrap().status.success());
        assert_eq!(take_calls(), CHAIN);
    }
    for option in ["--array=0-1", "-a0", "--wrap=true", "--test-only"] {
        run(folder.path(), &format!("{BUILD} --print --sbatch={option}")).fails(2, "the work would not be done");
    }
}

#[test]
fn a_script_is_printed_however_small_this_disk() {
    let folder = built(&[]);
    run(folder.path(), "build bridge --tricks 8 --slurm --dry-run").fails(4, "of disk is free");
    assert!(run(folder.path(), "build bridge --tricks 8 --slurm --print").ok().contains("sbatch "));
}
