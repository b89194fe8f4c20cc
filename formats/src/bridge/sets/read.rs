//! Unpacks a block. No stored number is trusted: each is checked here, so that a probe need check none.

use super::block::{ClassifierEntry, Entry, SetBlock, Span};
use super::streams::{
    EARLIER_CLASSIFIERS, EARLIER_ROWS, NEW_CLASSIFIER, NEW_ROW, ONE_CLASS, SHAPE_BYTES, Streams, shape_from_bytes,
};
use crate::bridge::Lengths;
use crate::bridge::classifier::Coder;
use crate::bytes::Cursor;
use crate::compression::unpack;
use crate::error::{Malformed, ensure};
use rustc_hash::FxHashMap;

const LONGEST_STREAM: usize = (1 << 31) - 1;

impl SetBlock {
    /// Unpacks a stored block of endings of so many tricks.
    ///
    /// # Errors
    /// If it breaks any rule of the layout.
    pub fn unpack(stored: &[u8], tricks: u8) -> Result<SetBlock, Malformed> {
        let streams = Streams::from_stored_order(unpack(stored, LONGEST_STREAM)?);
        ensure(streams.shapes.len().is_multiple_of(SHAPE_BYTES), "its list of shapes is cut short")?;
        let highest_value = streams.rows.iter().fold(0, |highest, &value| value.max(highest));
        ensure(highest_value <= tricks, "a value is out of range")?;

        let count = streams.shapes.len() / SHAPE_BYTES;
        let mut keys = Vec::with_capacity(count);
        let mut entries = Vec::with_capacity(count);
        let mut classifier_reader = ClassifierReader::new(&streams);
        let mut grid_reader = GridReader::new(&streams, count);
        let mut shape_bytes = [0u8; SHAPE_BYTES];
        for number in 0..count {
            for (place, byte) in shape_bytes.iter_mut().enumerate() {
                *byte = byte.wrapping_add(streams.shapes[place * count + number]);
            }
            let shape = shape_from_bytes(tricks, shape_bytes)
                .filter(|shape| keys.last() < Some(&shape.key()))
                .ok_or(Malformed("a shape is out of place"))?;
            let mut classifiers = [ClassifierEntry::ONE_CLASS; 4];
            for (classifier, lengths) in classifiers.iter_mut().zip(shape.suits()) {
                *classifier = classifier_reader.read(lengths)?;
            }
            let (row_of, rows) = grid_reader.read(classifiers.map(|classifier| classifier.classes))?;
            keys.push(shape.key());
            entries.push(Entry { shape, classifiers, row_of, rows });
        }

        let nodes = classifier_reader.finish()?;
        let row_of = grid_reader.finish()?;
        Ok(SetBlock { keys, entries, nodes, row_of, rows: streams.rows })
    }
}

/// Reads the classifier of one suit after another.
struct ClassifierReader<'a> {
    references: Cursor<'a>,
    classifiers: Cursor<'a>,
    coder: Coder,
    /// Those read so far, in order, by their lengths.
    earlier: FxHashMap<Lengths, Vec<ClassifierEntry>>,
    nodes: Vec<[u32; 4]>,
}

impl<'a> ClassifierReader<'a> {
    fn new(streams: &'a Streams) -> Self {
        ClassifierReader {
            references: Cursor(&streams.classifier_references),
            classifiers: Cursor(&streams.classifiers),
            coder: Coder::default(),
            earlier: FxHashMap::default(),
            nodes: Vec::new(),
        }
    }

    #[inline]
    fn read(&mut self, lengths: Lengths) -> Result<ClassifierEntry, Malformed> {
        match self.references.number()? {
            ONE_CLASS => Ok(ClassifierEntry::ONE_CLASS),
            NEW_CLASSIFIER => {
                let start = self.nodes.len();
                let classes = self.coder.read(lengths, &mut self.classifiers, &mut self.nodes)?;
                let classifier = ClassifierEntry { nodes: Span::new(start, self.nodes.len()), classes };
                self.earlier.entry(lengths).or_default().push(classifier);
                Ok(classifier)
            }
            reference => {
                let number = (reference - EARLIER_CLASSIFIERS) as usize;
                let classifier = self.earlier.get(&lengths).and_then(|earlier| earlier.get(number));
                classifier.copied().ok_or(Malformed("a shape names an unknown classifier"))
            }
        }
    }

    /// The nodes of them all, if nothing is left over.
    fn finish(mut self) -> Result<Vec<[u32; 4]>, Malformed> {
        self.references.end()?;
        self.classifiers.end()?;
        self.nodes.shrink_to_fit();
        Ok(self.nodes)
    }
}

/// Reads the grid of one shape after another. The rows themselves stay in their stream.
struct GridReader<'a> {
    references: Cursor<'a>,
    rows: &'a [u8],
    /// Where the rows of the next shape start.
    rows_start: usize,
    row_of: Vec<u32>,
}

impl<'a> GridReader<'a> {
    fn new(streams: &'a Streams, shapes: usize) -> Self {
        // A reference takes at least a byte, and each shape has one row without any.
        let row_of = Vec::with_capacity(streams.row_references.len() + shapes);
        GridReader { references: Cursor(&streams.row_references), rows: &streams.rows, rows_start: 0, row_of }
    }

    /// The spans of a shape's `row_of` and of its rows, given how many classes each suit has.
    #[inline]
    fn read(&mut self, [row_length, other_suits @ ..]: [u32; 4]) -> Result<(Span, Span), Malformed> {
        let grid_rows = other_suits.iter().fold(1u64, |product, &classes| product.saturating_mul(classes.into()));
        let start = self.row_of.len();
        let mut distinct_rows = 1;
        self.row_of.push(0);
        for _ in 1..grid_rows {
            let reference = self.references.at_most(distinct_rows as usize)? as u32;
            // `NEW_ROW` wraps round to the largest number, and so gives the next row with no branch.
            self.row_of.push(reference.wrapping_sub(EARLIER_ROWS).min(distinct_rows));
            distinct_rows += u32::from(reference == NEW_ROW);
        }
        let rows_end = self.rows_start as u64 + u64::from(distinct_rows) * u64::from(row_length);
        ensure(rows_end <= self.rows.len() as u64, "its rows end too soon")?;
        let rows = Span::new(self.rows_start, rows_end as usize);
        self.rows_start = rows_end as usize;
        Ok((Span::new(start, self.row_of.len()), rows))
    }

    /// The `row_of` of them all, if nothing is left over.
    fn finish(self) -> Result<Vec<u32>, Malformed> {
        self.references.end()?;
        Cursor(&self.rows[self.rows_start..]).end()?;
        Ok(self.row_of)
    }
}
