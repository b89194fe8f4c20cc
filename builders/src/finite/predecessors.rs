//! The moves within a table, backwards: by the game's own unmoves, or else from lists that the build keeps.

use super::cells::zeros;
use super::fault::fault;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_games::finite::{Game, Turn, for_each_move};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

/// For each entry, the entries with a move of one kind to it.
#[derive(Default)]
struct Lists {
    /// For each entry, where its list ends.
    ends: Vec<AtomicU64>,
    sources: Vec<AtomicU32>,
}

impl Lists {
    /// `moves` must [`add`](Self::add) every move. It is called twice: to count them, and to list them.
    fn new(entries: usize, moves: impl Fn(&Lists) -> Result<()>) -> Result<Lists> {
        let mut lists = Lists { ends: zeros(entries)?, sources: Vec::new() };
        // With no room for sources yet, the first pass only counts.
        moves(&lists)?;
        // Each list starts empty, where the one before will end.
        let mut total = 0;
        for end in &mut lists.ends {
            let count = std::mem::replace(end.get_mut(), total);
            total += count;
        }
        lists.sources = zeros(total as usize)?;
        moves(&lists)?;
        Ok(lists)
    }

    /// Moves on the end of the target's list, and writes the source if there is room.
    #[inline]
    fn add(&self, source: usize, target: usize) {
        if let Some(end) = self.ends.get(target)
            && let Some(place) = self.sources.get(end.fetch_add(1, Relaxed) as usize)
        {
            place.store(source as u32, Relaxed);
        }
    }

    #[inline]
    fn sources(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = |index: usize| self.ends.get(index).map_or(0, |end| end.load(Relaxed) as usize);
        let sources = self.sources.get(end(index.wrapping_sub(1))..end(index)).unwrap_or_default();
        sources.iter().map(|source| source.load(Relaxed) as usize)
    }
}

/// Finds the entries before any entry of a table.
pub struct Predecessors<'a, G> {
    game: &'a G,
    table: usize,
    size: usize,
    passing: Lists,
    keeping: Lists,
}

impl<'a, G: Game> Predecessors<'a, G> {
    pub fn new(game: &'a G, table: usize, job: &Job) -> Result<Self> {
        let size = game.size(table) as usize;
        let mut found = Predecessors { game, table, size, passing: Lists::default(), keeping: Lists::default() };
        if !G::UNMOVES {
            let has_others = AtomicBool::new(false);
            found.passing = Lists::new(size, |lists| found.add_moves(Turn::Passed, lists, &has_others, job))?;
            if has_others.load(Relaxed) {
                found.keeping = Lists::new(size, |lists| found.add_moves(Turn::Kept, lists, &has_others, job))?;
            }
        }
        Ok(found)
    }

    /// Adds each move of one kind within the table, and notes whether there is any of the other kind.
    fn add_moves(&self, kind: Turn, lists: &Lists, has_others: &AtomicBool, job: &Job) -> Result<()> {
        (0..self.size).into_par_iter().with_min_len(1024).try_for_each(|index| {
            let Some(position) = self.game.position(self.table, index as u64) else { return Ok(()) };
            for_each_move(self.game, &position, |next, _, turn| {
                if self.game.table(&next) != self.table {
                    return;
                }
                if turn == kind {
                    lists.add(index, self.game.index(&next) as usize);
                } else if !has_others.load(Relaxed) {
                    has_others.store(true, Relaxed);
                }
            });
            job.go_on()
        })
    }

    /// For each of some entries, shows `each` what came with it, the entry before every move to it, and what that move did
    /// with the turn. `positions` is only a buffer.
    #[inline(always)]
    pub fn for_each<T: Copy>(
        &self,
        entries: impl Iterator<Item = (usize, T)>,
        positions: &mut Vec<(G::Position, T)>,
        mut each: impl FnMut(T, usize, Turn),
    ) -> Result<()> {
        if !G::UNMOVES {
            for (index, tag) in entries {
                self.passing.sources(index).for_each(|before| each(tag, before, Turn::Passed));
                self.keeping.sources(index).for_each(|before| each(tag, before, Turn::Kept));
            }
            return Ok(());
        }
        // The positions come first, so that the branches of the unmoves do not wait for them.
        positions.clear();
        for (index, tag) in entries {
            if let Some(position) = self.game.position(self.table, index as u64) {
                positions.push((position, tag));
            }
        }
        let size = self.size;
        let mut is_astray = false;
        for (position, tag) in positions.iter() {
            let tag = *tag;
            self.game.unmoves(
                position,
                #[inline(always)]
                |before| match self.game.index(&before) as usize {
                    before if before < size => each(tag, before, Turn::Passed),
                    _ => is_astray = true,
                },
            );
            self.game.unmoves_keeping_turn(
                position,
                #[inline(always)]
                |before| match self.game.index(&before) as usize {
                    before if before < size => each(tag, before, Turn::Kept),
                    _ => is_astray = true,
                },
            );
        }
        if is_astray {
            return Err(fault::<G>(format!("an unmove leads past the end of table {}", self.table)));
        }
        Ok(())
    }
}
