//! Everything that can go wrong, from a typing slip to a full disk.

use crate::VERSION;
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
        "{} has format version {version}, and this setrograde reads up to {VERSION}: upgrade setrograde, or use another \
         directory",
        .path.display()
    )]
    NewerFormat {
        /// The file.
        path: Arc<Path>,
        /// Its format version.
        version: u32,
    },
    /// A table is in a layout of an earlier format, which only its migration reads. It is not damaged.
    #[error(
        "the {game} tables are of an earlier format: `setrograde convert {game} --to engine --dir {}` brings them up to date",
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
        Error::Damaged(Arc::new(Damage { path: path.into(), block, cause: cause.to_string() }))
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io(Arc::new(IoFailure { action, path: path.into(), source }))
    }
}

/// The build that would cover a position. It holds no string, so a miss costs an engine no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// `setrograde build` of this game, with these sizes and further options.
    Build {
        /// The game's name on the command line.
        game: &'static str,
        /// The names of the size options.
        options: &'static [&'static str],
        /// Their values.
        sizes: [u8; 2],
        /// Anything else that the command needs, with a leading space.
        suffix: &'static str,
    },
    /// One table of a game that implements the `Game` trait.
    Table {
        /// The game's name.
        game: &'static str,
        /// The table's number.
        table: usize,
    },
    /// The distances of such a table.
    Distances {
        /// The game's name.
        game: &'static str,
        /// The table's number.
        table: usize,
    },
    /// Any build of this game.
    AnyTable(&'static str),
    /// Two separate builds of one table of this game, to compare.
    Pair(&'static str),
    /// No build, since none is possible or none can be named. It is outside the public interface: match it with a wildcard.
    #[doc(hidden)]
    OutOfReach {
        /// The game's name.
        game: &'static str,
        /// Which limit is passed.
        cause: &'static str,
        /// What to do instead.
        remedy: &'static str,
    },
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Needs::Build { game, options, sizes, suffix } => {
                write!(f, "`setrograde build {game}")?;
                options.iter().zip(sizes).try_for_each(|(option, size)| write!(f, " --{option} {size}"))?;
                write!(f, "{suffix}` would cover it")
            }
            Needs::Table { game, table } => write!(f, "a build of table {table} of {game} would cover it"),
            Needs::Distances { game, table } => {
                write!(f, "a build of table {table} of {game} with distances would cover it")
            }
            Needs::Pair(game) => write!(f, "no {game} table is in both places; build each with its own --method"),
            Needs::AnyTable(_) => {
                write!(f, "there is no finished table; check --dir, or see `setrograde build --help`")
            }
            Needs::OutOfReach { cause, remedy, .. } => write!(f, "{cause}; {remedy}"),
        }
    }
}

/// Where a file is damaged, and how.
#[derive(Debug)]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    /// The block, if the damage lies in one.
    pub block: Option<usize>,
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
