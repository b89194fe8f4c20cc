//! Files of each format version, which every later version must open, probe and resume. Those of a release are never made again.

use crate::program::{built, files, run};
use serde_json::json;
use setrograde::builders::{Build, Method, Recipe, bridge, finite};
use setrograde::formats::finite::Snapshot;
use setrograde::formats::{Digest, Manifest, ShardId};
use std::path::{Path, PathBuf};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match to.join(entry.file_name()) {
            folder if entry.path().is_dir() => copy(&entry.path(), &folder),
            file => drop(std::fs::copy(entry.path(), file).unwrap()),
        }
    }
}

pub fn copy_of(name: &str) -> tempfile::TempDir {
    let folder = built(&[]);
    copy(&fixture(name), folder.path());
    folder
}

pub const DRAUGHTS_GAMES: [&str; 4] = ["checkers", "international", "italian", "russian"];

/// The finished tables, with those of draughts brought up to date.
fn migrated() -> tempfile::TempDir {
    let folder = copy_of("finished");
    for game in DRAUGHTS_GAMES {
        run(folder.path(), &format!("convert {game} --to engine")).ok();
    }
    folder
}

#[test]
fn every_value_of_the_finished_tables_is_proved() {
    let folder = migrated();
    let report = run(folder.path(), "verify --level full").ok();
    let games =
        ["international, 3 pieces, wdl", "russian, 3 pieces, wdl", "italian, 3 pieces, wdl", "stones-4", "pieces-1"];
    for tables in
        ["2 tricks, setrograde", "2 tricks, retrograde", "checkers, 3 pieces, wdl", "dtc", "dtw"].iter().chain(&games)
    {
        assert!(report.contains(&format!("{tables}: every")), "{tables}: {report}");
    }
    run(folder.path(), "verify --samples 200").ok();
}

#[test]
fn the_distances_of_a_finite_game_are_proved_and_built_again_as_they_were() {
    let folder = copy_of("distances");
    assert!(run(folder.path(), "verify --level full").ok().contains("stones-4: every distance"));
    assert!(
        files(&fixture("distances/awari")) == files(&built(&["awari --stones 4 --metric dtw"]).path().join("awari"))
    );
}

#[test]
fn the_finished_tables_answer_probes() {
    let folder = migrated();
    for (question, field, answer) in [
        ("bridge 'N:AQ... 32... 54... K6...' --strain NT --leader S", "value", json!(2)),
        ("bridge 'N:AQ... 3.2.. 54... K6...' --strain H --leader S", "value", json!(1)),
        ("checkers B:WK13:BK2 --metric wdl", "value", json!("win")),
        ("checkers B:WK13:BK2 --metric dtc", "plies", json!(11)),
        ("checkers B:WK13:BK2 --metric dtw", "plies", json!(11)),
        ("international W:WK46:B5,36", "value", json!("win")),
        ("awari 0,0,0,0,0,1/1,0,0,0,0,1", "value", json!(3)),
        ("chinese-checkers 4:B:c4:a2", "value", json!("win")),
    ] {
        for access in ["", "--no-mmap"] {
            let found = run(folder.path(), &format!("probe {question} --json {access}")).json();
            assert_eq!(found[field], answer, "{question}");
        }
    }
    assert!(run(&fixture("finished"), "stats bridge --json").json()[0]["cpu_seconds"].is_number());
}

#[test]
fn a_build_keeps_the_finished_tables_and_goes_on_from_them() {
    let folder = migrated();
    let mut before = files(folder.path());
    // It is packed, and a plain build leaves the engine form.
    before.remove(Path::new("bridge/sets-2-trumps.0000.sgt"));
    for build in
        ["bridge --tricks 3", "checkers --pieces 3 --metric dtw", "international --pieces 4", "awari --stones 5"]
    {
        run(folder.path(), &format!("build {build}")).ok();
    }
    let after = files(folder.path());
    assert!(
        before.iter().all(|(name, bytes)| name.extension().is_none_or(|end| end != "sgt") || after[name] == *bytes)
    );
    run(folder.path(), "verify --samples 200").ok();
    run(folder.path(), "convert bridge --to packed").ok();
}

#[test]
fn the_tables_of_format_2_are_proved_and_answer_probes() {
    let folder = copy_of("../format-2/finished");
    let report = run(folder.path(), "verify --level full").ok();
    assert!(
        ["checkers, 4 pieces, wdl: every", "russian, 3 pieces, dtw: every"].iter().all(|line| report.contains(line))
    );
    for access in ["", "--no-mmap"] {
        assert_eq!(
            run(folder.path(), &format!("probe checkers W:WK32:BK1,K2,K3 --json {access}")).json()["value"],
            "loss"
        );
    }
}

#[test]
fn the_panels_that_format_2_leaves_out_are_recovered() {
    let folder = copy_of("../format-2/fitted");
    assert!(run(folder.path(), "verify --level full").ok().contains("checkers, 3 pieces, wdl: every"));
    let dump = |dir| run(dir, "dump checkers 0m2k-0m1k --metric wdl").ok();
    assert!(dump(folder.path()) == dump(crate::program::tables()));
}

#[test]
fn the_marks_of_format_2_are_those_that_a_build_writes() {
    let name = "checkers/marks-0m2k-0m1k.0000.sgt";
    let stored = std::fs::read(fixture("../format-2/finished").join(name)).unwrap();
    assert!(stored == std::fs::read(crate::program::tables().join(name)).unwrap());
}

#[test]
fn the_proofs_are_accepted() {
    for name in ["bridge-proof.json", "checkers-proof.json"] {
        let proof = std::fs::read(fixture(name)).unwrap();
        crate::program::run_with_input(built(&[]).path(), "verify --proof -", &proof).ok();
    }
}

/// Finishes a build. Returns the states that it solved, and the content of its tables.
fn finish(dir: &Path, recipe: &dyn Recipe) -> (f64, Vec<(ShardId, Digest)>) {
    let build = Build::new(dir);
    let mut states = 0.0;
    build.run(recipe, |progress| states = progress.states).unwrap();
    let manifest = Manifest::read(build.store.directory()).unwrap().unwrap();
    (states, manifest.files().map(|(id, file)| (id, file.content)).collect())
}

#[test]
fn unfinished_builds_go_on_from_their_checkpoints() {
    let no_trump = |tricks, method| bridge::Endings::new(tricks, method, bridge::Strains::NoTrump).unwrap();
    let recipes: [(&str, &dyn Recipe); 3] = [
        ("bridge-sets", &no_trump(3, Method::Setrograde)),
        ("bridge-states", &no_trump(3, Method::Retrograde)),
        ("awari", &finite::Endings::new(setrograde::finite::awari::Awari, [4]).unwrap()),
    ];
    for (name, recipe) in recipes {
        let [resumed, without_work] = [(); 2].map(|()| copy_of(&format!("unfinished/{name}")));
        let status = run(resumed.path(), "status --json").json();
        assert!(status[0]["finished"] == false && status[0]["failures"][0]["state"] == "interrupted", "{status}");
        std::fs::remove_dir_all(without_work.path().join("work")).unwrap();
        let (fewer, content) = finish(resumed.path(), recipe);
        assert!(fewer < finish(without_work.path(), recipe).0, "{name} did not use its checkpoint");
        assert_eq!(content, finish(built(&[]).path(), recipe).1, "{name}");
        run(resumed.path(), "verify --samples 200").ok();
    }
}

#[test]
fn unfinished_distances_of_a_finite_game_go_on_from_their_snapshot() {
    let folder = copy_of("unfinished/awari-distances");
    let shard = ShardId { table: "awari/dtw-stones-4".into(), number: 0 };
    let header = Build::new(fixture("distances")).store.directory().header(&shard).unwrap();
    // Each of its 1,365 entries is two cells, and two passes have covered them.
    let stage = Snapshot::new(&Build::new(folder.path()).store, &header, 2730).load(2730, |_, _| ());
    assert_eq!(stage, Some(2730));

    run(folder.path(), "build awari --stones 4 --metric dtw").ok();
    assert!(files(&fixture("distances/awari")) == files(&folder.path().join("awari")));
}
