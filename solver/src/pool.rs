//! A solver for each thread.

use crate::files::Record;
use crate::threads::{self, share_out};
use crate::{Effort, Options, Solver, TrickTable};
use setrograde_games::bridge::{Deal, Strain};
use setrograde_probe::Result;

/// Solves batches of any size on several threads. Each has its own [`Solver`], with its own memory limit.
///
/// ```
/// use setrograde_probe::bridge::{Seat, Strain};
/// use setrograde_solver::{Options, Pool};
///
/// // The finesse wins where West has the king, and loses where East has it.
/// let deals = ["N:AQ... 32... 54... K6...".parse()?, "N:AQ... K6... 54... 32...".parse()?];
/// let tables = Pool::new(&Options::default(), 2).tables(&deals);
/// let tables = tables.into_iter().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(tables[0].tricks(Strain::NoTrump, Seat::East), 0);
/// assert_eq!(tables[1].tricks(Strain::NoTrump, Seat::East), 1);
/// # Ok::<(), setrograde_probe::Error>(())
/// ```
pub struct Pool {
    solvers: Vec<Solver>,
}

impl Pool {
    /// The most threads that a pool has.
    pub const MOST_THREADS: usize = threads::MOST;

    /// With so many threads, or one for each core for 0.
    pub fn new(options: &Options, threads: usize) -> Pool {
        Pool { solvers: (0..threads::count(threads)).map(|_| options.solver()).collect() }
    }

    /// How many threads it has.
    pub fn threads(&self) -> usize {
        self.solvers.len()
    }

    /// The sum of its solvers' efforts.
    pub fn effort(&self) -> Effort {
        self.solvers.iter().map(Solver::effort).fold(Effort::default(), |sum, more| Effort {
            nodes: sum.nodes + more.nodes,
            probes: sum.probes + more.probes,
            memory: sum.memory + more.memory,
        })
    }

    /// A solver for the calling thread.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solvers[0]
    }

    /// What `work` gives for each item, in order.
    pub fn map<T: Sync, R: Send>(&mut self, items: &[T], work: impl Fn(&mut Solver, &T) -> R + Sync) -> Vec<R> {
        share_out(&mut self.solvers, items, work)
    }

    /// The table of each deal. Strains are shared out, so even one deal uses several threads.
    pub fn tables(&mut self, deals: &[Deal]) -> Vec<Result<TrickTable>> {
        let parts: Vec<_> = deals.iter().flat_map(|deal| Strain::ALL.map(|strain| (deal, strain))).collect();
        let rows = self.map(&parts, |solver, &(deal, strain)| solver.declarer_tricks(deal, strain));
        let table = |rows: &[Result<[u8; 4]>]| {
            let row = |strain: usize| rows[strain].clone();
            Ok(TrickTable([row(0)?, row(1)?, row(2)?, row(3)?, row(4)?]))
        };
        rows.chunks(5).map(table).collect()
    }

    /// How many deals are worth gathering for one call: enough to keep the threads busy, and few enough to answer soon.
    pub fn batch_size(&self) -> usize {
        8 * self.threads()
    }

    /// Shows `each` every record of a file, in order, with the table of its board if it has one. It keeps only a few
    /// records at a time, and stops at the first failure of `records` or of `each`.
    pub fn solve_records(
        &mut self,
        mut records: impl Iterator<Item = Result<Record>>,
        mut each: impl FnMut(&mut Solver, &Record, Option<Result<TrickTable>>) -> Result<()>,
    ) -> Result<()> {
        loop {
            let batch: Vec<Result<Record>> = records.by_ref().take(self.batch_size()).collect();
            let boards = batch.iter().flatten().flat_map(|record| &record.board);
            let deals: Vec<Deal> = boards.flat_map(|board| board.deal.clone()).collect();
            let mut tables = self.tables(&deals).into_iter();
            if batch.is_empty() {
                return Ok(());
            }
            for record in batch {
                let record = record?;
                let table = record.board.as_ref().and_then(|board| match &board.deal {
                    Ok(_) => tables.next(),
                    Err(error) => Some(Err(error.clone().into())),
                });
                each(self.solver(), &record, table)?;
            }
        }
    }
}
