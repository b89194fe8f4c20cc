//! Every kind of damage, and the repairs that `verify` prints for it.

use crate::damaging::overwrite;
use crate::program::{built, files, paste, run};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const BUILDS: [&str; 3] = ["checkers --only 1m1k-0m1k --metric dtc", "bridge --tricks 2", "awari --stones 2"];
const KINGS: &str = "checkers/wdl-0m1k-0m1k.0000.sgt";
const MAN: &str = "checkers/wdl-1m0k-0m1k.0000.sgt";
const ENDINGS: &str = "bridge/sets-1-trumps.0000.sgt";
const MANIFEST: &str = "manifest.json";
const SUMS: &str = "SHA256SUMS";

fn change(path: PathBuf, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    overwrite(path, bytes);
}

fn flip_last(dir: &Path, file: &str) {
    change(dir.join(file), |bytes| *bytes.last_mut().unwrap() ^= 1);
}

/// Changes the digit that follows some text.
fn change_digit(dir: &Path, file: &str, after: &str) {
    change(dir.join(file), |bytes| {
        let at = String::from_utf8_lossy(bytes).find(after).unwrap() + after.len();
        bytes[at] = if bytes[at] == b'7' { b'8' } else { b'7' };
    });
}

fn remove(dir: &Path, file: &str) {
    fs::remove_file(dir.join(file)).unwrap();
}

/// Puts a folder in a file's place, with the file in it.
fn bury(dir: &Path, file: &str) {
    fs::rename(dir.join(file), dir.join("moving")).unwrap();
    fs::create_dir(dir.join(file)).unwrap();
    fs::rename(dir.join("moving"), dir.join(file).join("keep me")).unwrap();
}

/// What changes when a table's file is written or replaced.
fn identities(dir: &Path) -> BTreeMap<PathBuf, (u64, i64, i64)> {
    let identity = |name: PathBuf| {
        let file = dir.join(&name).metadata().unwrap();
        (name, (file.ino(), file.mtime(), file.mtime_nsec()))
    };
    files(dir).into_keys().filter(|name| name.extension().is_some_and(|end| end == "sgt")).map(identity).collect()
}

/// Does some damage, runs the repairs as they are printed, and returns the failures that they were for.
#[track_caller]
fn repair(damage: impl FnOnce(&Path)) -> Vec<Value> {
    let folder = built(&BUILDS);
    let dir = folder.path();
    let right = files(dir);
    damage(dir);
    let damaged = files(dir);
    let before = identities(dir);
    let report = run(dir, "verify --level bytes --json");
    assert_eq!(report.code, 1, "{}{}", report.out, report.err);
    let text = run(dir, "verify --level bytes").out;
    text.lines().filter_map(|line| line.strip_prefix("  repair   ")).for_each(|repair| drop(paste(repair)));
    run(dir, "verify --level full").ok();

    let repaired = files(dir);
    let after = identities(dir);
    for (name, bytes) in &right {
        assert!(repaired.get(name) == Some(bytes), "{} is not restored", name.display());
        let was_sound = damaged.get(name) == Some(bytes);
        assert!(!was_sound || before.get(name) == after.get(name), "{} was sound, and is replaced", name.display());
    }
    for (name, bytes) in damaged.iter().filter(|(name, _)| !right.contains_key(*name)) {
        assert!(repaired.values().any(|kept| kept == bytes), "{} is lost", name.display());
    }
    serde_json::from_str::<Value>(&report.out).unwrap()["failures"].as_array().unwrap().clone()
}

#[track_caller]
fn blames(failures: Vec<Value>, files: &[&str]) {
    assert_eq!(failures.iter().map(|failure| failure["file"].as_str().unwrap()).collect::<Vec<_>>(), files);
}

#[test]
fn a_damaged_record_is_one_failure() {
    for record in [MANIFEST, SUMS] {
        blames(repair(|dir| remove(dir, record)), &[record]);
        blames(repair(|dir| fs::write(dir.join(record), "").unwrap()), &[record]);
        blames(repair(|dir| change(dir.join(record), |bytes| bytes.truncate(bytes.len() / 2))), &[record]);
        blames(repair(|dir| bury(dir, record)), &[record, record]);
    }
    for field in ["\"sha256\":\"", "\"content\":\"", "\"bytes\":1", "\"shards\":"] {
        blames(repair(|dir| change_digit(dir, MANIFEST, field)), &[MANIFEST]);
    }
    blames(repair(|dir| change_digit(dir, SUMS, "")), &[SUMS]);
    blames(repair(|dir| change_digit(dir, SUMS, "stones-")), &[SUMS]);
}

#[test]
fn damaged_and_missing_tables_are_built_again() {
    blames(repair(|dir| flip_last(dir, KINGS)), &[KINGS]);
    blames(repair(|dir| remove(dir, ENDINGS)), &[ENDINGS]);
    blames(repair(|dir| [KINGS, MAN].into_iter().for_each(|file| flip_last(dir, file))), &[KINGS, MAN]);
    let empty = |dir: &Path| (0..3).for_each(|stones| remove(dir, &format!("awari/stones-{stones}.0000.sgt")));
    assert_eq!(repair(empty).len(), 3);
    for record in [MANIFEST, SUMS] {
        blames(repair(|dir| [KINGS, record].into_iter().for_each(|file| remove(dir, file))), &[KINGS, record]);
    }
}

#[test]
fn whatever_is_in_the_way_is_set_aside_and_not_deleted() {
    blames(repair(|dir| [KINGS, MAN].into_iter().for_each(|file| bury(dir, file))), &[KINGS, MAN, KINGS, MAN]);
    repair(|dir| fs::rename(dir.join(KINGS), dir.join(MAN)).unwrap());
    repair(|dir| {
        fs::remove_dir_all(dir.join("awari")).unwrap();
        fs::write(dir.join("awari"), "notes").unwrap();
    });
    let names: [&[u8]; 6] = [
        b"caf\xe9.sgt",
        b"-rf $(touch x) 'q'",
        b"two\nlines %s \\",
        b"wdl-0m1k-0m1k.0001.sgt",
        b"unknown.0000.sgt",
        b"wdl-0m1k-0m1k.0000.sgt (copy)",
    ];
    let strew = |dir: &Path| {
        names.iter().for_each(|name| fs::write(dir.join("checkers").join(OsStr::from_bytes(name)), name).unwrap());
    };
    assert_eq!(repair(strew).len(), names.len());
}

#[test]
fn a_conversion_or_a_build_that_was_killed_leaves_only_the_records_to_mend() {
    let folder = built(&BUILDS);
    let dir = folder.path();
    run(dir, "convert bridge --to packed").ok();
    let records = [MANIFEST, SUMS].map(|name| (dir.join(name), fs::read(dir.join(name)).unwrap()));
    let forget = || records.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    let mend = || {
        let before = identities(dir);
        let report: Value = serde_json::from_str(&run(dir, "verify --json").out).unwrap();
        blames(report["failures"].as_array().unwrap().clone(), &[MANIFEST]);
        paste(report["failures"][0]["repair"].as_str().unwrap());
        run(dir, "verify --level bytes").ok();
        assert_eq!(identities(dir), before);
    };
    run(dir, "convert bridge --to engine").ok();
    forget();
    fs::write(dir.join("bridge/aside-0123456789ab.tmp"), "half a table").unwrap();
    mend();

    // A task on a cluster writes no records. This one replaces a file of the engine form with a packed one.
    flip_last(dir, ENDINGS);
    run(dir, &format!("build bridge --tricks 2 --shard {ENDINGS}")).ok();
    mend();
    run(dir, "build bridge --tricks 2").ok();
    assert!(!dir.join("bridge/aside-0123456789ab.tmp").exists());
}

#[test]
fn nothing_touches_a_file_of_a_newer_format_or_advises_that() {
    let newer_table = |dir: &Path| change(dir.join(ENDINGS), |bytes| bytes[8] = 3);
    let newer_manifest = |dir: &Path| fs::write(dir.join(MANIFEST), r#"{"version":3,"games":[]}"#).unwrap();
    let newer_stray = |dir: &Path| fs::write(dir.join("bridge/future.sgx"), b"SETROGRD\x03\0\0\0").unwrap();
    let probe = "probe bridge 'N:A... K... 2... Q...' --strain S --leader S";
    type Plant<'a> = &'a dyn Fn(&Path);
    let cases: [(Plant, &[&str]); 3] = [
        (&newer_table, &["build bridge --tricks 3", "convert bridge --to engine", "verify", "stats bridge", probe]),
        (&newer_manifest, &["build bridge --tricks 3", "convert bridge --to engine", "verify", "manifest"]),
        (&newer_stray, &["verify"]),
    ];
    for (plant, commands) in cases {
        let folder = built(&["bridge --tricks 2"]);
        plant(folder.path());
        let before = files(folder.path());
        for command in commands {
            let refused = run(folder.path(), command);
            refused.fails(4, "has format version 3");
            assert!(refused.out.is_empty() && !refused.err.contains("damaged"), "{}{}", refused.out, refused.err);
        }
        assert!(files(folder.path()) == before);
    }
    let folder = built(&["awari --stones 1"]);
    for (name, start) in [("from-0", b"SETROGRD\x03\0\0\0"), ("snapshot", b"SETROSNP\x03\0\0\0")] {
        let path = folder.path().join(format!("work/awari/stones-2.0000.sgt.{name}.part"));
        fs::write(&path, start).unwrap();
        run(folder.path(), "build awari --stones 2").fails(4, "has format version 3");
        fs::remove_file(path).unwrap();
    }
}
