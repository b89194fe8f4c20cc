//! One piece of work, as each interface asks for it.

use setrograde::Tablebase;
use setrograde::builders::Build;
use setrograde::catalogue::{Catalogue, Game, Searcher};
use setrograde::solver::Options;
use std::path::Path;
use std::sync::Arc;

/// Where the tables are, and a directory that does not exist yet.
pub struct Places<'a> {
    pub tables: &'a Path,
    pub new: &'a Path,
}

impl Places<'_> {
    pub fn open(&self) -> Tablebase {
        Tablebase::open(self.tables)
    }

    pub fn searcher(&self) -> Searcher {
        Searcher::new(Options::with_tables(Arc::new(self.open())), 1)
    }
}

pub fn game(name: &str) -> Game {
    Catalogue::standard().named(name).unwrap().clone()
}

pub fn one_thread(dir: &Path) -> Build {
    let mut build = Build::new(dir);
    build.threads = 1;
    build
}

/// How the program is given a job's lines. In its arguments, `NEW` stands for a directory that does not exist yet.
pub enum Invocation {
    /// These arguments, and then a file of them.
    Batch(&'static str),
    /// These arguments once for each, with `$0` and `$1` for its columns.
    Each(&'static str),
    /// Positions of checkers, over the Hub protocol.
    Hub,
}

pub struct Job {
    /// The clients in C and Python know it by this.
    pub name: &'static str,
    /// A small input and a large one, as lines of tab-separated columns.
    pub inputs: Vec<Vec<String>>,
    pub library: fn(&Places, &[Vec<&str>]),
    pub command: Invocation,
    /// The target of a request for each line, with `$0` and so on for its columns.
    pub http: Option<&'static str>,
}

impl Job {
    /// Whether its lines are positions, and not the size of one task.
    pub fn is_batch(&self) -> bool {
        self.inputs.iter().any(|lines| lines.len() > 1)
    }
}
