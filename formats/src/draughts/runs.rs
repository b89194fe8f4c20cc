//! A block of wins, draws and losses as Huffman-coded runs, which a probe reads in place.
//!
//! The runs lie in chunks, and an index gives the first cell of each, so a probe decodes about a hundred runs. A cell
//! that is not stored takes the value before it. A *tight* block gives up speed for room: it does not count such cells
//! at all, its chunks are longer, and it chooses each run's code by the run before.

use super::Wdl;
use super::huffman::{self, LONGEST_CODE};
use crate::bytes::{Cursor, put_number};
use crate::error::{Malformed, ensure};

/// The bytes in a chunk of a plain block, and of a tight one.
const CHUNK: [usize; 2] = [128, 256];
/// The bits in a context, for each kind of block. A run's *state* is its value plus 3 times its context, and each state
/// has a code.
const CONTEXT_BITS: [usize; 2] = [0, 2];
const MOST_STATES: usize = 3 << CONTEXT_BITS[1];
/// A tight block says how many cells are stored in each stretch of this many words.
pub(super) const STRETCH: usize = 256;
/// The classes of a run's length: its highest three bits and how many bits follow them.
const CLASSES: usize = 84;
/// A symbol is a class, and which of the other two values comes next.
const SYMBOLS: usize = 2 * CLASSES;
const OVERRUN: Malformed = Malformed("its runs do not fit its index");

/// A run's symbol, and the bits of its length that the symbol leaves out.
#[inline]
fn symbol(length: u32, value: u32, next: u32) -> (usize, u32) {
    let extra = (length | 4).ilog2() - 2;
    (((next + 2 - value) % 3 * CLASSES as u32 + 4 * extra + (length >> extra)) as usize, extra)
}

/// The context of the run after this symbol.
#[inline]
fn context_after(symbol: usize, tight: bool) -> usize {
    if tight { symbol / CLASSES + 2 * usize::from(symbol % CLASSES > 2) } else { 0 }
}

/// The code lengths of one half of a state's symbols, as they are stored.
fn listed(lengths: &[u8]) -> impl ExactSizeIterator<Item = u8> {
    let pairs = lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last / 2 + 1);
    lengths.chunks(2).take(pairs).map(|pair| pair[0] | pair[1] << 4)
}

/// The runs of a block, ready to be written.
#[derive(Debug)]
pub struct Runs {
    /// For each run, its first cell times 4, plus its value.
    starts: Vec<u32>,
    /// The stored cells in each stretch, if it is tight.
    stretches: Vec<u16>,
    /// The code of each state.
    lengths: Vec<[u8; SYMBOLS]>,
    bits: u64,
}

impl Runs {
    /// The runs of at most 65,536 words of cells. Each is given as "wins", "does not lose" and "is stored".
    #[inline(always)]
    pub fn find(words: impl Iterator<Item = [u64; 3]>, tight: bool) -> Runs {
        // No cell wins and loses, so the first that is stored starts a run.
        let (mut starts, mut stretches, mut wins, mut holds, mut first) = (Vec::new(), Vec::new(), u64::MAX, 0, 0);
        for (word, [win, not_loss, stored]) in (0..1 << 16).zip(words) {
            let (counted, mut left) = (if tight { stored } else { u64::MAX }, stored);
            while let differ @ 1.. = (win ^ wins | not_loss ^ holds) & left {
                let cell = differ.trailing_zeros();
                (wins, holds) = ((win >> cell & 1).wrapping_neg(), (not_loss >> cell & 1).wrapping_neg());
                left &= u64::MAX << cell;
                let before = if tight { (stored ^ left).count_ones() } else { cell };
                starts.push((first + before) << 2 | ((wins & holds & 1) + (holds & 1)) as u32);
            }
            first += counted.count_ones();
            if tight {
                stretches.resize(word / STRETCH + 1, 0);
                stretches[word / STRETCH] += stored.count_ones() as u16;
            }
        }
        Runs::count(starts, stretches)
    }

    #[inline(always)]
    fn count(mut starts: Vec<u32>, stretches: Vec<u16>) -> Runs {
        match starts.first_mut() {
            Some(first) => *first &= 3,
            None => starts.push(Wdl::Draw as u32),
        }
        let (tight, mut counts, mut bits, mut context) = (!stretches.is_empty(), [[0; SYMBOLS]; MOST_STATES], 0, 0);
        for run in starts.windows(2) {
            let (symbol, extra) = symbol((run[1] >> 2) - (run[0] >> 2), run[0] & 3, run[1] & 3);
            counts[3 * context + (run[0] as usize & 3)][symbol] += 1;
            (bits, context) = (bits + u64::from(extra), context_after(symbol, tight));
        }
        let lengths: Vec<_> = counts[..3 << CONTEXT_BITS[usize::from(tight)]].iter().map(huffman::lengths).collect();
        let coded = counts.as_flattened().iter().zip(lengths.as_flattened());
        bits += coded.map(|(&count, &length)| u64::from(count) * u64::from(length)).sum::<u64>();
        Runs { starts, stretches, lengths, bits }
    }

    /// The size of the coded runs, and of what a tight block adds.
    pub fn bits(&self) -> u64 {
        let codes: usize = self.lengths[3..].as_flattened().chunks(CLASSES).map(|half| 1 + listed(half).len()).sum();
        self.bits + 8 * (2 * self.stretches.len() + codes) as u64
    }

    /// The block. `by_columns` says that the cells were given column by column.
    pub fn write(&self, by_columns: bool) -> Vec<u8> {
        let codes: Vec<_> = self.lengths.iter().map(|lengths| huffman::codes(lengths).unwrap_or([0; _])).collect();
        let (mut index, mut chunks) = (Vec::<u8>::new(), Vec::<u8>::with_capacity(self.bits as usize / 7));
        let (mut chunk, mut used, mut pending, mut context) = ([0u8; CHUNK[1] + 8], 0, 0u64, 0);
        let kind = usize::from(!self.stretches.is_empty());
        for (number, run) in self.starts.windows(2).enumerate() {
            let (length, state) = ((run[1] >> 2) - (run[0] >> 2), 3 * context + (run[0] as usize & 3));
            let (symbol, extra) = symbol(length, run[0] & 3, run[1] & 3);
            let code_bits = u32::from(self.lengths[state][symbol]);
            let all_bits = (code_bits + extra) as usize;
            if number == 0 || used + all_bits > 8 * CHUNK[kind] {
                chunks.extend(&chunk[..if number == 0 { 0 } else { CHUNK[kind] }]);
                index.extend(&run[0].to_le_bytes()[..3]);
                (chunk, used, pending) = ([0; _], CONTEXT_BITS[kind], context as u64);
            }
            pending |=
                u64::from(u32::from(codes[state][symbol]) | (length & !(!0 << extra)) << code_bits) << (used % 8);
            chunk[used / 8..][..8].copy_from_slice(&pending.to_le_bytes());
            (pending, used) = (pending >> ((used % 8 + all_bits) & !7), used + all_bits);
            context = context_after(symbol, kind == 1);
        }
        chunks.extend(&chunk[..used.div_ceil(8)]);
        // The last run needs no length.
        self.starts.last().into_iter().for_each(|last| index.extend(&last.to_le_bytes()[..3]));
        let mut block =
            Vec::with_capacity(index.len() + chunks.len() + 2 * self.stretches.len() + codes.len() * (CLASSES + 2) + 6);
        put_number(&mut block, 2 * (index.len() as u64 / 3) + u64::from(by_columns));
        put_number(&mut block, self.stretches.len() as u64);
        block.extend(self.stretches.iter().flat_map(|count| count.to_le_bytes()));
        for pairs in self.lengths.as_flattened().chunks(CLASSES).map(listed) {
            block.push(pairs.len() as u8);
            block.extend(pairs);
        }
        block.extend(index);
        block.extend(chunks);
        block
    }
}

/// What is needed to read a block of [`Runs`]. Each method takes that block again.
#[derive(Debug)]
pub struct RunCode {
    /// By a run's state and the next bits: the bits of the whole run (5), those of its code (4), the top of its length
    /// (3) and the next state (4), from the lowest up.
    table: Box<[[u16; 1 << LONGEST_CODE]]>,
    by_columns: bool,
    stored_before: Vec<u32>,
    index_start: usize,
    entries: usize,
}

impl RunCode {
    /// Reads a block's codes.
    ///
    /// # Errors
    /// If they make no sense.
    pub fn new(block: &[u8]) -> Result<RunCode, Malformed> {
        let mut cursor = Cursor(block);
        let head = cursor.at_most(block.len())?;
        let stretches = cursor.at_most((1 << 16) / STRETCH)?;
        let mut stored_before = vec![0; if stretches > 0 { stretches + 1 } else { 0 }];
        for (stretch, &count) in cursor.take(2 * stretches)?.as_chunks().0.iter().enumerate() {
            stored_before[stretch + 1] = stored_before[stretch] + u32::from(u16::from_le_bytes(count));
        }
        // Bits that are no code read as a run of no cells, so that decoding still comes to an end.
        let kind = usize::from(stretches > 0);
        let table = vec![[31 | 15 << 5; _]; 3 << CONTEXT_BITS[kind]].into();
        let mut code = RunCode { table, by_columns: head % 2 == 1, stored_before, index_start: 0, entries: head / 2 };
        for (state, table) in code.table.iter_mut().enumerate() {
            let mut lengths = [0; SYMBOLS];
            for half in lengths.chunks_mut(CLASSES) {
                let pairs = cursor.at_most(CLASSES / 2)?;
                half.chunks_mut(2)
                    .zip(cursor.take(pairs)?)
                    .for_each(|(pair, byte)| pair.copy_from_slice(&[byte & 15, byte >> 4]));
            }
            for (symbol, (length, bits)) in
                lengths.into_iter().zip(huffman::codes(&lengths)?).enumerate().filter(|code| code.1.0 > 0)
            {
                let next = (state + 1 + symbol / CLASSES) % 3 + 3 * context_after(symbol, kind == 1);
                let (class, length) = (symbol % CLASSES, usize::from(length));
                let extra = (class / 4).saturating_sub(1);
                let entry = (length + extra) | length << 5 | (class - 4 * extra) << 9 | next << 12;
                table[bits.into()..].iter_mut().step_by(1 << length).for_each(|slot| *slot = entry as u16);
            }
        }
        code.index_start = block.len() - cursor.0.len();
        let index = cursor.take(3 * code.entries)?.as_chunks().0;
        ensure(index.first().is_some_and(|first| entry(first).0 == 0), "its index does not start at its first cell")?;
        ensure(index.iter().all(|bytes| entry(bytes).1 < 3), "its index has an unknown value")?;
        ensure(cursor.0.len().div_ceil(CHUNK[kind]) == code.entries - 1, "it has the wrong number of chunks")
            .map(|()| code)
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<RunCode>() + size_of_val(&*self.table) + size_of_val(&*self.stored_before)
    }

    /// 1 for a tight block, else 0.
    #[inline]
    fn kind(&self) -> usize {
        usize::from(!self.stored_before.is_empty())
    }

    /// Whether the cells run column by column.
    #[inline]
    pub fn by_columns(&self) -> bool {
        self.by_columns
    }

    /// The stored cells before each stretch, and then in all; or nothing, unless the block is tight.
    #[inline]
    pub(super) fn stored_before(&self) -> &[u32] {
        &self.stored_before
    }

    #[inline]
    fn parts<'a>(&self, block: &'a [u8]) -> Result<(&'a [[u8; 3]], &'a [u8]), Malformed> {
        let (index, chunks) =
            block.get(self.index_start..).and_then(|rest| rest.split_at_checked(3 * self.entries)).ok_or(OVERRUN)?;
        Ok((index.as_chunks().0, chunks))
    }

    /// Shows `visit` the first cell and the value of each run of a chunk, and returns the value at the cell `last`.
    #[inline(always)]
    fn scan(
        &self,
        chunk: &[u8],
        (mut cell, value): (usize, usize),
        last: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<usize, Malformed> {
        let mut padded;
        let bytes: &[u8; CHUNK[1] + 8] = match chunk.first_chunk() {
            Some(bytes) => bytes,
            None => {
                padded = [0; _];
                padded[..chunk.len()].copy_from_slice(chunk);
                &padded
            }
        };
        let (mut used, end, table) = (CONTEXT_BITS[self.kind()], 8 * CHUNK[self.kind()], self.table.as_flattened());
        let mut state = value + 3 * (usize::from(bytes[0]) & !(!0 << used));
        while used < end.min(8 * CHUNK[1]) {
            let bits = u64::from_le_bytes(std::array::from_fn(|byte| bytes[used / 8 + byte])) >> (used % 8);
            let entry = usize::from(table[state << LONGEST_CODE | bits as usize & ((1 << LONGEST_CODE) - 1)]);
            let (all_bits, code_bits, value) = (entry & 31, entry >> 5 & 15, usize::from(state as u8 % 3));
            visit(cell, value);
            cell += ((entry >> 9 & 7) << all_bits | bits as usize & ((1 << all_bits) - 1)) >> code_bits;
            if cell > last {
                return Ok(value);
            }
            (used, state) = (used + all_bits, entry >> 12);
        }
        Err(OVERRUN)
    }

    /// The value of the cell that the runs know by this number.
    #[inline]
    pub(super) fn value(&self, block: &[u8], cell: usize) -> Result<Wdl, Malformed> {
        let (index, chunks) = self.parts(block)?;
        let chunk = index.partition_point(|bytes| entry(bytes).0 <= cell).saturating_sub(1);
        let value = match (index.get(chunk).map(entry).ok_or(OVERRUN)?, chunks.get(chunk * CHUNK[self.kind()]..)) {
            (start, Some(chunk @ [_, ..])) if start.1 < 3 => self.scan(chunk, start, cell, |_, _| ())?,
            (start, _) => start.1,
        };
        Wdl::ALL.get(value).copied().ok_or(OVERRUN)
    }

    /// "Wins" and "does not lose" for each of so many words of the cells that the runs count.
    pub(super) fn unpack(&self, block: &[u8], words: usize) -> Result<Vec<[u64; 2]>, Malformed> {
        let ((index, chunks), mut flips, mut before) = (self.parts(block)?, vec![[0u64; 2]; words], 0);
        ensure(
            index.iter().map(entry).all(|(cell, value)| cell < 64 * words && value < 3),
            "its index is out of range",
        )?;
        ensure(index.is_sorted_by(|a, b| entry(a).0 < entry(b).0), "its index is out of order")?;
        let mut flip = |cell: usize, value: usize| {
            let now = value | value >> 1;
            let changed = (now ^ std::mem::replace(&mut before, now)) as u64;
            flips[cell / 64][0] ^= changed >> 1 << (cell % 64);
            flips[cell / 64][1] ^= (changed & 1) << (cell % 64);
        };
        for (start, ends) in (0..).step_by(CHUNK[self.kind()]).zip(index.windows(2)) {
            self.scan(chunks.get(start..).ok_or(OVERRUN)?, entry(&ends[0]), entry(&ends[1]).0 - 1, &mut flip)?;
        }
        index.last().map(entry).into_iter().for_each(|(cell, value)| flip(cell, value));
        let mut carries = [0; 2];
        for (word, carry) in flips.iter_mut().flat_map(|pair| pair.iter_mut().zip(0..2)) {
            *word = [1, 2, 4, 8, 16, 32].into_iter().fold(*word, |word, shift| word ^ word << shift) ^ carries[carry];
            carries[carry] = (*word >> 63).wrapping_neg();
        }
        Ok(flips)
    }
}

/// The first cell of a chunk, and its value.
#[inline]
fn entry(&[a, b, c]: &[u8; 3]) -> (usize, usize) {
    let entry = u32::from_le_bytes([a, b, c, 0]) as usize;
    (entry >> 2, entry & 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_cells_come_back_one_at_a_time_and_all_at_once() {
        let mut random = fastrand::Rng::with_seed(5);
        for (words, mean_run) in [(1, 1), (300, 2), (2000, 40), (1 << 16, 1 << 19), (9, 1 << 20)] {
            let (mut cells, mut value) = (vec![[0u64; 3]; words], 0);
            for cell in 0..64 * words {
                value = if random.u32(..mean_run) == 0 { random.u8(..3) } else { value };
                let bits = [value == 2, value > 0, random.u8(..4) > 0];
                (0..3).for_each(|plane| cells[cell / 64][plane] |= u64::from(bits[plane]) << (cell % 64));
            }
            let block = Runs::find(cells.iter().copied(), false).write(true);
            let code = RunCode::new(&block).unwrap();
            for (word, (&[win, not_loss, stored], read)) in
                cells.iter().zip(code.unpack(&block, words).unwrap()).enumerate()
            {
                assert_eq!((win ^ read[0] | not_loss ^ read[1]) & stored, 0);
                let bit = random.usize(..64);
                assert_eq!(
                    code.value(&block, 64 * word + bit).unwrap() as u64,
                    (read[0] >> bit & 1) + (read[1] >> bit & 1)
                );
            }
        }
    }
}
