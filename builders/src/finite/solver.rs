//! Retrograde analysis of one table, from the largest margins down.
//!
//! Once every margin beyond ±m is known, a position has +m if a move gives that, and −m if its best does and no move is
//! left to do better. Each such position then tells those before it. What is never settled has the value of endless play.
//!
//! Within a level, any order gives the values. The order of a [`Calendar`] gives the distances too.

use super::calendar::{Calendar, Exits, Time};
use super::cells::{Cell, Cells, NO_MARGIN, News};
use super::clock::Clock;
use super::pending::{Pending, Settled};
use super::predecessors::Predecessors;
use super::rounds::{BATCH, Saver, chunks, rounds, stretches, weed};
use super::start::Starter;
use crate::{Cpu, Job};
use rayon::prelude::*;
use setrograde_formats::finite::{Histogram, ILLEGAL, Snapshot, Tables};
use setrograde_formats::{Error, Result};
use setrograde_games::finite::{Game, Turn};
use std::ops::Range;

/// One pass over the table, in which each pending entry tells those before it.
#[derive(Clone, Copy)]
struct Pass<'a> {
    /// Without a clock, its ply means nothing.
    time: Time,
    pending: &'a Pending,
    /// Where the entries that it settles go. Without a clock these are the same, and it may still tell them.
    next: &'a Pending,
}

/// Solves one table.
pub struct MarginSolver<'a, G> {
    game: &'a G,
    table: usize,
    cells: Cells,
    /// How many of those have told the positions before them.
    told: usize,
    /// If distances are found too.
    clock: Option<Clock>,
    /// False if endless play is known to be worth 0 everywhere, so that a margin is a value.
    has_endless_value: bool,
}

impl<'a, G: Game> MarginSolver<'a, G> {
    /// Settles every cell that can be, going on from the snapshot if there is one. Its stage is the number of cells that
    /// have been started.
    ///
    /// Given the distances of the inputs, it finds the table's too, unless it goes on from a snapshot, which has none.
    pub fn solve(
        game: &'a G,
        table: usize,
        smaller: &Tables,
        input_plies: Option<Vec<Vec<u16>>>,
        snapshot: &Snapshot,
        job: &Job,
    ) -> Result<Self> {
        let size = game.size(table) as usize;
        let mut cells = Cells::new(size)?;
        let stage = snapshot.load(size, |index, bits| cells.set(index, Cell::from_bits(bits)));
        let started = stage.filter(|&started| started <= size as u64).unwrap_or(0) as usize;
        let mut saver = Saver::new(snapshot, job);

        let input_plies = input_plies.filter(|_| started == 0);
        let is_timed = input_plies.is_some();
        let starter = Starter::new(game, table, smaller, input_plies.unwrap_or_default(), || job.go_on())?;
        let mut calendar = Calendar::default();
        for round in rounds(started..size) {
            let start = |indexes: Range<usize>| {
                let first = indexes.start;
                let mut plies = vec![0; if is_timed { indexes.len() } else { 0 }];
                starter.start(&cells, indexes, &mut plies)?;
                Ok(Exits::new(&cells, first, &plies))
            };
            calendar.0.extend(chunks(round.clone()).map(start).collect::<Result<Vec<_>>>()?);
            job.count(round.len() as f64, 0);
            saver.pause(0.3 * round.end as f64 / size as f64, round.end as u64, cells.bits(|_| false))?;
        }
        let has_endless_value = starter.finish() || started > 0;

        let clock = is_timed.then(|| Clock::new(size)).transpose()?;
        let mut solver = MarginSolver { game, table, told: cells.count_done(), cells, clock, has_endless_value };
        let predecessors = Predecessors::new(game, table, job)?;
        if is_timed {
            solver.settle_by_plies(calendar, &predecessors, &mut saver)?;
        } else {
            solver.settle(job.cpu(), &predecessors, &mut saver)?;
        }
        Ok(solver)
    }

    fn settle(&mut self, cpu: Cpu, predecessors: &Predecessors<G>, saver: &mut Saver) -> Result<()> {
        let size = self.cells.count();
        let pending = &Pending::new(size)?;
        let mut level = self.cells.highest_level();
        while level > 0 {
            let next_level = self.cells.open_level(cpu, level, pending);
            while pending.has_any(0..size) {
                self.pass(predecessors, Pass { time: Time::new(level, 0), pending, next: pending }, saver)?;
            }
            level = next_level;
        }
        Ok(())
    }

    fn settle_by_plies(
        &mut self,
        mut calendar: Calendar,
        predecessors: &Predecessors<G>,
        saver: &mut Saver,
    ) -> Result<()> {
        let size = self.cells.count();
        let mut pending = Pending::new(size)?;
        let mut next = Pending::new(size)?;
        let mut next_time = calendar.next_time();
        while let Some(time) = next_time {
            calendar.play(time, &self.cells, &pending);
            self.pass(predecessors, Pass { time, pending: &pending, next: &next }, saver)?;
            std::mem::swap(&mut pending, &mut next);
            next_time = if pending.has_any(0..size) { Some(time.next()) } else { calendar.next_time() };
        }
        Ok(())
    }

    fn pass(&mut self, predecessors: &Predecessors<G>, pass: Pass, saver: &mut Saver) -> Result<()> {
        let size = self.cells.count();
        for round in rounds(0..size).filter(|round| pass.pending.has_any(round.clone())) {
            let tell = |indexes| {
                let taken = pass.pending.take(indexes);
                self.tell(predecessors, pass, &taken).map(|()| taken.len())
            };
            self.told += stretches(round).map(tell).try_reduce(|| 0, |a, b| Ok::<_, Error>(a + b))?;
            let cells = self.cells.bits(|index| pass.pending.has(index) || pass.next.has(index));
            saver.pause(0.3 + 0.6 * self.told as f64 / size as f64, size as u64, cells)?;
        }
        Ok(())
    }

    /// Tells the positions before some that were pending.
    fn tell(&self, predecessors: &Predecessors<G>, pass: Pass, taken: &[Settled]) -> Result<()> {
        let level = pass.time.level();
        // With a clock, a loss waits for an exit of this level to have its turn.
        let news = [News::loss(level, -level - i8::from(self.clock.is_some())), News::gain(level)];
        let mut positions = Vec::with_capacity(BATCH);
        // Three batches of notices, each a stage further, so that while one is made the memory for the others is fetched. A
        // notice is what a move would make of the entry that it leaves.
        let [mut made, mut asked, mut settled] = [(); 3].map(|()| Vec::with_capacity(4 * BATCH));
        // Two empty batches see the last through its stages.
        for batch in taken.chunks(BATCH).chain([&[][..]; 2]) {
            if let Some(clock) = &self.clock {
                batch.iter().for_each(|entry| clock.set(entry.index(), pass.time.ply()));
            }
            let entries = batch.iter().map(|entry| (entry.index(), entry.gains()));
            predecessors.for_each(
                entries,
                &mut positions,
                #[inline(always)]
                |gains, before, turn| {
                    made.push(Settled::new(before, gains == (turn == Turn::Kept)));
                },
            )?;
            settled.drain(..).for_each(|entry| pass.next.add_if(true, entry));
            // Most cells are settled already.
            weed(&mut asked, |notice: Settled| self.cells.get(notice.index()).is_open());
            weed(&mut asked, |notice| self.cells.tell(notice.index(), &news[usize::from(notice.gains())]));
            asked.iter().for_each(|&entry| pass.next.prefetch(entry));
            made.iter().for_each(|notice| self.cells.prefetch(notice.index()));
            [made, asked, settled] = [settled, made, asked];
        }
        Ok(())
    }

    /// The distances of some entries and their count by distance, if they were found and can be stored.
    pub fn distances(&self, indexes: Range<usize>) -> Option<(Vec<u16>, Histogram)> {
        self.clock.as_ref()?.distances(&self.cells, indexes)
    }

    /// The values of some entries.
    pub fn values(&self, indexes: Range<usize>) -> Vec<i8> {
        const _: () = assert!(NO_MARGIN == ILLEGAL);
        let mut values = self.cells.margins(indexes.clone());
        if self.has_endless_value {
            for (value, index) in values.iter_mut().zip(indexes) {
                if let Some(position) = self.game.position(self.table, index as u64) {
                    *value = self.game.endless(&position).saturating_add(*value).max(-127);
                }
            }
        }
        values
    }
}
