//! What every command works on: where the tables are, how to read them, and which games there are.

use crate::exit::Status;
use crate::output::say;
use crate::wording::miss::{self, Reader};
use setrograde_builders::Build;
use setrograde_catalogue::{Catalogue, Question};
use setrograde_formats::Needs;
use setrograde_probe::{Access, Error, Options, Result, Tablebase};
use std::path::{Path, PathBuf};

/// Refuses a directory that the user named and that is not there. To go on without its tables would hide the slip.
pub fn check_exists(dir: &Path, option: &str) -> Result<()> {
    if dir.is_dir() {
        return Ok(());
    }
    Err(Error::input(format!("there is no directory {}: correct {option}, or leave it out", dir.display())))
}

pub struct Place {
    /// The name of this program, which is another if it has games of its own.
    pub program: &'static str,
    pub dir: PathBuf,
    /// Whether `--dir` or the environment named it.
    pub is_dir_given: bool,
    /// For work that needs the speed of a map: builds, proofs, and with a [`Guard`](crate::guard::Guard) searches and batches.
    pub access: Access,
    /// For all else. It is by position unless the user says, since sooner or later someone will copy over the files.
    pub usual_access: Access,
    pub catalogue: Catalogue,
}

impl Place {
    /// For a command that also works with no tables.
    pub fn check_given_dir(&self) -> Result<()> {
        if self.is_dir_given { check_exists(&self.dir, "--dir or $SETROGRADE_DIR") } else { Ok(()) }
    }

    /// How to read tables within this much memory, or the library's default.
    pub fn options(&self, memory: Option<u64>) -> Options {
        let mut options = Options::default();
        options.access = self.usual_access;
        options.memory = memory.map_or(options.memory, |bytes| bytes as usize);
        options
    }

    pub fn open(&self) -> Tablebase {
        self.options(None).open(&self.dir)
    }

    /// The message for a miss, with commands that work on this directory.
    pub fn miss(&self, needs: Needs, question: &Question) -> String {
        miss::message(&self.catalogue, needs, question, &Build::new(&self.dir), Reader::User)
    }

    /// Passes on how a command ended. If that was with a miss, it tells the user what would answer the question.
    pub fn advising(&self, question: &Question, result: Result<Status>) -> Result<Status> {
        let Err(error @ Error::NotCovered(needs)) = result else { return result };
        say(format_args!("setrograde: {}", self.miss(needs, question)));
        Ok(Status::of(&error))
    }
}
