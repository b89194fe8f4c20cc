//! The version of the format, and the files of versions to come.

use crate::container::{MAGIC, open_file};
use crate::error::{Error, Result};
use crate::finite::SNAPSHOT_MAGIC;
use std::io::Read;
use std::path::Path;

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
        return Err(Error::NewerFormat { path: path.into(), version: version as u32 });
    }
    Ok(())
}

/// Looks at a file that is about to be replaced or removed, whatever its name.
///
/// # Errors
/// [`Error::NewerFormat`] if it is a table, checkpoint or snapshot of a later version.
pub fn refuse_newer(path: &Path) -> Result<()> {
    let mut magic = [0; 8];
    let mut version = [0; 4];
    let Ok((mut file, _)) = open_file(path) else { return Ok(()) };
    let is_read = file.read_exact(&mut magic).and_then(|()| file.read_exact(&mut version)).is_ok();
    match check_version(path, u32::from_le_bytes(version).into()) {
        Err(newer @ Error::NewerFormat { .. }) if is_read && [MAGIC, SNAPSHOT_MAGIC].contains(&magic) => Err(newer),
        _ => Ok(()),
    }
}
