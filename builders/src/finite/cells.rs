//! What is known of each entry of a table. Any thread may change it.
//!
//! A *margin* is a value less the value of endless play. Within a table, a move negates it.

use setrograde_formats::{Error, Result};
use setrograde_games::finite::MOST_MOVES;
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
}

pub struct Cells {
    cells: Vec<AtomicU16>,
    /// A bit for each pending cell. A bit also hands its cell to another thread, so these are not a `BitVec`, whose
    /// atomic operations order nothing.
    pending: Vec<AtomicU64>,
}

/// So many zeros, or a refusal if there is no memory for them.
pub fn zeros<T: Default>(count: usize) -> Result<Vec<T>> {
    let mut all = Vec::new();
    let refused = |_| Error::Refused(format!("cannot get memory for {count} entries: build a smaller table"));
    all.try_reserve_exact(count).map_err(refused)?;
    all.resize_with(count, T::default);
    Ok(all)
}

impl Cells {
    pub fn new(count: usize) -> Result<Cells> {
        Ok(Cells { cells: zeros(count)?, pending: zeros(count.div_ceil(64))? })
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, index: usize, cell: Cell) {
        self.cells[index].store(cell.bits(), Relaxed);
        self.note(index, cell);
    }

    #[inline(always)]
    fn note(&self, index: usize, cell: Cell) {
        if cell.state == PENDING {
            self.pending[index / 64].fetch_or(1 << (index % 64), Release);
        }
    }

    /// Changes a cell if it is still open.
    #[inline(always)]
    pub fn update(&self, index: usize, change: impl Fn(Cell) -> Cell) {
        let changed = |bits| Some(Cell::from_bits(bits)).filter(|cell| cell.is_open()).map(|cell| change(cell).bits());
        if let Ok(old) = self.cells[index].fetch_update(Relaxed, Relaxed, changed) {
            self.note(index, change(Cell::from_bits(old)));
        }
    }

    pub fn forget_pending(&self) {
        self.pending.iter().for_each(|word| word.store(0, Relaxed));
    }

    /// Takes the pending cells among 64, as bits.
    #[inline(always)]
    pub fn take_pending(&self, word: usize) -> u64 {
        // Acquiring makes the cells' new contents visible to this thread.
        match self.pending[word].load(Relaxed) {
            0 => 0,
            _ => self.pending[word].swap(0, Acquire),
        }
    }
}
