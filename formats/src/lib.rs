//! The files of setrograde: the container that every table shares, each game's layout inside it, and the directory's
//! records. This is the only code that maps or writes tables. `docs/format.md` specifies the bytes.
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
pub mod finite;
#[doc(hidden)]
pub mod internal;
mod ledger;
mod manifest;
mod memory;
mod ownership;
mod pages;
mod records;
#[cfg(test)]
mod seeded;
mod store;
mod table;
mod version;

pub use cache::Cache;
pub use container::{Access, Draft, Header, Section, Shard, ShardId};
pub use digest::Digest;
pub use directory::{Contents, Directory};
pub use error::{Damage, Error, IoFailure, Malformed, Needs, Result};
pub use ledger::{Ledger, Receipt};
pub use manifest::{FileRecord, Manifest, TableRecord};
#[doc(hidden)]
pub use memory::prefetch;
pub use store::{Lock, Step, Store};
pub use version::{FIRST_VERSION, VERSION};
