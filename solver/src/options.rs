//! How a solver is set up.

use setrograde_probe::Tablebase;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// How to solve. No option changes an answer.
///
/// ```
/// use setrograde_probe::bridge::{MoverTricks, Position, Seat, Strain};
/// use setrograde_solver::Options;
///
/// let mut options = Options::default();
/// options.memory = 1 << 20;
/// let mut solver = options.solver();
///
/// let squeeze = Position::new("N:KJ..5. QT...T 5..A.9 97.9..".parse()?, Strain::NoTrump, Seat::South)?;
/// assert_eq!(solver.value(&squeeze)?, MoverTricks(3));
/// assert!(solver.effort().memory <= 1 << 20);
/// # Ok::<(), setrograde_probe::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes of positions that one solver remembers. At the limit it forgets them all, and goes on.
    pub memory: usize,
    /// Tables to stop at.
    pub tables: Option<Arc<Tablebase>>,
    /// The most tricks left at which they are probed. The default is the most that has been measured to pay.
    pub table_tricks: u8,
    /// Probe packed shards too. That is slower than searching, until their blocks are all unpacked.
    pub packed: bool,
    /// Use only the instructions that every processor has.
    pub portable: bool,
    /// Bridge: while this is set, a search gives up at once with [`Interrupted`](setrograde_probe::Error::Interrupted).
    /// Any thread may set it. Once it is cleared the solver works again, and keeps all that it had proved.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Default for Options {
    fn default() -> Options {
        Options { memory: 256 << 20, tables: None, table_tricks: 5, packed: false, portable: false, stop: None }
    }
}

impl Options {
    /// The defaults, with these tables.
    pub fn with_tables(tables: Arc<Tablebase>) -> Options {
        Options { tables: Some(tables), ..Options::default() }
    }
}
