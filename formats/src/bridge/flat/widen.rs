//! One shape's sets in place, as [widening](crate::bridge::widen) reads them: many small reads from a few short stretches.

use super::read::offset;
use super::short::{self, SHORT};
use super::{GRID, OFFSET_BITS, Reader, Record};
use crate::bridge::widen::{Place, RUN, Sets, Widening};
use crate::bridge::{Shape, Word};
use crate::pages::Stretch;

/// An array of numbers.
struct Numbers<'a> {
    bytes: Stretch<'a>,
    /// Each has two to this power of bytes.
    width: u32,
    mask: u32,
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    fn new(reader: &'a Reader, reference: u32) -> Numbers<'a> {
        let width = reference >> OFFSET_BITS;
        let mask = [0xff, 0xffff, u32::MAX, 0][width as usize];
        Numbers { bytes: reader.pages.stretch(offset(reference)), width, mask }
    }

    #[inline(always)]
    fn get(&self, number: u64) -> Option<u32> {
        Some(self.bytes.word(number << self.width, 1 << self.width)? as u32 & self.mask)
    }
}

pub struct InPlace<'a> {
    reader: &'a Reader<'a>,
    shape: Shape,
    record: Record,
    /// Unless each choice has a row of its own.
    row_numbers: Option<Numbers<'a>>,
    cells: Stretch<'a>,
}

impl<'a> InPlace<'a> {
    #[inline(always)]
    pub fn new(reader: &'a Reader, shape: Shape) -> Option<InPlace<'a>> {
        let at = reader.find(&shape)?;
        let record = reader.record(at)?;
        let numbers = Some((record.grid >> 32) as u32).filter(|&numbers| numbers != 0 && !record.is_inline);
        let cells = if record.is_inline { at + GRID } else { offset(record.grid as u32) };
        let row_numbers = numbers.map(|numbers| Numbers::new(reader, numbers));
        reader.prefetch_classifiers(&record);
        // Most of each array will be read.
        for (start, lines) in [(offset(record.classifiers[0]), 5), (offset(numbers.unwrap_or(0)), 3), (cells, 8)] {
            (0..lines).for_each(|line| reader.pages.prefetch(start + 64 * line));
        }
        Some(InPlace { reader, shape, record, row_numbers, cells: reader.pages.stretch(cells) })
    }
}

impl Sets for InPlace<'_> {
    #[inline(always)]
    fn middle_dimensions(&self) -> [u32; 2] {
        [self.record.dimensions[1] as u32, self.record.dimensions[2] as u32]
    }

    #[inline(always)]
    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]> {
        self.reader.classes_of(&self.record, self.shape.suits(), words)
    }

    #[inline(always)]
    fn climb(&self, suit: usize, word: Word, widening: &mut Widening<Self>) -> Option<u8> {
        let classifier = self.record.classifiers[suit];
        let lengths = self.shape.suits()[suit];
        let has_one_class = classifier == 0;
        if has_one_class {
            return Some(0);
        }
        if lengths.total() > SHORT {
            let edges = Numbers::new(self.reader, classifier);
            let edge = |node: u32, seat: usize| Some(edges.get(4 * u64::from(node) + seat as u64)?.rotate_right(1));
            return widening.climb_diagram(edge, Place { node: 0, left: lengths }, word);
        }

        let runs = short::ranks_under(word, lengths);
        let mut copy = None;
        let classes = self.reader.short_classes(classifier, runs[0].end, &mut copy)?;
        // The last card is always free, since the others say who holds it.
        for depth in (0..lengths.total().saturating_sub(1)).rev() {
            let run = runs[usize::from(depth)];
            if !widening.admits_all(classes.get(run.first..run.end)?)? {
                return Some(depth + 1);
            }
            widening.keep();
        }
        Some(0)
    }

    #[inline(always)]
    fn row(&self, choice: u32) -> Option<u32> {
        self.row_numbers.as_ref().map_or(Some(choice), |numbers| numbers.get(choice.into()))
    }

    #[inline(always)]
    fn run(&self, row: u32, first_class: u32) -> Option<u64> {
        let width = self.record.dimensions[0] as u32;
        let cell = u64::from(row) * u64::from(width) + u64::from(first_class);
        let count = width.saturating_sub(first_class).min(RUN) as usize;
        let skipped = (cell % 2) as usize;
        Some(self.cells.word(cell / 2, (skipped + count).div_ceil(2))? >> (4 * skipped))
    }
}
