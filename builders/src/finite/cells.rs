//! What is known of each entry of a table. Any thread may change it.
//!
//! A *margin* is a value less the value of endless play. Within a table, a move negates it, unless the move keeps the turn.

use super::rounds::CHUNK;
use rayon::prelude::*;
use setrograde_formats::{Error, Result, prefetch, room_in_huge_pages};
use setrograde_games::finite::MOST_MOVES;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU64};

/// An open cell has the best margin of the moves that leave the table, and counts the other moves that may still be better.
/// A settled one has its margin.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub margin: i8,
    /// That count, or [`PENDING`] or [`DONE`].
    pub state: u8,
}

/// Settled, but those before it have not been told.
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
    fn level(self) -> i8 {
        if (self.state == DONE) | (self.margin == NO_MARGIN) { 0 } else { self.margin.wrapping_abs() }
    }

    /// Whether it is settled as soon as that level is reached. A loss waits for its moves within the table.
    #[inline(always)]
    fn is_ready(self) -> bool {
        (self.margin > 0) | (self.state == 0) | (self.state == PENDING)
    }
}

pub struct Cells {
    cells: Vec<AtomicU16>,
    /// A bit for each pending cell. A bit also hands its cell to another thread, so these are not a `BitVec`, whose
    /// atomic operations order nothing.
    pending: Vec<AtomicU64>,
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
        Ok(Cells {
            cells: zeros(count)?,
            pending: zeros(count.div_ceil(64))?,
            is_alone: rayon::current_num_threads() == 1,
        })
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    /// All the cells, as a snapshot has them.
    pub fn bits(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().map(|cell| cell.load(Relaxed))
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.cells, index);
    }

    /// A cell that this makes pending is not [taken](Self::take_pending) until its level is opened.
    #[inline(always)]
    pub fn set(&self, index: usize, cell: Cell) {
        self.cells[index].store(cell.bits(), Relaxed);
    }

    /// Changes a cell if it is still open.
    #[inline(always)]
    pub fn update(&self, index: usize, change: impl Fn(Cell) -> Cell) {
        let changed = |bits| Some(Cell::from_bits(bits)).filter(|cell| cell.is_open()).map(|cell| change(cell).bits());
        let word = &self.pending[index / 64];
        let bit = |new: u16| u64::from(Cell::from_bits(new).state == PENDING) << (index % 64);
        if self.is_alone {
            if let Some(new) = changed(self.cells[index].load(Relaxed)) {
                self.cells[index].store(new, Relaxed);
                word.store(word.load(Relaxed) | bit(new), Relaxed);
            }
        } else if let Some(new) = self.cells[index].fetch_update(Relaxed, Relaxed, changed).ok().and_then(changed)
            && bit(new) != 0
        {
            word.fetch_or(bit(new), Release);
        }
    }

    /// Takes the pending cells of a range of whole words.
    pub fn take_pending(&self, indexes: Range<usize>) -> Vec<usize> {
        let mut taken = Vec::new();
        for word in indexes.start / 64..indexes.end.div_ceil(64) {
            if self.pending[word].load(Relaxed) != 0 {
                // Acquiring makes the cells' new contents visible to this thread.
                let mut bits = self.pending[word].swap(0, Acquire);
                while bits != 0 {
                    let index = 64 * word + bits.trailing_zeros() as usize;
                    self.prefetch(index);
                    taken.push(index);
                    bits &= bits - 1;
                }
            }
        }
        taken
    }

    // The passes below have the cells to themselves. So they use no atomic operation, and compile to vector code.

    pub fn count_done(&mut self) -> usize {
        let count = |cells: &mut [AtomicU16]| plain(cells).filter(|cell| cell.state == DONE).count();
        self.cells.par_chunks_mut(CHUNK).map(count).sum()
    }

    pub fn highest_level(&mut self) -> i8 {
        self.cells.par_chunks_mut(CHUNK).map(|cells| plain(cells).map(Cell::level).fold(0, i8::max)).max().unwrap_or(0)
    }

    /// Makes pending the cells that are ready at a level. Returns the next level below it that any cell has, or 0.
    pub fn open_level(&mut self, level: i8) -> i8 {
        let open = |(cells, word): (&mut [AtomicU16], &mut AtomicU64)| {
            let mut flags = [0; 64];
            let mut next_level = 0;
            for (bits, flag) in cells.iter_mut().map(AtomicU16::get_mut).zip(&mut flags) {
                let cell = Cell::from_bits(*bits);
                let is_due = (cell.level() == level) & cell.is_ready();
                *bits = if is_due { Cell { state: PENDING, ..cell }.bits() } else { *bits };
                *flag = u8::from(is_due);
                next_level = next_level.max(if cell.level() < level { cell.level() } else { 0 });
            }
            // The product gathers the lowest bits of eight bytes in its top byte.
            let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            *word.get_mut() = flags.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gathered(eight));
            next_level
        };
        let words = self.cells.par_chunks_mut(64).zip(&mut self.pending);
        words.with_min_len(CHUNK / 64).map(open).max().unwrap_or(0)
    }
}

#[inline(always)]
fn plain(cells: &mut [AtomicU16]) -> impl Iterator<Item = Cell> {
    cells.iter_mut().map(|bits| Cell::from_bits(*bits.get_mut()))
}
