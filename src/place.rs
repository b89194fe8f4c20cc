//! What every command works on: where the tables are, how to read them, and which games there are.

use crate::exit::Status;
use crate::output::say;
use crate::wording::miss::{self, Reader};
use setrograde_builders::Build;
use setrograde_catalogue::{Catalogue, Question};
use setrograde_formats::Needs;
use setrograde_probe::{Access, Error, Options, Result, Tablebase};
use std::path::PathBuf;

pub struct Place {
    pub dir: PathBuf,
    pub access: Access,
    pub catalogue: Catalogue,
}

impl Place {
    /// How to read tables within this much memory, or the library's default.
    pub fn options(&self, memory: Option<u64>) -> Options {
        let mut options = Options::default();
        options.access = self.access;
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
