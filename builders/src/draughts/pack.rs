//! From the matrices of a face to its blocks, and back.

use super::bits::Bits;
use super::solved::{NOT_LOSS, Solved, Values, WIN};
use crate::Cpu;
use crate::cpu::vectorised;
use rayon::prelude::*;
use setrograde_formats::draughts::{Cut, Metric, OutcomeBits, Patch, RunCode, Runs, pack_distances, unpack_distances};
use setrograde_formats::{Malformed, Result};
use std::ops::Range;

pub type Area = [Range<usize>; 2];

vectorised! {
    fn runs(cpu, planes: &[Bits; 3]) -> Runs {
        Runs::of_planes([&planes[0].words, &planes[1].words, &planes[2].words])
    }
}

/// Runs along the rows are counted in one row of so many.
const ROWS_A_SAMPLE: usize = 16;

vectorised! {
    /// Whether there seem to be fewer runs down the columns than along the rows.
    fn suits_columns(cpu, planes: &[Bits; 3]) -> bool {
        let [wins, holds, stored] = planes;
        let mut last_wins = vec![0; wins.width];
        let mut last_holds = vec![0; wins.width];
        let mut down = 0;
        let mut along = 0;
        for row in 0..wins.rows() {
            let words = wins.row(row).iter().zip(holds.row(row)).zip(stored.row(row));
            for (((wins, holds), stored), (last_wins, last_holds)) in words.clone().zip(last_wins.iter_mut().zip(&mut last_holds)) {
                let changed_wins = (wins ^ *last_wins) & stored;
                let changed_holds = (holds ^ *last_holds) & stored;
                down += u64::from((changed_wins | changed_holds).count_ones());
                *last_wins ^= changed_wins;
                *last_holds ^= changed_holds;
            }
            if row % ROWS_A_SAMPLE == 0 {
                along += Runs::count(words.map(|((&wins, &holds), &stored)| [wins, holds, stored]));
            }
        }
        down < along * ROWS_A_SAMPLE as u64
    }
}

/// The block for "wins", "does not lose" and "is stored". Runs go along the rows or down the columns.
pub fn pack_planes(cpu: Cpu, rows: &[Bits; 3]) -> Vec<u8> {
    let along_rows = runs(cpu, rows);
    let along_columns = runs(cpu, &rows.each_ref().map(|plane| plane.transposed(cpu)));
    if along_columns.bits() < along_rows.bits() { along_columns.write(true) } else { along_rows.write(false) }
}

/// As [`pack_planes`], but the direction is guessed, since scratch does not last.
fn pack_runs(cpu: Cpu, solved: &Solved, area: &Area) -> Vec<u8> {
    let mut stored = solved.legal.part(area);
    let captures = area[0].clone().map(|row| &solved.capture.row(row)[area[1].start / 64..]);
    for (stored, captures) in stored.words.chunks_mut(stored.width).zip(captures) {
        stored.iter_mut().zip(captures).for_each(|(stored, captures)| *stored &= !captures);
    }
    let rows = [solved.values.planes[WIN].part(area), solved.values.planes[NOT_LOSS].part(area), stored];
    let by_columns = suits_columns(cpu, &rows);
    written(cpu, &runs(cpu, &if by_columns { rows.map(|plane| plane.transposed(cpu)) } else { rows }), by_columns)
}

vectorised! {
    fn written(cpu, runs: &Runs, by_columns: bool) -> Vec<u8> {
        runs.write(by_columns)
    }
}

vectorised! {
    /// The block of distances for some words, in rows of `width`.
    pub fn pack_outcomes(cpu, width: usize, stored: &[u64], words: &[OutcomeBits]) -> Vec<u8> {
        pack_distances(width, stored, words)
    }
}

fn pack_with_distances(cpu: Cpu, solved: &Solved, [rows, columns]: &Area) -> Vec<u8> {
    let width = columns.len() / 64;
    let mut stored = Vec::with_capacity(rows.len() * width);
    let mut words = Vec::with_capacity(rows.len() * width);
    let planes: [&[u64]; _] = std::array::from_fn(|plane| &solved.values.planes[plane].words[..]);
    for first in rows.clone().map(|row| row * solved.legal.width + columns.start / 64) {
        stored.extend((first..first + width).map(|word| solved.legal.words[word] & !solved.capture.words[word]));
        words.extend((first..first + width).map(|word| planes.map(|plane| plane[word])));
    }
    pack_outcomes(cpu, width, &stored, &words)
}

/// The block that holds one area of some values.
pub fn pack_block(cpu: Cpu, metric: Metric, solved: &Solved, area: &Area) -> Vec<u8> {
    match metric {
        Metric::Wdl => pack_runs(cpu, solved, area),
        _ => pack_with_distances(cpu, solved, area),
    }
}

/// The blocks of a face, without the positions where the mover must capture.
pub fn pack(
    cpu: Cpu,
    metric: Metric,
    size: [usize; 2],
    solved: &Solved,
    go_on: impl Fn() -> Result<()> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let cut = Cut::new(metric, size);
    let block = |number| pack_block(cpu, metric, solved, &cut.area(number));
    (0..cut.blocks()).into_par_iter().map(|number| go_on().map(|()| block(number))).collect()
}

/// One plane of the words that a block of runs gave, by rows.
pub fn plane_of_runs(cpu: Cpu, code: &RunCode, area: &Area, words: &[[u64; 2]], plane: usize) -> Bits {
    let words = words.iter().map(|pair| pair[plane]).collect();
    if code.by_columns() {
        Bits { width: area[0].len() / 64, words }.transposed(cpu)
    } else {
        Bits { width: area[1].len() / 64, words }
    }
}

vectorised! {
    fn words_of_runs(cpu, code: &RunCode, block: &[u8], patch: &Patch) -> Result<Vec<[u64; 2]>, Malformed> {
        patch.unpack(code, block)
    }
}

fn unpack_runs(cpu: Cpu, block: &[u8], patch: &Patch) -> Result<Vec<Bits>, Malformed> {
    let code = RunCode::new(block)?;
    let words = words_of_runs(cpu, &code, block, patch)?;
    Ok([WIN, NOT_LOSS].map(|plane| plane_of_runs(cpu, &code, &patch.area, &words, plane)).into())
}

/// The values in one block.
pub fn unpack_block(cpu: Cpu, metric: Metric, patch: &Patch, block: &[u8]) -> Result<Values, Malformed> {
    Ok(match metric {
        Metric::Wdl => Values { planes: unpack_runs(cpu, block, patch)? },
        _ => Values::of_outcomes(patch.area[1].len() / 64, &unpack_distances(block, patch)?),
    })
}
