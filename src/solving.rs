//! What the commands that search have in common: their threads, their memory, and the tables that they stop at.

use crate::exit::Status;
use crate::guard::Guard;
use crate::output::guard_results;
use crate::place::Place;
use crate::preparing::prepare;
use setrograde_builders::units;
use setrograde_catalogue::{Game, Searcher};
use setrograde_probe::Access;
use setrograde_solver::{Options, Pool};
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Resources {
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Pool::MOST_THREADS as i64))]
    threads: Option<u16>,
    /// The most memory for the positions that all threads remember [default: 256M a thread]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Bridge: probe the tables, in any form, with up to so many tricks left; 0 for none [default: those in the engine form, up to 5]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(..=13))]
    pub table_tricks: Option<u8>,
    /// Bridge: use only the instructions that every processor has
    #[arg(long)]
    pub portable: bool,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Before a search: prepares the game's tables, and guards all results against a copy over them.
    pub fn get_ready(&self, place: &Place, game: &Game) -> ControlFlow<Status> {
        if self.table_tricks == Some(0) {
            return Continue(());
        }
        prepare(place, game, Some(self.threads()))?;
        if place.access == Access::Mapped {
            guard_results(Guard::new([&place.dir], game.name()));
        }
        Continue(())
    }

    /// A searcher on so many of the threads, which share all of the memory. Call [`get_ready`](Self::get_ready) first.
    pub fn searcher(&self, place: &Place, threads: usize) -> Searcher {
        let mut reading = place.options(None);
        reading.access = place.access;
        let mut options = Options::with_tables(Arc::new(reading.open(&place.dir)));
        options.memory = self.memory.map_or(options.memory, |bytes| bytes as usize / threads);
        options.table_tricks = self.table_tricks.unwrap_or(options.table_tricks);
        options.packed = self.table_tricks.is_some();
        options.portable = self.portable;
        Searcher::new(options, threads)
    }
}
