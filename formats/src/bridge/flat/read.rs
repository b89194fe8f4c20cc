//! Probing in place. Every offset is untrusted: a bad one gives `None`.

use super::short::{self, SHORT};
use super::{Hash, INLINE, OFFSET_BITS, RECORD, RECORDS};
use crate::bridge::{Ending, LEAF, Lengths, Shape, Word};
use crate::pages::{LONGEST_SPAN, Pages};

/// No grid has so many, and a sum of a few such offsets cannot overflow.
const MOST_CELLS: usize = 1 << (usize::BITS - 2);

/// What a shard says of one shape.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub(super) classifiers: [u32; 4],
    /// The classes of the first three suits.
    pub(super) dimensions: [usize; 3],
    pub(super) is_inline: bool,
    /// The cells, or where they and the row numbers are.
    pub(super) grid: u64,
}

pub struct Reader<'a> {
    pub pages: Pages<'a>,
    pub hash: Hash,
}

#[inline(always)]
pub(super) fn offset(reference: u32) -> usize {
    4 * (reference % (1 << OFFSET_BITS)) as usize
}

impl Reader<'_> {
    /// Where a shape's record is.
    #[inline(always)]
    pub fn find(&self, shape: &Shape) -> Option<usize> {
        let seed = self.pages.read(self.hash.seeds() + 2 * self.hash.bucket(shape.key()))?;
        Some(RECORDS + RECORD * self.hash.slot(shape.key(), u16::from_le_bytes(seed)))
    }

    #[inline(always)]
    pub fn record(&self, at: usize) -> Option<Record> {
        let bytes: [u8; RECORD] = self.pages.read(at)?;
        let words: [u32; 8] = std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        Some(Record {
            classifiers: [words[0], words[1], words[2], words[3]],
            dimensions: [(words[4] & !INLINE) as usize, words[5] as usize & 0xffff, words[5] as usize >> 16],
            is_inline: words[4] & INLINE != 0,
            grid: u64::from(words[6]) | u64::from(words[7]) << 32,
        })
    }

    /// An entry of an array of numbers.
    #[inline(always)]
    fn entry(&self, reference: u32, number: usize) -> Option<u32> {
        let width = reference >> OFFSET_BITS;
        let at = offset(reference) + (number << width);
        let word = u32::from_le_bytes(self.pages.read(at & !3)?) >> (8 * (at % 4));
        Some(word & [0xff, 0xffff, u32::MAX, 0][width as usize])
    }

    /// An edge of a long suit's classifier, with the bit [`LEAF`] as in memory. The root is node 0.
    #[inline(always)]
    fn edge(&self, classifier: u32, node: u32, seat: usize) -> Option<u32> {
        if classifier == 0 {
            return Some(LEAF);
        }
        self.entry(classifier, 4 * node as usize + seat).map(|edge| edge.rotate_right(1))
    }

    /// Every [`edge`](Self::edge) of a node.
    #[inline(always)]
    pub(super) fn edges(&self, classifier: u32, node: u32) -> Option<[u32; 4]> {
        let at = offset(classifier) + ((4 * node as usize) << (classifier >> OFFSET_BITS));
        let word = |number: usize| self.pages.read::<4>(at + 4 * number);
        let edges = match classifier >> OFFSET_BITS {
            0 => word(0)?.map(u32::from),
            1 => {
                let [[a, b, c, d], [e, f, g, h]] = [word(0)?, word(1)?];
                [[a, b], [c, d], [e, f], [g, h]].map(|half| u16::from_le_bytes(half).into())
            }
            2 => [word(0)?, word(1)?, word(2)?, word(3)?].map(u32::from_le_bytes),
            _ => return None,
        };
        Some(edges.map(|edge| edge.rotate_right(1)))
    }

    /// The class of every word of a short suit, by rank.
    pub(super) fn short_classes<'b>(
        &'b self,
        classifier: u32,
        words: usize,
        copy: &'b mut Option<[u8; LONGEST_SPAN]>,
    ) -> Option<&'b [u8]> {
        self.pages.span(offset(classifier), words, copy)
    }

    /// The class of a short suit's word of this rank.
    #[inline(always)]
    fn short_class(&self, classifier: u32, rank: usize) -> Option<u32> {
        self.pages.read(offset(classifier) + rank).map(|[class]| class.into())
    }

    #[inline(always)]
    fn class(&self, classifier: u32, lengths: Lengths, word: Word) -> Option<u32> {
        if lengths.total() <= SHORT {
            return self.short_class(classifier, short::rank(word, lengths.total()));
        }
        let mut edge = 0;
        for seat in word {
            edge = self.edge(classifier, edge, seat)?;
            if edge >= LEAF {
                return Some(edge - LEAF);
            }
        }
        None
    }

    #[inline(always)]
    pub fn classes(&self, record: &Record, ending: &Ending) -> Option<[u32; 4]> {
        self.classes_of(record, ending.shape().suits(), ending.words())
    }

    #[inline(always)]
    pub(super) fn classes_of(&self, record: &Record, suits: [Lengths; 4], words: [Word; 4]) -> Option<[u32; 4]> {
        // The short suits first, so that their reads overlap the long one's walk. A closure might not be inlined.
        let fourth = self.class(record.classifiers[3], suits[3], words[3])?;
        let third = self.class(record.classifiers[2], suits[2], words[2])?;
        let second = self.class(record.classifiers[1], suits[1], words[1])?;
        let first = self.class(record.classifiers[0], suits[0], words[0])?;
        Some([first, second, third, fourth])
    }

    /// The place of the last three classes among all such choices.
    #[inline(always)]
    fn choice(record: &Record, [_, b, c, d]: [u32; 4]) -> usize {
        ((d as usize * record.dimensions[2] + c as usize) & u32::MAX as usize) * record.dimensions[1] + b as usize
    }

    #[inline(always)]
    pub(super) fn row(&self, record: &Record, choice: usize) -> Option<usize> {
        match (record.grid >> 32) as u32 {
            numbers if numbers == 0 || record.is_inline => Some(choice),
            numbers => self.entry(numbers, choice).map(|row| row as usize),
        }
    }

    #[inline(always)]
    fn value(&self, record: &Record, row: usize, class: usize) -> Option<u8> {
        let cell = row.checked_mul(record.dimensions[0]).filter(|&cell| cell < MOST_CELLS)? + class;
        if record.is_inline {
            return (cell < 16).then(|| (record.grid >> (4 * cell)) as u8 & 15);
        }
        self.pages.read(offset(record.grid as u32) + cell / 2).map(|[pair]| pair >> (cell % 2 * 4) & 15)
    }

    /// Adds every [`value`](Self::value) of a row to `cells`.
    #[inline(always)]
    pub(super) fn add_row(&self, record: &Record, row: usize, cells: &mut Vec<u8>) -> Option<()> {
        let width = record.dimensions[0];
        let start = cells.len();
        cells.resize(start + width, 0);
        if record.is_inline || width > LONGEST_SPAN {
            for (class, cell) in cells[start..].iter_mut().enumerate() {
                *cell = self.value(record, row, class)?;
            }
            return Some(());
        }
        let first = row.checked_mul(width).filter(|&cell| cell < MOST_CELLS)?;
        let mut copy = None;
        let pairs =
            self.pages.span(offset(record.grid as u32) + first / 2, (first % 2 + width).div_ceil(2), &mut copy)?;
        for (at, cell) in (first % 2..).zip(&mut cells[start..]) {
            *cell = pairs[at / 2] >> (at % 2 * 4) & 15;
        }
        Some(())
    }

    #[inline(always)]
    pub fn cell(&self, record: &Record, classes: [u32; 4]) -> Option<u8> {
        self.value(record, self.row(record, Self::choice(record, classes))?, classes[0] as usize)
    }

    #[inline(always)]
    pub fn leader_tricks(&self, ending: &Ending) -> Option<u8> {
        let record = self.record(self.find(&ending.shape())?)?;
        self.prefetch_grid(&record);
        self.cell(&record, self.classes(&record, ending)?)
    }

    #[inline(always)]
    pub(super) fn prefetch_grid(&self, record: &Record) {
        if !record.is_inline {
            self.pages.prefetch(offset(record.grid as u32));
            self.pages.prefetch(offset((record.grid >> 32) as u32));
        }
    }

    /// Asks for what [`classes`](Self::classes) will read first.
    #[inline(always)]
    pub fn prefetch_classifiers(&self, record: &Record) {
        record.classifiers.into_iter().for_each(|classifier| self.pages.prefetch(offset(classifier)));
        self.pages.prefetch(offset(record.classifiers[0]) + 64);
    }

    /// Asks for what [`cell`](Self::cell) will read first.
    #[inline(always)]
    pub fn prefetch_cell(&self, record: &Record, classes: [u32; 4]) {
        let choice = Self::choice(record, classes);
        match (record.grid >> 32) as u32 {
            _ if record.is_inline => {}
            0 => self.pages.prefetch(
                offset(record.grid as u32)
                    + (choice.wrapping_mul(record.dimensions[0]) / 2 + classes[0] as usize / 2) % MOST_CELLS,
            ),
            numbers => self.pages.prefetch(offset(numbers) + (choice << (numbers >> OFFSET_BITS))),
        }
    }
}
