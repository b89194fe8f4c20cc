//! `--dry-run` and `plan`, against the manual.

use crate::program::{built, run};

/// What follows a label in the report of a dry run. It is printed even if this machine could not hold the build.
fn line(report: &str, label: &str) -> String {
    let line = report.lines().find_map(|line| line.trim_start().strip_prefix(label));
    line.unwrap_or_else(|| panic!("no {label} in {report}")).trim_start().into()
}

fn before(text: String, words: &str) -> String {
    text.split(words).next().unwrap().to_owned()
}

fn assert_is_in_the_manual(rows: &str) {
    assert!(include_str!("../../docs/clusters.md").contains(rows), "docs/clusters.md should have:\n{rows}");
}

#[test]
fn the_estimates_of_disk_are_near_the_measured_sizes() {
    let folder = built(&[]);
    for (build, measured) in [
        ("bridge --tricks 3 --method retrograde", 806e3),
        ("bridge --tricks 4 --form packed", 5.19e6),
        ("bridge --tricks 4", 29.3e6),
        ("bridge --tricks 5", 724e6),
        ("bridge --tricks 6 --form packed", 4.40e9),
        ("checkers --pieces 5 --rules none", 818e3),
        ("checkers --pieces 6 --rules none", 19.7e6),
        ("checkers --pieces 7 --per-side 4 --rules none", 170e6),
        ("checkers --pieces 8 --per-side 4 --rules none", 2.18e9),
        ("checkers --pieces 9 --per-side 5 --rules none", 15.8e9),
        ("checkers --pieces 6 --per-side 3 --metric dtw --rules none", 183e6),
        ("international --pieces 4 --metric dtw --rules none", 3.45e6),
        ("international --pieces 5 --rules none", 10.1e6),
        ("international --pieces 6 --rules none", 251e6),
        ("russian --pieces 5 --rules none", 1.47e6),
        ("italian --pieces 5 --rules none", 1.79e6),
        ("giveaway --pieces 5 --rules none", 6.67e6),
        ("antidraughts --pieces 5 --rules none", 30.2e6),
        ("killer --pieces 5", 14.1e6),
        ("breakthrough --pieces 7", 37.5e6),
        ("spanish --pieces 5", 1.77e6),
        ("czech --pieces 5", 1.77e6),
        ("frisian --pieces 5 --rules none", 95e6),
        ("turkish --pieces 5 --rules none", 34.6e6),
        ("checkers --pieces 5", 1.18e6),
        ("checkers --pieces 7 --per-side 4", 201e6),
        ("international --pieces 5", 11.0e6),
        ("russian --pieces 5", 2.33e6),
        ("awari --stones 20", 104e6),
        ("chinese-checkers --size 7 --pieces 3", 15.7e6),
    ] {
        let estimate = run(folder.path(), &format!("plan {build} --json")).json()["left"]["bytes"].as_f64().unwrap();
        assert!((0.85..1.35).contains(&(estimate / measured)), "{build}: {estimate} for {measured}");
    }
    let report = run(folder.path(), "build bridge --tricks 4 --dry-run").ok();
    assert!(line(&report, "disk").starts_with("29."), "{report}");
}

#[test]
fn threads_shorten_the_forecast_only_as_far_as_the_plan_allows() {
    let folder = built(&[]);
    let speed_up = |build: &str, threads: u16| {
        let plan = run(folder.path(), &format!("plan {build} --threads {threads} --memory 1T --json")).json();
        let forecast = |time: &str, case: &str| plan["forecast"][time][case].as_f64().unwrap();
        let estimate = plan["left"]["cpu_seconds"].as_f64().unwrap();
        assert!(forecast("cpu_seconds", "least") < estimate && estimate < forecast("cpu_seconds", "most"));
        assert!(forecast("seconds", "least") < forecast("seconds", "most"));
        forecast("cpu_seconds", "least") / forecast("seconds", "least")
    };
    assert!((speed_up("checkers --pieces 6 --rules none", 1) - 1.0).abs() < 1e-6);
    assert!((1.8..=2.0001).contains(&speed_up("checkers --pieces 6 --rules none", 2)));
    assert!(speed_up("checkers --pieces 6 --rules none", 1000) < 30.0);
    assert!(speed_up("bridge --tricks 3", 64) < 4.0);
    assert!(speed_up("bridge --tricks 7", 64) > 50.0);
}

#[test]
fn the_worst_case_is_worse_for_a_kind_of_table_that_was_never_timed_at_its_size() {
    let folder = built(&[]);
    let worst_case = |build: &str| {
        let plan = run(folder.path(), &format!("plan checkers {build} --memory 1T --json")).json();
        plan["forecast"]["cpu_seconds"]["most"].as_f64().unwrap() / plan["left"]["cpu_seconds"].as_f64().unwrap()
    };
    for timed in ["--pieces 9 --per-side 5 --rules none", "--pieces 8 --per-side 5", "--pieces 6 --metric dtw"] {
        assert!(worst_case(timed) < 2.001, "{timed}");
    }
    for untimed in ["--pieces 9 --per-side 5", "--pieces 8 --per-side 4 --metric dtw"] {
        assert!(worst_case(untimed) > 2.3, "{untimed}");
    }
}

#[test]
fn a_dry_run_for_slurm_submits_nothing() {
    let folder = built(&[]);
    let report = run(folder.path(), "build bridge --tricks 4 --dry-run --slurm --max-running 3").ok();
    assert!(line(&report, "elapsed").contains("3 tasks at a time"), "{report}");
    run(folder.path(), "build bridge --tricks 4 --dry-run --slurm --memory 40M").fails(4, "raise --memory");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_manual_has_the_estimates_that_a_dry_run_gives() {
    let folder = built(&[]);
    let dry_run = |arguments: String| run(folder.path(), &format!("build {arguments} --dry-run")).out;
    let mut table = String::new();
    for (build, tasks, threads, memory) in [
        ("bridge --tricks 7", 100, 1, "8G"),
        ("bridge --tricks 8", 1000, 1, "48G"),
        ("checkers --pieces 9 --per-side 5", 5, 16, "64G"),
        ("checkers --pieces 10 --per-side 5", 5, 32, "256G"),
        ("checkers --pieces 10 --per-side 5 --rules none", 5, 32, "256G"),
        ("checkers --pieces 12 --per-side 6 --rules none", 100, 64, "1T"),
    ] {
        let here = dry_run(format!("{build} --threads 64 --memory 256G"));
        let cluster = dry_run(format!("{build} --slurm --max-running {tasks} --threads {threads} --memory {memory}"));
        let cells = [
            before(line(&here, "time"), " of CPU"),
            before(line(&here, "disk"), " of tables"),
            line(&here, "memory").split("at least ").last().unwrap().into(),
            before(line(&here, "elapsed"), " with"),
            format!("{tasks}, {threads}, {memory}"),
            before(line(&cluster, "elapsed"), " with"),
        ];
        table += &format!("| `{build}` | {} |\n", cells.join(" | "));
    }
    assert_is_in_the_manual(&table);
}

#[test]
fn the_manual_has_the_times_that_a_dry_run_gives_for_more_tasks() {
    let folder = built(&[]);
    let row = |tasks: u32| {
        let cluster = format!("--slurm --max-running {tasks} --threads 1");
        let report =
            run(folder.path(), &format!("build checkers --pieces 10 --per-side 5 --rules none {cluster} --dry-run"));
        format!("| {tasks} | {} |\n", before(line(&report.out, "elapsed"), " with"))
    };
    assert_is_in_the_manual(&[5, 20, 200].map(row).concat());
}
