//! The moves within a table, kept backwards, for a game that cannot take moves back itself.

use super::cells::zeros;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_games::finite::Game;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// For each entry, the entries with a move to it.
#[derive(Default)]
pub struct History {
    /// For each entry, where its list ends.
    ends: Vec<AtomicU64>,
    sources: Vec<AtomicU32>,
}

impl History {
    /// Counts the moves into each entry, and then lists them. Their indexes have been checked.
    pub fn new<G: Game>(game: &G, table: usize, job: &Job) -> Result<History> {
        let mut history = History { ends: zeros(game.size(table) as usize)?, sources: Vec::new() };
        // With no room for sources yet, the first pass only counts.
        history.add_moves(game, table, job)?;
        // Each list starts empty, where the one before will end.
        let mut total = 0;
        for end in &mut history.ends {
            let count = std::mem::replace(end.get_mut(), total);
            total += count;
        }
        history.sources = zeros(total as usize)?;
        history.add_moves(game, table, job)?;
        Ok(history)
    }

    /// Moves on the end of a list for each move within the table, and writes the move's source if there is room.
    fn add_moves<G: Game>(&self, game: &G, table: usize, job: &Job) -> Result<()> {
        (0..self.ends.len()).into_par_iter().with_min_len(1024).try_for_each(|index| {
            let Some(position) = game.position(table, index as u64) else { return Ok(()) };
            game.moves(&position, |next, _| {
                if game.table(&next) == table
                    && let Some(end) = self.ends.get(game.index(&next) as usize)
                    && let Some(source) = self.sources.get(end.fetch_add(1, Relaxed) as usize)
                {
                    source.store(index as u32, Relaxed);
                }
            });
            job.go_on()
        })
    }

    /// The entry before each move to this one.
    #[inline]
    pub fn sources(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = |index: usize| self.ends.get(index).map_or(0, |end| end.load(Relaxed) as usize);
        let sources = self.sources.get(end(index.wrapping_sub(1))..end(index)).unwrap_or_default();
        sources.iter().map(|source| source.load(Relaxed) as usize)
    }
}
