//! A solver for each thread.

use super::pdn::Record;
use super::{Limits, Report, Solution, Solver};
use crate::Options;
use crate::threads::{self, share_out};
use setrograde_probe::Result;
use setrograde_probe::draughts::{Situation, Wdl};
use std::ops::RangeInclusive;

/// Solves batches on several threads. Each has its own [`Solver`], with its own memory limit.
pub struct Pool {
    solvers: Vec<Solver>,
}

impl Pool {
    /// With so many threads, or one for each core for 0.
    pub fn new(options: &Options, threads: usize) -> Pool {
        Pool { solvers: (0..threads::count(threads)).map(|_| Solver::new(options)).collect() }
    }

    /// A solver for the calling thread.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solvers[0]
    }

    /// How many positions are worth gathering for one call: enough to keep the threads busy, and few enough to answer soon.
    pub fn batch_size(&self) -> usize {
        threads::batch_size(self.solvers.len())
    }

    /// The solution of each position. The limits are for each.
    pub fn solve<P: Copy + Sync + Into<Situation>>(
        &mut self,
        positions: &[P],
        limits: Limits,
    ) -> Vec<Result<Solution>> {
        share_out(&mut self.solvers, positions, |solver, &position| solver.solve(position, limits))
    }

    /// The [bounds](Solver::bounds) of each position.
    pub fn bounds<P: Copy + Sync + Into<Situation>>(
        &mut self,
        positions: &[P],
        limits: Limits,
    ) -> Vec<Result<RangeInclusive<Wdl>>> {
        share_out(&mut self.solvers, positions, |solver, &position| solver.bounds(position, limits))
    }

    /// Shows `each` every record of a file, in order, with the [report](Solver::report) on its game if it has one. It keeps
    /// only a few records at a time, and stops at the first failure of `records` or of `each`.
    pub fn report_on_records(
        &mut self,
        records: &mut dyn Iterator<Item = Result<Record>>,
        analyse: bool,
        limits: Limits,
        mut each: impl FnMut(&Record, Option<Result<Report>>) -> Result<()>,
    ) -> Result<()> {
        loop {
            let batch: Vec<Result<Record>> = records.take(self.batch_size()).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let reports = share_out(&mut self.solvers, &batch, |solver, record| {
                Some(solver.report(record.as_ref().ok()?.game.as_ref()?, analyse, limits))
            });
            for (record, report) in batch.into_iter().zip(reports) {
                each(&record?, report)?;
            }
        }
    }
}
