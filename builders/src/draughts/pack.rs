//! From the matrices of a face to its blocks, and back.

use super::bits::Bits;
use super::solved::{NOT_LOSS, Solved, Values, WIN};
use crate::Cpu;
use crate::cpu::vectorised;
use rayon::prelude::*;
use setrograde_formats::draughts::{Cut, Metric, Outcome, Patch, RunCode, Runs, pack_distances, unpack_distances};
use setrograde_formats::{Malformed, Result};
use setrograde_games::draughts::squares;
use std::ops::Range;

pub type Area = [Range<usize>; 2];

vectorised! {
    fn runs(cpu, planes: &[Bits; 3]) -> Runs {
        Runs::find(planes[0].words.iter().zip(&planes[1].words).zip(&planes[2].words).map(|((&a, &b), &c)| [a, b, c]))
    }
}

/// The block for "wins", "does not lose" and "is stored". Runs go along the rows or down the columns, whichever is smaller.
pub fn pack_planes(cpu: Cpu, rows: &[Bits; 3]) -> Vec<u8> {
    let along_rows = runs(cpu, rows);
    let along_columns = runs(cpu, &rows.each_ref().map(|plane| plane.transposed(cpu)));
    if along_columns.bits() < along_rows.bits() { along_columns.write(true) } else { along_rows.write(false) }
}

fn pack_runs(cpu: Cpu, solved: &Solved, area: &Area) -> Vec<u8> {
    let stored = solved.legal.part(area).zip(&solved.capture.part(area), |legal, capture| legal & !capture);
    pack_planes(cpu, &[solved.values.planes[WIN].part(area), solved.values.planes[NOT_LOSS].part(area), stored])
}

fn pack_outcomes(solved: &Solved, [rows, columns]: &Area) -> Vec<u8> {
    let mut cells = vec![None; rows.len() * columns.len()];
    let width = solved.legal.width;
    let words = rows.clone().flat_map(|row| columns.clone().step_by(64).map(move |column| row * width + column / 64));
    for (cells, word) in cells.chunks_mut(64).zip(words) {
        let outcomes = solved.values.of_word(word);
        squares(solved.legal.words[word] & !solved.capture.words[word])
            .for_each(|bit| cells[bit] = Some(outcomes(bit)));
    }
    pack_distances([rows.len(), columns.len()], &cells)
}

/// The block that holds one area of some values.
pub fn pack_block(cpu: Cpu, metric: Metric, solved: &Solved, area: &Area) -> Vec<u8> {
    match metric {
        Metric::Wdl => pack_runs(cpu, solved, area),
        _ => pack_outcomes(solved, area),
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

fn unpack_runs(cpu: Cpu, block: &[u8], patch: &Patch) -> Result<Vec<Bits>, Malformed> {
    let code = RunCode::new(block)?;
    let words = patch.unpack(&code, block)?;
    Ok([WIN, NOT_LOSS].map(|plane| plane_of_runs(cpu, &code, &patch.area, &words, plane)).into())
}

fn unpack_outcomes(metric: Metric, block: &[u8], size: [usize; 2]) -> Vec<Bits> {
    let mut values = Values::zeros(metric, size);
    for (word, codes) in unpack_distances(size, block).as_chunks().0.iter().enumerate() {
        values.set_word(word, codes.map(Outcome::from_code));
    }
    values.planes
}

/// The values in one block.
pub fn unpack_block(cpu: Cpu, metric: Metric, patch: &Patch, block: &[u8]) -> Result<Values, Malformed> {
    let planes = match metric {
        Metric::Wdl => unpack_runs(cpu, block, patch)?,
        _ => unpack_outcomes(metric, block, patch.area.each_ref().map(Range::len)),
    };
    Ok(Values { planes })
}
