//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

use crate::error::Result;
use crate::{Access, Directory, Draft, Ledger, Manifest, ShardId, Store};

pub use crate::records::{hash_file, parse_sums, read_record};
pub use crate::store::is_aside;
pub use crate::table::following_replacements;
pub use crate::version::refuse_newer;

/// The name of the list that `sha256sum -c` reads.
pub const SUMS: &str = crate::directory::SUMS;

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

/// As [`Manifest::update`], for every game, with every file hashed afresh.
pub fn record_everything(store: &Store) -> Result<()> {
    Manifest::update_games(store, None, &|_| true)
}
