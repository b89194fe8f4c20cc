//! Keeping a game's tables within a size: what all games share of that.

use crate::units;
use setrograde_formats::{Error, Result};

/// What a file adds to `manifest.json`, `SHA256SUMS` and `build.log`, at the most. A size includes it.
pub(crate) const RECORD_BYTES: u64 = 1000;

/// Some tables that are kept or left out together.
pub(crate) struct Group {
    pub tables: Vec<String>,
    /// With their records, when they are as small as they can be.
    pub least_bytes: u64,
}

/// The tables that must be left out for the others to fit. Each group comes after those that it needs, and the last go first.
pub(crate) fn surplus(groups: Vec<Group>, size: u64) -> Result<Vec<String>> {
    if let Some(first) = groups.first().filter(|first| first.least_bytes > size) {
        let least = units::bytes(first.least_bytes as f64);
        return Err(Error::input(format!("even the smallest table takes {least}: give --fit a larger size")));
    }
    let mut bytes = 0;
    let fits = |group: &Group| {
        bytes += group.least_bytes;
        bytes <= size
    };
    Ok(groups.into_iter().skip_while(fits).flat_map(|group| group.tables).collect())
}

/// The refusal to delete tables from their own directory.
pub(crate) fn too_many_tables(game: &str, least_bytes: u64, size: u64) -> Error {
    Error::Refused(format!(
        "the tables of {game} here take at least {}, and none is deleted to make them fit: give --fit more, or run \
         `copy {game} --fit {size}B --into DIR`, which leaves some out",
        units::bytes(least_bytes as f64)
    ))
}
