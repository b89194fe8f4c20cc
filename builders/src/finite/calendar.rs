//! When the moves that leave a table have their turn, if its distances are found along with its values.
//!
//! Each level is then settled a ply at a time, so an entry's distance is the ply at which it is settled. Its best exit waits
//! for the level and the ply that it gives.

use super::cells::{Cell, Cells, DONE, NO_MARGIN};
use super::pending::{Pending, Settled};
use super::rounds::CHUNK;
use rayon::prelude::*;
use std::hint::select_unpredictable;

/// A level and a ply. They compare as they come: the higher level first, and then the lower ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u32);

impl Time {
    #[inline(always)]
    pub fn new(level: i8, ply: u16) -> Time {
        Time(((i8::MAX - level) as u32) << 16 | u32::from(ply))
    }

    #[inline(always)]
    pub fn level(self) -> i8 {
        i8::MAX - (self.0 >> 16) as i8
    }

    #[inline(always)]
    pub fn ply(self) -> u16 {
        self.0 as u16
    }

    /// The next ply. The last is too long for any table, and stands for all later ones.
    pub fn next(self) -> Time {
        Time::new(self.level(), self.ply().saturating_add(1))
    }
}

/// The best exit of an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Exit {
    time: Time,
    /// The entry's place in its chunk.
    place: u16,
}

/// The exits that share a time.
struct Run {
    time: Time,
    count: u16,
}

/// The exits of one chunk that have not had their turn, the soonest last.
pub struct Exits {
    first: usize,
    places: Vec<u16>,
    runs: Vec<Run>,
    /// That of the last run, which is then not read at every pass.
    next_time: Option<Time>,
}

impl Exits {
    /// For a chunk that has just been started, with the plies of each cell's best exit.
    pub fn new(cells: &Cells, first: usize, plies: &[u16]) -> Exits {
        let mut exits = vec![Exit { time: Time(0), place: 0 }; plies.len()];
        let mut count = 0;
        for (place, &ply) in plies.iter().enumerate() {
            let level = cells.get(first + place).level();
            exits[count] = Exit { time: Time::new(level, ply), place: place as u16 };
            count += usize::from(level > 0);
        }
        exits.truncate(count);
        sort(&mut exits);
        let runs = exits.chunk_by(|a, b| a.time == b.time).rev();
        let runs: Vec<Run> = runs.map(|run| Run { time: run[0].time, count: run.len() as u16 }).collect();
        let places = exits.iter().rev().map(|exit| exit.place).collect();
        Exits { first, places, next_time: runs.last().map(|run| run.time), runs }
    }

    /// Takes off the next run, and gives its entries.
    fn take(&mut self) -> impl Iterator<Item = usize> {
        let count = self.runs.pop().map_or(0, |run| usize::from(run.count));
        self.next_time = self.runs.last().map(|run| run.time);
        let first = self.first;
        self.places.drain(self.places.len() - count..).rev().map(move |place| first + usize::from(place))
    }
}

/// The exits of each chunk.
#[derive(Default)]
pub struct Calendar(pub Vec<Exits>);

impl Calendar {
    /// The first time at which any exit has its turn.
    pub fn next_time(&self) -> Option<Time> {
        self.0.iter().filter_map(|exits| exits.next_time).min()
    }

    /// Plays the exits of a time. A win is settled by one, and so is a loss that awaits no other move. One that does will be
    /// settled later, by a move within the table that is better or takes longer, so it forgets the exit.
    pub fn play(&mut self, time: Time, cells: &Cells, pending: &Pending) {
        /// The chunks whose exits are played together, and the cells that are fetched ahead.
        const CHUNKS: usize = 64;
        const AHEAD: usize = 32;
        const _: () = assert!(CHUNK <= u16::MAX as usize);
        self.0.par_chunks_mut(CHUNKS).for_each_init(Vec::new, |indexes, chunks| {
            indexes.clear();
            for exits in chunks.iter_mut().filter(|exits| exits.next_time == Some(time)) {
                indexes.extend(exits.take());
            }
            for (at, &index) in indexes.iter().enumerate() {
                if let Some(&later) = indexes.get(at + AHEAD) {
                    cells.prefetch(later);
                    pending.prefetch(Settled::new(later, false));
                }
                let cell = cells.get(index);
                let settled = Cell { state: DONE, ..cell };
                let played =
                    select_unpredictable(cell.is_ready(), settled.bits(), Cell { margin: NO_MARGIN, ..cell }.bits());
                cells.set(index, Cell::from_bits(select_unpredictable(cell.is_open(), played, cell.bits())));
                pending.add_if(cell.is_open() & cell.is_ready(), Settled::new(index, cell.margin > 0));
            }
        });
    }
}

/// A stable radix sort by time.
fn sort(exits: &mut Vec<Exit>) {
    let differences = exits.iter().fold(0, |bits, exit| bits | (exit.time.0 ^ exits[0].time.0));
    let mut sorted = exits.clone();
    for shift in [0, 8, 16].into_iter().filter(|shift| (differences >> shift) as u8 != 0) {
        let digit = |exit: &Exit| usize::from((exit.time.0 >> shift) as u8);
        let mut starts = [0; 256];
        exits.iter().for_each(|exit| starts[digit(exit)] += 1);
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        for exit in exits.iter() {
            let start = &mut starts[digit(exit)];
            sorted[*start] = *exit;
            *start += 1;
        }
        std::mem::swap(exits, &mut sorted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_radix_sort_agrees_with_a_plain_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for (highest, longest) in [(1, 0), (1, 255), (20, 256), (i8::MAX, u16::MAX)] {
            let exit = |place| Exit { time: Time::new(random.i8(1..=highest), random.u16(..=longest)), place };
            let mut plain: Vec<Exit> = (0..500).map(exit).collect();
            let mut exits = plain.clone();
            sort(&mut exits);
            plain.sort_by_key(|exit| (-exit.time.level(), exit.time.ply()));
            assert_eq!(exits, plain);
        }
    }
}
