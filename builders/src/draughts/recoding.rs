//! From the blocks of a packed file of [format 1](format_1) to today's. Those of values serve as scratch just as they are.

use super::blocks::BLOCKS_A_SECTION;
use super::pack::pack_outcomes;
use crate::{Cpu, Job};
use rayon::prelude::*;
use setrograde_formats::draughts::format_1::{self, PackedFile};
use setrograde_formats::draughts::{Cut, Face, Lists, Metric, Patch, TableId, Tally, Tiling};
use setrograde_formats::{Result, Section};
use std::ops::Range;

/// Some blocks of a face.
pub fn blocks(
    cpu: Cpu,
    id: TableId,
    lists: &Lists,
    file: &PackedFile,
    face: Face,
    numbers: Range<usize>,
) -> Result<Vec<Vec<u8>>> {
    let cut = Cut::new(id.metric(), lists.size(face)?);
    let lists = lists.of_slice(face.slice)?;
    let recode = |number| {
        let old = file.faces.block(file.faces.tiling().first_block(face) + number)?.bytes;
        if id.metric() == Metric::Wdl {
            return Ok(old.into_owned());
        }
        let patch = Patch { rules: id.variant().rules(), lists, bands: face.bands, area: cut.area(number) };
        let size = patch.area.each_ref().map(Range::len);
        Ok(pack_outcomes(cpu, size[1] / 64, &patch.quiet(), &format_1::unpack_distances(size, &old)))
    };
    numbers.into_par_iter().map(recode).collect()
}

/// Writes a table of distances in one shard, and returns its summary.
pub fn write(id: TableId, lists: &Lists, file: &PackedFile, job: &mut Job) -> Result<Vec<u8>> {
    job.finish.content = Some(file.totals.content);
    // The sections of a build have no state, and are cut otherwise.
    if job.saved_state().is_some_and(<[u8]>::is_empty) {
        job.start_afresh();
    }
    let saved = job.saved_state().map(Tally::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
    let mut tallies = saved.unwrap_or(file.totals.tallies.map(Tally::without_bytes));
    let mut sections = Vec::new();
    for face in Tiling::waves(id).flatten().flat_map(Face::with_reverse) {
        let count = Cut::new(id.metric(), lists.size(face)?).blocks();
        let starts = (0..count).step_by(BLOCKS_A_SECTION);
        sections.extend(starts.map(|start| (face, start..count.min(start + BLOCKS_A_SECTION))));
    }
    for (face, numbers) in sections.iter().skip(job.sections()).cloned() {
        job.reached(job.sections() as f64 / sections.len() as f64)?;
        let blocks = blocks(job.cpu(), id, lists, file, face, numbers)?;
        tallies[usize::from(face.slice != id.first())].bytes += blocks.iter().map(Vec::len).sum::<usize>() as u64;
        job.push(Section { blocks, ..Section::default() }, Tally::write(tallies))?;
    }
    Ok(Tally::write(tallies))
}
