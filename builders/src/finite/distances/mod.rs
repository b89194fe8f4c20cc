//! The distances of one table, from its stored values, a ply at a time.
//!
//! Only the moves that keep a position's value count. The side that does better than by endless play takes the shortest,
//! and the other side the longest. A position with no move, or with the value of endless play, is at 0.

mod cells;
mod start;

use super::fault::fault;
use super::predecessors::Predecessors;
use super::rounds::{BATCH, Saver, chunks, rounds, weed};
use crate::Job;
use cells::{Cell, Cells, GROUP, NO_DISTANCE, UNREACHED, Valued};
use rayon::prelude::*;
use setrograde_formats::finite::{Histogram, MOST_PLIES, NO_PLIES, Snapshot, Tables};
use setrograde_formats::{Error, Result};
use setrograde_games::finite::Game;
use start::Starter;
use std::hint::select_unpredictable;
use std::ops::Range;

/// Solves one table.
pub struct DistanceSolver<'a, G> {
    game: &'a G,
    table: usize,
    cells: Cells,
    /// False if endless play is known to be worth 0 everywhere.
    has_endless_value: bool,
}

impl<'a, G: Game> DistanceSolver<'a, G> {
    /// Goes on from the snapshot if there is one. The start is pass 0, and ply p is pass p + 1. The stage is the number of
    /// entries that all passes have covered.
    pub fn solve(game: &'a G, table: usize, tables: &Tables, snapshot: &Snapshot, job: &Job) -> Result<Self> {
        let size = game.size(table) as usize;
        let cells = Cells::new(size)?;
        let last_stage = size * (usize::from(MOST_PLIES) + 2);
        let is_stage = |&stage: &u64| stage <= last_stage as u64 && stage as usize % size.max(1) % GROUP == 0;
        let stage = snapshot.load(2 * size, |number, half| cells.load_half(number, half));
        let stage = stage.filter(is_stage).unwrap_or(0) as usize;
        let mut saver = Saver::new(snapshot, job);

        let mut has_endless_value = stage > 0;
        if stage < size {
            let starter = Starter::new(game, table, tables, || job.go_on())?;
            for round in rounds(stage..size) {
                chunks(round.clone()).try_for_each(|indexes| starter.start(&cells, indexes))?;
                saver.pause(0.4 * round.end as f64 / size as f64, round.end as u64, cells.halves())?;
            }
            has_endless_value |= starter.finish();
        }

        let mut solver = DistanceSolver { game, table, cells, has_endless_value };
        if size > 0 {
            solver.settle(stage.max(size), job, &mut saver)?;
        }
        Ok(solver)
    }

    fn settle(&mut self, stage: usize, job: &Job, saver: &mut Saver) -> Result<()> {
        let size = self.game.size(self.table) as usize;
        let cpu = job.cpu();
        let predecessors = Predecessors::new(self.game, self.table, job)?;
        let mut ply = (stage / size - 1) as u16;
        // Those that an earlier run told at this ply only leave the agenda.
        for round in rounds(0..stage % size) {
            self.cells.take_due(cpu, round, ply);
        }
        let mut told = if ply == 0 { 0 } else { (0..size).filter(|&index| self.cells.get(index).due() < ply).count() };
        let mut first = stage % size;
        while ply != UNREACHED {
            for round in rounds(first..size) {
                let due = self.cells.take_due(cpu, round.clone(), ply);
                let count: usize = due.iter().map(Vec::len).sum();
                if count == 0 {
                    continue;
                }
                if ply > MOST_PLIES {
                    return Err(Error::Refused(format!(
                        "table {} of {} has a distance of over {MOST_PLIES} plies: build it without distances",
                        self.table,
                        G::NAME
                    )));
                }
                due.par_iter()
                    .try_for_each_init(Vec::new, |notices, due| self.tell(&predecessors, due, ply, notices))?;
                told += count;
                let stage = (usize::from(ply) + 1) * size + round.end;
                saver.pause(0.4 + 0.5 * told as f64 / size as f64, stage as u64, self.cells.halves())?;
            }
            first = 0;
            ply = self.cells.next_due().max(ply + 1);
        }
        Ok(())
    }

    /// Tells the positions before some that are final at this ply.
    fn tell(&self, predecessors: &Predecessors<G>, due: &[Valued], ply: u16, notices: &mut Vec<Valued>) -> Result<()> {
        let mut positions = Vec::new();
        for batch in due.chunks(BATCH) {
            let entries = batch.iter().map(|entry| (entry.index(), entry.value()));
            predecessors.for_each(
                entries,
                &mut positions,
                #[inline(always)]
                |value, before, turn| {
                    notices.push(Valued::new(before, turn.worth(value) as i8));
                },
            )?;
            notices.iter().for_each(|notice| self.cells.prefetch(notice.index()));
            self.deliver(notices, ply + 1);
        }
        Ok(())
    }

    /// Each notice has what a move gives the entry that it leaves, in so many plies.
    #[inline(always)]
    fn deliver(&self, notices: &mut Vec<Valued>, plies: u16) {
        // Most moves give another value, or come too late.
        weed(notices, |notice| {
            let cell = self.cells.get(notice.index());
            (cell.value == notice.value()) & (cell.awaited != NO_DISTANCE) & (cell.due() > plies)
        });
        for notice in notices.drain(..) {
            self.cells.update(
                notice.index(),
                #[inline(always)]
                |cell| Cell {
                    plies: select_unpredictable(cell.awaited == 0, cell.plies.min(plies), cell.plies.max(plies)),
                    awaited: cell.awaited.saturating_sub(1),
                    ..cell
                },
            );
        }
    }

    /// The distances of some entries, and their count by distance.
    pub fn distances(&self, indexes: Range<usize>) -> Result<(Vec<u16>, Histogram)> {
        let mut distances = Vec::with_capacity(indexes.len());
        for index in indexes.clone() {
            let cell = self.cells.get(index);
            let has_distance = cell.awaited != NO_DISTANCE;
            if has_distance & (cell.due() > MOST_PLIES) {
                return Err(disagreement(self.game, self.table, index));
            }
            distances.push(select_unpredictable(has_distance, cell.plies, NO_PLIES));
        }
        let histogram =
            Histogram::of(&distances, indexes.map(|index| self.cells.get(index).value > self.endless(index)));
        Ok((distances, histogram))
    }

    #[inline(always)]
    fn endless(&self, index: usize) -> i8 {
        if !self.has_endless_value {
            return 0;
        }
        self.game.position(self.table, index as u64).map_or(0, |position| self.game.endless(&position))
    }
}

#[cold]
fn disagreement<G: Game>(game: &G, table: usize, index: usize) -> Error {
    let at = game.position(table, index as u64).map(|position| game.describe(&position)).unwrap_or_default();
    fault::<G>(format!(
        "at {at}, its moves and unmoves do not lead to the stored value; `verify --level full` says where"
    ))
}
