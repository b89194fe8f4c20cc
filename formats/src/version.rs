//! The version of the format, and the files of versions to come.

use crate::error::{Error, Result};
use crate::filesystem::{Disk, OpenFile};
use std::path::Path;

/// How a table or a checkpoint starts. Its version follows.
pub(crate) const MAGIC: [u8; 8] = *b"SETROGRD";

/// The same for a snapshot.
pub(crate) const SNAPSHOT_MAGIC: [u8; 8] = *b"SETROSNP";

/// The newest format version that this code reads.
pub const VERSION: u32 = 2;
/// A file claims the first version whose programs read it rightly, so one whose layout has never changed keeps its bytes.
pub const FIRST_VERSION: u32 = 1;
/// No release will have a version above this, so a file that claims one is damaged.
const LAST_POSSIBLE: u64 = u16::MAX as u64;

/// Tells our own version from a newer one, and both from damage.
pub(crate) fn check_version(path: &Path, version: u64) -> Result<()> {
    if version == 0 || version > LAST_POSSIBLE {
        return Err(Error::damaged(path, None, format!("it claims the impossible format version {version}")));
    } else if version > VERSION.into() {
        return Err(Error::NewerFormat { path: path.into(), version: version as u32, newest: VERSION });
    }
    Ok(())
}

/// Looks at a file that is about to be replaced or removed, whatever its name.
///
/// # Errors
/// [`Error::NewerFormat`] if it is a table, checkpoint or snapshot of a later version.
pub fn refuse_newer(path: &Path) -> Result<()> {
    let Ok(start) = OpenFile::new(&Disk, path).and_then(|file| file.read(0, 12)) else { return Ok(()) };
    let is_ours = start.starts_with(&MAGIC) || start.starts_with(&SNAPSHOT_MAGIC);
    let version = u32::from_le_bytes([start[8], start[9], start[10], start[11]]);
    match check_version(path, version.into()) {
        Err(newer @ Error::NewerFormat { .. }) if is_ours => Err(newer),
        _ => Ok(()),
    }
}
