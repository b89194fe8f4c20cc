//! Unpacking a block.

use super::{CLASSES, Kind, MOST_WORDS, RunStart, STRETCH, SYMBOLS, Symbol, VALUES, state};
use crate::bytes::Cursor;
use crate::draughts::huffman::{self, LONGEST_CODE};
use crate::error::{Malformed, ensure};

const OVERRUN: Malformed = Malformed("its runs do not fit its index");
const LONGEST_CHUNK: usize = Kind::Tight.chunk_bytes();

/// All that decoding a run needs, in 16 bits so that the tables stay in the processor's cache. From the lowest up: the
/// bits of the whole run (5), those of its code (4), the top of its length (3), and the next run's state (4).
#[derive(Clone, Copy, Debug)]
struct Step(u16);

impl Step {
    /// For bits that are no code. It uses up many, so that decoding soon comes to an end.
    const UNUSED: Step = Step::new(31, 15, 0, 0);

    const fn new(run_bits: usize, code_bits: usize, top_of_length: usize, next_state: usize) -> Step {
        Step((run_bits | code_bits << 5 | top_of_length << 9 | next_state << 12) as u16)
    }

    #[inline(always)]
    fn run_bits(self) -> usize {
        usize::from(self.0) & 31
    }

    /// The run's length, from the bits that start with its code.
    #[inline(always)]
    fn length(self, bits: u64) -> usize {
        let code_bits = usize::from(self.0) >> 5 & 15;
        let top_of_length = usize::from(self.0) >> 9 & 7;
        let code_and_extra = bits as usize & ((1 << self.run_bits()) - 1);
        (top_of_length << self.run_bits() | code_and_extra) >> code_bits
    }

    #[inline(always)]
    fn next_state(self) -> usize {
        usize::from(self.0) >> 12
    }
}

/// A [`Step`] for each way that the next bits can be.
type Steps = [Step; 1 << LONGEST_CODE];

/// Reads the code lengths of one state, and makes its table.
fn read_steps(cursor: &mut Cursor, kind: Kind, this_state: usize, steps: &mut Steps) -> Result<(), Malformed> {
    let mut lengths = [0; SYMBOLS];
    for one_turn in lengths.chunks_mut(CLASSES) {
        let pairs = cursor.at_most(CLASSES / 2)?;
        for (pair, byte) in one_turn.chunks_mut(2).zip(cursor.take(pairs)?) {
            pair.copy_from_slice(&[byte & 15, byte >> 4]);
        }
    }
    let codes = huffman::codes(&lengths)?;
    for number in (0..SYMBOLS).filter(|&number| lengths[number] > 0) {
        let symbol = Symbol::from_number(number);
        let code_bits = usize::from(lengths[number]);
        let next_value = (this_state + 1 + symbol.turn) % VALUES;
        let next_state = state(next_value, kind.context_after(symbol));
        let step = Step::new(code_bits + symbol.extra_bits(), code_bits, symbol.top_of_length(), next_state);
        // Every slot whose low bits are the code.
        steps[codes[number].into()..].iter_mut().step_by(1 << code_bits).for_each(|slot| *slot = step);
    }
    Ok(())
}

/// What is needed to read a block of [`Runs`](super::Runs). Each method takes that block again.
#[derive(Debug)]
pub struct RunCode {
    kind: Kind,
    /// By state.
    steps: Box<[Steps]>,
    by_columns: bool,
    stored_before: Vec<u32>,
    index_start: usize,
    index_entries: usize,
}

/// The end of a block.
struct Body<'a> {
    index: &'a [[u8; RunStart::BYTES]],
    chunks: &'a [u8],
}

/// The longest chunk, with room to read a whole word at its last byte.
type Chunk = [u8; LONGEST_CHUNK + 8];

/// The start of one run of a chunk.
struct Reader<'a> {
    steps: &'a [Step],
    bytes: &'a Chunk,
    chunk_bits: usize,
    used_bits: usize,
    state: usize,
    cell: usize,
}

impl Reader<'_> {
    /// Goes to the next run.
    #[inline(always)]
    fn advance(&mut self) -> Result<(), Malformed> {
        ensure(self.used_bits < self.chunk_bits, OVERRUN.0)?;
        let word = self.bytes[self.used_bits / 8 % LONGEST_CHUNK..].first_chunk().copied().unwrap_or_default();
        let bits = u64::from_le_bytes(word) >> (self.used_bits % 8);
        let step = self.steps[self.state << LONGEST_CODE | bits as usize & ((1 << LONGEST_CODE) - 1)];
        self.cell += step.length(bits);
        self.used_bits += step.run_bits();
        self.state = step.next_state();
        Ok(())
    }

    /// Likewise, and marks the planes that change there.
    #[inline(always)]
    fn mark_next(&mut self, planes: &mut [[u64; 2]]) -> Result<(), Malformed> {
        let before = truths(self.state);
        self.advance()?;
        mark(planes.get_mut(self.cell / 64).ok_or(OVERRUN)?, self.cell, before ^ truths(self.state));
        Ok(())
    }

    /// Marks the rest of its chunk, which must end just where the index says.
    #[inline(always)]
    fn mark_up_to(&mut self, end: RunStart, planes: &mut [[u64; 2]]) -> Result<(), Malformed> {
        while self.cell < end.cell() {
            self.mark_next(planes)?;
        }
        ensure(self.cell == end.cell() && self.state % VALUES == end.value(), OVERRUN.0)
    }
}

/// Of a state's value, bit 1 says "wins" and bit 0 "does not lose".
#[inline(always)]
fn truths(state: usize) -> u64 {
    0b11_01_00_11_01_00_11_01_00_11_01_00 >> (2 * state) & 3
}

#[inline(always)]
fn mark([wins, holds]: &mut [u64; 2], cell: usize, changed: u64) {
    *wins ^= changed >> 1 << (cell % 64);
    *holds ^= (changed & 1) << (cell % 64);
}

impl RunCode {
    /// Reads a block's codes.
    ///
    /// # Errors
    /// If they make no sense.
    pub fn new(block: &[u8]) -> Result<RunCode, Malformed> {
        let mut cursor = Cursor(block);
        let entries_and_order = cursor.at_most(block.len())?;
        let stretches = cursor.at_most(MOST_WORDS / STRETCH)?;
        let kind = if stretches == 0 { Kind::Plain } else { Kind::Tight };
        let mut stored_before = vec![0; if kind == Kind::Tight { stretches + 1 } else { 0 }];
        for (stretch, &count) in cursor.take(2 * stretches)?.as_chunks().0.iter().enumerate() {
            stored_before[stretch + 1] = stored_before[stretch] + u32::from(u16::from_le_bytes(count));
        }
        let mut steps: Box<[Steps]> = vec![[Step::UNUSED; _]; kind.states()].into();
        for (state, steps) in steps.iter_mut().enumerate() {
            read_steps(&mut cursor, kind, state, steps)?;
        }
        let index_start = block.len() - cursor.0.len();
        let index_entries = entries_and_order / 2;
        let index = cursor.take(RunStart::BYTES * index_entries)?.as_chunks().0;
        let mut starts = index.iter().map(RunStart::from_bytes);
        ensure(
            starts.clone().next().is_some_and(|first| first.cell() == 0),
            "its index does not start at its first cell",
        )?;
        ensure(starts.all(|start| start.value() < VALUES), "its index has an unknown value")?;
        ensure(cursor.0.len().div_ceil(kind.chunk_bytes()) == index_entries - 1, "it has the wrong number of chunks")?;
        Ok(RunCode { kind, steps, by_columns: entries_and_order % 2 == 1, stored_before, index_start, index_entries })
    }

    /// Whether the cells run column by column.
    #[inline]
    pub fn by_columns(&self) -> bool {
        self.by_columns
    }

    /// The stored cells before each stretch, and then in all; or nothing, unless the block is tight.
    #[inline]
    pub(in crate::draughts) fn stored_before(&self) -> &[u32] {
        &self.stored_before
    }

    #[inline]
    fn body<'a>(&self, block: &'a [u8]) -> Result<Body<'a>, Malformed> {
        let rest = block.get(self.index_start..).ok_or(OVERRUN)?;
        let (index, chunks) = rest.split_at_checked(RunStart::BYTES * self.index_entries).ok_or(OVERRUN)?;
        Ok(Body { index: index.as_chunks().0, chunks })
    }

    /// A reader at the start of a chunk. `padded` is room for a copy of it.
    #[inline(always)]
    fn reader<'a>(&'a self, body: &Body<'a>, chunk: usize, padded: &'a mut Chunk) -> Result<Reader<'a>, Malformed> {
        let from_chunk = body.chunks.get(chunk * self.kind.chunk_bytes()..).ok_or(OVERRUN)?;
        // An array of a fixed length spares the reader its bounds checks. Only near the end of a block must it be a copy.
        let bytes = from_chunk.first_chunk().unwrap_or_else(|| {
            padded[..from_chunk.len()].copy_from_slice(from_chunk);
            padded[from_chunk.len()..].fill(0);
            padded
        });
        let start = RunStart::from_bytes(&body.index[chunk]);
        let used_bits = self.kind.context_bits();
        Ok(Reader {
            steps: self.steps.as_flattened(),
            bytes,
            chunk_bits: 8 * self.kind.chunk_bytes(),
            used_bits,
            state: state(start.value(), usize::from(bytes[0]) & ((1 << used_bits) - 1)),
            cell: start.cell(),
        })
    }

    /// The value of one of the cells that the runs count: 0, 1 or 2.
    pub(in crate::draughts) fn value(&self, block: &[u8], cell: usize) -> Result<usize, Malformed> {
        let body = self.body(block)?;
        let chunk = body.index.partition_point(|start| RunStart::from_bytes(start).cell() <= cell).saturating_sub(1);
        let mut found = RunStart::from_bytes(&body.index[chunk]).value();
        if chunk + 1 < body.index.len() {
            let padded = &mut [0; _];
            let mut reader = self.reader(&body, chunk, padded)?;
            while reader.cell <= cell {
                found = reader.state % VALUES;
                reader.advance()?;
            }
        }
        Ok(found)
    }

    /// The memory that it takes.
    pub(in crate::draughts) fn bytes(&self) -> usize {
        size_of_val(&*self.steps)
    }

    /// "Wins" and "does not lose" for each of so many words of the cells that the runs count.
    ///
    /// It marks only the cells where each of the two changes, and then fills in the runs a word at a time.
    ///
    /// # Errors
    /// If the block makes no sense.
    #[inline(always)]
    pub fn unpack(&self, block: &[u8], words: usize) -> Result<Vec<[u64; 2]>, Malformed> {
        let body = self.body(block)?;
        let starts = body.index.iter().map(RunStart::from_bytes);
        let is_in_range = |start: RunStart| start.cell() < 64 * words && start.value() < VALUES;
        ensure(starts.clone().all(is_in_range), "its index is out of range")?;
        ensure(starts.clone().is_sorted_by(|a, b| a.cell() < b.cell()), "its index is out of order")?;
        let mut planes = vec![[0u64; 2]; words];
        let start = |chunk: usize| RunStart::from_bytes(&body.index[chunk]);
        mark(&mut planes[0], 0, truths(start(0).value()));
        let [padded, other_padded] = &mut [[0; _]; 2];
        // Each run waits for the one before, so the processor has room to read two chunks at once.
        for chunk in (0..body.index.len() - 1).step_by(2) {
            let mut reader = self.reader(&body, chunk, padded)?;
            let end = start(chunk + 1);
            if chunk + 2 < body.index.len() {
                let mut other = self.reader(&body, chunk + 1, other_padded)?;
                let other_end = start(chunk + 2);
                while reader.cell < end.cell() && other.cell < other_end.cell() {
                    reader.mark_next(&mut planes)?;
                    other.mark_next(&mut planes)?;
                }
                other.mark_up_to(other_end, &mut planes)?;
            }
            reader.mark_up_to(end, &mut planes)?;
        }
        fill_between_marks(&mut planes);
        Ok(planes)
    }
}

/// Makes each bit of each plane the XOR of all up to it: marks `0100100` become `0111000`.
#[inline(always)]
pub(in crate::draughts) fn fill_between_marks(planes: &mut [[u64; 2]]) {
    // The words are first filled each by itself, so that many can be at once.
    for word in planes.as_flattened_mut() {
        for shift in [1, 2, 4, 8, 16, 32] {
            *word ^= *word << shift;
        }
    }
    // All ones where the word before ended in a one.
    let mut carries = [0; 2];
    for pair in planes {
        for (word, carry) in pair.iter_mut().zip(&mut carries) {
            let last = (*word >> 63).wrapping_neg();
            *word ^= *carry;
            *carry ^= last;
        }
    }
}
