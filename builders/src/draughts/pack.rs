//! From the matrices of a face to its blocks, and back.

use super::bits::{Bits, vectorised};
use super::solved::{NOT_LOSS, Solved, Values, WIN};
use crate::Cpu;
use rayon::prelude::*;
use setrograde_formats::draughts::{Cut, Metric, Outcome, Patch, RunCode, Runs, pack_distances, unpack_distances};
use setrograde_formats::{Error, Malformed, Result};
use setrograde_games::draughts::squares;
use std::borrow::Cow;
use std::ops::Range;

pub type Area = [Range<usize>; 2];

/// Below this many bits for each word of cells, a tight block may spend more on its counts than it saves.
const SPARSE: u64 = 1;

vectorised! {
    fn runs(cpu, planes: &[Bits; 3], tight: bool) -> Runs {
        let words = || planes[0].words.iter().zip(&planes[1].words).zip(&planes[2].words).map(|((&a, &b), &c)| [a, b, c]);
        if tight { Runs::find(words(), true) } else { Runs::find(words(), false) }
    }
}

/// One way to write a block.
struct Coding {
    runs: Runs,
    by_columns: bool,
}

impl Coding {
    /// This one, unless the other is smaller.
    fn unless_beaten_by(self, other: Coding) -> Coding {
        if other.runs.bits() < self.runs.bits() { other } else { self }
    }
}

/// Runs go along the rows or down the columns, whichever is smaller.
fn pack_runs(cpu: Cpu, solved: &Solved, area: &Area, tight: bool) -> Vec<u8> {
    let stored = solved.legal.part(area).zip(&solved.capture.part(area), |legal, capture| legal & !capture);
    let rows = [solved.values.planes[WIN].part(area), solved.values.planes[NOT_LOSS].part(area), stored];
    let columns = rows.each_ref().map(|plane| plane.transposed(cpu));
    let best = |tight| {
        let along = Coding { runs: runs(cpu, &rows, tight), by_columns: false };
        along.unless_beaten_by(Coding { runs: runs(cpu, &columns, tight), by_columns: true })
    };
    let mut chosen = best(tight);
    if tight && chosen.runs.bits() < SPARSE * rows[0].words.len() as u64 {
        chosen = best(false).unless_beaten_by(chosen);
    }
    chosen.runs.write(chosen.by_columns)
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
pub fn pack_block(cpu: Cpu, metric: Metric, tight: bool, solved: &Solved, area: &Area) -> Vec<u8> {
    match metric {
        Metric::Wdl => pack_runs(cpu, solved, area, tight),
        _ => pack_outcomes(solved, area),
    }
}

/// The blocks of a face, without the positions where the mover must capture.
pub fn pack(
    cpu: Cpu,
    metric: Metric,
    tight: bool,
    size: [usize; 2],
    solved: &Solved,
    go_on: impl Fn() -> Result<()> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let cut = Cut::new(metric, size);
    let block = |number| pack_block(cpu, metric, tight, solved, &cut.area(number));
    (0..cut.blocks()).into_par_iter().map(|number| go_on().map(|()| block(number))).collect()
}

fn unpack_runs(cpu: Cpu, block: &[u8], patch: &Patch) -> Result<Vec<Bits>, Malformed> {
    let code = RunCode::new(block)?;
    let [rows, columns] = patch.area.each_ref().map(Range::len);
    let words = patch.unpack(&code, block)?;
    let plane = |plane: usize| {
        let words = words.iter().map(|pair| pair[plane]).collect();
        if code.by_columns() {
            Bits { width: rows / 64, words }.transposed(cpu)
        } else {
            Bits { width: columns / 64, words }
        }
    };
    Ok(vec![plane(WIN), plane(NOT_LOSS)])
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

/// A face from its blocks, which are numbered from 0.
pub fn unpack<'a>(
    cpu: Cpu,
    metric: Metric,
    whole: Patch,
    block: impl Fn(usize) -> Result<Cow<'a, [u8]>>,
    blame: impl Fn(usize, Malformed) -> Error,
) -> Result<Values> {
    let size = whole.area.each_ref().map(Range::len);
    let cut = Cut::new(metric, size);
    let mut values = Values::zeros(metric, size);
    for number in 0..cut.blocks() {
        let area = cut.area(number);
        let block = block(number)?;
        let patch = Patch { area: area.clone(), ..whole };
        let parts = unpack_block(cpu, metric, &patch, &block).map_err(|cause| blame(number, cause))?;
        values.planes.iter_mut().zip(&parts.planes).for_each(|(plane, part)| plane.set_part(&area, part));
    }
    Ok(values)
}
