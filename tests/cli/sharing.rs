//! `copy`, and folders that were copied by hand.

use crate::damaging::overwrite;
use crate::program::{Run, built, files, paste, run, tables};
use setrograde::builders::Build;
use setrograde::catalogue::{Catalogue, CopyRequest};
use setrograde::{Error, formats};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const KINGS: &str = "checkers/wdl-0m1k-0m1k.0000.sgt";
const MEN: &str = "checkers/wdl-1m0k-1m0k.0000.sgt";
const RECORDS: [&str; 2] = ["manifest.json", "SHA256SUMS"];

/// A path at which there is nothing yet, in a folder of its own.
fn new_place() -> (tempfile::TempDir, PathBuf) {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("to share");
    (parent, path)
}

fn copy(dir: &Path, what: &str, into: &Path) -> Run {
    run(dir, &format!("copy {what} --into '{}'", into.display()))
}

fn flip_last(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    overwrite(path, bytes);
}

/// Copies a game's folder and some other files, as a user would.
fn by_hand(dir: &Path, game: &str, others: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(game)).unwrap();
    for (name, bytes) in files(dir) {
        if name.starts_with(game) || others.iter().any(|other| name == Path::new(other)) {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
    }
    folder
}

#[test]
fn a_copy_is_what_a_build_of_the_same_options_makes() {
    let awari = built(&["awari --stones 4"]);
    for (dir, part) in [
        (tables(), "bridge --tricks 2"),
        (tables(), "bridge --tricks 2 --only notrump"),
        (tables(), "bridge --tricks 2 --form packed"),
        (tables(), "checkers --pieces 3"),
        (tables(), "checkers --pieces 3 --metric dtc"),
        (tables(), "checkers --only 1m1k-0m1k --metric dtw"),
        (awari.path(), "awari --stones 2"),
    ] {
        let (parent, into) = new_place();
        let said = copy(dir, part, &into).ok();
        assert!(files(&into) == files(built(&[part]).path()), "{part}");
        assert!(parent.path().read_dir().unwrap().count() == 1 && !into.join("work").exists());
        assert!(paste(said.lines().last().unwrap()).ends_with("passed\n"));
        assert!(copy(dir, part, &into).ok().contains("files  0 written"));
    }
}

#[test]
fn with_no_size_it_takes_all_that_is_there_and_adds_to_a_directory() {
    let (_parent, into) = new_place();
    copy(tables(), "bridge", &into).ok();
    assert_eq!(run(&into, "stats bridge --tsv").ok(), run(tables(), "stats bridge --tsv").ok());
    copy(tables(), "checkers --metric dtw", &into).ok();
    assert!(files(&into).keys().all(|name| !name.to_string_lossy().contains("dtc-")));
    copy(tables(), "checkers", &into).ok();
    assert!(files(&into) == files(tables()));
}

#[test]
fn each_part_stands_alone() {
    let both = built(&["checkers --pieces 3 --metric dtw", "checkers --pieces 3 --metric dtc"]);
    run(both.path(), "build bridge --tricks 2 --form engine").ok();
    for (part, kinds) in [
        ("checkers --metric wdl", "marks wdl"),
        ("checkers --only 1m1k-0m1k --form engine", "marks wdl"),
        ("checkers --pieces 2 --rules none", "wdl"),
        ("checkers --metric dtw", "dtw marks wdl"),
        ("checkers --metric dtc", "dtc marks wdl"),
    ] {
        let (_parent, into) = new_place();
        copy(both.path(), part, &into).ok();
        let kind = |name: PathBuf| Some(name.to_str()?.strip_prefix("checkers/")?.split('-').next()?.to_owned());
        let mut found: Vec<String> = files(&into).into_keys().filter_map(kind).collect();
        found.dedup();
        assert_eq!(found.join(" "), kinds, "{part}");
        run(&into, "verify --level full").ok();
        run(&into, "verify --samples 100").ok();
        run(&into, "probe checkers B:WK30:B3").ok();
    }
    let (_parent, into) = new_place();
    copy(both.path(), "bridge --form packed", &into).ok();
    assert!(files(&into) == files(built(&["bridge --tricks 2 --form packed"]).path()));
}

#[test]
fn nothing_that_is_there_is_written_over() {
    let sound = fs::read(tables().join(MEN)).unwrap();
    let damaged = [&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat();
    // A table with right checksums, and other values.
    let other = tempfile::tempdir().unwrap();
    let store = formats::Store::new(other.path());
    let id = formats::ShardId::from_file(MEN).unwrap();
    formats::Draft::new(&store, id, 1, Vec::new(), formats::Digest::default()).publish(Vec::new()).unwrap();
    let different = fs::read(other.path().join(MEN)).unwrap();
    let notes = b"my notes\n".to_vec();
    for (name, bytes) in [
        (MEN, &different),
        (MEN, &damaged),
        (MEN, &notes),
        ("manifest.json", &notes),
        ("SHA256SUMS", &notes),
        ("build.log", &notes),
    ] {
        let into = tempfile::tempdir().unwrap();
        fs::create_dir(into.path().join("checkers")).unwrap();
        fs::write(into.path().join(name), bytes).unwrap();
        copy(tables(), "checkers --pieces 2", into.path()).fails(4, &format!("{name} is there already"));
        assert!(fs::read(into.path().join(name)).unwrap() == *bytes);
        fs::remove_file(into.path().join(name)).unwrap();
        copy(tables(), "checkers --pieces 2", into.path()).ok();
    }
}

#[test]
fn what_is_not_whole_and_sound_is_not_copied() {
    let (parent, into) = new_place();
    for (what, code, words) in [
        ("checkers --pieces 5", 2, "no finished checkers/wdl-"),
        ("bridge --method retrograde", 2, "run `build bridge`"),
        ("bridge --metric dtw", 2, "not an option of bridge"),
        ("bridge --pieces 2", 2, "not an option of bridge"),
        ("awari", 3, "build awari"),
    ] {
        copy(tables(), what, &into).fails(code, words);
    }
    copy(tables(), "bridge", &tables().join(".")).fails(2, "is the directory to copy from");
    copy(tables(), "bridge", &tables().join("bridge/new")).fails(2, "is among the tables to copy");
    copy(tables(), "bridge", &tables().join(KINGS)).fails(2, "is no directory");
    assert_eq!(parent.path().read_dir().unwrap().count(), 0);

    let source = built(&["checkers --pieces 2"]);
    flip_last(&source.path().join(MEN));
    copy(source.path(), "checkers", &into).fails(1, "is damaged");
    fs::remove_file(source.path().join(MEN)).unwrap();
    copy(source.path(), "checkers", &into).fails(1, "is missing");
    assert!(!into.exists());
}

#[test]
fn a_table_that_is_still_being_built_is_left_out_with_a_word() {
    let source = built(&["bridge --tricks 3"]);
    run(source.path(), "build bridge --tricks 4 --shard bridge/sets-4-notrump.0000.sgt").ok();
    let (_parent, into) = new_place();
    assert!(copy(source.path(), "bridge", &into).err.contains("sets-4-notrump is left out"));
    assert_eq!(fs::read(into.join("SHA256SUMS")).unwrap(), fs::read(source.path().join("SHA256SUMS")).unwrap());
}

#[test]
fn a_copy_that_fails_or_is_stopped_at_any_step_shows_nothing_and_goes_on() {
    let source = built(&["awari --stones 1"]);
    let catalogue = Catalogue::standard();
    let copy =
        |build: &Build, into: &Path| catalogue.named("awari")?.copy(build, &CopyRequest::default(), into, |_| ());
    for is_stopped in [false, true] {
        for failing in 0.. {
            let (parent, into) = new_place();
            let mut build = Build::new(source.path());
            let stop = build.stop.clone();
            let steps = AtomicUsize::new(0);
            build.store = build.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) == failing {
                true if !is_stopped => Err(std::io::ErrorKind::StorageFull.into()),
                is_now => {
                    stop.fetch_or(is_now, Relaxed);
                    Ok(())
                }
            });
            let Err(error) = copy(&build, &into) else {
                assert!(failing > 6, "only {failing} steps");
                break;
            };
            assert!(matches!(error, Error::Io(_) | Error::Interrupted), "{error}");
            assert!(!into.exists() || files(&into) == files(source.path()), "step {failing}");
            copy(&Build::new(source.path()), &into).unwrap();
            assert!(files(&into) == files(source.path()), "step {failing}");
            assert_eq!(parent.path().read_dir().unwrap().count(), 1);
        }
    }
}

#[test]
fn a_copy_takes_the_sound_files_of_a_conversion_that_was_killed() {
    let source = built(&["bridge --tricks 2 --form packed"]);
    let records = RECORDS.map(|name| (name, fs::read(source.path().join(name)).unwrap()));
    run(source.path(), "convert bridge --to engine").ok();
    records.iter().for_each(|(name, bytes)| fs::write(source.path().join(name), bytes).unwrap());
    let (_parent, into) = new_place();
    copy(source.path(), "bridge", &into).ok();
    assert!(files(&into) == files(built(&["bridge --tricks 2"]).path()));
}

#[test]
fn two_copies_into_one_new_directory_both_succeed_and_leave_nothing_beside_it() {
    let source = built(&["awari --stones 1", "checkers --pieces 2"]);
    let catalogue = Catalogue::standard();
    for second in ["awari", "checkers"] {
        let (parent, into) = new_place();
        let copy = |game, watch: &(dyn Fn() + Sync)| {
            let game = catalogue.named(game).unwrap();
            game.copy(&Build::new(source.path()), &CopyRequest::default(), &into, |_| watch()).unwrap();
        };
        // The second starts while the first is at work, and ends before it unless it must wait.
        std::thread::scope(|scope| {
            let start_second = std::sync::Once::new();
            copy("awari", &|| {
                start_second.call_once(|| {
                    let thread = scope.spawn(|| copy(second, &|| ()));
                    if second == "awari" {
                        std::thread::sleep(std::time::Duration::from_millis(200))
                    } else {
                        thread.join().unwrap()
                    }
                });
            });
        });
        assert_eq!(parent.path().read_dir().unwrap().count(), 1);
        copy("checkers", &|| ());
        assert!(files(&into) == files(source.path()));
    }
}

#[test]
fn a_folder_copied_by_hand_verifies_alone_and_its_own_gaps_are_reported() {
    let source = built(&["checkers --pieces 2", "bridge --tricks 1", "awari --stones 1"]);
    for records in [&[][..], &RECORDS] {
        let folder = by_hand(source.path(), "checkers", records);
        let dir = folder.path();
        let report = run(dir, "verify --level full").ok();
        assert_eq!(report.contains("with no folder here: bridge, awari"), !records.is_empty(), "{report}");
        assert!(!run(dir, "status").out.contains("bridge"));
        run(dir, "stats bridge").fails(3, "build bridge");
        run(dir, "probe awari 0,0,0,0,0,1/0,0,0,0,0,0").fails(3, "build awari");
        fs::remove_file(dir.join(KINGS)).unwrap();
        run(dir, "verify").fails(1, "wdl-0m1k-0m1k");
    }

    // Only the records can tell of a table that no other needs, or of a whole game.
    let folder = by_hand(source.path(), "checkers", &RECORDS);
    run(folder.path(), "verify awari").fails(1, "stones-1.0000.sgt: it is missing");
    fs::remove_file(folder.path().join(MEN)).unwrap();
    run(folder.path(), "verify").fails(1, &format!("{MEN}: it is missing"));
    fs::remove_dir_all(folder.path().join("checkers")).unwrap();
    run(folder.path(), "verify").fails(1, "it is missing");
}
