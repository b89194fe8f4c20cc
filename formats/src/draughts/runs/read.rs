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

    /// Decodes a chunk as far as the cell `last`. `visit` is shown the first cell and the
    /// value of each run on the way. `from_chunk` may go on past the chunk's end.
    #[inline(always)]
    fn scan(
        &self,
        from_chunk: &[u8],
        start: RunStart,
        last: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), Malformed> {
        // An array of a fixed length spares the loop its bounds checks. Only near the end of a block must it be a copy.
        let mut padded;
        let bytes: &[u8; LONGEST_CHUNK + 8] = match from_chunk.first_chunk() {
            Some(bytes) => bytes,
            None => {
                padded = [0; _];
                padded[..from_chunk.len()].copy_from_slice(from_chunk);
                &padded
            }
        };
        let steps = self.steps.as_flattened();
        let chunk_bits = 8 * self.kind.chunk_bytes().min(LONGEST_CHUNK);
        let mut used_bits = self.kind.context_bits();
        let mut state = state(start.value(), usize::from(bytes[0]) & ((1 << used_bits) - 1));
        let mut cell = start.cell();
        while used_bits < chunk_bits {
            let word = bytes[used_bits / 8 % LONGEST_CHUNK..].first_chunk().copied().unwrap_or_default();
            let bits = u64::from_le_bytes(word) >> (used_bits % 8);
            let step = steps[state << LONGEST_CODE | bits as usize & ((1 << LONGEST_CODE) - 1)];
            // The remainder of a byte is the quickest to find.
            let value = usize::from(state as u8 % VALUES as u8);
            visit(cell, value);
            cell += step.length(bits);
            if cell > last {
                return Ok(());
            }
            used_bits += step.run_bits();
            state = step.next_state();
        }
        Err(OVERRUN)
    }

    /// The value of one of the cells that the runs count: 0, 1 or 2.
    pub(in crate::draughts) fn value(&self, block: &[u8], cell: usize) -> Result<usize, Malformed> {
        let Body { index, chunks } = self.body(block)?;
        let chunk = index.partition_point(|start| RunStart::from_bytes(start).cell() <= cell).saturating_sub(1);
        let start = RunStart::from_bytes(&index[chunk]);
        let mut found = start.value();
        if chunk + 1 < index.len() {
            let from_chunk = chunks.get(chunk * self.kind.chunk_bytes()..).ok_or(OVERRUN)?;
            self.scan(from_chunk, start, cell, |_, value| found = value)?;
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
        let Body { index, chunks } = self.body(block)?;
        let starts = index.iter().map(RunStart::from_bytes);
        let is_in_range = |start: RunStart| start.cell() < 64 * words && start.value() < VALUES;
        ensure(starts.clone().all(is_in_range), "its index is out of range")?;
        ensure(starts.clone().is_sorted_by(|a, b| a.cell() < b.cell()), "its index is out of order")?;
        let mut planes = vec![[0u64; 2]; words];
        let mut truths_before = 0;
        let mut mark = |cell: usize, value: usize| {
            // Bit 1 says "wins" and bit 0 "does not lose".
            let truths = value | value >> 1;
            let changed = (truths ^ truths_before) as u64;
            truths_before = truths;
            let [wins, holds] = &mut planes[cell / 64];
            *wins ^= changed >> 1 << (cell % 64);
            *holds ^= (changed & 1) << (cell % 64);
        };
        for (chunk, (start, next)) in starts.clone().zip(starts.clone().skip(1)).enumerate() {
            let from_chunk = chunks.get(chunk * self.kind.chunk_bytes()..).ok_or(OVERRUN)?;
            self.scan(from_chunk, start, next.cell() - 1, &mut mark)?;
        }
        if let Some(last) = index.last().map(RunStart::from_bytes) {
            mark(last.cell(), last.value());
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
