//! Fetches the finished faces that the moves out of one face lead to.
//!
//! Whichever thread misses a small face unpacks it. A large one must be unpacked only once, and by all the threads. To
//! wait for it could deadlock the pool, so a thread that misses one gives up its part and says what it wants. The face
//! is unpacked when all have stopped, and the parts that are left are tried again.

use super::exits::{self, Leaving};
use super::replies::Reply;
use super::score::metric_of;
use super::setback::{Attempt, Setback};
use super::{TileSolver, rows_a_strip};
use crate::draughts::cost;
use crate::draughts::crew::lock;
use crate::draughts::pack::Area;
use crate::draughts::shelf::Kept;
use crate::draughts::solved::{Solved, Values};
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Cut, Face, Metric};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Large<const N: usize> {
    /// These stay, whatever the shelf drops.
    held: FxHashMap<Face, Arc<Reply<N>>>,
    /// Whether any part has been finished since `held` was last emptied.
    has_progressed: bool,
}

/// The source of one face's replies, with scores of `N` words.
pub struct Supply<'a, const N: usize> {
    pub solver: &'a TileSolver<'a>,
    large: Mutex<Large<N>>,
}

impl<'a, const N: usize> Supply<'a, N> {
    pub fn new(solver: &'a TileSolver<'a>) -> Self {
        Supply { solver, large: Mutex::default() }
    }

    /// What the shelf may keep of a face. There is nothing for one that is not yet final.
    fn kept(&self, face: Face) -> Result<Option<Kept>> {
        match self.solver.curses {
            Some(curses) => curses.kept(self.solver.workplace, face, N),
            None => Ok(Some(Kept::Reply(metric_of(N)))),
        }
    }

    /// How many blocks a face is stored in.
    fn blocks(&self, face: Face) -> Result<usize> {
        let metric = if self.solver.curses.is_some() { Metric::Wdl } else { metric_of(N) };
        Ok(Cut::new(metric, self.solver.workplace.size(face)?).blocks())
    }

    /// One of them, with any value where the mover must capture.
    fn block(&self, face: Face, number: usize) -> Result<(Area, Values)> {
        match self.solver.curses {
            Some(curses) => curses.block(self.solver.workplace, face, number, N),
            None => self.solver.workplace.stored_block(metric_of(N), face, number),
        }
    }

    /// A finished face: from the shelf, or else from its table, with the captures worked out again.
    pub fn get(&self, face: Face) -> Attempt<Arc<Reply<N>>> {
        let workplace = self.solver.workplace;
        if let Some(reply) = self.solver.curses.and_then(|curses| curses.held(face)) {
            return Ok(reply);
        }
        let kept = self.kept(face)?;
        if let Some(reply) = kept.and_then(|kept| workplace.shelf.get((kept, face))) {
            return Ok(reply);
        }
        let [rows, columns] = workplace.size(face)?;
        if kept.is_some() && rows * columns <= self.solver.large.reply {
            return Ok(self.unpack(face)?);
        }
        lock(&self.large).held.get(&face).cloned().ok_or(Setback::Wants(face))
    }

    /// As [`get`](Self::get), where no other thread may want the face meanwhile.
    pub fn fetch(&self, face: Face) -> Result<Arc<Reply<N>>> {
        match self.get(face) {
            Ok(reply) => Ok(reply),
            Err(Setback::Wants(_)) => self.unpack(face),
            Err(Setback::Failed(error)) => Err(error),
        }
    }

    /// Says that a part is finished, and will not be tried again.
    pub fn note_progress(&self) {
        lock(&self.large).has_progressed = true;
    }

    /// Runs `work` until it no longer fails for want of a large face.
    pub fn retrying(&self, work: &mut dyn FnMut() -> Attempt) -> Result<()> {
        loop {
            match work() {
                Ok(()) => return Ok(()),
                Err(Setback::Wants(face)) => self.hold(face)?,
                Err(Setback::Failed(error)) => return Err(error),
            }
        }
    }

    fn hold(&self, face: Face) -> Result<()> {
        let workplace = self.solver.workplace;
        let [rows, columns] = workplace.size(face)?;
        {
            // The faces of earlier parts make way, but those of the part in hand must stay, however many they are.
            let large = &mut *lock(&self.large);
            let bytes = large.held.values().map(|reply| reply.bytes()).sum::<usize>() + rows * columns * N / 8;
            if large.has_progressed && bytes as f64 > cost::of_large_replies(workplace.id) {
                *large = Large::default();
            }
        }
        let reply = self.unpack(face)?;
        lock(&self.large).held.insert(face, reply);
        Ok(())
    }

    fn unpack(&self, face: Face) -> Result<Arc<Reply<N>>> {
        let [rows, columns] = self.solver.workplace.size(face)?;
        if self.kept(face)? == Some(Kept::Restarted) {
            self.keep(face, Reply::at_once(&*Supply::new(self.solver).fetch(face)?))
        } else if rows * columns <= self.solver.large.reply {
            self.unpack_small(face)
        } else {
            self.keep(face, self.unpack_large(face)?)
        }
    }

    fn unpack_small(&self, face: Face) -> Result<Arc<Reply<N>>> {
        let mut solved = exits::score(&Supply::<N>::new(self.solver), face, Leaving::Captures)?;
        let blocks = (0..self.blocks(face)?).map(|number| self.block(face, number));
        let stored = Values::of_blocks(metric_of(N), self.solver.workplace.size(face)?, blocks)?;
        let quiet = solved.quiet();
        for (plane, stored) in solved.values.planes.iter_mut().zip(stored.planes) {
            for ((word, stored), quiet) in plane.words.iter_mut().zip(stored.words).zip(&quiet.words) {
                *word = *word & !quiet | stored & quiet;
            }
        }
        self.shelve(face, &solved)
    }

    /// As [`unpack_small`](Self::unpack_small), in little more memory than the result takes: first each block, and
    /// then the captures of each strip.
    fn unpack_large(&self, face: Face) -> Result<Reply<N>> {
        let workplace = self.solver.workplace;
        let cpu = workplace.cpu();
        let size = workplace.size(face)?;
        let _until_shelved = workplace.shelf.reserve(size[0] * size[1] * N / 8);
        let mut reply = Reply::zeros(size);
        let writer = reply.writer();
        workplace.crew.run(0..self.blocks(face)?, &|number| {
            workplace.go_on()?;
            let ([rows, columns], values) = self.block(face, number)?;
            writer.write(cpu, [rows.start, columns.start], &values, None)
        })?;

        let supply = Supply::<N>::new(self.solver);
        let height = rows_a_strip(size[1]);
        let is_done: Vec<_> = (0..size[0].div_ceil(height)).map(|_| AtomicBool::new(false)).collect();
        let add_captures = |strip: usize| {
            if !is_done[strip].load(Relaxed) {
                let solved = exits::score_strip(&supply, face, Leaving::Captures, strip * height)?;
                writer.write(cpu, [strip * height, 0], &solved.values, Some(&solved.quiet()))?;
                is_done[strip].store(true, Relaxed);
            }
            Ok(())
        };
        supply.retrying(&mut || workplace.crew.run(0..is_done.len(), &add_captures))?;
        drop(writer);
        Ok(reply)
    }

    /// Offers the shelf a face that has just been solved.
    pub fn shelve(&self, face: Face, solved: &Solved) -> Result<Arc<Reply<N>>> {
        self.keep(face, Reply::new(self.solver.workplace.cpu(), &solved.values)?)
    }

    /// Offers the shelf a reply.
    pub fn keep(&self, face: Face, reply: Reply<N>) -> Result<Arc<Reply<N>>> {
        let bytes = reply.bytes();
        Ok(match self.kept(face)? {
            Some(kept) => self.solver.workplace.shelf.put((kept, face), reply, bytes),
            None => Arc::new(reply),
        })
    }
}
