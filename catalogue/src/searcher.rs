//! The solvers of every game, for as long as what they have learnt is worth keeping.

use setrograde_solver::{Options, Pool, draughts};

/// What a [`Game`](crate::Game) searches with. Each kind of solver is made when it is first needed.
pub struct Searcher {
    options: Options,
    threads: usize,
    bridge: Option<Pool>,
    draughts: Option<draughts::Pool>,
}

impl Searcher {
    /// With so many threads, or one for each core for 0. The options are those of each.
    pub fn new(options: Options, threads: usize) -> Searcher {
        Searcher { options, threads, bridge: None, draughts: None }
    }

    /// How many positions or records are worth gathering for one call: enough to keep the threads busy, and few enough to
    /// answer soon.
    pub fn batch_size(&self) -> usize {
        setrograde_solver::batch_size(self.threads)
    }

    /// The Bridge solvers themselves, for positions that are not text.
    pub fn bridge(&mut self) -> &mut Pool {
        self.bridge.get_or_insert_with(|| Pool::new(&self.options, self.threads))
    }

    /// Likewise for draughts.
    pub fn draughts(&mut self) -> &mut draughts::Pool {
        self.draughts.get_or_insert_with(|| draughts::Pool::new(&self.options, self.threads))
    }
}
