//! Writes one table in the engine form, face by face.

use super::arrange::{Arranged, Source, arrange};
use super::memory_for_a_face;
use crate::draughts::pack;
use crate::{Cpu, Job};
use rayon::prelude::*;
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::{Face, Metric, Patch, Place, Slice, TableId, Tables, Tally};
use setrograde_formats::internal::engine::{
    Code, END_PADDING, PAGE, Panel, SliceSummary, Strips, Summary, SymbolCounts,
};
use setrograde_formats::{Malformed, Result, Section};
use std::ops::Range;

/// A slice's code is fitted to at most so many of its panels, in so many rounds. Each round chooses the ends of the runs by
/// the code of the round before.
const SAMPLED_PANELS: usize = 8;
const ROUNDS: usize = 3;

/// The rows and columns of a panel within its face.
type Area = [Range<usize>; 2];

/// How far a table has come. It is saved with each face.
struct Progress {
    summary: Summary,
    /// The bytes that do not yet fill a page.
    last_page: Vec<u8>,
}

impl Progress {
    fn write(&self) -> Vec<u8> {
        [self.summary.write(), self.last_page.clone()].concat()
    }

    fn read(state: &[u8]) -> Result<Progress, Malformed> {
        let mut cursor = Cursor(state);
        Ok(Progress { summary: Summary::read(&mut cursor)?, last_page: cursor.0.into() })
    }

    /// The bytes of all the panels so far.
    fn length(&self) -> usize {
        self.summary.tallies.iter().map(|tally| tally.bytes as usize).sum()
    }

    fn take_full_pages(&mut self) -> Vec<Vec<u8>> {
        let rest = self.last_page.split_off(self.last_page.len() / PAGE * PAGE);
        std::mem::replace(&mut self.last_page, rest).chunks(PAGE).map(Vec::from).collect()
    }
}

/// A panel's area, its entry in the summary less its offset, and its bytes.
struct Written {
    area: Area,
    panel: Panel,
    bytes: Vec<u8>,
}

/// The conversion of one table.
pub struct TableWriter<'a> {
    pub packed: &'a Tables,
    pub id: TableId,
    pub cpu: Cpu,
}

impl TableWriter<'_> {
    fn faces(&self, slice: Slice) -> Result<Vec<Face>> {
        let [movers, opponents] = self.packed.lists().of_slice(slice)?;
        let row = |mover| (0..opponents.bands()).map(move |opponent| Face { slice, bands: [mover, opponent] });
        Ok((0..movers.bands()).flat_map(row).collect())
    }

    fn areas(&self, face: Face) -> Result<Vec<Area>> {
        let [rows, columns] = self.packed.lists().size(face)?.map(Strips::in_band);
        Ok(rows.flat_map(|rows| columns.clone().map(move |columns| [rows.clone(), columns])).collect())
    }

    fn unpack(&self, face: Face, job: &Job) -> Result<Source<'_>> {
        let rules = self.id.variant().rules();
        let lists = self.packed.lists().of_slice(face.slice)?;
        let (shard, tiling) = self.packed.open(Metric::Wdl, face.slice)?;
        let first = tiling.first_block(face);
        let whole =
            Patch { rules, lists, bands: face.bands, area: self.packed.lists().size(face)?.map(|cells| 0..cells) };
        let block = |number| job.go_on().and_then(|()| shard.block(first + number));
        let blame = |number, cause| shard.blame(Some(first + number))(cause);
        Ok(Source {
            rules,
            lists,
            bands: face.bands,
            values: pack::unpack(self.cpu, Metric::Wdl, whole, block, blame)?,
        })
    }

    /// Fits a code to a sample of a slice's panels.
    fn start_slice(&self, slice: Slice, job: &Job) -> Result<SliceSummary> {
        let faces = self.faces(slice)?;
        let mut sample = Vec::new();
        for face in spread_over(&faces, SAMPLED_PANELS) {
            let source = self.unpack(*face, job)?;
            for area in spread_over(&self.areas(*face)?, SAMPLED_PANELS.div_ceil(faces.len())) {
                job.go_on()?;
                sample.extend(arrange(self.cpu, &source, area).changes);
            }
        }
        let mut code = Code::guessed();
        for _ in 0..ROUNDS {
            let mut counts = SymbolCounts::default();
            sample.iter().for_each(|changes| changes.count(&code, &mut counts));
            code = Code::fitted(&counts);
        }
        let [rows, columns] = self.packed.lists().of_slice(slice)?.map(Strips::of);
        Ok(SliceSummary { code, panels: vec![Panel::default(); rows.count() * columns.count()] })
    }

    fn start(&self, job: &Job) -> Result<Progress> {
        let mut tallies = [Tally::default(); 2];
        let mut slices = Vec::new();
        for (tally, slice) in tallies.iter_mut().zip(self.id.slices()) {
            *tally = self.packed.tally(Metric::Wdl, slice)?;
            tally.bytes = 0;
            slices.push(self.start_slice(slice, job)?);
        }
        Ok(Progress { summary: Summary { tallies, slices }, last_page: Vec::new() })
    }

    fn write_face(&self, face: Face, code: &Code, at_a_time: usize, job: &Job) -> Result<Vec<Written>> {
        let source = self.unpack(face, job)?;
        let write = |area: &Area| {
            let Arranged { panel, changes, ranks } = arrange(self.cpu, &source, area);
            Written {
                area: area.clone(),
                panel,
                bytes: changes.map(|changes| changes.write(code, &ranks)).unwrap_or_default(),
            }
        };
        let mut written = Vec::new();
        for areas in self.areas(face)?.chunks(at_a_time) {
            job.go_on()?;
            written.par_extend(areas.par_iter().map(write));
        }
        Ok(written)
    }

    /// Puts the panels of a face after those before.
    fn add_face(&self, face: Face, panels: Vec<Written>, progress: &mut Progress) -> Result<()> {
        let slice = usize::from(face.slice != self.id.first());
        let strips = self.packed.lists().of_slice(face.slice)?.map(Strips::of);
        for Written { area, panel, bytes } in panels {
            let [row, column] =
                [0, 1].map(|side| strips[side].holding(Place { band: face.bands[side], offset: area[side].start }));
            let offset = if bytes.is_empty() { 0 } else { progress.length() };
            progress.summary.slices[slice].panels[row * strips[1].count() + column] = panel.at(offset);
            progress.summary.tallies[slice].bytes += bytes.len() as u64;
            progress.last_page.extend(bytes);
        }
        Ok(())
    }

    /// Writes the table, a section for each face, and returns its summary.
    pub fn write(&self, job: &mut Job) -> Result<Vec<u8>> {
        job.copy_content_of(self.packed.open(Metric::Wdl, self.id.first())?.0.header());
        let mut progress = match job.saved_state() {
            Some(state) => Progress::read(state).map_err(|cause| job.blame_checkpoint(cause))?,
            None => self.start(job)?,
        };
        let faces = self.id.slices().map(|slice| self.faces(slice)).collect::<Result<Vec<_>>>()?.concat();
        let positions: u64 = progress.summary.tallies.iter().map(Tally::positions).sum();
        // The threads go to faces if there are many, and else to the panels of one.
        let threads =
            ((job.memory() as f64 / memory_for_a_face(self.id)) as usize).clamp(1, rayon::current_num_threads());
        let panels_at_a_time = threads.div_ceil(faces.len());
        for group in faces.get(job.sections()..).unwrap_or_default().chunks(threads) {
            let code = |face: &Face| &progress.summary.slices[usize::from(face.slice != self.id.first())].code;
            let written: Vec<_> =
                group.par_iter().map(|face| self.write_face(*face, code(face), panels_at_a_time, job)).collect();
            for (&face, panels) in group.iter().zip(written) {
                self.add_face(face, panels?, &mut progress)?;
                let is_last = job.sections() + 1 == faces.len();
                if is_last {
                    progress.last_page.extend([0; END_PADDING]);
                }
                let mut blocks = progress.take_full_pages();
                if is_last && !progress.last_page.is_empty() {
                    blocks.push(std::mem::take(&mut progress.last_page));
                }
                job.count(positions as f64 / faces.len() as f64, 0);
                job.push(Section { blocks, ..Section::default() }, progress.write())?;
            }
            job.reached(job.sections() as f64 / faces.len() as f64)?;
        }
        Ok(progress.summary.write())
    }
}

/// Up to so many of some items, spread over them all. Steps of the golden ratio do not fall in with the rows of a grid.
fn spread_over<T>(items: &[T], most: usize) -> Vec<&T> {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    if items.len() <= most {
        return items.iter().collect();
    }
    let item = |step: u32| &items[((u64::from(step.wrapping_mul(GOLDEN_RATIO)) * items.len() as u64) >> 32) as usize];
    (1..=most as u32).map(item).collect()
}
