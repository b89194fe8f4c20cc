//! Setrograde: each shape is solved as four classifiers and a grid, with no search. `docs/method.md` explains it.

mod classes;
mod diagram;
mod eight;
mod forest;
mod grid;
mod lanes;
mod play;
mod rows;
mod slots;
mod solver;
mod walks;

use crate::Job;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Level, SetWriter, Tables};
pub(super) use solver::Solver;

/// What a solver may remember. More than this finds few more repeats, and leaves the processor's cache.
fn most_remembered(level: Level) -> u64 {
    if level.tricks < 6 { 48 << 20 } else { 160 << 20 }
}

/// Builds one shard, and returns its summary.
pub(super) fn build(level: Level, smaller: &Tables, solver: &mut Solver, job: &mut Job) -> Result<Vec<u8>> {
    let shapes = level.shapes(job.shard());
    let saved = job.saved_state().map(SetWriter::read_summary).transpose();
    let mut writer = SetWriter::new(saved.map_err(|cause| job.blame_checkpoint(cause))?)?;
    // Growing vectors can hold twice what they use, and one shape can add much before the next trim.
    let remembered = (job.memory() / 3).min(most_remembered(level)) as usize;
    for (done, &shape) in shapes.iter().enumerate().skip(writer.tally().shapes as usize) {
        let before = solver.operations();
        let block = solver.solve(shape, smaller, |solution| writer.push(solution))??;
        solver.trim(remembered);
        job.count(shape.states() as f64, solver.operations() - before);
        if let Some(block) = block {
            job.push(block, writer.summary())?;
        }
        job.reached((done + 1) as f64 / shapes.len() as f64)?;
    }
    let last = writer.end_block()?;
    last.into_iter().try_for_each(|block| job.push(block, writer.summary()))?;
    Ok(writer.summary())
}
