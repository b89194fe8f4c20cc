//! Results and play under the rules that count moves.

mod plain;
mod play;
mod values;

use setrograde_builders::draughts::{Endings, Extent};
use setrograde_builders::{Build, Method};
use setrograde_probe::draughts::{Metric, Variant};
use tempfile::TempDir;

/// The size of the tables that a test builds, unless `SETROGRADE_RULES_PIECES` asks for another.
fn pieces(usual: u8) -> u8 {
    std::env::var("SETROGRADE_RULES_PIECES").map_or(usual, |pieces| pieces.parse().unwrap())
}

fn built(variant: Variant, extent: Extent, metric: Metric) -> (TempDir, Endings) {
    let folder = tempfile::tempdir().unwrap();
    let recipe = Endings::new(variant, extent, metric, Method::Setrograde).unwrap();
    Build::new(folder.path()).run(&recipe, |_| ()).unwrap();
    (folder, recipe)
}
