//! Writes a shard of values, panel by panel, from the solved faces of its table.

mod arrange;
mod likeness;
mod pages;

pub use pages::LastPage;

use super::solved::Values;
use super::{cost, pack};
use crate::Job;
use crate::cpu::vectorised;
use arrange::{Arranged, arrange};
use rayon::prelude::*;
use setrograde_formats::bytes::Cursor;
use setrograde_formats::draughts::scratch::{SolvedFaces, Totals};
use setrograde_formats::draughts::values::{Changes, Code, Panel, Panels, SIDE, Summary, SymbolCounts};
use setrograde_formats::draughts::{Cut, Lists, Metric, Patch, Split, TableId, Tally};
use setrograde_formats::{Malformed, Result, Section};
use std::collections::BTreeMap;

/// A slice's code is fitted to at most so many of its panels, in so many rounds. Each round chooses the ends of the runs by
/// the code of the round before.
const SAMPLED_PANELS: usize = 8;
const ROUNDS: usize = 3;
/// Panels differ in cost, so each thread is given several between two waits for the others.
const PANELS_A_THREAD: usize = 4;

/// How far a shard has come. It is saved with each panel.
struct Progress {
    summary: Summary,
    last_page: LastPage,
}

impl Progress {
    fn start(id: TableId, totals: Totals) -> Progress {
        let tallies = totals.tallies.map(Tally::without_bytes);
        let codes = id.slices().map(|_| Code::guessed()).collect();
        Progress { summary: Summary { tallies, codes, panels: Vec::new() }, last_page: LastPage::default() }
    }

    fn write(&self) -> Vec<u8> {
        [self.summary.write(), self.last_page.0.clone()].concat()
    }

    fn read(state: &[u8]) -> Result<Progress, Malformed> {
        let mut cursor = Cursor(state);
        Ok(Progress { summary: Summary::read(&mut cursor)?, last_page: LastPage(cursor.0.into()) })
    }

    /// Puts a panel of a slice after those before. Returns the pages that it has filled, or all if it `is_last`.
    fn add(&mut self, slice: usize, panel: Panel, bytes: Vec<u8>, is_last: bool) -> Vec<Vec<u8>> {
        self.summary.push(slice, panel, bytes.len());
        let mut pages = self.last_page.add(&bytes);
        if is_last {
            pages.extend(self.last_page.end());
        }
        pages
    }
}

vectorised! {
    fn count_symbols(cpu, changes: &Changes, code: &Code, counts: &mut SymbolCounts) {
        changes.count(code, counts);
    }
}

vectorised! {
    fn coded(cpu, changes: &Changes, code: &Code, ranks: &[u16]) -> Vec<u8> {
        changes.write(code, ranks)
    }
}

/// Makes the panels of one table, which it knows by their numbers.
struct Arranger<'a> {
    id: TableId,
    panels: Panels,
    lists: &'a Lists,
    faces: &'a SolvedFaces,
    /// How many there is memory to arrange at a time.
    threads: usize,
}

impl Arranger<'_> {
    fn arrange(&self, number: usize, job: &Job) -> Result<Arranged> {
        let rules = self.id.variant().rules();
        let (face, corner) = self.panels.corner(number);
        let lists = self.lists.of_slice(face.slice)?;
        let size = self.lists.size(face)?;
        let area = [0, 1].map(|side| corner[side]..size[side].min(corner[side] + SIDE));
        let mut values = Values::zeros(Metric::Wdl, [area[0].len(), area[1].len()]);
        let cut = Cut::new(Metric::Wdl, size);
        for in_face in 0..cut.blocks() {
            let patch = Patch { rules, lists, bands: face.bands, area: cut.area(in_face) };
            if patch.area.iter().zip(&area).all(|(block, panel)| block.start < panel.end && panel.start < block.end) {
                job.go_on()?;
                let block = self.faces.block(self.faces.tiling().first_block(face) + in_face)?;
                let part = pack::unpack_block(job.cpu(), Metric::Wdl, &patch, &block.bytes).map_err(block.blame())?;
                values.paste(corner, &part, [patch.area[0].start, patch.area[1].start]);
            }
        }
        Ok(arrange(job.cpu(), &Patch { rules, lists, bands: face.bands, area }, values))
    }

    /// What `make` gives for each of some items, in order.
    fn on_threads<T: Send, R: Send>(&self, items: Vec<T>, make: impl Fn(T) -> Result<R> + Sync) -> Result<Vec<R>> {
        let share =
            if self.threads < rayon::current_num_threads() { items.len().div_ceil(self.threads).max(1) } else { 1 };
        items.into_par_iter().with_min_len(share).with_max_len(share).map(&make).collect()
    }

    /// Fits a code to a sample of a slice's panels. Gives those too, since in a small table they are most of the work.
    fn fit(&self, slice: usize, job: &Job) -> Result<(Code, BTreeMap<usize, Arranged>)> {
        let faces = self.panels.a_slice() / self.panels.a_face();
        let first_of = |face| slice * self.panels.a_slice() + face * self.panels.a_face();
        let in_faces = spread_over(self.panels.a_face(), SAMPLED_PANELS.div_ceil(faces));
        let sampled_faces = spread_over(faces, SAMPLED_PANELS).into_iter();
        let numbers: Vec<usize> =
            sampled_faces.flat_map(|face| in_faces.iter().map(move |panel| first_of(face) + panel)).collect();
        let sample = self.on_threads(numbers, |number| Ok((number, self.arrange(number, job)?)))?;
        let mut code = Code::guessed();
        for _ in 0..ROUNDS {
            let mut counts = SymbolCounts::default();
            sample
                .iter()
                .filter_map(|(_, panel)| panel.changes.as_ref())
                .for_each(|changes| count_symbols(job.cpu(), changes, &code, &mut counts));
            code = Code::fitted(&counts);
        }
        Ok((code, sample.into_iter().collect()))
    }
}

/// How many panels a job has the memory and the threads to arrange at a time.
fn threads(id: TableId, job: &Job) -> usize {
    ((job.memory() as f64 / cost::of_panel(id)) as usize).clamp(1, rayon::current_num_threads())
}

/// The memory in which a job writes its shard.
pub fn memory(id: TableId, job: &Job) -> f64 {
    cost::of_sample(id) + threads(id, job) as f64 * cost::of_panel(id)
}

/// Writes the job's shard, a section for each panel, and returns its summary.
pub fn write(id: TableId, lists: &Lists, faces: &SolvedFaces, totals: Totals, job: &mut Job) -> Result<Vec<u8>> {
    job.finish.content = Some(totals.content);
    job.finish.is_aligned = true;
    // The sections of a copy from an old file are pages, and have no state.
    if job.saved_state().is_some_and(<[u8]>::is_empty) {
        job.start_afresh();
    }
    let saved = job.saved_state().map(Progress::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
    let mut progress = saved.unwrap_or_else(|| Progress::start(id, totals));
    let panels = Panels::of(id);
    let threads = threads(id, job);
    let arranger = Arranger { id, panels, lists, faces, threads };
    let own = Split { items: panels.count(), shards: job.header().shards as usize }.range(job.shard());
    for slice in 0..id.slices().count() {
        let first = own.start.max(slice * panels.a_slice());
        let left: Vec<usize> =
            (first.max(own.start + job.sections())..own.end.min((slice + 1) * panels.a_slice())).collect();
        let mut sample = BTreeMap::new();
        if left.first() == Some(&first) {
            (progress.summary.codes[slice], sample) = arranger.fit(slice, job)?;
        }
        for numbers in left.chunks(PANELS_A_THREAD * threads) {
            let code = &progress.summary.codes[slice];
            let items = numbers.iter().map(|number| (*number, sample.remove(number))).collect();
            let written = arranger.on_threads(items, |(number, sampled)| {
                let Arranged { panel, changes, ranks } = sampled.map_or_else(|| arranger.arrange(number, job), Ok)?;
                Ok((panel, changes.map(|changes| coded(job.cpu(), &changes, code, &ranks)).unwrap_or_default()))
            })?;
            for (panel, bytes) in written {
                let blocks = progress.add(slice, panel, bytes, job.sections() + 1 == own.len());
                job.push(Section { blocks, ..Section::default() }, progress.write())?;
            }
            job.reached(job.sections() as f64 / own.len() as f64)?;
        }
    }
    Ok(progress.summary.write())
}

/// Up to so many of the numbers below `count`, spread over them all. Steps of the golden ratio do not fall in with the rows
/// of a grid.
fn spread_over(count: usize, most: usize) -> Vec<usize> {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    if count <= most {
        return (0..count).collect();
    }
    (1..=most as u32).map(|step| ((u64::from(step.wrapping_mul(GOLDEN_RATIO)) * count as u64) >> 32) as usize).collect()
}
