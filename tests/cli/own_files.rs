//! No command replaces or deletes a user's own files, or forgets a table that is missing.

use crate::program::{built, files, paste, run};
use crate::stored::copy_of;
use std::fs;
use std::path::Path;

fn plant(dir: &Path, name: &str, text: &str) {
    let path = dir.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn a_directory_with_other_files_under_our_names_is_refused() {
    let old = copy_of("engine");
    let new = built(&["checkers --pieces 2"]);
    let sums = format!("{}  debian.iso", "0".repeat(64));
    for (name, text) in [
        ("manifest.json", r#"{"version":1,"name":"my app"}"#),
        ("SHA256SUMS", &sums),
        ("SHA256SUMS", &format!("{}{sums}\n", fs::read_to_string(new.path().join("SHA256SUMS")).unwrap())),
        ("build.log", "make: all is done\n"),
        ("work", "a file\n"),
        ("work/notes.txt", "mine\n"),
        ("work/checkers/club.log", "mine\n"),
        ("work/checkers/plan.json", "{}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path();
        plant(dir, name, text);
        let into = dir.display();
        for refused in [
            run(dir, "build checkers --pieces 2"),
            run(dir, "build checkers --pieces 2 --dry-run"),
            run(dir, "build checkers --pieces 2 --shard checkers/wdl-0m1k-0m1k.0000.sgt"),
            run(dir, "build checkers --pieces 2 --slurm --print"),
            run(dir, "manifest"),
            run(old.path(), &format!("convert checkers --to engine --into '{into}'")),
            run(new.path(), &format!("copy checkers --into '{into}'")),
        ] {
            refused.fails(4, "is not as setrograde writes it: move it away");
        }
        assert_eq!(fs::read_to_string(dir.join(name)).unwrap(), text);
        assert_eq!(dir.read_dir().unwrap().count(), 1);
    }
}

#[test]
fn what_a_user_puts_in_our_own_folders_stays() {
    let folder = built(&["checkers --pieces 2"]);
    let names = ["work/checkers/club.log", "work/checkers/night.run", "work/notes.txt", "aside-from-that.tmp"];
    names.iter().for_each(|name| plant(folder.path(), name, "mine"));
    run(folder.path(), "build checkers --pieces 3").ok();
    assert!(names.iter().all(|name| folder.path().join(name).exists()));
}

#[test]
fn our_work_folder_is_known_without_its_locks() {
    let folder = copy_of("unfinished/bridge-sets");
    fs::remove_file(folder.path().join("work/bridge.lock")).unwrap();
    plant(folder.path(), "work/bridge/slurm-7_0.out", "");
    run(folder.path(), "build bridge --tricks 2").ok();
}

#[test]
fn the_repair_of_a_record_that_is_not_ours_keeps_it() {
    for name in ["manifest.json", "SHA256SUMS"] {
        let folder = built(&["awari --stones 1"]);
        plant(folder.path(), name, "my notes\n");
        let report = run(folder.path(), "verify").out;
        report.lines().filter_map(|line| line.strip_prefix("  repair   ")).for_each(|repair| drop(paste(repair)));
        run(folder.path(), "verify").ok();
        assert!(files(folder.path()).values().any(|bytes| bytes == b"my notes\n"));
    }
}

#[test]
fn a_missing_table_stays_missing_until_it_is_built_or_given_up() {
    for (build, file, others) in [
        (
            "checkers --pieces 3 --rules none",
            "checkers/wdl-2m0k-1m0k.0000.sgt",
            ["build checkers --pieces 2", "convert checkers --to engine"],
        ),
        (
            "bridge --tricks 2",
            "bridge/sets-2-trumps.0000.sgt",
            ["build bridge --tricks 1", "convert bridge --to packed"],
        ),
        ("awari --stones 2", "awari/stones-2.0000.sgt", ["build awari --stones 1", "build bridge --tricks 1"]),
    ] {
        for remedy in [&format!("build {build}"), "manifest"] {
            let folder = built(&[build]);
            let dir = folder.path();
            fs::remove_file(dir.join(file)).unwrap();
            for other in others {
                run(dir, other).ok();
                run(dir, "verify --level full").fails(1, &format!("{file}: it is missing"));
            }
            fs::remove_file(dir.join("SHA256SUMS")).unwrap();
            run(dir, others[0]).ok();
            run(dir, "verify --level bytes").fails(1, &format!("{file}: it is missing"));
            run(dir, remedy).ok();
            run(dir, "verify --level full").ok();
        }
    }
}
