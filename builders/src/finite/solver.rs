//! Retrograde analysis of one table, from the largest margins down.
//!
//! Once every margin beyond ±m is known, a position has +m if a move gives that, and −m if its best does and no move is
//! left to do better. Each such position then tells those before it. What is never settled has the value of endless play.

use super::cells::{Cell, Cells, DONE, NO_MARGIN, PENDING};
use super::fault;
use super::history::History;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::finite::{ILLEGAL, Snapshot, Tables};
use setrograde_formats::{Error, Result};
use setrograde_games::finite::{Game, MOST_MOVES};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The entries that a thread takes at a time.
const CHUNK: usize = 1 << 12;
/// The chunks for each thread between two chances to stop or save.
const ROUND: usize = 64;

/// A move that leaves the table, or the end of the game. Its margin is `gain` less the value that it leads to.
struct Exit<'a> {
    /// The entry that it leaves.
    index: usize,
    gain: i32,
    /// Not yet read, since it is seldom in the processor's cache.
    value: &'a i8,
}

/// That a move from an entry leads to a position which has just been settled.
#[derive(Clone, Copy)]
struct Notice {
    index: usize,
    /// The margin of the settled position.
    after: i8,
}

/// Solves one table.
pub struct MarginSolver<'a, G> {
    game: &'a G,
    table: usize,
    /// By table: the values of each input, and nothing for the others.
    inputs: Vec<Vec<i8>>,
    cells: Cells,
    history: History,
    /// The first so many cells have been started from their moves.
    started: usize,
    settled: AtomicU64,
    next_save: Instant,
}

impl<'a, G: Game> MarginSolver<'a, G> {
    pub fn new(game: &'a G, table: usize, smaller: &Tables, job: &Job) -> Result<Self> {
        let mut inputs = vec![Vec::new(); table];
        for input in game.inputs(table) {
            inputs[input] = smaller.values(input, || job.go_on())?;
        }
        let cells = Cells::new(game.size(table) as usize)?;
        let next_save = Instant::now() + job.checkpoint_every;
        Ok(MarginSolver {
            game,
            table,
            inputs,
            cells,
            history: History::default(),
            started: 0,
            settled: 0.into(),
            next_save,
        })
    }

    /// The first cell of a position. What it must read from the inputs goes to `exits`, to be read all together.
    #[inline]
    fn start<'b>(&'b self, index: usize, exits: &mut Vec<Exit<'b>>) -> Result<Cell> {
        let game = self.game;
        let Some(position) = game.position(self.table, index as u64) else {
            return Ok(Cell { margin: NO_MARGIN, state: DONE });
        };
        let endless = i32::from(game.endless(&position));
        let exits_before = exits.len();
        let mut inside = 0;
        let leads_back = game.table(&position) == self.table && game.index(&position) == index as u64;
        let mut broken = (!leads_back).then_some("its table and index do not lead back to its entry");
        game.moves(&position, |next, reward| match game.table(&next) {
            table if table != self.table => {
                match self.inputs.get(table).and_then(|values| values.get(game.index(&next) as usize)) {
                    Some(value) => exits.push(Exit { index, gain: i32::from(reward) - endless, value }),
                    None => broken = Some("a move leads to no entry of the table's inputs"),
                }
            }
            _ if reward != 0 => broken = Some("a move within the table has a reward"),
            _ if i32::from(game.endless(&next)) != -endless => {
                broken = Some("a move does not negate the value of endless play")
            }
            _ if inside == MOST_MOVES => broken = Some("it has too many moves within the table"),
            _ if !G::UNMOVES && game.index(&next) >= self.cells.count() as u64 => {
                broken = Some("a move leads past the table's end")
            }
            _ => inside += 1,
        });
        if inside == 0 && exits.len() == exits_before {
            exits.push(Exit { index, gain: i32::from(game.terminal(&position)) - endless, value: &0 });
        }
        match broken {
            None => Ok(Cell { margin: NO_MARGIN, state: inside }),
            Some(cause) => Err(fault::<G>(format!("at {position:?}, {cause}"))),
        }
    }

    fn start_all(&self, indexes: Range<usize>) -> Result<()> {
        let mut exits = Vec::new();
        for index in indexes {
            self.cells.set(index, self.start(index, &mut exits)?);
        }
        for Exit { index, gain, value } in exits {
            let margin = i8::try_from(gain - i32::from(*value)).ok().filter(|&margin| margin != NO_MARGIN);
            let margin = margin.ok_or_else(|| fault::<G>(format!("a value in table {} is beyond ±127", self.table)))?;
            let cell = self.cells.get(index);
            self.cells.set(index, Cell { margin: cell.margin.max(margin), ..cell });
        }
        Ok(())
    }

    /// Tells the positions before those that are pending. Returns whether there were any.
    fn tell(&self, indexes: Range<usize>, level: i8) -> Result<bool> {
        let mut told = Vec::new();
        let mut count = 0;
        for word in indexes.start / 64..indexes.end.div_ceil(64) {
            let mut pending = self.cells.take_pending(word);
            while pending != 0 {
                let index = 64 * word + pending.trailing_zeros() as usize;
                let margin = self.cells.get(index).margin;
                self.cells.set(index, Cell { margin, state: DONE });
                pending &= pending - 1;
                count += 1;
                match G::UNMOVES.then(|| self.game.position(self.table, index as u64)).flatten() {
                    Some(position) => self.game.unmoves(&position, |before| {
                        told.push(Notice { index: self.game.index(&before) as usize, after: margin })
                    }),
                    None => told.extend(self.history.sources(index).map(|index| Notice { index, after: margin })),
                }
            }
        }
        if told.iter().any(|notice| notice.index >= self.cells.count()) {
            return Err(fault::<G>(format!("an unmove leads past the end of table {}", self.table)));
        }
        // Plain reads wait for memory together, which the atomic changes after them would not.
        let mut open = 0;
        for at in 0..told.len() {
            told[open] = told[at];
            open += usize::from(self.cells.get(told[at].index).is_open());
        }
        for &Notice { index, after } in &told[..open] {
            // A move to a loss settles a position. A move to a win is one fewer that may do better.
            self.cells.update(index, |cell| match cell.state.saturating_sub(1) {
                _ if after < 0 => Cell { margin: level, state: PENDING },
                0 if cell.margin <= -level => Cell { margin: -level, state: PENDING },
                state => Cell { state, ..cell },
            });
        }
        self.settled.fetch_add(count, Relaxed);
        Ok(count > 0)
    }

    fn chunks(&self, indexes: Range<usize>) -> impl ParallelIterator<Item = Range<usize>> + use<G> {
        let end = indexes.end.min(self.cells.count());
        (indexes.start..end).into_par_iter().step_by(CHUNK).map(move |start| start..end.min(start + CHUNK))
    }

    /// Reports, and saves the work if that is due or the build is stopping.
    fn pause(&mut self, snapshot: &Snapshot, job: &Job) -> Result<()> {
        let done = 0.3 * self.started as f64 + 0.6 * self.settled.load(Relaxed) as f64;
        let going = job.reached(done / self.cells.count() as f64);
        let now = Instant::now();
        if going.is_err() || now >= self.next_save {
            snapshot.save(self.started as u64, (0..self.cells.count()).map(|index| self.cells.get(index).bits()))?;
            // However slow the disk, saving takes a small share of the time.
            self.next_save =
                Instant::now() + job.checkpoint_every.max(Duration::from_millis(1)).max(10 * now.elapsed());
        }
        going
    }

    /// Settles every cell that can be, going on from the snapshot if there is one.
    pub fn solve(mut self, snapshot: &Snapshot, job: &Job) -> Result<Self> {
        let size = self.cells.count();
        let step = CHUNK * ROUND * rayon::current_num_threads();
        let stage = snapshot.load(size, |index, bits| self.cells.set(index, Cell::from_bits(bits)));
        match stage.filter(|&started| started <= size as u64) {
            Some(started) => self.started = started as usize,
            None => self.cells.forget_pending(),
        }
        while self.started < size {
            self.chunks(self.started..self.started + step).try_for_each(|indexes| self.start_all(indexes))?;
            job.count(step.min(size - self.started) as f64, 0);
            self.started = size.min(self.started + step);
            self.pause(snapshot, job)?;
        }
        self.inputs = Vec::new();
        if !G::UNMOVES {
            self.history = History::new(self.game, self.table, job)?;
        }
        let cells = |solver: &Self| solver.chunks(0..size).flatten_iter();
        self.settled = (cells(&self).filter(|&index| self.cells.get(index).state == DONE).count() as u64).into();
        // What a cell would be settled at, if no move within the table did better.
        let due = |cell: Cell| match cell.state {
            0 | PENDING => cell.margin.saturating_abs(),
            DONE => 0,
            _ => cell.margin,
        };
        while let Some(level @ 1..) = cells(&self).map(|index| due(self.cells.get(index))).max() {
            cells(&self).filter(|&index| due(self.cells.get(index)) == level).for_each(|index| {
                self.cells.set(index, Cell { state: PENDING, ..self.cells.get(index) });
            });
            let mut is_busy = true;
            while std::mem::take(&mut is_busy) {
                for start in (0..size).step_by(step) {
                    let told = self.chunks(start..start + step).map(|indexes| self.tell(indexes, level));
                    is_busy |= told.try_reduce(|| false, |a, b| Ok::<_, Error>(a || b))?;
                    self.pause(snapshot, job)?;
                }
            }
        }
        Ok(self)
    }

    /// The values of some entries, once the table is solved.
    pub fn values(&self, indexes: Range<usize>) -> Vec<i8> {
        let value = |index: usize| {
            let cell = self.cells.get(index);
            let endless = self.game.position(self.table, index as u64).map(|position| self.game.endless(&position));
            endless.map_or(ILLEGAL, |endless| {
                endless.saturating_add(if cell.is_open() { 0 } else { cell.margin }).max(-127)
            })
        };
        indexes.map(value).collect()
    }
}
