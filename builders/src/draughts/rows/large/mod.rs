//! Solves a large tile in place, in three bits a cell, and saves it as it goes.
//!
//! The stages are those of a small tile, but no stage has a copy of a face. Each is a long list of short items of work,
//! which all the threads share, and between any two the tile can be saved.
//!
//! | Stage | An item | Module |
//! |---|---|---|
//! | Exits | A strip of rows | [`exits`], [`matrix`] |
//! | Quiet moves | One role's step in a panel of 256 columns | [`sweep`], [`block`] |
//! | Output | A packed block, or 256 rows of the hash | [`output`] |
//!
//! [`side`] saves a face, and [`clock`] says when. The largest keep their distances in a [`journal`].

mod block;
mod clock;
mod journal;
mod matrix;
mod output;
mod side;
mod sweep;
#[cfg(test)]
mod tests;

pub use block::Distances;
pub use journal::PLANES_HELD;

use super::TileSolver;
use super::exits::{self, Leaving};
use super::panel::Role;
use super::replies::Reply;
use super::score::{PLAIN, TIMED};
use super::supply::Supply;
use crate::draughts::solved::too_long;
use crate::draughts::workplace::Workplace;
use clock::Clock;
use journal::Journal;
use matrix::Matrix;
use setrograde_formats::draughts::{Face, LONGEST, Metric, Tally};
use setrograde_formats::{Error, Result, Section};
use side::{SOLVED, Side};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use sweep::Sweep;

/// A section and a tally for each face of a tile. It goes on from whatever an earlier run saved of it.
pub fn solve(solver: &TileSolver, tile: Face) -> Result<Vec<(Section, Tally)>> {
    let workplace = solver.workplace;
    let sides = tile.with_reverse().enumerate().map(|(number, face)| Side::open(workplace, solver.large, number, face));
    let sides = sides.collect::<Result<Vec<_>>>()?;
    let ply = sides.iter().map(Side::saved_ply).min().unwrap_or(0);
    let mut tile = Tile { solver, workplace, sides: &sides, ply, clock: Clock::start(workplace.job) };
    let result = match workplace.id.metric() {
        Metric::Dtw => tile.run::<TIMED>(),
        _ => tile.run::<PLAIN>(),
    };
    if let Err(Error::Interrupted) = result {
        tile.save()?;
    }
    let faces = result.map(|()| sides.iter().map(|side| side.output.finish()).collect());
    drop(sides);
    crate::machine::release_freed_memory();
    faces
}

/// Tells the job how far its shard has come. The three stages count alike, and `followed` is the share of the second.
fn report(workplace: &Workplace, sides: &[Side], followed: f64) -> Result<()> {
    let faces: f64 = sides.iter().map(|side| (side.share_scored() + followed + side.output.share_packed()) / 3.0).sum();
    workplace.job.reached((workplace.job.sections() as f64 + faces) / workplace.faces as f64)
}

struct Tile<'a> {
    solver: &'a TileSolver<'a>,
    workplace: &'a Workplace<'a>,
    sides: &'a [Side],
    /// Every cell of a lesser distance is decided. Without distances it is 0 until it is [`SOLVED`].
    ply: u16,
    clock: Clock<'a>,
}

impl Tile<'_> {
    /// All the stages, from finished tiles with scores of `N` words.
    fn run<const N: usize>(&mut self) -> Result<()> {
        for side in self.sides {
            self.score_exits::<N>(side)?;
        }
        if self.has_journal() {
            // A journal is played back from the exits alone, so they are saved before any ply changes them.
            self.save()?;
        }
        if self.ply != SOLVED {
            self.clock.rewrites_all = true;
            self.follow_quiet_moves()?;
            self.clock.rewrites_all = false;
            self.ply = SOLVED;
        }
        for side in self.sides {
            self.shelve::<N>(side)?;
            self.write_out(side)?;
        }
        Ok(())
    }

    fn has_journal(&self) -> bool {
        self.sides[0].journal.is_some()
    }

    /// Shows `work` each sheet of each journal. Returns whether it said yes to all.
    fn in_journals(&mut self, work: impl Fn(&Journal, &Matrix, usize) -> Result<bool> + Sync) -> Result<bool> {
        let all = AtomicBool::new(true);
        for side in self.sides {
            let Some(journal) = &side.journal else { return Ok(false) };
            let in_sheet = |sheet| work(journal, &side.matrix, sheet).map(|yes| _ = all.fetch_and(yes, Relaxed));
            self.for_each(side.sheets(), &in_sheet)?;
        }
        Ok(all.into_inner())
    }

    fn save(&mut self) -> Result<()> {
        let started = Instant::now();
        self.sides.iter().try_for_each(|side| side.save(self.workplace, self.ply))?;
        self.clock.restart(started.elapsed());
        Ok(())
    }

    /// What to do whenever the workers have paused.
    fn save_if_due(&mut self) -> Result<()> {
        self.workplace.go_on()?;
        if self.clock.is_due() { self.save() } else { Ok(()) }
    }

    /// Shows `work` so many items, with pauses to save the tile.
    fn for_each<E: Send + From<Error>>(
        &mut self,
        items: usize,
        work: &(dyn Fn(usize) -> Result<(), E> + Sync),
    ) -> Result<(), E> {
        let mut items = 0..items;
        while !items.is_empty() {
            let clock = self.clock;
            self.workplace.crew.run_until(&mut items, &|| clock.is_due(), work)?;
            self.save_if_due()?;
        }
        Ok(())
    }

    fn score_exits<const N: usize>(&mut self, side: &Side) -> Result<()> {
        let supply = Supply::<N>::new(self.solver);
        let Tile { workplace, sides, .. } = *self;
        let leaving = Leaving::of(workplace.id.metric());
        supply.retrying(&mut || {
            let strips: Vec<_> =
                (0..side.is_scored.len()).filter(|&strip| !side.is_scored[strip].load(Relaxed)).collect();
            self.for_each(strips.len(), &|item| {
                let first_row = strips[item] * side.rows_a_strip;
                side.matrix.set_strip(first_row, &exits::score_strip(&supply, side.face, leaving, first_row)?);
                side.is_scored[strips[item]].store(true, Relaxed);
                Ok(report(workplace, sides, 0.0)?)
            })
        })
    }

    /// Sweeps each face for each role, round after round, until no more can be decided. With distances a round is a ply.
    fn follow_quiet_moves(&mut self) -> Result<()> {
        let Tile { workplace, sides, .. } = *self;
        let rules = workplace.variant().rules();
        let metric = workplace.id.metric();
        let mut steps = Vec::new();
        let mut columns = Vec::new();
        for Side { face, matrix, .. } in sides {
            steps.push(self.solver.steps(*face, metric != Metric::Dtc)?);
            columns.push(self.solver.numbering().columns(face.slice.opponent)?);
            workplace.crew.run(0..matrix.down, &|down| {
                (0..matrix.across).for_each(|across| matrix.block(down, across).get().wait_from(self.ply));
                workplace.go_on()
            })?;
        }

        let spare = Mutex::default();
        let mut is_first = true;
        for round in 0.. {
            let ply = self.ply;
            let is_replayed = ply > 0
                && self.in_journals(|journal, matrix, sheet| Ok(journal.replay(workplace, matrix, sheet, ply)))?;
            let mut has_decided = false;
            for attacking in (0..sides.len()).filter(|_| !is_replayed) {
                for (role, number) in [(Role::Defender, sides.len() - 1 - attacking), (Role::Attacker, attacking)] {
                    let sweep = Sweep {
                        cpu: workplace.cpu(),
                        rules,
                        role,
                        ours: &sides[number].matrix,
                        theirs: &sides[sides.len() - 1 - number].matrix,
                        steps: &steps[number],
                        columns: &columns[number],
                        band: sides[number].face.bands[1],
                        ply: self.ply,
                        is_first,
                        spare: &spare,
                    };
                    has_decided |= self.sweep(&sides[number], &sweep)?;
                }
            }
            if ply > 0 && !is_replayed {
                self.in_journals(|journal, matrix, sheet| journal.write(workplace, matrix, sheet, ply).map(|()| true))?;
            }
            let is_unreleased = ply == 0 && self.has_journal();
            is_first = is_replayed || is_unreleased;
            let is_busy = if is_unreleased {
                self.ply += 1;
                true
            } else if metric == Metric::Wdl {
                has_decided
            } else {
                self.end_ply()?
            };
            if !is_busy {
                break;
            }
            // The rounds are not known ahead, but the first are the longest.
            report(workplace, sides, 1.0 - 0.95f64.powi(round))?;
        }
        Ok(())
    }

    /// Returns whether it decided anything.
    fn sweep(&mut self, side: &Side, sweep: &Sweep) -> Result<bool> {
        let workplace = self.workplace;
        let has_decided = AtomicBool::new(false);
        self.for_each::<Error>(side.matrix.across, &|panel| {
            let stepped = sweep.step(panel);
            workplace.count(stepped.rows);
            if stepped.has_decided {
                has_decided.store(true, Relaxed);
                side.note_change();
            }
            Ok(())
        })?;
        Ok(has_decided.into_inner())
    }

    /// Lets each side hear of the cells at this distance. Returns whether a later ply may decide anything.
    fn end_ply(&mut self) -> Result<bool> {
        let Tile { workplace, sides, ply, .. } = *self;
        let is_busy = AtomicBool::new(false);
        for Side { matrix, .. } in sides {
            self.for_each::<Error>(matrix.down, &|down| {
                is_busy.fetch_or(sweep::release(workplace.cpu(), matrix, down, ply), Relaxed);
                Ok(())
            })?;
        }
        let is_busy = is_busy.into_inner();
        if is_busy && ply == LONGEST {
            return Err(too_long());
        }
        self.ply += 1;
        Ok(is_busy)
    }

    /// Shelves a solved face that later tiles of the table will read: one in which the side that has just moved has men.
    fn shelve<const N: usize>(&mut self, side: &Side) -> Result<()> {
        let workplace = self.workplace;
        let is_read = workplace.id.metric() != Metric::Dtc && side.face.slice.opponent.men > 0;
        let [rows, columns] = side.matrix.size;
        if !is_read || !workplace.shelf.could_hold(rows * columns * N / 8) {
            return Ok(());
        }
        let mut reply = Reply::<N>::zeros(side.matrix.size);
        let writer = reply.writer();
        self.for_each(side.is_scored.len(), &|strip| {
            let area = side.matrix.area_of(side.rows(strip..strip + 1));
            writer.write(workplace.cpu(), [area[0].start, 0], &side.values(workplace, &area)?, None)
        })?;
        drop(writer);
        Supply::new(self.solver).keep(side.face, reply).map(drop)
    }

    /// Packs and hashes a solved face. Only one thread can hash, so the others pack meanwhile.
    fn write_out(&mut self, side: &Side) -> Result<()> {
        while !side.output.is_whole() {
            let Tile { workplace, sides, clock, .. } = *self;
            report(workplace, sides, 1.0)?;
            let hash = || side.output.hash(workplace, side, &|| clock.is_due());
            let pack = || side.output.pack(workplace, side, &|| clock.is_due());
            let (hashed, packed) = rayon::join(hash, pack);
            hashed.and(packed)?;
            self.save_if_due()?;
        }
        Ok(())
    }
}
