//! The moves within a table, kept backwards, for a game that cannot take moves back itself.

use super::cells::zeros;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_games::finite::Game;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub struct History {
    /// For each entry, where its list ends.
    ends: Vec<AtomicU64>,
    sources: Vec<AtomicU32>,
}

impl History {
    /// Counts the moves into each entry, and then lists them. Their indexes have been checked.
    pub fn new<G: Game>(game: &G, table: usize, job: &Job) -> Result<History> {
        let size = game.size(table) as usize;
        let mut history = History { ends: zeros(size)?, sources: Vec::new() };
        let pass = |history: &History| {
            (0..size).into_par_iter().with_min_len(1024).try_for_each(|index| {
                let Some(position) = game.position(table, index as u64) else { return Ok(()) };
                game.moves(&position, |next, _| {
                    let end =
                        (game.table(&next) == table).then(|| history.ends.get(game.index(&next) as usize)).flatten();
                    let place = end.and_then(|end| history.sources.get(end.fetch_add(1, Relaxed) as usize));
                    place.inspect(|place| place.store(index as u32, Relaxed));
                });
                job.go_on()
            })
        };
        pass(&history)?;
        let total = history.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count.get_mut(), start));
        history.sources = zeros(total as usize)?;
        pass(&history).map(|()| history)
    }

    #[inline]
    pub fn sources(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = |index: usize| self.ends.get(index).map_or(0, |end| end.load(Relaxed) as usize);
        let sources = self.sources.get(end(index.wrapping_sub(1))..end(index)).unwrap_or_default();
        sources.iter().map(|source| source.load(Relaxed) as usize)
    }
}
