//! Everything that can go wrong, from a typing slip to a full disk.

use crate::needs::Needs;
use setrograde_games::InputError;
use std::path::{Path, PathBuf};
use std::{fmt, io, sync::Arc};

/// The result of anything that reads or writes tables.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. None of these is ever reported as a value.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a legal position or request.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The tables that would answer have not been built.
    #[error("not covered by the tables: {0}")]
    NotCovered(Needs),
    /// A probe that was told not to wait would have had to read a file.
    #[error("not in memory: preload the tables, or let the probe wait")]
    NotInMemory,
    /// A file that the directory lists is gone.
    #[error("{} is missing: restore it, run its build command again, or run `manifest` to do without it", .0.display())]
    Missing(Arc<Path>),
    /// A file is not what a builder wrote.
    #[error("{0}")]
    Damaged(Arc<Damage>),
    /// A file is of a later format than this version reads. It is not damaged, and nothing here changes or removes it.
    #[error(
        "{} has format version {version}, and this setrograde reads up to {newest}: upgrade setrograde, or use another \
         directory",
        .path.display()
    )]
    NewerFormat {
        /// The file.
        path: Arc<Path>,
        /// Its format version.
        version: u32,
        /// The newest that can be read.
        newest: u32,
    },
    /// A table is in a layout of an earlier format, which only its migration reads. It is not damaged.
    #[error(
        "the {game} tables in {} are of an earlier format: `convert {game} --to engine` brings them up to date",
        .directory.display()
    )]
    OlderFormat {
        /// The directory of tables.
        directory: Arc<Path>,
        /// The game's name.
        game: &'static str,
    },
    /// Another file has taken the place of one that was open. A probe goes on with the new file by itself.
    #[error("{} was replaced while it was being read: try again", .0.display())]
    Replaced(Arc<Path>),
    /// A file operation failed.
    #[error("{0}")]
    Io(Arc<IoFailure>),
    /// There is not enough disk or memory, or another build holds the lock.
    #[error("{0}")]
    Refused(String),
    /// The work was asked to stop.
    #[error("interrupted: run the same command again to go on from here")]
    Interrupted,
}

impl Error {
    /// A refusal of input, with this message.
    pub fn input(message: impl Into<String>) -> Error {
        Error::Input(InputError::new(message))
    }

    /// Damage to a file, or to one block of it.
    #[cold]
    pub fn damaged(path: &Path, block: Option<usize>, cause: impl fmt::Display) -> Error {
        Error::Damaged(Arc::new(Damage { path: path.into(), block, kind: DamageKind::Bytes, cause: cause.to_string() }))
    }

    /// The damage that something else is in a file's place.
    pub(crate) fn something_else(path: &Path, cause: String) -> Error {
        Error::Damaged(Arc::new(Damage { path: path.into(), block: None, kind: DamageKind::SomethingElse, cause }))
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io(Arc::new(IoFailure { action, path: path.into(), source }))
    }
}

/// What is at the path of a damaged file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    /// The file, with wrong bytes.
    Bytes,
    /// A folder, a pipe or the like, or another shard's file.
    SomethingElse,
}

/// Where a file is damaged, and how.
#[derive(Debug)]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    /// The block, if the damage lies in one.
    pub block: Option<usize>,
    /// What is there.
    pub kind: DamageKind,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let block = self.block.map(|block| format!(" in block {block}")).unwrap_or_default();
        write!(f, "{} is damaged{block}: {}; run its build command again to repair it", self.path.display(), self.cause)
    }
}

/// A file operation that the system refused.
#[derive(Debug)]
pub struct IoFailure {
    /// What was tried.
    pub action: &'static str,
    /// On which file.
    pub path: PathBuf,
    /// The system's answer.
    pub source: io::Error,
}

impl fmt::Display for IoFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use io::ErrorKind::*;
        write!(f, "cannot {} {}: {}", self.action, self.path.display(), self.source)?;
        f.write_str(match self.source.kind() {
            StorageFull | QuotaExceeded => "; make room and run the same command again: nothing finished is lost",
            FileTooLarge => {
                "; raise the limit on a file's size (`ulimit -f`) and run the same command again: nothing finished is lost"
            }
            PermissionDenied | ReadOnlyFilesystem => "; change the permissions, or choose another place",
            NotFound | NotADirectory | IsADirectory | AlreadyExists => "; check the path",
            _ => "",
        })
    }
}

/// Why some bytes cannot be parsed. Whoever knows their file turns it into [`Error::Damaged`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub &'static str);

/// `Err(Malformed(cause))` unless `holds`.
#[inline]
pub(crate) fn ensure(holds: bool, cause: &'static str) -> Result<(), Malformed> {
    if holds { Ok(()) } else { Err(Malformed(cause)) }
}
