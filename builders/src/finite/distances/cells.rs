//! What is known of the distance of each entry, and at which ply to look at it next. Any thread may change it.

use crate::Cpu;
use crate::cpu::vectorised;
use crate::finite::cells::zeros;
use crate::finite::rounds::CHUNK;
use rayon::prelude::*;
use setrograde_formats::{Result, prefetch};
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

/// The plies of a win for which no way is known yet.
pub const UNREACHED: u16 = u16::MAX;
/// In place of a count of moves: the entry is illegal, or has the value of endless play.
pub const NO_DISTANCE: u8 = u8::MAX;
/// The cells that are looked at together.
pub const GROUP: usize = 32;

/// What is known of an entry.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The best so far. It is final once no move is awaited, and the solver has come to this ply.
    pub plies: u16,
    /// In a loss, the moves within the table whose distances are not yet known. Otherwise 0, or [`NO_DISTANCE`].
    pub awaited: u8,
    pub value: i8,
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

    /// The ply at which those before it are told, or [`UNREACHED`] if there is none yet.
    #[inline(always)]
    pub fn due(self) -> u16 {
        select_unpredictable(self.awaited == 0, self.plies, UNREACHED)
    }
}

/// An entry and a value. Above its lowest byte is the entry.
#[derive(Clone, Copy)]
pub struct Valued(u64);

impl Valued {
    #[inline(always)]
    pub fn new(index: usize, value: i8) -> Valued {
        Valued((index as u64) << 8 | u64::from(value as u8))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub fn value(self) -> i8 {
        self.0 as i8
    }
}

pub struct Cells {
    /// Whole groups. Those past the table's end have no distance.
    cells: Vec<AtomicU32>,
    count: usize,
    /// For each group, a ply that is no later than the next at which one of its cells is due. So a pass reads few cells.
    agenda: Vec<AtomicU16>,
    /// With one thread, a change need not lock its cell.
    is_alone: bool,
}

impl Cells {
    pub fn new(count: usize) -> Result<Cells> {
        let cells = Cells {
            cells: zeros(count.next_multiple_of(GROUP))?,
            count,
            agenda: zeros(count.div_ceil(GROUP))?,
            is_alone: rayon::current_num_threads() == 1,
        };
        (count..cells.cells.len())
            .for_each(|index| cells.set(index, Cell { plies: 0, awaited: NO_DISTANCE, value: 0 }));
        Ok(cells)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    /// This is for before the first pass, which looks at every group.
    #[inline(always)]
    pub fn set(&self, index: usize, cell: Cell) {
        self.cells[index].store(cell.bits(), Relaxed);
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.cells, index);
    }

    /// All the cells, as a snapshot has them: the low half of each, and then the high.
    pub fn halves(&self) -> impl Iterator<Item = u16> {
        self.cells[..self.count]
            .iter()
            .map(|cell| cell.load(Relaxed))
            .flat_map(|bits| [bits as u16, (bits >> 16) as u16])
    }

    /// Takes those in order. Each enters at the top of its cell, and moves the one before down.
    pub fn load_half(&self, number: usize, half: u16) {
        let cell = &self.cells[number / 2];
        cell.store(cell.load(Relaxed) >> 16 | u32::from(half) << 16, Relaxed);
    }

    /// Changes a cell, and puts it on the agenda if it is then due at any ply that has not been passed.
    #[inline(always)]
    pub fn update(&self, index: usize, change: impl Fn(Cell) -> Cell) {
        let cell = &self.cells[index];
        let agenda = &self.agenda[index / GROUP];
        if self.is_alone {
            let new = change(Cell::from_bits(cell.load(Relaxed)));
            cell.store(new.bits(), Relaxed);
            agenda.store(agenda.load(Relaxed).min(new.due()), Relaxed);
        } else {
            let old = cell.update(Relaxed, Relaxed, |bits| change(Cell::from_bits(bits)).bits());
            let due = change(Cell::from_bits(old)).due();
            if due < agenda.load(Relaxed) {
                agenda.fetch_min(due, Relaxed);
            }
        }
    }

    // The passes below have the cells to themselves. So they use no atomic operation, and compile to vector code.

    /// No cell is due before this ply.
    pub fn next_due(&mut self) -> u16 {
        self.agenda.iter_mut().map(|due| *due.get_mut()).fold(UNREACHED, u16::min)
    }

    /// Takes off the agenda those of some whole groups that are due at a ply, and lists them by chunks.
    pub fn take_due(&mut self, cpu: Cpu, indexes: Range<usize>, ply: u16) -> Vec<Vec<Valued>> {
        let groups = indexes.start / GROUP..indexes.end.div_ceil(GROUP);
        let cells = self.cells[GROUP * groups.start..GROUP * groups.end].par_chunks_mut(CHUNK);
        let agenda = self.agenda[groups].par_chunks_mut(CHUNK / GROUP);
        let take = |(number, (cells, agenda))| take_from_chunk(cpu, cells, agenda, indexes.start + number * CHUNK, ply);
        cells.zip(agenda).enumerate().map(take).collect()
    }
}

vectorised! {
    /// As [`Cells::take_due`], for the chunk that starts at the entry `first`.
    fn take_from_chunk(cpu, cells: &mut [AtomicU32], agenda: &mut [AtomicU16], first: usize, ply: u16) -> Vec<Valued> {
        let mut taken = Vec::new();
        if agenda.iter_mut().map(|due| *due.get_mut()).fold(UNREACHED, u16::min) > ply {
            return taken;
        }
        let mut groups = [0u16; CHUNK / GROUP + 1];
        let mut count = 0;
        for (group, due) in agenda.iter_mut().enumerate() {
            groups[count] = group as u16;
            count += usize::from(*due.get_mut() <= ply);
        }
        let groups = &groups[..count];
        for &group in groups {
            for offset in [0, GROUP / 2, GROUP - 1] {
                prefetch(cells, GROUP * usize::from(group) + offset);
            }
        }
        taken.reserve(4 * count);
        for group in groups.iter().copied().map(usize::from) {
            let cells = &mut cells.as_chunks_mut::<GROUP>().0[group];
            let mut found = 0u32;
            let mut later = UNREACHED;
            for (place, bits) in cells.iter_mut().enumerate() {
                let due = Cell::from_bits(*bits.get_mut()).due();
                found |= u32::from(due == ply) << place;
                later = later.min(select_unpredictable(due > ply, due, UNREACHED));
            }
            *agenda[group].get_mut() = later;
            while found != 0 {
                let place = found.trailing_zeros() as usize;
                found &= found - 1;
                let cell = Cell::from_bits(*cells[place].get_mut());
                taken.push(Valued::new(first + GROUP * group + place, cell.value));
            }
        }
        taken
    }
}
