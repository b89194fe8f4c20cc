//! `--fit`, on `copy`, `build` and `convert`.

use crate::program::{built, files, run};
use std::path::Path;

const CHECKERS: &str = "checkers --pieces 4 --rules none";
const BRIDGE: &str = "bridge --tricks 3";

/// With the records.
fn size(dir: &Path) -> u64 {
    let log = std::fs::read(dir.join("build.log")).unwrap();
    files(dir).values().chain([&log]).map(|bytes| bytes.len() as u64).sum()
}

fn copied(from: &Path, part: &str, fit: u64) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let said = run(from, &format!("copy {part} --fit {fit}B --into '{}'", folder.path().display()));
    (folder, said.ok())
}

#[test]
fn a_set_is_within_its_size_and_proved_and_a_build_gives_the_same_files() {
    // The shards are small, so that a table has several.
    for (part, options, percents) in [(CHECKERS, "--shard-size 8K", [94, 50]), (BRIDGE, "", [50, 6])] {
        let whole = built(&[&format!("{part} {options}")]);
        for (percent, words) in percents.into_iter().zip(["kept   every position\n", "not covered"]) {
            let fit = size(whole.path()) * percent / 100;
            let (copy, said) = copied(whole.path(), part, fit);
            assert!(said.contains(words), "{said}");
            assert!((fit / 4..=fit).contains(&size(copy.path())), "{} of {fit}", size(copy.path()));
            run(copy.path(), "verify --level full").ok();
            run(copy.path(), "verify --published").ok();

            let direct = built(&[]);
            for threads in [2, 1] {
                let said = run(direct.path(), &format!("build {part} {options} --fit {fit}B --threads {threads}")).ok();
                assert!(said.contains(words), "{said}");
                assert!(files(direct.path()) == files(copy.path()), "{part} in {fit}");
            }
        }
    }
}

#[test]
fn the_tables_that_games_reach_least_go_first() {
    let whole = built(&[CHECKERS]);
    let (copy, _) = copied(whole.path(), "checkers", 102_000);
    run(copy.path(), "probe checkers W:W13,25:B3,4").ok();
    run(copy.path(), "probe checkers W:W13,25,26:B3").fails(3, "build checkers");
    run(whole.path(), "copy checkers --fit 1K --into nowhere").fails(2, "give --fit a larger size");
    run(whole.path(), "copy awari --fit 1M --into nowhere").fails(2, "--fit is not an option of awari");
    run(whole.path(), "build bridge --tricks 1 --form packed --fit 1M").fails(2, "do not ask for packed");
}

#[test]
fn finished_tables_are_made_to_fit_in_their_place_but_never_deleted() {
    for (part, game, percent) in [(CHECKERS, "checkers", 90), (BRIDGE, "bridge", 50)] {
        let folder = built(&[part]);
        let dir = folder.path();
        let before = files(dir);
        for command in [format!("convert {game} --to engine"), format!("build {part}")] {
            run(dir, &format!("{command} --fit 20K")).fails(4, &format!("copy {game} --fit 20480B"));
            assert!(files(dir) == before);
        }
        let fit = size(dir) * percent / 100;
        let (copy, _) = copied(dir, game, fit);
        run(dir, &format!("convert {game} --to engine --fit {fit}B")).ok();
        assert!(files(dir) == files(copy.path()));
    }
}

#[test]
fn the_size_of_a_build_is_for_the_tables_that_were_there_too() {
    let folder = built(&[BRIDGE]);
    let dir = folder.path();
    let fit = size(dir) / 2;
    for smaller in ["bridge --tricks 1", "bridge --tricks 1 --method retrograde"] {
        run(dir, &format!("build {smaller} --fit 20K")).fails(4, "none is deleted");
    }
    run(dir, &format!("build bridge --tricks 1 --fit {fit}B")).ok();
    assert!(size(dir) <= fit);
}

#[test]
fn a_build_deletes_no_table_of_a_folder_that_came_without_records() {
    let folder = built(&[CHECKERS]);
    let dir = folder.path();
    let before = files(&dir.join("checkers"));
    for record in ["SHA256SUMS", "manifest.json", "build.log"] {
        std::fs::remove_file(dir.join(record)).unwrap();
    }
    run(dir, &format!("build {CHECKERS} --fit 20K")).fails(4, "none is deleted");
    assert!(files(&dir.join("checkers")) == before);
}

#[test]
fn distances_and_larger_tables_are_built_on_a_set_that_fits() {
    let folder = built(&["checkers --pieces 3 --fit 31K"]);
    assert!(files(folder.path()) != files(built(&["checkers --pieces 3"]).path()));
    for metric in ["dtw", "dtc"] {
        run(folder.path(), &format!("build checkers --pieces 4 --metric {metric}")).ok();
    }
    let is_the_same = |(name, bytes): (&std::path::PathBuf, &Vec<u8>)| {
        let name = name.to_string_lossy();
        !name.contains("checkers/")
            || name.contains("wdl")
            || std::fs::read(crate::program::tables().join(&*name)).unwrap() == *bytes
    };
    assert!(files(folder.path()).iter().all(is_the_same));
}
