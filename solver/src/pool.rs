//! A solver for each thread.

use crate::threads::{self, share_out};
use crate::{Effort, Options, Solver, TrickTable};
use setrograde_games::bridge::{Deal, Position, Strain, Suit};
use setrograde_probe::Result;
use setrograde_probe::bridge::{MoverTricks, ScoredCard};
use std::collections::VecDeque;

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
    /// The tables of the boards that it solved last, the latest first.
    pub(crate) recent: VecDeque<(Deal, TrickTable)>,
}

impl Pool {
    /// The most threads that a pool has.
    pub const MOST_THREADS: usize = threads::MOST;

    /// With so many threads, or one for each core for 0.
    pub fn new(options: &Options, threads: usize) -> Pool {
        Pool { solvers: (0..threads::count(threads)).map(|_| options.solver()).collect(), recent: VecDeque::new() }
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

    /// As [`map`](Self::map), in the order that lets each position gain most from the ones before. A robot's layouts of one
    /// deal come together, and those of like shape side by side. `work` is given a position's number.
    pub fn map_positions<R: Send>(
        &mut self,
        positions: &[Position],
        work: impl Fn(&mut Solver, usize) -> R + Sync,
    ) -> Vec<R> {
        let mut order: Vec<usize> = (0..positions.len()).collect();
        order.sort_by_cached_key(|&number| {
            let position = &positions[number];
            let hand = |turn| position.deal().hand(position.mover().after(turn));
            let lengths = [1, 2].map(|turn| Suit::ALL.map(|suit| hand(turn).in_suit(suit).len() as u8));
            (position.strain(), hand(0).bits(), lengths)
        });
        let results = self.map(&order, |solver, &number| work(solver, number));
        let mut numbered: Vec<(usize, R)> = order.into_iter().zip(results).collect();
        numbered.sort_unstable_by_key(|&(number, _)| number);
        numbered.into_iter().map(|(_, result)| result).collect()
    }

    /// The [value](Solver::value) of each position.
    pub fn values(&mut self, positions: &[Position]) -> Vec<Result<MoverTricks>> {
        self.map_positions(positions, |solver, number| solver.value(&positions[number]))
    }

    /// The [scored cards](Solver::moves) of each position. Positions with a hand in common share what is learnt.
    pub fn moves(&mut self, positions: &[Position]) -> Vec<Result<Vec<ScoredCard>>> {
        self.map_positions(positions, |solver, number| solver.moves(&positions[number]))
    }

    /// For each position, whether the side to move takes [at least](Solver::at_least) the tricks that come with it.
    pub fn at_least(&mut self, questions: &[(Position, u8)]) -> Vec<Result<bool>> {
        let positions: Vec<Position> = questions.iter().map(|&(position, _)| position).collect();
        self.map_positions(&positions, |solver, number| solver.at_least(&positions[number], questions[number].1))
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
        threads::batch_size(self.threads())
    }
}
