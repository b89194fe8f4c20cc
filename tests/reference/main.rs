//! The product against other people's answers.
//!
//! Apart from `known.tsv`, the data is not part of the project, so the tests that need it are ignored unless asked for:
//! `cargo test --test reference -- --include-ignored`. `.ci/run` asks wherever it finds the data, which is in
//! `$SETROGRADE_REFERENCE` or else `../shared/reference`.
//!
//! The suite builds small tables. To check the rows that larger ones cover, name their directory in
//! `$SETROGRADE_REFERENCE_TABLES`.

mod bridge;
mod draughts;
mod draughts_inputs;
mod draughts_search;
mod draw_rules;
mod finite;
mod inputs;
mod known;
mod solver;

use setrograde::builders::{Build, Recipe};
use setrograde::{Error, Tablebase};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Unlike `eprintln!`, this is shown for a test that passes.
fn tell(message: String) {
    std::io::stderr().write_all(format!("{message}\n").as_bytes()).unwrap();
}

/// The path of a file of the reference data.
fn path(file: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference");
    let folder = std::env::var_os("SETROGRADE_REFERENCE").map_or_else(beside, PathBuf::from);
    assert!(folder.is_dir(), "there is no reference data in {}: set SETROGRADE_REFERENCE", folder.display());
    folder.join(file)
}

fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path(file)).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').map(Into::into).collect()).collect()
}

/// The tables to check, with at least what the recipe builds.
fn tables(recipe: &dyn Recipe) -> Tablebase {
    static BUILT: Mutex<Option<PathBuf>> = Mutex::new(None);
    let mut dir = BUILT.lock().unwrap();
    let fresh = || {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference-tables");
        let _ = std::fs::remove_dir_all(&dir);
        dir
    };
    let dir =
        dir.get_or_insert_with(|| std::env::var_os("SETROGRADE_REFERENCE_TABLES").map_or_else(fresh, PathBuf::from));
    Build::new(&dir).run(recipe, |_| ()).unwrap();
    Tablebase::open(dir)
}

/// Runs `check` on each row, and passes over those that the tables do not cover. At least `least` must be covered.
fn check_rows(file: &str, rows: &[Vec<String>], least: usize, check: impl Fn(&[String]) -> Result<(), Error>) {
    let covered = rows.iter().filter(|row| match check(row) {
        Err(Error::NotCovered(_)) => false,
        result => result.map(|()| true).unwrap_or_else(|error| panic!("{row:?}: {error}")),
    });
    let covered = covered.count();
    tell(format!("{file}: {covered} of {} rows are covered, and agree", rows.len()));
    assert!(covered >= least);
}
