//! Where the tables are and how to read them: the options that every command has.

use setrograde::{Access, Options, Tablebase};
use std::path::PathBuf;

pub struct Place {
    pub dir: PathBuf,
    pub access: Access,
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
}
