//! The distances of a face that is too large to hold them. They are on the disk, as the cells that each ply decided.
//!
//! That serves for distances to conversion, where no exit is more than one ply away. A cell then takes four bits, not fourteen.
//! Each ply has a file for each sheet. A later run plays them back in place of solving, so they are its checkpoints too.

use super::block::{Block, Plane};
use super::matrix::Matrix;
use crate::draughts::bits::{Bits, LANE_BITS, LANE_WORDS};
use crate::draughts::crew::lock;
use crate::draughts::pack::Area;
use crate::draughts::rows::score::{PLAIN, TIMED};
use crate::draughts::workplace::Workplace;
use setrograde_formats::{Error, Malformed, Result};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// How many planes of sheets are held for the output: all those of the two that a packed block may span, and one to hash.
pub const PLANES_HELD: usize = 2 * (TIMED - PLAIN) + 1;

/// One bit of the distances of a sheet.
struct Held {
    sheet: usize,
    place: usize,
    bits: Arc<Bits>,
}

pub struct Journal {
    /// The face's place in the tile.
    number: usize,
    rows_a_sheet: usize,
    /// The last ply that the solver has come to. It tries to replay each one first.
    last_ply: AtomicU16,
    /// The least recently used first.
    held: Mutex<VecDeque<Held>>,
}

/// A block's wins and losses of one ply, or nothing if it has none.
fn cells_of(bytes: &[u8]) -> Result<Option<[Plane; 2]>, Malformed> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let planes: [Plane; 2] = bytemuck::try_pod_read_unaligned(bytes).map_err(|_| Malformed("a block is cut short"))?;
    Ok(Some(planes.map(|plane| plane.map(|lane| lane.map(u64::from_le)))))
}

impl Journal {
    pub fn new(number: usize, rows_a_sheet: usize) -> Journal {
        Journal { number, rows_a_sheet, last_ply: AtomicU16::new(0), held: Mutex::default() }
    }

    fn rows(&self, matrix: &Matrix, sheet: usize) -> Range<usize> {
        sheet * self.rows_a_sheet..matrix.size[0].min((sheet + 1) * self.rows_a_sheet)
    }

    fn name(&self, rows: &Range<usize>, ply: u16) -> String {
        format!("face-{}-ply-{ply}-{}-to-{}", self.number, rows.start, rows.end)
    }

    /// Shows `visit` each block that has cells in a file, by its number in the matrix. Returns whether the file is sound.
    fn read(
        &self,
        workplace: &Workplace,
        matrix: &Matrix,
        sheet: usize,
        ply: u16,
        mut visit: impl FnMut(usize, &[Plane; 2]),
    ) -> bool {
        let rows = self.rows(matrix, sheet);
        let mut numbers = matrix.numbers(&rows);
        let take = |bytes: Vec<u8>| {
            let number = numbers.next().ok_or(Malformed("there are too many blocks"))?;
            cells_of(&bytes)?.inspect(|cells| visit(number, cells));
            Ok(())
        };
        workplace.job.interim().load(&self.name(&rows, ply), Block::MOST_BYTES, take).is_some() && numbers.is_empty()
    }

    /// Decides the cells that an earlier run found in a sheet at this ply. Returns whether those are all.
    pub fn replay(&self, workplace: &Workplace, matrix: &Matrix, sheet: usize, ply: u16) -> bool {
        self.last_ply.fetch_max(ply, Relaxed);
        self.read(workplace, matrix, sheet, ply, |number, cells| matrix.numbered(number).get().decide_all(cells, ply))
    }

    /// Writes the cells of a sheet that this ply has decided, before they are released.
    pub fn write(&self, workplace: &Workplace, matrix: &Matrix, sheet: usize, ply: u16) -> Result<()> {
        let rows = self.rows(matrix, sheet);
        let block = |number| match matrix.numbered(number).get().latest() {
            Some(cells) => cells.as_flattened().as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect(),
            None => Vec::new(),
        };
        workplace.job.interim().compressing().save(&self.name(&rows, ply), Vec::new(), matrix.numbers(&rows).map(block))
    }

    /// A plane of a sheet has the cells of every ply that has its bit.
    fn gather(&self, workplace: &Workplace, matrix: &Matrix, sheet: usize, place: usize) -> Result<Bits> {
        let rows = self.rows(matrix, sheet);
        let mut bits = Bits::zeros([rows.len().next_multiple_of(LANE_BITS), LANE_BITS * matrix.across]);
        let first = matrix.numbers(&rows).start;
        for ply in (1..=self.last_ply.load(Relaxed)).filter(|ply| ply >> (TIMED - 1 - place) & 1 == 1) {
            workplace.go_on()?;
            let add = |number: usize, [wins, losses]: &[Plane; 2]| {
                let corner =
                    (number - first) / matrix.across * LANE_BITS * bits.width + number % matrix.across * LANE_WORDS;
                for (row, (wins, losses)) in wins.iter().zip(losses).enumerate() {
                    (0..LANE_WORDS)
                        .for_each(|word| bits.words[corner + row * bits.width + word] |= wins[word] | losses[word]);
                }
            };
            if !self.read(workplace, matrix, sheet, ply, add) {
                let folder = workplace.tables.directory().work(workplace.variant().name());
                return Err(Error::damaged(&folder, None, format!("{} cannot be read back", self.name(&rows, ply))));
            }
        }
        Ok(bits)
    }

    /// An area of one plane of the distances, once the face is solved.
    pub fn plane(&self, workplace: &Workplace, matrix: &Matrix, place: usize, area: &Area) -> Result<Bits> {
        let [rows, columns] = area;
        let mut part = Bits::zeros([rows.len(), columns.len()]);
        for sheet in rows.start / self.rows_a_sheet..rows.end.min(matrix.size[0]).div_ceil(self.rows_a_sheet) {
            let bits = {
                // Any thread that comes meanwhile wants the same sheet, so it may as well wait.
                let held = &mut *lock(&self.held);
                let known = held.iter().position(|held| held.sheet == sheet && held.place == place);
                let bits = match known.and_then(|known| held.remove(known)) {
                    Some(known) => known.bits,
                    None => {
                        held.drain(..(held.len() + 1).saturating_sub(PLANES_HELD));
                        Arc::new(self.gather(workplace, matrix, sheet, place)?)
                    }
                };
                held.push_back(Held { sheet, place, bits: bits.clone() });
                bits
            };
            part.paste([rows.start, columns.start], &bits, [sheet * self.rows_a_sheet, 0]);
        }
        Ok(part)
    }
}
