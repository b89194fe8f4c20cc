//! From the blocks of a packed file of [format 1](format_1) to today's. Those of values serve as scratch just as they are.
//!
//! That format has no histograms, so distances are counted on the way. Those of captures are not stored: to the end of the game
//! they follow from the smaller tables, and to a conversion they are one ply.

use super::bits::Bits;
use super::blocks::BLOCKS_A_SECTION;
use super::histogram::histogram;
use super::pack::pack_outcomes;
use super::solved::Values;
use crate::{Cpu, Job};
use rayon::prelude::*;
use setrograde_formats::draughts::format_1::{self, PackedFile};
use setrograde_formats::draughts::{
    Bin, Cut, Face, Histogram, Metric, Outcome, Patch, Place, TableId, Tables, Tally, Tiling, Wdl,
};
use setrograde_formats::{Cache, Result, Section};
use setrograde_games::draughts::{Position, squares};
use std::ops::Range;

/// The most bytes of the smaller tables that are kept unpacked. Neighbouring blocks read much the same ones.
const MOST_KEPT: u64 = 1 << 28;

/// The other tables that must be in today's format before one is recoded.
pub fn needs(id: TableId) -> Vec<TableId> {
    let mut tables = if id.metric() == Metric::Dtw { id.reach(Metric::Dtw) } else { Vec::new() };
    tables.retain(|table| table.first().pieces() < id.first().pieces());
    tables
}

/// Counts at one ply what the histograms of distances to a conversion lack, which is the captures of any blocks that were recoded.
pub fn with_conversions(id: TableId, mut tallies: [Tally; 2]) -> [Tally; 2] {
    for tally in tallies.iter_mut().filter(|_| id.metric() == Metric::Dtc) {
        let counted = tally.histogram.total();
        let wins = tally.wins.saturating_sub(counted.wins);
        let losses = tally.losses.saturating_sub(counted.losses);
        tally.histogram.count_both(1, Bin { wins, losses });
    }
    tallies
}

/// Recodes the blocks of one file.
pub struct Recoder<'a> {
    cpu: Cpu,
    id: TableId,
    file: &'a PackedFile,
    tables: Tables,
}

impl<'a> Recoder<'a> {
    pub fn new(id: TableId, file: &'a PackedFile, job: &Job) -> Recoder<'a> {
        let cache = Cache::new(MOST_KEPT.min(job.memory() / 2) as usize);
        Recoder { cpu: job.cpu(), id, file, tables: Tables::new(id.variant(), job.store.directory().clone(), cache) }
    }

    /// The distance to the end of a position with a capture, or of one that captures lead to.
    fn outcome(&self, position: &Position) -> Result<Outcome> {
        if position.is_over() {
            return Ok(Outcome {
                wdl: if position.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss },
                plies: 0,
            });
        } else if !position.must_capture() {
            return self.tables.scanned_distances(Metric::Dtw).scanned_ignoring_captures(position.sides(), true);
        }
        let mut best = Ok(Outcome { wdl: Wdl::Loss, plies: 0 });
        position.for_each_route(|played| {
            if let Ok(so_far) = best {
                best = self.outcome(&position.play_unchecked(played)).map(|reply| so_far.max(reply.a_ply_earlier()));
            }
        });
        best
    }

    fn count_captures(&self, patch: &Patch, quiet: &Bits, histogram: &mut Histogram) -> Result<()> {
        let [movers, opponents] = [0, 1].map(|side| {
            let start = Place { band: patch.bands[side], offset: patch.area[side].start };
            patch.lists[side].iter_from(start).take(patch.area[side].len()).collect::<Vec<_>>()
        });
        for (word, legal) in patch.without_captures([false; 2], 1).into_iter().enumerate() {
            for lane in squares(legal & !quiet.words[word]) {
                let white = opponents[word % quiet.width * 64 + lane].turned(patch.rules.board);
                let position = Position::black_to_move_unchecked(self.id.variant(), movers[word / quiet.width], white);
                histogram.count(self.outcome(&position)?, 1);
            }
        }
        Ok(())
    }

    fn block(&self, face: Face, number: usize) -> Result<(Vec<u8>, Histogram)> {
        let Recoder { cpu, id, file, tables } = self;
        let old = file.faces.block(file.faces.tiling().first_block(face) + number)?.bytes;
        if id.metric() == Metric::Wdl {
            return Ok((old.into_owned(), Histogram::default()));
        }
        let area = Cut::new(id.metric(), tables.lists().size(face)?).area(number);
        let size = area.each_ref().map(Range::len);
        let patch =
            Patch { rules: id.variant().rules(), lists: tables.lists().of_slice(face.slice)?, bands: face.bands, area };
        let quiet = Bits { width: size[1] / 64, words: patch.quiet() };
        let words = format_1::unpack_distances(size, &old);
        let mut histogram = histogram(*cpu, &Values::of_outcomes(quiet.width, &words), &quiet);
        if id.metric() == Metric::Dtw {
            self.count_captures(&patch, &quiet, &mut histogram)?;
        }
        Ok((pack_outcomes(*cpu, quiet.width, &quiet.words, &words), histogram))
    }

    /// Some blocks of a face, and a tally with only their bytes and their histogram.
    pub fn blocks(&self, face: Face, numbers: Range<usize>) -> Result<(Section, Tally)> {
        let recoded: Vec<_> = numbers.into_par_iter().map(|number| self.block(face, number)).collect::<Result<_>>()?;
        let mut section = Section::default();
        let mut tally = Tally::default();
        for (block, histogram) in recoded {
            tally.bytes += block.len() as u64;
            tally.histogram.add(&histogram);
            section.blocks.push(block);
        }
        Ok((section, tally))
    }
}

/// Writes a table of distances in one shard, and returns its summary.
pub fn write(id: TableId, file: &PackedFile, job: &mut Job) -> Result<Vec<u8>> {
    job.finish.content = Some(file.totals.content);
    // The sections of a build have no state, and are cut otherwise.
    if job.saved_state().is_some_and(<[u8]>::is_empty) {
        job.start_afresh();
    }
    let saved = job.saved_state().map(Tally::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
    let mut tallies = saved.unwrap_or(file.totals.tallies.clone().map(Tally::without_bytes));
    let recoder = Recoder::new(id, file, job);
    let mut sections = Vec::new();
    for face in Tiling::waves(id).flatten().flat_map(Face::with_reverse) {
        let count = Cut::new(id.metric(), recoder.tables.lists().size(face)?).blocks();
        let starts = (0..count).step_by(BLOCKS_A_SECTION);
        sections.extend(starts.map(|start| (face, start..count.min(start + BLOCKS_A_SECTION))));
    }
    for (face, numbers) in sections.iter().skip(job.sections()).cloned() {
        job.reached(job.sections() as f64 / sections.len() as f64)?;
        let (section, tally) = recoder.blocks(face, numbers)?;
        tallies[usize::from(face.slice != id.first())].add(tally);
        job.push(section, Tally::write(tallies.clone()))?;
    }
    Ok(Tally::write(with_conversions(id, tallies)))
}
