//! The names of what a directory has beside its tables.

/// The list of files that `sha256sum -c` reads.
pub const SUMS: &str = "SHA256SUMS";
/// The folder for locks, checkpoints and everything else that readers do not need.
pub(crate) const WORK: &str = "work";

/// The record of what each shard cost.
pub(crate) const LEDGER_FILE: &str = "build.log";
/// How the name of one process's ledger ends.
pub(crate) const LEDGER_SUFFIX: &str = ".log";
/// The first line of the ledger, by which it is known.
pub(crate) const LEDGER_HEADING: &str = "# file\tversion\tfinished\tcpu_seconds\toperations\n";

/// The name of the plan that `status` follows, in a game's work folder.
pub const PLAN_FILE: &str = "plan.json";
/// How the name ends of the file in which a process tells how it stands.
pub const RUN_SUFFIX: &str = ".run";
/// The name of the folder of unfinished proofs, in the work folder.
pub const PROOFS: &str = "proofs";

/// Whether this is the name of a file that one process keeps for itself: 16 hex digits, and this ending.
pub fn is_process_file(name: &str, suffix: &str) -> bool {
    name.strip_suffix(suffix).is_some_and(|stem| stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub(crate) const ASIDE_PREFIX: &str = "aside-";
pub(crate) const ASIDE_LETTERS: usize = 12;
pub(crate) const ASIDE_SUFFIX: &str = ".tmp";

/// Whether this is the name of a file that is being written, or was when its writer was killed.
pub fn is_aside(name: &str) -> bool {
    let random = name.strip_prefix(ASIDE_PREFIX).and_then(|rest| rest.strip_suffix(ASIDE_SUFFIX));
    random
        .is_some_and(|random| random.len() == ASIDE_LETTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
