//! Writing into a table, which is read-only.

use std::path::Path;

/// Writes into the file that is there, as root's `cp` does, or makes one.
#[allow(clippy::permissions_set_readonly_false, reason = "the file is in a test's own folder")]
pub fn overwrite(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    if let Ok(metadata) = path.as_ref().metadata() {
        let mut permissions = metadata.permissions();
        permissions.set_readonly(false);
        std::fs::set_permissions(&path, permissions).unwrap();
    }
    std::fs::write(path, bytes).unwrap();
}
