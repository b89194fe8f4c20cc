//! Retrograde analysis of one table, from the largest margins down.
//!
//! Once every margin beyond ±m is known, a position has +m if a move gives that, and −m if its best does and no move is
//! left to do better. Each such position then tells those before it. What is never settled has the value of endless play.

use super::cells::{Cell, Cells, DONE, NO_MARGIN, PENDING};
use super::predecessors::Predecessors;
use super::rounds::{Saver, chunks, rounds};
use super::start::Starter;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::finite::{ILLEGAL, Snapshot, Tables};
use setrograde_formats::{Error, Result};
use setrograde_games::finite::Game;
use std::ops::Range;

/// The notices that are delivered together. Their cells are fetched meanwhile, and must still be in the cache.
pub(super) const BATCH: usize = 256;

/// That a move from an entry leads to a position which has just been settled. Above its lowest bit is the entry.
#[derive(Clone, Copy)]
struct Notice(usize);

impl Notice {
    /// The move `gains` if it gives the margin +m, and not −m.
    #[inline(always)]
    fn new(index: usize, gains: bool) -> Notice {
        Notice(index << 1 | usize::from(gains))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 >> 1
    }

    #[inline(always)]
    fn gains(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Solves one table.
pub struct MarginSolver<'a, G> {
    game: &'a G,
    table: usize,
    cells: Cells,
    /// False if endless play is known to be worth 0 everywhere, so that a margin is a value.
    has_endless_value: bool,
}

impl<'a, G: Game> MarginSolver<'a, G> {
    /// Settles every cell that can be, going on from the snapshot if there is one. Its stage is the number of cells that
    /// have been started.
    pub fn solve(game: &'a G, table: usize, smaller: &Tables, snapshot: &Snapshot, job: &Job) -> Result<Self> {
        let size = game.size(table) as usize;
        let cells = Cells::new(size)?;
        let stage = snapshot.load(size, |index, bits| cells.set(index, Cell::from_bits(bits)));
        let started = stage.filter(|&started| started <= size as u64).unwrap_or(0) as usize;
        let mut saver = Saver::new(snapshot, job);

        let starter = Starter::new(game, table, smaller, || job.go_on())?;
        for round in rounds(started..size) {
            chunks(round.clone()).try_for_each(|indexes| starter.start(&cells, indexes))?;
            job.count(round.len() as f64, 0);
            saver.pause(0.3 * round.end as f64 / size as f64, round.end as u64, cells.bits())?;
        }
        let has_endless_value = starter.finish() || started > 0;

        let mut solver = MarginSolver { game, table, cells, has_endless_value };
        solver.settle(&Predecessors::new(game, table, job)?, &mut saver)?;
        Ok(solver)
    }

    fn settle(&mut self, predecessors: &Predecessors<G>, saver: &mut Saver) -> Result<()> {
        let size = self.cells.count();
        let mut settled = self.cells.count_done();
        let mut level = self.cells.highest_level();
        while level > 0 {
            let next_level = self.cells.open_level(level);
            let mut is_busy = true;
            while std::mem::take(&mut is_busy) {
                for round in rounds(0..size) {
                    let counts = chunks(round).map(|indexes| self.tell(predecessors, indexes, level));
                    let count = counts.try_reduce(|| 0, |a, b| Ok::<_, Error>(a + b))?;
                    is_busy |= count > 0;
                    settled += count;
                    saver.pause(0.3 + 0.6 * settled as f64 / size as f64, size as u64, self.cells.bits())?;
                }
            }
            level = next_level;
        }
        Ok(())
    }

    /// Tells the positions before those that are pending. Returns how many were.
    fn tell(&self, predecessors: &Predecessors<G>, indexes: Range<usize>, level: i8) -> Result<usize> {
        let pending = self.cells.take_pending(indexes);
        let mut notices = Vec::with_capacity(if pending.is_empty() { 0 } else { 2 * BATCH });
        for &index in &pending {
            let margin = self.cells.get(index).margin;
            self.cells.set(index, Cell { margin, state: DONE });
            predecessors.for_each(
                index,
                #[inline(always)]
                |before, turn| {
                    self.cells.prefetch(before);
                    notices.push(Notice::new(before, turn.worth(margin) > 0));
                },
            )?;
            if notices.len() >= BATCH {
                self.deliver(&mut notices, level);
            }
        }
        self.deliver(&mut notices, level);
        Ok(pending.len())
    }

    fn deliver(&self, notices: &mut Vec<Notice>, level: i8) {
        // Most cells are settled already. They are weeded out with no branch, which could not be predicted.
        let mut open = 0;
        for at in 0..notices.len() {
            let notice = notices[at];
            notices[open] = notice;
            open += usize::from(self.cells.get(notice.index()).is_open());
        }
        notices.truncate(open);
        for notice in notices.drain(..) {
            // A move that gains settles a position. One that does not is one fewer that may do better.
            self.cells.update(notice.index(), |cell| {
                let state = cell.state.saturating_sub(1);
                let is_settled = notice.gains() | ((state == 0) & (cell.margin <= -level));
                let settled = Cell { margin: if notice.gains() { level } else { -level }, state: PENDING };
                Cell::from_bits(std::hint::select_unpredictable(
                    is_settled,
                    settled.bits(),
                    Cell { state, ..cell }.bits(),
                ))
            });
        }
    }

    /// The values of some entries.
    pub fn values(&self, indexes: Range<usize>) -> Vec<i8> {
        const _: () = assert!(NO_MARGIN == ILLEGAL);
        let margin = |cell: Cell| if cell.is_open() { 0 } else { cell.margin };
        let mut values: Vec<i8> = indexes.clone().map(|index| margin(self.cells.get(index))).collect();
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
