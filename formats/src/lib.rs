//! The files of setrograde: the container that every table shares, each game's layout inside it, and the directory's
//! records. This is the only code that maps or writes tables. `docs/format.md` specifies the bytes.
//!
//! This crate is no user's interface, and any release may change it. Programs use `setrograde-probe` or `setrograde`.
//!
//! ```
//! use setrograde_formats::{Digest, Draft, Section, ShardId, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::new(folder.path());
//! let id = ShardId { table: "example/greetings".into(), number: 0 };
//! let mut draft = Draft::new(&store, id.clone(), 1, Vec::new(), Digest::default());
//! draft.push(Section { blocks: vec![b"hello".to_vec()], content: Digest::of([b"hello"]) });
//! draft.publish(Vec::new())?;
//! assert_eq!(*store.directory().open(&id)?.block(0)?, *b"hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bridge;
pub mod bytes;
mod cache;
mod compression;
mod container;
mod digest;
mod directory;
pub mod draughts;
mod error;
mod filesystem;
pub mod finite;
mod ledger;
mod manifest;
mod memory;
mod names;
mod needs;
mod ownership;
mod pages;
mod recording;
mod records;
#[cfg(test)]
mod seeded;
mod store;
mod table;
mod version;

pub use ::bytes::Bytes;
pub use cache::Cache;
pub use container::{Access, Draft, Header, Interim, Section, Shard, ShardId, is_scratch};
pub use digest::{Digest, RunningHash};
pub use directory::{Contents, Directory, read_record};
pub use error::{Damage, DamageKind, Error, IoFailure, Malformed, Result};
pub use filesystem::{Disk, Filesystem, Source};
pub use ledger::{Ledger, Receipt};
pub use manifest::{FileRecord, Manifest, TableRecord};
pub use memory::{prefetch, room_in_huge_pages};
pub use names::{PLAN_FILE, PROOFS, RUN_SUFFIX, SUMS, is_aside, is_process_file};
pub use needs::{Limit, Needs};
pub use ownership::{in_the_way, is_foreign_record};
pub use records::{hash_file, parse_sums};
pub use store::{Lock, Step, Store};
pub use table::following_replacements;
pub use version::{FIRST_VERSION, VERSION, refuse_newer};
