//! A directory may be anybody's. This tells our records and our work folder from other things of the same names.

use crate::error::{Error, Result};
use crate::filesystem::{Disk, OpenFile};
use crate::names::{LEDGER_FILE, LEDGER_HEADING, LEDGER_SUFFIX, WORK};
use crate::records::parse_sums;
use crate::{Directory, Manifest, PLAN_FILE, PROOFS, RUN_SUFFIX, SUMS, is_aside, is_process_file, read_record};
use std::path::Path;

/// Whether a record is a file that we cannot have written. One of ours that was cut short or altered still looks like ours.
pub fn is_foreign_record(directory: &Directory, name: &str) -> bool {
    let Ok(bytes) = read_record(directory, name) else { return false };
    let starts_like = |start: &[u8]| bytes.starts_with(start) || start.starts_with(&bytes);
    match name {
        Manifest::FILE => !starts_like(br#"{"version":1,"tables":{"#),
        SUMS => {
            let whole_lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
            let mut shards_named = whole_lines.map(|line| parse_sums(line).len());
            !bytes.is_empty() && (parse_sums(&bytes).is_empty() || shards_named.any(|count| count == 0))
        }
        _ => !starts_like(LEDGER_HEADING.trim_end().as_bytes()),
    }
}

fn is_lock(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "lock") && path.metadata().is_ok_and(|file| file.len() == 0)
}

fn is_plan(path: &Path) -> bool {
    const START: &[u8] = br#"{"game":"#;
    OpenFile::new(&Disk, path).and_then(|file| file.read(0, START.len())).is_ok_and(|start| start == START)
}

/// Whether a build, or Slurm on its behalf, puts such a file in a game's work folder.
fn is_work_file(folder: &Path, name: &str) -> bool {
    match name {
        PLAN_FILE => is_plan(&folder.join(name)),
        "converting" => true,
        _ => {
            [LEDGER_SUFFIX, RUN_SUFFIX].iter().any(|suffix| is_process_file(name, suffix))
                || name.starts_with("slurm-") && name.ends_with(".out")
                || name.contains(".sgt")
                || is_aside(name)
        }
    }
}

/// The work folder is ours if we have ever taken a lock there, or else if all that it holds is such as we write.
fn has_foreign_work(directory: &Directory) -> Result<bool> {
    let work = directory.root().join(WORK);
    if !work.is_dir() {
        return Ok(work.exists());
    }
    let names = directory.names(WORK)?;
    if names.iter().any(|name| is_lock(&work.join(name))) {
        return Ok(false);
    }
    // File managers and NFS leave hidden files anywhere.
    let is_shown = |name: &&String| !name.starts_with('.');
    for name in names.iter().filter(is_shown).filter(|name| *name != PROOFS) {
        let folder = work.join(name);
        if !folder.is_dir()
            || !directory.work_names(name)?.iter().filter(is_shown).all(|file| is_work_file(&folder, file))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The refusal to replace something.
pub fn in_the_way(path: &Path, cause: &str) -> Error {
    Error::Refused(format!(
        "{} is there already, and {cause}: move it away, or choose another directory",
        path.display()
    ))
}

/// Checks that to write tables here would replace or delete nothing of anyone else's, or of a later version's.
pub(crate) fn check(directory: &Directory) -> Result<()> {
    let refuse = |name| Err(in_the_way(&directory.root().join(name), "is not as setrograde writes it"));
    if let Err(newer @ Error::NewerFormat { .. }) = Manifest::read(directory) {
        return Err(newer);
    }
    match [Manifest::FILE, SUMS, LEDGER_FILE].into_iter().find(|name| is_foreign_record(directory, name)) {
        Some(name) => refuse(name),
        None if has_foreign_work(directory)? => refuse(WORK),
        None => Ok(()),
    }
}
