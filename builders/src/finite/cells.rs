//! What is known of each entry of a table. Any thread may change it.
//!
//! A *margin* is a value less the value of endless play. Within a table, a move negates it, unless the move keeps the turn.

use super::pending::{Pending, WORD};
use super::rounds::CHUNK;
use crate::Cpu;
use crate::cpu::vectorised;
use rayon::prelude::*;
use setrograde_formats::{Error, Result, prefetch, room_in_huge_pages};
use setrograde_games::finite::MOST_MOVES;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// An open cell has the best margin of the moves that leave the table, and counts the other moves that may still be better.
/// A settled one has its margin.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub margin: i8,
    /// That count, or [`PENDING`] or [`DONE`].
    pub state: u8,
}

/// Settled, but those before it have not been told. Only a snapshot says so: a build has such a cell as [`DONE`], and among
/// the [`Pending`].
pub const PENDING: u8 = MOST_MOVES + 1;
/// Settled, and those before it have been told.
pub const DONE: u8 = MOST_MOVES + 2;
/// In an open cell: no move leaves the table. In a settled one: the entry is illegal.
pub const NO_MARGIN: i8 = i8::MIN;

impl Cell {
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Cell {
        Cell { margin: bits as i8, state: (bits >> 8) as u8 }
    }

    #[inline(always)]
    pub fn bits(self) -> u16 {
        u16::from(self.state) << 8 | u16::from(self.margin as u8)
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.state < PENDING
    }

    /// The level at which it may be settled by its own margin, or 0 if there is none.
    #[inline(always)]
    pub fn level(self) -> i8 {
        if (self.state == DONE) | (self.margin == NO_MARGIN) { 0 } else { self.margin.wrapping_abs() }
    }

    /// Whether it is settled as soon as that level is reached. A loss waits for its moves within the table.
    #[inline(always)]
    pub fn is_ready(self) -> bool {
        (self.margin > 0) | (self.state == 0) | (self.state == PENDING)
    }
}

/// What a move to a settled position does to the open cell that it leaves.
pub struct News {
    /// It settles the cells up to this, by their [`order`](Self::order).
    last_settled: u16,
    settled: u16,
}

impl News {
    /// One fewer in a cell's count.
    const ONE_MOVE: u16 = 1 << 8;

    /// A move that gains settles any cell.
    pub fn gain(level: i8) -> News {
        News { last_settled: u16::MAX, settled: Cell { margin: level, state: DONE }.bits() }
    }

    /// One that does not is one fewer that may do better. The last settles a cell whose margin is at most `margin`.
    pub fn loss(level: i8, margin: i8) -> News {
        News {
            last_settled: News::order(Cell { margin, state: 0 }.bits()),
            settled: Cell { margin: -level, state: DONE }.bits(),
        }
    }

    /// Orders cells by their counts, and then by their margins.
    #[inline(always)]
    fn order(bits: u16) -> u16 {
        bits ^ 0x80
    }

    #[inline(always)]
    fn applied_to(&self, bits: u16) -> u16 {
        // Only wrong unmoves can find a count of 0.
        let counted = select_unpredictable(bits < News::ONE_MOVE, bits, bits.wrapping_sub(News::ONE_MOVE));
        select_unpredictable(News::order(counted) <= self.last_settled, self.settled, counted)
    }
}

pub struct Cells {
    cells: Vec<AtomicU16>,
    /// With one thread, a change need not lock its cell.
    is_alone: bool,
}

/// So many zeros, or a refusal if there is no memory for them.
pub fn zeros<T: Default>(count: usize) -> Result<Vec<T>> {
    let refused = || Error::Refused(format!("cannot get memory for {count} entries: build a smaller table"));
    let mut all = room_in_huge_pages(count).ok_or_else(refused)?;
    all.resize_with(count, T::default);
    Ok(all)
}

impl Cells {
    pub fn new(count: usize) -> Result<Cells> {
        Ok(Cells { cells: zeros(count)?, is_alone: rayon::current_num_threads() == 1 })
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    /// All the cells, as a snapshot has them.
    pub fn bits(&self, is_pending: impl Fn(usize) -> bool) -> impl Iterator<Item = u16> {
        let cell =
            move |index| if is_pending(index) { Cell { state: PENDING, ..self.get(index) } } else { self.get(index) };
        (0..self.count()).map(move |index| cell(index).bits())
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.cells, index);
    }

    #[inline(always)]
    pub fn set(&self, index: usize, cell: Cell) {
        self.cells[index].store(cell.bits(), Relaxed);
    }

    /// Tells an open cell where one of its moves leads. Returns whether that settled it.
    #[inline(always)]
    pub fn tell(&self, index: usize, news: &News) -> bool {
        let cell = &self.cells[index];
        let is_open = |bits| Cell::from_bits(bits).is_open();
        if self.is_alone {
            let old = cell.load(Relaxed);
            let new = select_unpredictable(is_open(old), news.applied_to(old), old);
            cell.store(new, Relaxed);
            return is_open(old) != is_open(new);
        }
        let changed = cell.fetch_update(Relaxed, Relaxed, |old| is_open(old).then(|| news.applied_to(old)));
        changed.is_ok_and(|old| !is_open(news.applied_to(old)))
    }

    /// The margins of some entries.
    pub fn margins(&self, indexes: Range<usize>) -> Vec<i8> {
        let margin = |cell: Cell| select_unpredictable(cell.is_open(), 0, cell.margin);
        self.cells[indexes].iter().map(|cell| margin(Cell::from_bits(cell.load(Relaxed)))).collect()
    }

    // The passes below have the cells to themselves. So they use no atomic operation, and compile to vector code.

    pub fn count_done(&mut self) -> usize {
        let count = |cells: &mut [AtomicU16]| plain(cells).filter(|cell| cell.state == DONE).count();
        self.cells.par_chunks_mut(CHUNK).map(count).sum()
    }

    pub fn highest_level(&mut self) -> i8 {
        self.cells.par_chunks_mut(CHUNK).map(|cells| plain(cells).map(Cell::level).fold(0, i8::max)).max().unwrap_or(0)
    }

    /// Settles the cells that are ready at a level. Returns the next level below it that any cell has, or 0.
    pub fn open_level(&mut self, cpu: Cpu, level: i8, pending: &Pending) -> i8 {
        let open = |(number, cells)| open_chunk(cpu, cells, number * CHUNK, level, pending);
        self.cells.par_chunks_mut(CHUNK).enumerate().map(open).max().unwrap_or(0)
    }
}

vectorised! {
    /// As [`Cells::open_level`], for the chunk that starts at the entry `first`.
    fn open_chunk(cpu, cells: &mut [AtomicU16], first: usize, level: i8, pending: &Pending) -> i8 {
        // For each cell, its two bits of the pending.
        let mut signs = [0u8; CHUNK];
        let mut next_level = 0;
        for (bits, sign) in cells.iter_mut().map(AtomicU16::get_mut).zip(&mut signs) {
            let cell = Cell::from_bits(*bits);
            let is_due = (cell.level() == level) & cell.is_ready();
            *bits = select_unpredictable(is_due, Cell { state: DONE, ..cell }.bits(), *bits);
            *sign = select_unpredictable(is_due, 1 + u8::from(cell.margin > 0), 0);
            next_level = next_level.max(select_unpredictable(cell.level() < level, cell.level(), 0));
        }
        let mut packed = [0u8; CHUNK / 4];
        for (byte, four) in packed.iter_mut().zip(signs.as_chunks().0) {
            // The product gathers the two lowest bits of four bytes in its top byte.
            *byte = (u32::from_le_bytes(*four).wrapping_mul(0x0104_1040) >> 24) as u8;
        }
        for (number, word) in packed.as_chunks().0[..cells.len().div_ceil(WORD)].iter().enumerate() {
            pending.add_word(first / WORD + number, u64::from_le_bytes(*word));
        }
        next_level
    }
}

#[inline(always)]
fn plain(cells: &mut [AtomicU16]) -> impl Iterator<Item = Cell> {
    cells.iter_mut().map(|bits| Cell::from_bits(*bits.get_mut()))
}
