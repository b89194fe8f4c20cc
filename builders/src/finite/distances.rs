//! The distances of one table, from its values, a ply at a time.
//!
//! Only the moves that keep a position's value count. The side that does better than by endless play takes the shortest,
//! and the other side the longest. A position with no move, or with the value of endless play, is at 0.

use super::cells::zeros;
use super::fault::fault;
use super::predecessors::Predecessors;
use super::rounds::{Saver, chunks, rounds};
use super::solver::BATCH;
use crate::Job;
use rayon::prelude::*;
use setrograde_formats::finite::{Histogram, MOST_PLIES, Snapshot, Tables};
use setrograde_formats::{Error, Result, prefetch};
use setrograde_games::finite::{Game, for_each_move};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The plies of a win for which no way is known yet.
const UNREACHED: u16 = u16::MAX;
/// In place of a count of moves: the entry is illegal, or has the value of endless play.
const NO_DISTANCE: u8 = u8::MAX;

/// What is known of an entry.
#[derive(Clone, Copy)]
struct Cell {
    /// The best so far. It is final once no move is awaited, and the solver has come to this ply.
    plies: u16,
    /// In a loss, the moves within the table whose distances are not yet known. Otherwise 0, or [`NO_DISTANCE`].
    awaited: u8,
    value: i8,
}

impl Cell {
    #[inline(always)]
    fn from_bits(bits: u32) -> Cell {
        Cell { plies: bits as u16, awaited: (bits >> 16) as u8, value: (bits >> 24) as i8 }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self.plies) | u32::from(self.awaited) << 16 | u32::from(self.value as u8) << 24
    }
}

/// That a move from an entry leads to a position whose distance is now final.
struct Notice {
    index: usize,
    /// What the move gives the side that makes it.
    worth: i32,
    /// Whether that is more than endless play gives.
    wins: bool,
}

/// The values and distances that a start reads, by table. This table has only values, and others have neither.
struct Inputs {
    values: Vec<Vec<i8>>,
    plies: Vec<Vec<u16>>,
}

/// Solves one table.
pub struct DistanceSolver<'a, G> {
    game: &'a G,
    table: usize,
    cells: Vec<AtomicU32>,
}

impl<'a, G: Game> DistanceSolver<'a, G> {
    /// Goes on from the snapshot if there is one, which has the two halves of each cell. The start is pass 0, and ply p is
    /// pass p + 1. The stage is the number of entries that all passes have covered.
    pub fn solve(game: &'a G, table: usize, tables: &Tables, snapshot: &Snapshot, job: &Job) -> Result<Self> {
        let size = game.size(table) as usize;
        let solver = DistanceSolver { game, table, cells: zeros(size)? };
        // The low half comes first. Each enters at the top, and moves the one before down.
        let load = |half: usize, bits: u16| {
            let cell = &solver.cells[half / 2];
            cell.store(cell.load(Relaxed) >> 16 | u32::from(bits) << 16, Relaxed);
        };
        let last_stage = size * (usize::from(MOST_PLIES) + 2);
        let stage = snapshot.load(2 * size, load).filter(|&stage| stage <= last_stage as u64).unwrap_or(0) as usize;
        let mut saver = Saver::new(snapshot, job);

        if stage < size {
            let inputs = solver.inputs(tables, job)?;
            for round in rounds(stage..size) {
                chunks(round.clone()).flatten_iter().try_for_each(|index| solver.start(&inputs, index))?;
                saver.pause(0.4 * round.end as f64 / size as f64, round.end as u64, solver.halves())?;
            }
        }

        let predecessors = Predecessors::new(game, table, job)?;
        let mut stage = stage.max(size);
        let is_told = |cell: Cell| cell.awaited == 0 && (usize::from(cell.plies) + 2) * size <= stage;
        let mut told = (0..size).filter(|&index| is_told(solver.cell(index))).count();
        while let Some(ply) = solver.next_ply(stage) {
            if ply > MOST_PLIES.into() {
                return Err(Error::Refused(format!(
                    "table {table} of {} has a distance of over {MOST_PLIES} plies: build it without distances",
                    G::NAME
                )));
            }
            let pass = (ply + 1) * size;
            for round in rounds(stage.saturating_sub(pass)..size) {
                let counts = chunks(round.clone()).map(|indexes| solver.tell(&predecessors, indexes, ply as u16));
                told += counts.try_reduce(|| 0, |a, b| Ok(a + b))?;
                stage = pass + round.end;
                saver.pause(0.4 + 0.5 * told as f64 / size as f64, stage as u64, solver.halves())?;
            }
        }
        Ok(solver)
    }

    #[inline(always)]
    fn cell(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    fn halves(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().map(|cell| cell.load(Relaxed)).flat_map(|bits| [bits as u16, (bits >> 16) as u16])
    }

    fn inputs(&self, tables: &Tables, job: &Job) -> Result<Inputs> {
        let mut inputs = Inputs { values: vec![Vec::new(); self.table + 1], plies: vec![Vec::new(); self.table + 1] };
        inputs.values[self.table] = tables.values(self.table, || job.go_on())?;
        for input in self.game.inputs(self.table) {
            inputs.values[input] = tables.values(input, || job.go_on())?;
            inputs.plies[input] = tables.distances(input, || job.go_on())?;
        }
        Ok(inputs)
    }

    /// Gives an entry its first cell, from the moves that leave the table.
    #[inline]
    fn start(&self, inputs: &Inputs, index: usize) -> Result<()> {
        let game = self.game;
        let value = inputs.values[self.table][index];
        let mut cell = Cell { plies: 0, awaited: NO_DISTANCE, value };
        if let Some(position) = game.position(self.table, index as u64)
            && value != game.endless(&position)
        {
            let wins = value > game.endless(&position);
            let mut has_move = false;
            let mut awaited = 0;
            let mut plies = if wins { UNREACHED } else { 0 };
            let mut is_astray = false;
            for_each_move(game, &position, |next, reward, turn| {
                has_move = true;
                let table = game.table(&next);
                if wins && table == self.table {
                    return;
                }
                let at = game.index(&next) as usize;
                let Some(&after) = inputs.values.get(table).and_then(|values| values.get(at)) else {
                    is_astray = true;
                    return;
                };
                if i32::from(reward) + turn.worth(after) != i32::from(value) {
                    return;
                }
                if table == self.table {
                    awaited += 1;
                    return;
                }
                let further = if after == game.endless(&next) { 0 } else { inputs.plies[table][at] };
                plies = if wins { plies.min(further + 1) } else { plies.max(further + 1) };
            });
            is_astray |= has_move && awaited == 0 && plies == 0;
            // The build of the values checked these rules, but the game may have changed since.
            let Some(awaited) = u8::try_from(awaited).ok().filter(|&count| count != NO_DISTANCE && !is_astray) else {
                return Err(self.disagreement(index));
            };
            cell = Cell { plies: if has_move { plies } else { 0 }, awaited, value };
        }
        self.cells[index].store(cell.bits(), Relaxed);
        Ok(())
    }

    /// The ply of the pass that is under way at a stage, or else the next ply at which any cell is final.
    fn next_ply(&self, stage: usize) -> Option<usize> {
        let size = self.cells.len();
        let ply = stage.checked_div(size)? - 1;
        if stage % size != 0 {
            return Some(ply);
        }
        let final_plies = |index| {
            let cell = self.cell(index);
            (cell.awaited == 0 && cell.plies != UNREACHED).then_some(usize::from(cell.plies))
        };
        // Nearly always it is the very next, which the first few cells show.
        let next = (0..size).filter_map(final_plies).find(|&plies| plies == ply);
        next.or_else(|| (0..size).filter_map(final_plies).filter(|&plies| plies > ply).min())
    }

    /// Tells the positions before those that are final at this ply. Returns how many are.
    fn tell(&self, predecessors: &Predecessors<G>, indexes: Range<usize>, ply: u16) -> Result<usize> {
        let mut notices = Vec::new();
        let mut count = 0;
        for index in indexes {
            let Cell { plies, awaited, value } = self.cell(index);
            if (plies != ply) | (awaited != 0) {
                continue;
            }
            count += 1;
            let margin = self.margin(index, value);
            predecessors.for_each(index, |index, turn| {
                prefetch(&self.cells, index);
                notices.push(Notice { index, worth: turn.worth(value), wins: turn.worth(margin) > 0 });
            })?;
            if notices.len() >= BATCH {
                self.deliver(&mut notices, ply + 1);
            }
        }
        self.deliver(&mut notices, ply + 1);
        Ok(count)
    }

    fn deliver(&self, notices: &mut Vec<Notice>, plies: u16) {
        for Notice { index, worth, wins } in notices.drain(..) {
            let change = |cell: Cell| match cell.awaited {
                _ if i32::from(cell.value) != worth => None,
                0 => (wins && plies < cell.plies).then_some(Cell { plies, ..cell }),
                NO_DISTANCE => None,
                awaited => Some(Cell { plies: cell.plies.max(plies), awaited: awaited - 1, ..cell }),
            };
            let _ =
                self.cells[index].fetch_update(Relaxed, Relaxed, |bits| change(Cell::from_bits(bits)).map(Cell::bits));
        }
    }

    /// The sign of an entry's value less that of endless play.
    #[inline]
    fn margin(&self, index: usize, value: i8) -> i8 {
        self.game
            .position(self.table, index as u64)
            .map_or(0, |position| value.cmp(&self.game.endless(&position)) as i8)
    }

    #[cold]
    fn disagreement(&self, index: usize) -> Error {
        let position = self.game.position(self.table, index as u64).map(|position| self.game.describe(&position));
        let at = position.unwrap_or_default();
        fault::<G>(format!(
            "at {at}, its moves and unmoves do not lead to the stored value; `verify --level full` says where"
        ))
    }

    /// The distances of some entries, and their count by distance.
    pub fn distances(&self, indexes: Range<usize>) -> Result<(Vec<Option<u16>>, Histogram)> {
        let mut histogram = Histogram::default();
        let mut distance = |index: usize| match self.cell(index) {
            Cell { awaited: NO_DISTANCE, .. } => {
                histogram.others += 1;
                Ok(None)
            }
            Cell { awaited: 1.., .. } | Cell { plies: UNREACHED, .. } => Err(self.disagreement(index)),
            Cell { plies, value, .. } => {
                let bin = histogram.bins.entry(plies).or_default();
                *if self.margin(index, value) > 0 { &mut bin.wins } else { &mut bin.losses } += 1;
                Ok(Some(plies))
            }
        };
        Ok((indexes.map(&mut distance).collect::<Result<_>>()?, histogram))
    }
}
