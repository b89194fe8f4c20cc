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
use crate::draughts::solved::Solved;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Cut, Face};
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

    /// A finished face: from the shelf, or else from its table, with the captures worked out again.
    pub fn get(&self, face: Face) -> Attempt<Arc<Reply<N>>> {
        let workplace = self.solver.workplace;
        if let Some(reply) = workplace.shelf.get((metric_of(N), face)) {
            return Ok(reply);
        }
        let [rows, columns] = workplace.size(face)?;
        if rows * columns <= self.solver.large_reply {
            return Ok(self.unpack_small(face)?);
        }
        lock(&self.large).held.get(&face).cloned().ok_or(Setback::Wants(face))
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
        let reply = self.keep(face, self.unpack_large(face)?);
        lock(&self.large).held.insert(face, reply);
        Ok(())
    }

    fn unpack_small(&self, face: Face) -> Result<Arc<Reply<N>>> {
        let mut solved = exits::score(&Supply::<N>::new(self.solver), face, Leaving::Captures)?;
        let stored = self.solver.workplace.stored(metric_of(N), face)?;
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
        let mut reply = Reply::zeros(size);
        let writer = reply.writer();
        workplace.crew.run(0..Cut::new(metric_of(N), size).blocks(), &|number| {
            workplace.go_on()?;
            let ([rows, columns], values) = workplace.stored_block(metric_of(N), face, number)?;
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
        Ok(self.keep(face, Reply::new(self.solver.workplace.cpu(), &solved.values)?))
    }

    /// Offers the shelf a reply.
    pub fn keep(&self, face: Face, reply: Reply<N>) -> Arc<Reply<N>> {
        let bytes = reply.bytes();
        self.solver.workplace.shelf.put((metric_of(N), face), reply, bytes)
    }
}
