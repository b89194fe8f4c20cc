//! A draughts build leaves one set of tables. Its scratch comes and goes, and its large tables are cut into shards.

use crate::program::{built, command, files, paste, run};
use serde_json::Value;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Build, Method};
use setrograde::catalogue::{Catalogue, Level, VerifyRequest};
use setrograde::draughts::{Metric, Variant};
use setrograde::formats::{Access, Directory, Step};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

/// A table whose waves have several tiles each, and those that it needs, with a tile to each shard of scratch.
const CUT: &str = "checkers --only 2m2k-0m1k --shard-size 32K";
const FIRST_SHARD: &str = "checkers/wdl-2m2k-0m1k.0000.sgt";
const SECOND_SHARD: &str = "checkers/wdl-2m2k-0m1k.0001.sgt";
const POSITION: &str = "B:WK32:B1,2,K3,K4";

fn scratch_files(dir: &Path) -> Vec<String> {
    let names = Directory::new(dir, Access::Read).work_names("checkers").unwrap();
    names.into_iter().filter(|name| name.starts_with("scratch-")).collect()
}

#[test]
fn a_build_leaves_one_file_a_table_and_everything_works_from_those() {
    let folder = built(&["checkers --pieces 3"]);
    let dir = folder.path();
    assert_eq!(files(dir).into_keys().filter(|name| name.starts_with("checkers")).count(), 2 * 9);
    assert_eq!(scratch_files(dir), [""; 0]);
    assert!(files(dir) == files(built(&["checkers --pieces 3 --form engine"]).path()));
    assert!(run(dir, "convert checkers --to engine").ok().contains("9 shards"));

    assert!(run(dir, "build checkers --pieces 4 --method retrograde").ok().contains("28 built, 18 already"));
    for metric in ["dtc", "dtw"] {
        fs::remove_dir_all(dir.join("work")).unwrap();
        assert!(
            run(dir, &format!("build checkers --pieces 4 --metric {metric}")).ok().contains("23 built, 46 already")
        );
    }
    assert!(files(&dir.join("checkers")) == files(&crate::program::tables().join("checkers")));
    assert_eq!(scratch_files(dir), [""; 0]);
}

#[test]
fn scratch_goes_as_soon_as_no_table_needs_it() {
    let folder = built(&[]);
    let dir = folder.path().to_owned();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let mut build = Build::new(&dir);
    build.threads = 1;
    let moments = seen.clone();
    build.store = build.store.with_faults(move |step| {
        let tables = scratch_files(&dir).into_iter().map(|name| name["scratch-wdl-".len()..][..9].to_owned());
        moments.lock().unwrap().extend((step == Step::Rename).then(|| BTreeSet::from_iter(tables)));
        Ok(())
    });
    let endings = Endings::new(Variant::English, Extent::Pieces(4), Metric::Wdl, Method::Setrograde).unwrap();
    build.run(&endings.without_draw_rules(), |_| ()).unwrap();
    let seen = seen.lock().unwrap();
    let together =
        |first: &str, second: &str| seen.iter().any(|tables| tables.contains(first) && tables.contains(second));
    // Only the table whose crownings lead there reads the scratch of four kings. It outlasts an earlier one.
    assert!(together("0m2k-0m2k", "0m3k-0m1k") && !together("0m2k-0m2k", "1m1k-0m2k"));
    assert_eq!(seen.iter().rfind(|tables| !tables.is_empty()).unwrap().len(), 1);
}

#[test]
fn a_dry_run_gives_the_peak_of_scratch() {
    let folder = built(&["checkers --pieces 2"]);
    assert!(run(folder.path(), "build checkers --pieces 6 --dry-run").ok().contains("  scratch "));
    assert!(!run(folder.path(), "build checkers --pieces 2 --dry-run").ok().contains("scratch"));
    let plan = run(folder.path(), "plan checkers --pieces 6 --json").json();
    let scratch = plan["tables"].as_array().unwrap().iter().filter(|table| table["scratch"] == true);
    let sizes = scratch
        .flat_map(|table| table["shards"].as_array().unwrap())
        .map(|shard| shard["estimate"]["bytes"].as_f64().unwrap());
    assert!((0.2..0.7).contains(&(plan["peak_scratch"].as_f64().unwrap() / sizes.sum::<f64>())));
}

/// Runs the commands of a plan, table by table and the last shard first, until one is for this file.
fn build_until(dir: &Path, build: &str, file: &str) {
    let plan = run(dir, &format!("plan {build} --json")).json();
    for table in plan["tables"].as_array().unwrap() {
        let shards = table["shards"].as_array().unwrap().iter().rev().map(|shard| shard["file"].as_str().unwrap());
        let before: Vec<&str> = shards.clone().take_while(|&other| other != file).collect();
        if !before.is_empty() {
            run(dir, &format!("build {build} --shard {}", before.join(","))).ok();
        }
        if before.len() < shards.count() {
            return;
        }
    }
    panic!("the plan has no {file}");
}

#[test]
fn a_table_in_shards_is_the_same_table() {
    let whole = built(&["checkers --only 2m2k-0m1k"]);
    let cut = built(&[]);
    let dir = cut.path();
    let plan = run(dir, &format!("plan {CUT} --json")).json();
    let is_shared = |table: &Value| table["scratch"] == true && table["shards"][1].is_object();
    assert!(plan["tables"].as_array().unwrap().iter().any(is_shared));

    // It covers nothing until it has all its shards, and a plain build then keeps to them.
    build_until(dir, CUT, SECOND_SHARD);
    run(dir, &format!("build {CUT} --shard {FIRST_SHARD}")).ok();
    run(dir, &format!("probe checkers {POSITION}")).fails(3, "not covered");
    assert!(!run(dir, "stats checkers --counts --tsv").ok().contains("\n2\t2\t0\t1"));
    assert!(run(dir, "build checkers --only 2m2k-0m1k --rules none").ok().contains(" 1 built"));
    run(dir, &format!("build {CUT}")).ok();
    assert!(files(dir) == files(built(&[CUT]).path()));

    for question in ["stats checkers --counts --tsv", "dump checkers 1m3k-0m1k", &format!("probe checkers {POSITION}")]
    {
        assert!(run(dir, question).ok() == run(whole.path(), question).ok(), "{question}");
    }
    let mut request = VerifyRequest::default();
    request.level = Level::Full;
    request.shard_size = 32 << 10;
    let findings = Catalogue::standard().verify(&Build::new(dir), &request, |_| ()).unwrap();
    let proved = findings.checks.iter().rfind(|check| check.what.contains("5 pieces")).unwrap().checked;
    let counted = setrograde::builders::units::exact(proved.into());
    assert!(
        findings.passed()
            && run(whole.path(), "verify --level full").ok().contains(&format!("{counted} checked, 0 wrong"))
    );
    run(dir, "verify --level bytes --published").ok();

    let copy = built(&[]);
    assert!(command(dir, "copy checkers --into").arg(copy.path()).output().unwrap().status.success());
    assert!(files(copy.path()) == files(dir));
    fs::remove_file(dir.join(SECOND_SHARD)).unwrap();
    run(dir, &format!("probe checkers {POSITION}")).fails(1, "is missing");
    let report: Value = serde_json::from_str(&run(dir, "verify --json").out).unwrap();
    paste(report["failures"][0]["repair"].as_str().unwrap());
    assert!(files(copy.path()) == files(dir));
}

#[test]
fn distances_in_shards_are_proved_and_built_on() {
    let folder = built(&[
        "checkers --pieces 3 --metric dtw --shard-size 1K",
        "checkers --pieces 3 --metric dtc --shard-size 1K",
    ]);
    let dir = folder.path();
    assert!(["dtw", "dtc"].iter().all(|metric| dir.join(format!("checkers/{metric}-1m1k-0m1k.0001.sgt")).exists()));
    run(dir, "verify --level full").ok();
    assert_eq!(
        run(dir, "dump checkers 0m1k-1m1k --metric dtw").ok(),
        run(crate::program::tables(), "dump checkers 0m1k-1m1k --metric dtw").ok()
    );
    run(dir, "build checkers --only 1m1k-1m1k --metric dtw").ok();
    let larger = |dir: &Path| fs::read(dir.join("checkers/dtw-1m1k-1m1k.0000.sgt")).unwrap();
    assert!(larger(dir) == larger(crate::program::tables()));
}

#[test]
fn scratch_that_is_damaged_or_deleted_is_solved_again() {
    let right = files(built(&["checkers --pieces 3"]).path());
    let last = "checkers/wdl-2m0k-1m0k.0000.sgt";
    for finish in ["", &format!("--shard {last}")] {
        for is_deleted in [false, true] {
            let folder = built(&[]);
            let dir = folder.path();
            build_until(dir, "checkers --pieces 3 --rules none", last);
            let path = dir.join("work/checkers").join(scratch_files(dir).pop().unwrap());
            let mut bytes = fs::read(&path).unwrap();
            fs::remove_file(&path).unwrap();
            if !is_deleted {
                *bytes.last_mut().unwrap() ^= 1;
                fs::write(path, bytes).unwrap();
            }
            run(dir, &format!("build checkers --pieces 3 --rules none {finish}")).ok();
            assert!(fs::read(dir.join(last)).unwrap() == right[Path::new(last)]);
            assert_eq!(scratch_files(dir), [""; 0]);
        }
    }
}

#[test]
fn more_tasks_finish_ten_pieces_sooner() {
    let folder = built(&[]);
    let hours = |tasks: &str| {
        let report =
            run(folder.path(), &format!("build checkers --pieces 10 --per-side 5 --dry-run --slurm {tasks}")).out;
        let elapsed = report.split("elapsed ").nth(1).unwrap();
        elapsed.split_once(" h to").unwrap_or_else(|| panic!("{report}")).0.parse::<f64>().unwrap()
    };
    for option in ["--max-running", "--tasks"] {
        for rules in ["--rules none", ""] {
            let [few, more, many] = [5, 20, 200].map(|count| hours(&format!("{option} {count} {rules}")));
            // Twenty tasks a stage use up the usual limit on jobs.
            let with_more_jobs = hours(&format!("{option} 200 {rules} --max-jobs 50000"));
            assert!(
                more < few / 2.0 && many < 1.01 * more && with_more_jobs < 0.8 * more,
                "{option} {rules}: {few}, {more}, {many}, {with_more_jobs}"
            );
        }
    }
    let plan = run(folder.path(), "plan checkers --pieces 10 --per-side 5").ok();
    let bytes = plan.lines().skip(1).map(|line| line.split('\t').nth(3).unwrap().parse::<u64>().unwrap());
    assert!(bytes.max().unwrap() < 2 << 30);
}

#[test]
fn what_draughts_has_not_is_refused() {
    let folder = built(&["awari --stones 1", "checkers --pieces 2"]);
    for (command, code, words) in [
        ("convert awari --to engine", 2, "only one form"),
        ("build awari --stones 1 --form engine", 2, "--form is not an option of awari"),
        ("build bridge --tricks 1 --method retrograde --form engine", 2, "only one form"),
        ("build bridge --tricks 1 --shard-size 1M", 2, "--shard-size is not an option of bridge"),
        ("build checkers --pieces 2 --shard-size 10B", 2, "raise --shard-size"),
        ("build checkers --pieces 2 --form packed", 2, "only the engine form"),
        ("copy checkers --form packed --into nowhere", 2, "only the engine form"),
        ("build checkers --pieces 16 --per-side 8", 4, "lower --pieces"),
        ("convert checkers --to packed", 2, "only the engine form"),
        ("convert pool --to engine", 3, "build pool"),
    ] {
        run(folder.path(), command).fails(code, words);
    }
}
