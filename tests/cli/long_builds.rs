use crate::damaging::overwrite;
use crate::program::{built, command, files, run};
use serde_json::Value;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Starts a build, and waits until it has a shard in hand.
fn start(dir: &Path, build: &str) -> Child {
    let mut child = command(dir, build).spawn().unwrap();
    let is_at_work = |status: &Value| status[0]["running"][0]["shards"][0].is_array();
    while !serde_json::from_str(&run(dir, "status --json").out).is_ok_and(|status| is_at_work(&status)) {
        assert!(child.try_wait().unwrap().is_none(), "`{build}` ended before it was seen at work");
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

/// `SETROGRADE_KILLS` sets how many builds are killed.
fn kill_and_resume(build: &str) {
    let (started, right) = (Instant::now(), files(built(&[build]).path()));
    let (whole, mut random) = (started.elapsed(), fastrand::Rng::with_seed(6));
    let (mut left, mut resumed) = (std::env::var("SETROGRADE_KILLS").map_or(4, |count| count.parse().unwrap()), 0);
    while left > 0 {
        let (folder, mut kills) = (built(&[]), 0);
        for _ in 0..random.u8(1..=3) {
            let arguments = format!("build {build} --checkpoint-every 0 --threads {}", random.u8(1..=3));
            let mut child = command(folder.path(), &arguments).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(whole.mul_f64(0.8 * random.f64()));
            child.kill().unwrap();
            kills += u32::from(!child.wait().unwrap().success());
        }
        resumed += u32::from(!run(folder.path(), &format!("build {build}")).ok().contains(" 0 already finished"));
        assert!(files(folder.path()) == right);
        left -= kills.min(1);
    }
    assert!(resumed > 0);
}

#[test]
fn bridge_builds_that_are_killed_end_with_the_same_bytes() {
    kill_and_resume("bridge --tricks 3");
}

#[test]
fn checkers_builds_that_are_killed_end_with_the_same_bytes() {
    kill_and_resume("checkers --only 2m1k-2m0k");
}

#[test]
fn threads_memory_and_kills_do_not_change_the_count_of_operations() {
    let operations = |dir: &Path| -> Vec<Value> {
        let rows = run(dir, "stats bridge --json").json();
        rows.as_array().unwrap().iter().map(|row| row["operations"].clone()).collect()
    };
    for (method, table) in [("setrograde", "sets"), ("retrograde", "states")] {
        let build = format!("bridge --tricks 3 --only notrump --method {method}");
        let right = operations(built(&[&format!("{build} --threads 1")]).path());
        assert!(right.iter().all(|count| count.as_u64() > Some(0)), "{right:?}");

        let folder = built(&[]);
        let mut child = command(folder.path(), &format!("build {build} --checkpoint-every 0")).spawn().unwrap();
        let checkpoint = folder.path().join(format!("work/bridge/{table}-3-notrump.0000.sgt.from-0.part"));
        while !checkpoint.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        run(folder.path(), &format!("build {build} --threads 3 --memory 70M")).ok();
        assert_eq!(operations(folder.path()), right);
    }
}

#[cfg(unix)]
#[test]
fn signals_stop_a_build_and_status_tells_how_it_ended() {
    for (signal, code, state) in
        [("INT", 130, "interrupted"), ("TERM", 143, "interrupted"), ("USR1", 143, "interrupted"), ("KILL", 0, "lost")]
    {
        let folder = built(&["bridge --tricks 2"]);
        let mut child = start(folder.path(), "build bridge --tricks 4 --method retrograde --only nt --threads 1");
        run(folder.path(), "build bridge --tricks 2").fails(4, "another build holds the lock");
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code().unwrap_or(0), code);
        let status = run(folder.path(), "status --json").json();
        assert!(status[0]["finished"] == false && status[0]["running"][0].is_null(), "{status}");
        assert_eq!(status[0]["failures"][0]["state"], state, "{status}");
    }
}

#[test]
fn only_what_is_damaged_or_missing_is_rebuilt() {
    let folder = built(&["checkers --pieces 3"]);
    let (right, file) = (files(folder.path()), |name| folder.path().join(format!("checkers/wdl-{name}.0000.sgt")));
    let mut bytes = std::fs::read(file("0m1k-0m1k")).unwrap();
    *bytes.last_mut().unwrap() ^= 4;
    overwrite(file("0m1k-0m1k"), bytes);
    std::fs::remove_file(file("1m1k-1m0k")).unwrap();
    assert!(run(folder.path(), "build checkers --pieces 3 --dry-run").ok().contains("17 of 18 shards"));
    assert!(run(folder.path(), "build checkers --pieces 3").ok().contains("2 built, 16 already"));
    assert!(files(folder.path()) == right);
    std::fs::remove_dir_all(folder.path().join("work")).unwrap();
    assert!(run(folder.path(), "status").ok().starts_with("checkers: 100%, 18/18 shards"));
}

#[test]
fn a_dry_run_writes_nothing_and_refuses_what_cannot_fit() {
    let folder = built(&[]);
    assert!(run(folder.path(), "build bridge --tricks 4 --dry-run").ok().contains("done    0 of"));
    run(folder.path(), "build checkers --pieces 7 --per-side 4 --memory 100M --dry-run").fails(4, "raise --memory");
    run(folder.path(), "build checkers --pieces 7 --per-side 4 --memory 100M").fails(4, "raise --memory");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn any_engine_can_run_the_plan_even_twice_at_once() {
    let folder = built(&[]);
    let early = "build checkers --pieces 3 --shard checkers/wdl-1m0k-1m0k.0000.sgt";
    run(folder.path(), early).fails(2, "which is not finished");
    assert!(run(folder.path(), "status").ok().contains("FAILED"));
    let plan = run(folder.path(), "plan checkers --pieces 3 --json").json();
    let spawn = |words: &Value| {
        let words: Vec<&str> = words.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for shard in plan["tables"].as_array().unwrap().iter().flat_map(|table| table["shards"].as_array().unwrap()) {
        for mut child in [spawn(&shard["command"]), spawn(&shard["command"])] {
            assert!(child.wait().unwrap().success());
        }
    }
    assert!(spawn(&plan["finish"]).wait().unwrap().success());
    assert!(files(folder.path()) == files(built(&["checkers --pieces 3"]).path()));
    assert!(!run(folder.path(), "status").ok().contains("FAILED"));
}

#[test]
fn two_builders_of_one_long_shard_both_succeed() {
    for (inputs, build, shard) in [
        ("bridge --tricks 2", "bridge --tricks 3 --form packed", "bridge/sets-3-trumps.0000.sgt"),
        ("checkers --only 2m1k-1m1k", "checkers --only 2m1k-1m1k", "checkers/wdl-2m1k-1m1k.0000.sgt"),
    ] {
        let right = std::fs::read(built(&[build]).path().join(shard)).unwrap();
        let folder = built(&[inputs]);
        let _ = std::fs::remove_file(folder.path().join(shard));
        // Each saves after every block or tile, and the second is later and slower.
        let builders = ["", "--portable"].map(|how| {
            let arguments = format!("build {build} --shard {shard} --checkpoint-every 0 --threads 1 {how}");
            command(folder.path(), &arguments).spawn().unwrap()
        });
        for builder in builders {
            let output = builder.wait_with_output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        assert!(std::fs::read(folder.path().join(shard)).unwrap() == right);
    }
}

#[cfg(unix)]
#[test]
fn the_printed_slurm_script_builds_the_same_bytes() {
    // It stands in for sbatch: it runs an array's tasks one after another.
    const SBATCH: &str = r#"sbatch() {
        while [ "$1" != /dev/stdin ]; do
            case $1 in --array=*) last=${1#*-array=0-} ;; --account=*) [ "$1" = '--account=a b;$(c)' ] || exit 1 ;; esac
            shift
        done
        shift; script=$(cat)
        for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh -c "$script" job "$@" >&2 || exit 1; done
        echo '7;cluster'
    }
    "#;
    let folder = built(&[]);
    let script = run(folder.path(), "build bridge --tricks 2 --slurm --print --tasks 2 --account 'a b;$(c)'").ok();
    assert!(script.contains("--dependency=afterok:") && folder.path().read_dir().unwrap().next().is_none());
    assert_eq!(crate::program::paste(&format!("{SBATCH}{script}")), "7;cluster\n".repeat(3));
    assert!(files(folder.path()) == files(built(&["bridge --tricks 2"]).path()));
    let refusal = command(folder.path(), "build bridge --tricks 3 --slurm").env("PATH", "").output().unwrap();
    assert!(refusal.status.code() == Some(4) && String::from_utf8_lossy(&refusal.stderr).contains("cannot run sbatch"));
}

#[test]
fn a_build_that_goes_on_starts_at_the_share_that_status_gives() {
    use setrograde::builders::{Build, Recipe, Status, finite};

    let folder = built(&["awari --stones 4"]);
    let recipe = finite::Endings::new(setrograde::finite::awari::Awari, [5]).unwrap();
    let build = Build::new(folder.path());
    build.announce(recipe.plan()).unwrap();
    let done = Status::read(build.store.directory(), "awari").unwrap().unwrap().fraction;
    let mut least: f64 = 1.0;
    build.run(&recipe, |progress| least = least.min(progress.fraction)).unwrap();
    assert!(done > 0.05 && (least - done).abs() < 1e-6, "{least} for {done}");
}
