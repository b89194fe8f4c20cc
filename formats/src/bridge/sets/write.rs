//! Packs solutions into blocks.

use super::streams::{
    EARLIER_CLASSIFIERS, EARLIER_ROWS, NEW_CLASSIFIER, NEW_ROW, ONE_CLASS, SHAPE_BYTES, Streams, shape_to_bytes,
};
use crate::bridge::classifier::Coder;
use crate::bridge::{Classifier, Lengths, Shape, Solution, Tally};
use crate::bytes::{Cursor, put_number};
use crate::compression::Packer;
use crate::error::{Malformed, Result};
use crate::{Digest, Section};
use rustc_hash::FxHashMap;

/// A block ends with the shape that brings its streams to this size. Larger blocks share more and unpack slower.
const BLOCK_BYTES: usize = 192 << 10;
const ZSTD_LEVEL: i32 = 9;

/// A classifier that the open block already has.
struct Written {
    reference: u64,
    /// Where its classes start in [`SetWriter::class_sizes`].
    first_class: usize,
}

/// Packs the solutions of a shard's shapes, given in order.
pub struct SetWriter {
    tally: Tally,
    /// The key of the first shape of each finished block.
    first_keys: Vec<u64>,
    /// Those of the open block. Its shapes go into their stream only when it ends.
    streams: Streams,
    shapes: Vec<Shape>,
    /// The open block's classifiers, by their lengths and then by their nodes.
    written: FxHashMap<Lengths, FxHashMap<Vec<[u32; 4]>, Written>>,
    /// How many words each class of those classifiers has, for the tally.
    class_sizes: Vec<u32>,
    coder: Coder,
    packer: Packer,
}

impl SetWriter {
    /// Starts a shard, or goes on from an earlier [`summary`](Self::summary).
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn new(summary: Option<(Tally, Vec<u64>)>) -> Result<SetWriter> {
        let (tally, first_keys) = summary.unwrap_or_default();
        Ok(SetWriter {
            tally,
            first_keys,
            streams: Streams::default(),
            shapes: Vec::new(),
            written: FxHashMap::default(),
            class_sizes: Vec::new(),
            coder: Coder::default(),
            packer: Packer::new(ZSTD_LEVEL)?,
        })
    }

    /// What has been added so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The tally, and the [`Shape::key`] that starts each block. Take it only when a block has just ended.
    pub fn summary(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.tally.write(&mut out);
        out.extend(self.first_keys.iter().flat_map(|key| key.to_le_bytes()));
        out
    }

    /// Reads a [`summary`](Self::summary).
    ///
    /// # Errors
    /// If it is not one.
    pub fn read_summary(summary: &[u8]) -> Result<(Tally, Vec<u64>), Malformed> {
        let mut cursor = Cursor(summary);
        let tally = Tally::read(&mut cursor)?;
        let (keys, []) = cursor.0.as_chunks() else { return Err(Malformed("its list of blocks is cut short")) };
        Ok((tally, keys.iter().copied().map(u64::from_le_bytes).collect()))
    }

    /// Adds a shape, and returns the block if that fills it.
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn push(&mut self, solution: &Solution) -> Result<Option<Section>> {
        self.shapes.push(solution.shape);
        let first_classes = solution.classifiers.map(|classifier| self.push_classifier(&classifier));
        self.push_grid(solution);

        let classes = solution.dimensions();
        let sizes = std::array::from_fn(|suit| &self.class_sizes[first_classes[suit]..][..classes[suit]]);
        self.tally.count(solution, sizes);

        let in_streams: usize = self.streams.in_stored_order().iter().map(|stream| stream.len()).sum();
        let is_full = in_streams + SHAPE_BYTES * self.shapes.len() >= BLOCK_BYTES;
        if is_full { self.end_block() } else { Ok(None) }
    }

    /// Returns where its classes start in `class_sizes`.
    fn push_classifier(&mut self, classifier: &Classifier) -> usize {
        let references = &mut self.streams.classifier_references;
        let first_class = self.class_sizes.len();
        if classifier.nodes.is_empty() {
            put_number(references, ONE_CLASS);
            self.class_sizes.push(classifier.lengths.words());
            return first_class;
        }
        let of_same_lengths = self.written.entry(classifier.lengths).or_default();
        if let Some(earlier) = of_same_lengths.get(classifier.nodes) {
            put_number(references, earlier.reference);
            return earlier.first_class;
        }
        let reference = EARLIER_CLASSIFIERS + of_same_lengths.len() as u64;
        of_same_lengths.insert(classifier.nodes.to_vec(), Written { reference, first_class });
        put_number(references, NEW_CLASSIFIER);
        self.coder.write(classifier, &mut self.streams.classifiers);
        self.class_sizes.extend(classifier.sizes());
        first_class
    }

    fn push_grid(&mut self, solution: &Solution) {
        // Rows are numbered by first use, so a row is new just if its number is the count so far.
        let mut distinct_rows = 1;
        for &row in &solution.row_of[1..] {
            let is_new = row == distinct_rows;
            let reference = if is_new { NEW_ROW } else { EARLIER_ROWS + row };
            put_number(&mut self.streams.row_references, reference.into());
            distinct_rows += u32::from(is_new);
        }
        self.streams.rows.extend_from_slice(solution.rows);
    }

    fn write_shapes(&mut self) {
        for place in 0..SHAPE_BYTES {
            let mut previous = 0;
            for shape in &self.shapes {
                let byte = shape_to_bytes(shape)[place];
                self.streams.shapes.push(byte.wrapping_sub(previous));
                previous = byte;
            }
        }
    }

    /// Returns the open block, unless it is empty.
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn end_block(&mut self) -> Result<Option<Section>> {
        let Some(first) = self.shapes.first() else { return Ok(None) };
        self.first_keys.push(first.key());
        self.write_shapes();
        let streams = self.streams.in_stored_order().map(|stream| stream.as_slice());
        let block = self.packer.pack(&streams)?;
        let content = Digest::of(streams.map(|stream| Digest::of([stream])));

        self.streams.in_stored_order().into_iter().for_each(Vec::clear);
        self.shapes.clear();
        self.written.clear();
        self.class_sizes.clear();
        Ok(Some(Section { blocks: vec![block], content }))
    }
}
