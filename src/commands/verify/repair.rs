//! The catalogue's repairs, as lines for a POSIX shell.

use crate::output::{command, shell_path};
use crate::wording::build_arguments;
use setrograde_catalogue::{Repair, RepairStep};
use std::path::Path;

pub fn shell_command(repair: &Repair, dir: &Path) -> String {
    let words = |step: &RepairStep| match step {
        RepairStep::SetAside(path) => {
            let folder = shell_path(&dir.join("set-aside.XXXXXX"));
            format!("mv -- {} \"$(mktemp -d -- {folder})\"", shell_path(path))
        }
        RepairStep::Remove(path) => format!("rm -f -- {}", shell_path(path)),
        RepairStep::Build(game, request) => command(build_arguments(game, request), dir),
        RepairStep::Record => command("manifest", dir),
    };
    repair.steps.iter().map(words).collect::<Vec<_>>().join(" && ")
}
