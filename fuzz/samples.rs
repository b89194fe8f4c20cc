//! Real files for the fuzzers to change, so that they need no stored corpus to get past a parser's first check.

use std::path::Path;
use std::sync::OnceLock;

/// A copy of the tests' small tables of format 1. They have every layout but today's for draughts.
pub fn tables() -> &'static Path {
    static FOLDER: OnceLock<tempfile::TempDir> = OnceLock::new();
    FOLDER.get_or_init(|| copy_of(&["format-1/engine", "format-1/distances", "format-1/finished"])).path()
}

/// A copy of those of format 2.
pub fn tables_of_format_2() -> &'static Path {
    static FOLDER: OnceLock<tempfile::TempDir> = OnceLock::new();
    FOLDER.get_or_init(|| copy_of(&["format-2/finished"])).path()
}

fn copy_of(fixtures: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for fixture in fixtures {
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(fixture), folder.path());
    }
    folder
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Applies edits of four bytes each: what to do, where, and a value.
pub fn edit(bytes: &mut Vec<u8>, edits: &[u8]) {
    for &[action, low, high, value] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        match action % 8 {
            0 => bytes.truncate(at),
            1 | 2 => bytes.insert(at, value),
            _ if at == bytes.len() => bytes.push(value),
            3 => drop(bytes.remove(at)),
            4 => bytes[at] = bytes[at].wrapping_add(value),
            _ => bytes[at] = value,
        }
    }
}

/// One of some samples with edits, or else the input as it is.
pub fn text(samples: &[impl AsRef<[u8]>], input: &[u8]) -> Vec<u8> {
    let Some((choice @ 128.., edits)) = input.split_first().map(|(choice, edits)| (usize::from(*choice), edits)) else {
        return input.to_vec();
    };
    let mut bytes = samples[choice % samples.len()].as_ref().to_vec();
    edit(&mut bytes, edits);
    bytes
}
