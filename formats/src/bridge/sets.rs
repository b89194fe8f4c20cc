//! The layout of `sets` tables. A block holds a run of shapes with the classifiers that they share.

use super::classifier::Coder;
use super::{Classifier, Lengths, Shape, Solution, Tally};
use crate::bytes::{Cursor, put_number};
use crate::cache::Weigh;
use crate::compression::{Packer, unpack};
use crate::error::{Malformed, Result, ensure};
use crate::{Digest, Section};
use rustc_hash::FxHashMap;

/// A block ends with the shape that brings its streams to this size. Larger blocks share more and unpack slower.
const BLOCK_BYTES: usize = 192 << 10;
const ZSTD_LEVEL: i32 = 9;
const LONGEST_STREAM: usize = (1 << 31) - 1;

/// References to classifiers. Those from 2 up name an earlier one of the same lengths.
const CONSTANT: u64 = 0;
const NEW: u64 = 1;

/// Shapes, classifier references, classifiers, row references and rows.
type Streams = [Vec<u8>; 5];

/// The classifiers of one set of lengths in the open block, each with its reference and the sizes of its classes.
type Known = FxHashMap<Vec<[u32; 4]>, (u64, usize)>;

/// Packs the solutions of a shard's shapes, given in order.
pub struct SetWriter {
    tally: Tally,
    firsts: Vec<u64>,
    streams: Streams,
    shapes: Vec<Shape>,
    known: FxHashMap<Lengths, Known>,
    sizes: Vec<u32>,
    coder: Coder,
    packer: Packer,
}

impl SetWriter {
    /// Starts a shard, or goes on from an earlier [`summary`](Self::summary).
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn new(summary: Option<(Tally, Vec<u64>)>) -> Result<SetWriter> {
        let (tally, firsts) = summary.unwrap_or_default();
        let (streams, shapes, known, sizes, coder) = Default::default();
        Ok(SetWriter { tally, firsts, streams, shapes, known, sizes, coder, packer: Packer::new(ZSTD_LEVEL)? })
    }

    /// What has been added so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The tally, and the [`Shape::key`] that starts each block. Take it only when a block has just ended.
    pub fn summary(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.tally.write(&mut out);
        out.extend(self.firsts.iter().flat_map(|key| key.to_le_bytes()));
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
        let starts = solution.classifiers.map(|classifier| self.push_classifier(&classifier));
        let dimensions = solution.dimensions();
        self.tally.count(solution, std::array::from_fn(|suit| &self.sizes[starts[suit]..][..dimensions[suit]]));
        let mut rows = 1;
        for &row in &solution.row_of[1..] {
            put_number(&mut self.streams[3], if row == rows { 0 } else { u64::from(row) + 1 });
            rows += u32::from(row == rows);
        }
        self.streams[4].extend_from_slice(solution.rows);
        let full = self.streams.iter().map(Vec::len).sum::<usize>() + 7 * self.shapes.len() >= BLOCK_BYTES;
        if full { self.end_block() } else { Ok(None) }
    }

    /// Returns where its class sizes start.
    fn push_classifier(&mut self, classifier: &Classifier) -> usize {
        let start = self.sizes.len();
        if classifier.nodes.is_empty() {
            put_number(&mut self.streams[1], CONSTANT);
            self.sizes.push(classifier.lengths.words());
            return start;
        }
        let known = self.known.entry(classifier.lengths).or_default();
        if let Some(&(reference, start)) = known.get(classifier.nodes) {
            put_number(&mut self.streams[1], reference);
            return start;
        }
        known.insert(classifier.nodes.to_vec(), (2 + known.len() as u64, start));
        put_number(&mut self.streams[1], NEW);
        self.coder.write(classifier, &mut self.streams[2]);
        self.sizes.extend(classifier.sizes());
        start
    }

    /// Returns the open block, unless it is empty.
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn end_block(&mut self) -> Result<Option<Section>> {
        let Some(first) = self.shapes.first() else { return Ok(None) };
        self.firsts.push(first.key());
        // Neighbours differ little, so each of the seven bytes is stored as a change, in a run of its own.
        for place in 0..7 {
            let mut last = 0;
            let bytes = self.shapes.iter().map(|shape| shape_bytes(shape)[place]);
            self.streams[0].extend(bytes.map(|byte| byte.wrapping_sub(std::mem::replace(&mut last, byte))));
        }
        let streams = self.streams.each_ref().map(Vec::as_slice);
        let section = Section {
            blocks: vec![self.packer.pack(&streams)?],
            content: Digest::of(streams.map(|s| Digest::of([s]))),
        };
        self.streams.iter_mut().for_each(Vec::clear);
        self.shapes.clear();
        self.known.clear();
        self.sizes.clear();
        Ok(Some(section))
    }
}

fn shape_bytes(shape: &Shape) -> [u8; 7] {
    let [[a, b], [c, d], [e, f], _] = shape.suits().map(|suit| suit.digits().to_le_bytes());
    [a, b, c, d, e, f, shape.trumps().unwrap_or(4) as u8]
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn of<T>(self, all: &[T]) -> &[T] {
        &all[self.start as usize..self.end as usize]
    }
}

struct Entry {
    shape: Shape,
    /// Each suit's nodes and number of classes.
    classifiers: [(Span, u32); 4],
    row_of: Span,
    rows: Span,
}

/// An unpacked block, checked so that no walk can leave it.
#[derive(Default)]
pub struct SetBlock {
    keys: Vec<u64>,
    entries: Vec<Entry>,
    nodes: Vec<[u32; 4]>,
    row_of: Vec<u32>,
    rows: Vec<u8>,
}

impl SetBlock {
    /// Unpacks a stored block of endings of so many tricks.
    ///
    /// # Errors
    /// If it breaks any rule of the layout.
    pub fn unpack(stored: &[u8], tricks: u8) -> Result<SetBlock, Malformed> {
        let [shapes, references, classifiers, row_references, rows] = unpack(stored, LONGEST_STREAM)?;
        ensure(shapes.len() % 7 == 0, "its list of shapes is cut short")?;
        ensure(rows.iter().fold(0, |most, &value| value.max(most)) <= tricks, "a value is out of range")?;
        let count = shapes.len() / 7;
        let [mut references, mut classifiers, mut row_references] =
            [&references, &classifiers, &row_references].map(|stream| Cursor(stream));
        let (mut keys, mut entries, mut nodes) = (Vec::with_capacity(count), Vec::with_capacity(count), Vec::new());
        let mut row_of = Vec::with_capacity(row_references.0.len() + count);
        let mut known: FxHashMap<Lengths, Vec<(Span, u32)>> = FxHashMap::default();
        let (mut coder, mut bytes, mut rows_end) = (Coder::default(), [0u8; 7], 0);
        for number in 0..count {
            bytes = std::array::from_fn(|place| bytes[place].wrapping_add(shapes[place * count + number]));
            let longest = [0, 2, 4].map(|at| Lengths::from_digits(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            let shape = Shape::from_longest(tricks, longest, (bytes[6] != 4).then_some(bytes[6].into()));
            let shape =
                shape.filter(|shape| keys.last() < Some(&shape.key())).ok_or(Malformed("a shape is out of place"))?;
            let mut suits = [(Span { start: 0, end: 0 }, 1); 4];
            for (suit, lengths) in suits.iter_mut().zip(shape.suits()) {
                match references.number()? {
                    CONSTANT => {}
                    NEW => {
                        let start = nodes.len() as u32;
                        let classes = coder.read(lengths, &mut classifiers, &mut nodes)?;
                        *suit = (Span { start, end: nodes.len() as u32 }, classes);
                        known.entry(lengths).or_default().push(*suit);
                    }
                    reference => {
                        let earlier = known.get(&lengths).and_then(|known| known.get(reference as usize - 2));
                        *suit = *earlier.ok_or(Malformed("a shape names an unknown classifier"))?;
                    }
                }
            }
            let (start, mut distinct) = (row_of.len() as u32, 1);
            row_of.push(0);
            for _ in 1..suits[1..].iter().fold(1u64, |product, suit| product.saturating_mul(suit.1.into())) {
                let code = row_references.at_most(distinct as usize)? as u32;
                row_of.push(code.wrapping_sub(1).min(distinct));
                distinct += u32::from(code == 0);
            }
            let end = u64::from(rows_end) + u64::from(distinct) * u64::from(suits[0].1);
            ensure(end <= rows.len() as u64, "its rows end too soon")?;
            let rows = Span { start: std::mem::replace(&mut rows_end, end as u32), end: end as u32 };
            keys.push(shape.key());
            entries.push(Entry { shape, classifiers: suits, row_of: Span { start, end: row_of.len() as u32 }, rows });
        }
        [references, classifiers, row_references, Cursor(&rows[rows_end as usize..])]
            .iter()
            .try_for_each(Cursor::end)?;
        nodes.shrink_to_fit();
        Ok(SetBlock { keys, entries, nodes, row_of, rows })
    }

    /// Adds a shape after those that it has.
    pub(super) fn push(&mut self, solution: &Solution) {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Span {
            all.extend_from_slice(more);
            Span { start: (all.len() - more.len()) as u32, end: all.len() as u32 }
        }
        let classifiers = solution.classifiers.map(|suit| (append(&mut self.nodes, suit.nodes), suit.classes));
        let (row_of, rows) = (append(&mut self.row_of, solution.row_of), append(&mut self.rows, solution.rows));
        self.keys.push(solution.shape.key());
        self.entries.push(Entry { shape: solution.shape, classifiers, row_of, rows });
    }

    /// The solution of a shape, if it is in this block.
    #[inline]
    pub fn find(&self, shape: &Shape) -> Option<Solution<'_>> {
        self.keys.binary_search(&shape.key()).ok().map(|place| self.solution(&self.entries[place]))
    }

    /// Every solution, in order.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Solution<'_>> {
        self.entries.iter().map(|entry| self.solution(entry))
    }

    #[inline]
    fn solution(&self, entry: &Entry) -> Solution<'_> {
        let classifier = |suit: usize| {
            let (nodes, classes) = entry.classifiers[suit];
            Classifier { lengths: entry.shape.suits()[suit], nodes: nodes.of(&self.nodes), classes }
        };
        let (row_of, rows) = (entry.row_of.of(&self.row_of), entry.rows.of(&self.rows));
        Solution { shape: entry.shape, classifiers: std::array::from_fn(classifier), row_of, rows }
    }
}

impl Weigh for SetBlock {
    fn bytes(&self) -> usize {
        let entries = self.entries.len() * (size_of::<Entry>() + 8);
        entries + 16 * self.nodes.len() + 4 * self.row_of.capacity() + self.rows.len()
    }
}
