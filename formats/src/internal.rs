//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

use crate::error::Result;
use crate::{Access, Directory, Draft, Ledger, Manifest, ShardId, Store};
use std::path::Path;

pub use crate::container::{Interim, is_scratch};
pub use crate::digest::RunningHash;
pub use crate::draughts::placements::around::{AroundMen, band_of_men};
pub use crate::finite::distances::pack_distances;
pub use crate::memory::room_in_huge_pages;
pub use crate::ownership::{PLAN_FILE, PROOFS, RUN_SUFFIX, in_the_way, is_foreign_record, is_process_file};
pub use crate::records::{hash_file, parse_sums, read_record};
pub use crate::store::is_aside;
pub use crate::table::following_replacements;
pub use crate::version::refuse_newer;

/// The name of the list that `sha256sum -c` reads.
pub const SUMS: &str = crate::directory::SUMS;

/// Whether a game has a folder in a directory, or anything else under its name.
pub fn has_game(directory: &Directory, game: &str) -> bool {
    directory.has_game(game)
}

/// A store at another path, which reads and fails as this one does.
pub fn store_at(store: &Store, root: &Path) -> Store {
    store.at(root)
}

/// Moves a store's whole directory, less its work folder, to a path on the same disk at which there is nothing.
pub fn publish_directory(store: &Store, path: &Path) -> Result<()> {
    store.publish_directory(path)
}

/// How a directory's files are read.
pub fn access(directory: &Directory) -> Access {
    directory.access()
}

/// A store whose builders read their inputs in this way.
pub fn with_access(store: Store, access: Access) -> Store {
    store.reading(access)
}

/// Removes the checkpoints of a draft's shard, whoever wrote them.
pub fn discard_checkpoints(draft: &Draft) {
    draft.discard_checkpoints();
}

/// The shards that builds have written, and that no build has lived to record.
pub fn unrecorded_shards(directory: &Directory, game: &str) -> Vec<ShardId> {
    Ledger::ungathered(directory, game)
}

/// As [`Manifest::update`], for every game, with every file hashed afresh. It forgets the tables that have no file left.
pub fn record_everything(store: &Store) -> Result<()> {
    store.check_is_ours()?;
    Manifest::update_games(store, None, &|_| true)
}
