//! Setrograde: each shape is solved as four classifiers and a grid, with no search. `docs/method.md` explains it,
//! and `docs/tour.md` follows one shape.
//!
//! | Module | Its job |
//! |---|---|
//! | [`solver`], [`moment`] | Goes through the moments of one trick, and asks for a grid for each |
//! | [`shelf`] | Keeps the grids that later shapes will ask for |
//! | [`workshop`], [`import`] | The operations that make a grid from others, or from a stored solution |
//! | [`draft`], [`rows`], [`classes`] | A grid while it is made: its distinct rows, and the merging of its classes |
//! | [`grid`] | Finished grids |
//! | [`forest`] | Finished classifiers, and the remembered results of operations on them |
//! | [`play`], [`walks`], [`diagram`] | Those operations: taking back a card, products and merges |
//! | [`lanes`], [`eight`], [`slots`], [`pairs`] | Vectors of cells, vectors of edges, and two hash tables |

mod classes;
mod diagram;
mod draft;
mod eight;
mod forest;
mod grid;
mod import;
mod lanes;
#[cfg(test)]
mod long_suits;
mod moment;
mod pairs;
mod play;
mod rows;
mod shelf;
mod slots;
mod solver;
#[cfg(test)]
mod walk_counts;
mod walks;
mod workshop;

use crate::Job;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Level, SetWriter, Tables};
pub(super) use solver::ShapeSolver;

/// What a solver may remember. More than this finds few more repeats, and leaves the processor's cache.
const MOST_REMEMBERED: u64 = 40 << 20;
/// What it may keep for later shapes besides.
const MOST_SHELVED: u64 = 256 << 20;

/// Builds one shard, and returns its summary.
pub(super) fn build(level: Level, smaller: &Tables, solver: &mut ShapeSolver, job: &mut Job) -> Result<Vec<u8>> {
    let shapes = level.shapes(job.shard());
    job.count(0.0, shapes.iter().map(super::lookups::of_shape).sum());
    let saved = job.saved_state().map(SetWriter::read_summary).transpose();
    let mut writer = SetWriter::new(saved.map_err(|cause| job.blame_checkpoint(cause))?)?;
    // Growing vectors can hold twice what they use, and one shape can add much before the next trim.
    let remembered = (job.memory() / 4).min(MOST_REMEMBERED) as usize;
    let shelved = (job.memory() / 6).min(MOST_SHELVED) as usize;
    let mut foreseen = writer.tally().shapes as usize;
    for (done, &shape) in shapes.iter().enumerate().skip(foreseen) {
        if done == foreseen {
            foreseen += solver.foresee(&shapes[done..], shelved);
        }
        let block = solver.solve(shape, smaller, |solution| writer.push(solution))??;
        solver.trim(remembered);
        job.count(shape.states() as f64, 0);
        if let Some(block) = block {
            job.push(block, writer.summary())?;
        }
        job.reached((done + 1) as f64 / shapes.len() as f64)?;
    }
    if let Some(last) = writer.end_block()? {
        job.push(last, writer.summary())?;
    }
    Ok(writer.summary())
}
