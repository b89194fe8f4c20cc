//! Draughts tables of format 1 are brought up to date by `convert` or by a build, and nothing is lost on the way.

use crate::program::{built, command, files, paste, run};
use crate::stored::{DRAUGHTS_GAMES, copy_of, fixture};
use setrograde::builders::draughts::{Endings, Extent, Migration};
use setrograde::builders::{Build, Method};
use setrograde::draughts::{Metric, Position, Variant};
use setrograde::{Error, Tablebase};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const PACKED: &str = "checkers/wdl-1m1k-0m1k.0000.sgt";
const ENGINE: &str = "checkers/engine-1m1k-0m1k.0000.sgt";

/// Checks that a game's folder has so many files, and that they are those of a build of today.
#[track_caller]
fn assert_current(dir: &Path, game: &str, count: usize) {
    static FRESH: OnceLock<BTreeMap<PathBuf, Vec<u8>>> = OnceLock::new();
    let fresh = FRESH.get_or_init(|| {
        let folder =
            built(&["checkers --pieces 4", "checkers --pieces 3 --metric dtc", "checkers --pieces 3 --metric dtw"]);
        DRAUGHTS_GAMES.iter().for_each(|game| drop(run(folder.path(), &format!("build {game} --pieces 3")).ok()));
        files(folder.path())
    });
    let found = files(&dir.join(game));
    assert_eq!(found.len(), count, "{:?}", found.keys());
    for (name, bytes) in found {
        assert!(fresh.get(&Path::new(game).join(&name)) == Some(&bytes), "{}", name.display());
    }
    run(dir, &format!("verify {game} --level bytes")).ok();
}

fn count(name: &str, game: &str) -> usize {
    files(&fixture(name).join(game)).len()
}

/// What `build --form engine` left: both layouts side by side.
fn in_both_layouts() -> tempfile::TempDir {
    let folder = copy_of("finished");
    for (name, bytes) in files(&fixture("engine/checkers")) {
        fs::write(folder.path().join("checkers").join(name), bytes).unwrap();
    }
    run(folder.path(), "manifest").ok();
    folder
}

fn damage(path: PathBuf) {
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::remove_file(&path).unwrap();
    fs::write(path, bytes).unwrap();
}

#[test]
fn whatever_cannot_read_an_old_table_names_the_command_that_migrates_it() {
    for name in ["finished", "engine"] {
        let folder = copy_of(name);
        let dir = folder.path();
        let before = files(dir);
        let position = Position::from_fen(Variant::English, "B:WK13:BK2").unwrap();
        let refusal = Tablebase::open(dir).draughts(Variant::English).value(&position).unwrap_err();
        assert!(
            matches!(refusal, Error::OlderFormat { .. })
                && refusal.to_string().contains("convert checkers --to engine")
        );
        let probe = "probe checkers B:WK13:BK2 --metric wdl";
        for asked in [
            probe,
            "solve checkers B:WK13:BK2",
            "stats checkers",
            "dump checkers 1k-1k",
            "verify checkers",
            "copy checkers --into nowhere",
        ] {
            run(dir, asked).fails(4, "convert checkers --to engine --dir");
        }
        assert!(files(dir) == before);
        paste(run(dir, probe).err.split('`').nth(1).unwrap());
        assert!(run(dir, probe).ok().contains("Black to move: win"));
        assert_current(dir, "checkers", count(name, "checkers"));
    }
}

#[test]
fn every_layout_migrates_to_the_bytes_of_a_new_build() {
    let folder = in_both_layouts();
    for game in DRAUGHTS_GAMES {
        run(folder.path(), &format!("convert {game} --to engine")).ok();
        assert_current(folder.path(), game, count("finished", game));
    }
}

#[test]
fn a_migration_into_another_directory_leaves_the_first_as_it_is() {
    for name in ["finished", "engine"] {
        let source = copy_of(name);
        let target = built(&[]);
        for _ in 0..2 {
            assert!(
                command(source.path(), "convert checkers --to engine --into")
                    .arg(target.path())
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            assert_current(target.path(), "checkers", count(name, "checkers"));
        }
        assert!(files(source.path()) == files(&fixture(name)));
    }
}

#[test]
fn a_build_of_any_size_migrates_all_of_its_game() {
    for (folder, size, count) in [
        (copy_of("finished"), "--pieces 2 --rules none", count("finished", "checkers")),
        (copy_of("engine"), "--pieces 2", count("engine", "checkers") + 3),
        (in_both_layouts(), "--pieces 4", count("finished", "checkers") + 14 + 23),
    ] {
        run(folder.path(), &format!("build checkers {size}")).ok();
        assert_current(folder.path(), "checkers", count);
    }
}

#[test]
fn old_distances_are_refused_and_a_build_of_them_solves_none_again() {
    let folder = copy_of("finished");
    let position = Position::from_fen(Variant::English, "B:WK13:BK2").unwrap();
    let refusal = Tablebase::open(folder.path()).draughts(Variant::English).outcome(&position, Metric::Dtw);
    assert!(matches!(refusal, Err(Error::OlderFormat { .. })));
    let slice = Extent::Slice("0m2k-1m0k".parse().unwrap());
    for metric in [Metric::Dtw, Metric::Dtc] {
        let recipe = Endings::new(Variant::English, slice, metric, Method::Setrograde).unwrap().without_draw_rules();
        let mut solved = 0.0;
        Build::new(folder.path()).run(&recipe, |progress| solved = progress.states).unwrap();
        assert!(metric == Metric::Dtc || solved == 0.0);
    }
    run(folder.path(), "convert checkers --to engine").ok();
    assert_current(folder.path(), "checkers", count("finished", "checkers"));
}

#[test]
fn distances_whose_captures_lead_to_an_absent_table_wait_for_its_build() {
    let folder = copy_of("finished");
    let dir = folder.path();
    fs::remove_file(dir.join("checkers/dtw-0m1k-0m1k.0000.sgt")).unwrap();
    run(dir, "manifest").ok();
    run(dir, "convert checkers --to engine").fails(3, "--pieces 2 --metric dtw");
    run(dir, "build checkers --pieces 2 --metric dtw --rules none").ok();
    assert_current(dir, "checkers", count("finished", "checkers") + 1);
}

#[test]
fn an_unfinished_build_keeps_its_finished_tables_and_solves_none_of_them_again() {
    let folder = copy_of("unfinished/checkers");
    let status = run(folder.path(), "status --json").json();
    assert!(status[0]["shards_done"] == 5 && status[0]["failures"][0]["state"] == "interrupted", "{status}");
    let slice = "1m2k-0m1k".parse().unwrap();
    let recipe = Endings::new(Variant::English, Extent::Slice(slice), Metric::Wdl, Method::Setrograde).unwrap();
    let mut solved = 0.0;
    Build::new(folder.path()).run(&recipe.without_draw_rules(), |progress| solved = progress.states).unwrap();
    let tables = Tablebase::open(folder.path());
    let positions = |slice| tables.draughts(Variant::English).tables().tally(Metric::Wdl, slice).unwrap().positions();
    assert_eq!(solved as u64, positions(slice) + positions(slice.reversed()));
    assert_current(folder.path(), "checkers", 6);
    assert!(tables.directory().work_names("checkers").unwrap() == ["plan.json"]);
}

/// A step that fails stands for a full disk, and for a kill too, since nothing is written after it.
#[test]
fn a_migration_that_fails_at_any_step_loses_nothing() {
    for name in ["unfinished/checkers", "engine"] {
        for failing in 0.. {
            let folder = copy_of(name);
            let mut build = Build::new(folder.path());
            build.threads = 1;
            build.checkpoint_every = Duration::ZERO;
            let steps = AtomicUsize::new(0);
            build.store = build.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) >= failing {
                true => Err(std::io::ErrorKind::StorageFull.into()),
                false => Ok(()),
            });
            let directory = build.store.directory();
            if build.run(&Migration::new(Variant::English, directory, directory).unwrap(), |_| ()).is_ok() {
                assert!(failing > 30, "only {failing} steps");
                break;
            }
            if failing % 2 == 0 {
                let _ = fs::remove_dir_all(folder.path().join("work"));
            }
            run(folder.path(), "convert checkers --to engine").ok();
            assert_current(folder.path(), "checkers", count(name, "checkers"));
        }
    }
}

#[test]
fn damage_to_one_layout_is_made_good_from_the_other_or_else_by_a_build() {
    let all = count("finished", "checkers");
    for file in [PACKED, ENGINE] {
        let folder = in_both_layouts();
        damage(folder.path().join(file));
        run(folder.path(), "convert checkers --to engine").ok();
        assert_current(folder.path(), "checkers", all);
    }
    let folder = in_both_layouts();
    let dir = folder.path();
    [PACKED, ENGINE].into_iter().for_each(|file| damage(dir.join(file)));
    run(dir, "convert checkers --to engine").fails(1, "wdl-1m1k-0m1k.0000.sgt is damaged");
    run(dir, "probe checkers B:WK13:BK1,K2 --metric wdl").ok();
    run(dir, "build checkers --pieces 3").ok();
    assert_current(dir, "checkers", all + 9);
}
