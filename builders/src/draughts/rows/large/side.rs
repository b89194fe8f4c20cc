//! One face of a large tile, and the files that save it while it is solved.
//!
//! A face is saved in *sheets* of whole strips. A sheet is written whole once, and after that its quiet cells go to a
//! second file, which each save replaces. What is known of a cell stays true, so sheets from different moments fit
//! together: a kill between two of them spoils nothing, and nor does a second builder.

use super::block::{Block, Distances};
use super::journal::Journal;
use super::matrix::Matrix;
use super::output::Output;
use crate::draughts::bits::Bits;
use crate::draughts::cost::{self, Thresholds};
use crate::draughts::pack::Area;
use crate::draughts::rows::score::PLAIN;
use crate::draughts::rows::strips::rows_a_strip;
use crate::draughts::solved::Values;
use crate::draughts::workplace::Workplace;
use setrograde_formats::bytes::{Cursor, put_number};
use setrograde_formats::draughts::{Face, LONGEST};
use setrograde_formats::{Malformed, Result};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

/// In place of a ply: the tile is solved.
pub const SOLVED: u16 = LONGEST + 1;
/// A sheet is about so much [work](cost::work_of_cell): under a second's.
const SHEET: f64 = 1e8;

/// What is on the disk of one sheet.
#[derive(Default)]
struct Sheet {
    /// Whether it has been written whole.
    is_written: AtomicBool,
    /// Whether its files have all that is in memory.
    is_saved: AtomicBool,
    /// Its files have every cell that is decided before this ply.
    ply: AtomicU16,
}

/// The two files of a sheet.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Whole,
    Quiet,
}

pub struct Side {
    /// 0 or 1: its place in the tile.
    number: usize,
    pub face: Face,
    pub matrix: Matrix,
    pub rows_a_strip: usize,
    /// For each strip, whether the matrix has its exits.
    pub is_scored: Vec<AtomicBool>,
    strips_a_sheet: usize,
    sheets: Vec<Sheet>,
    pub journal: Option<Journal>,
    pub output: Output,
}

impl Side {
    /// With whatever an earlier run saved of it.
    pub fn open(workplace: &Workplace, large: Thresholds, number: usize, face: Face) -> Result<Side> {
        let size = workplace.size(face)?;
        let rows_a_strip = rows_a_strip(size[1]);
        let strips = size[0].div_ceil(rows_a_strip);
        let work_a_strip = (rows_a_strip * size[1]) as f64 * cost::work_of_cell(workplace.id);
        let distances = large.distances(workplace.id);
        let has_journal = distances == Distances::InJournal;
        let sheet = if has_journal { large.cells_a_sheet() * cost::work_of_cell(workplace.id) } else { SHEET };
        let strips_a_sheet = (sheet / work_a_strip).ceil().max(1.0) as usize;
        let side = Side {
            number,
            face,
            matrix: Matrix::new(distances, size),
            rows_a_strip,
            is_scored: (0..strips).map(|_| AtomicBool::new(false)).collect(),
            strips_a_sheet,
            sheets: (0..strips.div_ceil(strips_a_sheet)).map(|_| Sheet::default()).collect(),
            journal: has_journal.then(|| Journal::new(number, strips_a_sheet * rows_a_strip)),
            output: Output::open(workplace, number, face)?,
        };
        workplace.crew.run(0..side.sheets.len(), &|sheet| {
            side.load(workplace, sheet);
            workplace.go_on()
        })?;
        Ok(side)
    }

    pub fn sheets(&self) -> usize {
        self.sheets.len()
    }

    /// An area of one plane of the final values.
    pub fn plane(&self, workplace: &Workplace, place: usize, area: &Area) -> Result<Bits> {
        match &self.journal {
            Some(journal) if place >= PLAIN => journal.plane(workplace, &self.matrix, place, area),
            _ => Ok(self.matrix.plane(place, area)),
        }
    }

    /// An area of the final values.
    pub fn values(&self, workplace: &Workplace, area: &Area) -> Result<Values> {
        let planes = (0..Values::planes(workplace.id.metric())).map(|place| self.plane(workplace, place, area));
        Ok(Values { planes: planes.collect::<Result<_>>()? })
    }

    /// The rows of some strips.
    pub fn rows(&self, strips: Range<usize>) -> Range<usize> {
        strips.start * self.rows_a_strip..self.matrix.size[0].min(strips.end * self.rows_a_strip)
    }

    fn strips(&self, sheet: usize) -> Range<usize> {
        sheet * self.strips_a_sheet..self.is_scored.len().min((sheet + 1) * self.strips_a_sheet)
    }

    /// The name of a sheet's file. It says which rows it has, so another way to cut the face could not mistake it.
    fn name(&self, sheet: usize, form: Form) -> String {
        let rows = self.rows(self.strips(sheet));
        let form = if form == Form::Whole { "whole" } else { "quiet" };
        format!("face-{}-{form}-{}-to-{}", self.number, rows.start, rows.end)
    }

    /// Reads one of a sheet's files into the matrix, and returns its ply if the file is sound.
    fn read(&self, workplace: &Workplace, sheet: usize, form: Form) -> Option<u16> {
        let mut numbers = self.matrix.numbers(&self.rows(self.strips(sheet)));
        let read = if form == Form::Whole { Block::read_whole } else { Block::read_quiet };
        let take = |bytes: Vec<u8>| {
            let number = numbers.next().ok_or(Malformed("there are too many blocks"))?;
            read(self.matrix.numbered(number).get(), &bytes)
        };
        let summary = workplace.job.interim().load(&self.name(sheet, form), Block::MOST_BYTES, take)?;
        let ply = Cursor(&summary).at_most(SOLVED.into()).ok()?;
        numbers.is_empty().then_some(ply as u16)
    }

    fn load(&self, workplace: &Workplace, number: usize) {
        let Some(ply_of_whole) = self.read(workplace, number, Form::Whole) else { return };
        // A second file that fails part way may have changed some blocks, to those of any moment.
        let has_second_file = workplace.job.interim().has(&self.name(number, Form::Quiet));
        let ply = if has_second_file { self.read(workplace, number, Form::Quiet) } else { Some(ply_of_whole) };
        let Some(ply) = ply else { return };
        self.is_scored[self.strips(number)].iter().for_each(|is_scored| is_scored.store(true, Relaxed));
        self.note_saved(number, ply);
    }

    fn note_saved(&self, sheet: usize, ply: u16) {
        self.sheets[sheet].is_written.store(true, Relaxed);
        self.sheets[sheet].is_saved.store(true, Relaxed);
        self.sheets[sheet].ply.store(ply, Relaxed);
    }

    pub fn share_scored(&self) -> f64 {
        self.is_scored.iter().filter(|is_scored| is_scored.load(Relaxed)).count() as f64 / self.is_scored.len() as f64
    }

    /// The first ply that some sheet's file lacks.
    pub fn saved_ply(&self) -> u16 {
        self.sheets.iter().map(|sheet| sheet.ply.load(Relaxed)).min().unwrap_or(0)
    }

    /// Says that cells anywhere in the face may have been decided since it was saved.
    pub fn note_change(&self) {
        self.sheets.iter().for_each(|sheet| sheet.is_saved.store(false, Relaxed));
    }

    /// Saves the sheets whose exits are scored, and what has been packed. Every ply before this one is finished.
    pub fn save(&self, workplace: &Workplace, ply: u16) -> Result<()> {
        workplace.crew.run(0..self.sheets.len(), &|number| -> Result<()> {
            let sheet = &self.sheets[number];
            let is_scored = self.is_scored[self.strips(number)].iter().all(|is_scored| is_scored.load(Relaxed));
            let is_in_journal = self.journal.is_some() && sheet.is_written.load(Relaxed);
            if !is_scored || is_in_journal || sheet.is_saved.load(Relaxed) && sheet.ply.load(Relaxed) >= ply {
                return Ok(());
            }
            let mut summary = Vec::new();
            put_number(&mut summary, ply.into());
            let blocks = self.matrix.numbers(&self.rows(self.strips(number)));
            let interim = workplace.job.interim();
            if sheet.is_written.load(Relaxed) {
                let blocks = blocks.map(|block| self.matrix.numbered(block).get().write_quiet());
                interim.save(&self.name(number, Form::Quiet), summary, blocks)?;
            } else {
                // Any second file is damaged, or has lost the first.
                interim.discard(&self.name(number, Form::Quiet));
                let blocks = blocks.map(|block| self.matrix.numbered(block).get().write_whole());
                interim.compressing().save(&self.name(number, Form::Whole), summary, blocks)?;
            }
            self.note_saved(number, ply);
            Ok(())
        })?;
        self.output.save(workplace)
    }
}
