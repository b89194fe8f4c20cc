//! A large face as a matrix of [`Block`]s. Each has a lock of its own, so threads can take it by rows or by columns.

use super::block::{Block, Distances};
use crate::draughts::bits::{BitLane, Bits, LANE_BITS, LANE_WORDS, lane_at};
use crate::draughts::crew::lock;
use crate::draughts::pack::Area;
use crate::draughts::solved::Solved;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

pub struct Matrix {
    pub distances: Distances,
    /// The rows and columns of the face.
    pub size: [usize; 2],
    /// How many blocks it has down and across.
    pub down: usize,
    pub across: usize,
    /// Row by row. A block takes no memory until its exits are scored.
    blocks: Vec<Mutex<Option<Block>>>,
}

/// A block that no other thread can touch for now.
pub struct Locked<'a> {
    guard: MutexGuard<'a, Option<Block>>,
    distances: Distances,
}

impl Locked<'_> {
    #[inline(always)]
    pub fn get(&mut self) -> &mut Block {
        self.guard.get_or_insert_with(|| Block::new(self.distances))
    }
}

impl Matrix {
    pub fn new(distances: Distances, size: [usize; 2]) -> Matrix {
        let [down, across] = size.map(|cells| cells.div_ceil(LANE_BITS));
        Matrix { distances, size, down, across, blocks: (0..down * across).map(|_| Mutex::default()).collect() }
    }

    /// A block, by its number. No thread may lock two at once.
    #[inline]
    pub fn numbered(&self, number: usize) -> Locked<'_> {
        Locked { guard: lock(&self.blocks[number]), distances: self.distances }
    }

    /// As [`numbered`](Self::numbered), by its place.
    #[inline]
    pub fn block(&self, down: usize, across: usize) -> Locked<'_> {
        self.numbered(down * self.across + across)
    }

    fn put(&self, number: usize, block: Block) {
        *lock(&self.blocks[number]) = Some(block);
    }

    /// The numbers of the blocks that hold some rows.
    pub fn numbers(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start / LANE_BITS * self.across..rows.end.div_ceil(LANE_BITS) * self.across
    }

    /// Takes the exits of a strip that starts at this row.
    pub fn set_strip(&self, first_row: usize, exits: &Solved) {
        let rows = exits.legal.rows();
        for top in (0..rows).step_by(LANE_BITS) {
            for across in 0..self.across {
                let mut block = Block::new(self.distances);
                for row in top..rows.min(top + LANE_BITS) {
                    let lane = |plane: &Bits| lane_at(plane.row(row), LANE_WORDS * across);
                    let value = |place: usize| lane(&exits.values.planes[place]);
                    block.set_row(row - top, value, lane(&exits.legal), lane(&exits.capture));
                }
                self.put((first_row + top) / LANE_BITS * self.across + across, block);
            }
        }
    }

    /// Some rows of the face from edge to edge, as an area: filled up to multiples of 64.
    pub fn area_of(&self, rows: Range<usize>) -> Area {
        [rows.start..rows.end.next_multiple_of(64), 0..self.size[1].next_multiple_of(64)]
    }

    /// An area of a plane whose lanes `lane` gives, by the block and the row in it.
    #[inline(always)]
    fn gather(&self, [rows, columns]: &Area, lane: impl Fn(&Block, usize) -> BitLane) -> Bits {
        let mut part = Bits::zeros([rows.len(), columns.len()]);
        let words = columns.start / 64..columns.end / 64;
        for down in rows.start / LANE_BITS..rows.end.div_ceil(LANE_BITS) {
            let top = LANE_BITS * down;
            for across in words.start / LANE_WORDS..words.end.div_ceil(LANE_WORDS) {
                let left = LANE_WORDS * across;
                let shared = left.max(words.start)..words.end.min(left + LANE_WORDS);
                let mut locked = self.block(down, across);
                let block = locked.get();
                for row in top.max(rows.start)..rows.end.min(top + LANE_BITS) {
                    let lane = lane(block, row - top);
                    let to = &mut part.words[(row - rows.start) * part.width + shared.start - words.start..];
                    if shared.len() == LANE_WORDS {
                        to[..LANE_WORDS].copy_from_slice(&lane);
                    } else {
                        to[..shared.len()].copy_from_slice(&lane[shared.start - left..shared.end - left]);
                    }
                }
            }
        }
        part
    }

    /// An area of one plane of the final values, which must not be in a journal.
    pub fn plane(&self, place: usize, area: &Area) -> Bits {
        self.gather(area, |block, row| block.value(place, row))
    }

    /// The positions in an area, and those with a capture.
    pub fn legal_and_capture(&self, area: &Area) -> [Bits; 2] {
        [self.gather(area, Block::legal), self.gather(area, Block::capture)]
    }
}
