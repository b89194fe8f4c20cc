//! Finding the runs of a block, and writing them.

use super::{CLASSES, Kind, MOST_WORDS, RunStart, SYMBOLS, Symbol, VALUES};
use crate::bytes::put_number;
use crate::draughts::Wdl;
use crate::draughts::huffman::{self, LONGEST_CODE};

const CHUNK_BYTES: usize = Kind::Plain.chunk_bytes();

/// The runs of a block, ready to be written.
#[derive(Debug)]
pub struct Runs {
    pub(super) starts: Vec<RunStart>,
    /// For each value, the length of each symbol's code.
    code_lengths: [[u8; SYMBOLS]; VALUES],
    /// Of all the codes and their extra bits.
    bits: u64,
}

/// A word with this bit of another in every place.
#[inline(always)]
fn broadcast(word: u64, bit: u32) -> u64 {
    (word >> bit & 1).wrapping_neg()
}

/// The code lengths of the classes with one turn, as they are stored: two to a byte, without the zeros at the end.
fn listed(lengths: &[u8]) -> impl ExactSizeIterator<Item = u8> {
    let pairs = lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last / 2 + 1);
    lengths.chunks(2).take(pairs).map(|pair| pair[0] | pair[1] << 4)
}

impl Runs {
    /// The runs of at most 65,536 words of cells. Each is given as "wins", "does not lose" and "is stored".
    #[inline(always)]
    pub fn find(words: impl Iterator<Item = [u64; 3]>) -> Runs {
        let mut starts = Vec::new();
        // The value of the run in progress, in all 64 places, so that one XOR finds the cells that differ from it. At first
        // it both wins and loses, as no cell does, so the first stored cell starts a run.
        let mut run_wins = u64::MAX;
        let mut run_holds = 0;
        for (word, [wins, holds, stored]) in (0..MOST_WORDS as u32).zip(words) {
            let mut unread = stored;
            while let differing @ 1.. = (wins ^ run_wins | holds ^ run_holds) & unread {
                let bit = differing.trailing_zeros();
                run_wins = broadcast(wins, bit);
                run_holds = broadcast(holds, bit);
                unread &= u64::MAX << bit;
                let value = (run_wins & run_holds & 1) + (run_holds & 1);
                starts.push(RunStart::new(64 * word + bit, value as u32));
            }
        }
        // The first run takes in any cells before it, and a block with no stored cell is one run of draws.
        match starts.first_mut() {
            Some(first) => *first = RunStart::new(0, first.value() as u32),
            None => starts.push(RunStart::new(0, Wdl::Draw as u32)),
        }
        let mut runs = Runs { starts, code_lengths: [[0; SYMBOLS]; VALUES], bits: 0 };
        runs.choose_codes();
        runs
    }

    #[inline(always)]
    fn choose_codes(&mut self) {
        let mut counts = [[0; SYMBOLS]; VALUES];
        for run in self.starts.windows(2) {
            counts[run[0].value()][Symbol::between(run[0], run[1]).number()] += 1;
        }
        for (counts, lengths) in counts.iter().zip(&mut self.code_lengths) {
            *lengths = huffman::lengths(counts, LONGEST_CODE);
            for (number, (&count, &length)) in counts.iter().zip(&*lengths).enumerate() {
                let run_bits = usize::from(length) + Symbol::from_number(number).extra_bits();
                self.bits += u64::from(count) * run_bits as u64;
            }
        }
    }

    /// The size of the coded runs.
    pub fn bits(&self) -> u64 {
        self.bits
    }

    /// The block. `by_columns` says that the cells were given column by column.
    pub fn write(&self, by_columns: bool) -> Vec<u8> {
        let (index, chunks) = self.encode();
        let mut block = Vec::new();
        put_number(&mut block, 2 * index.len() as u64 + u64::from(by_columns));
        // It counts no stretches, since it is not tight.
        put_number(&mut block, 0);
        for pairs in self.code_lengths.as_flattened().chunks(CLASSES).map(listed) {
            block.push(pairs.len() as u8);
            block.extend(pairs);
        }
        block.reserve_exact(RunStart::BYTES * index.len() + chunks.len());
        block.extend(index.into_iter().flat_map(RunStart::to_bytes));
        block.extend(chunks);
        block
    }

    /// The index and the chunks.
    fn encode(&self) -> (Vec<RunStart>, Vec<u8>) {
        let codes: Vec<_> = self.code_lengths.iter().map(|lengths| huffman::codes(lengths).unwrap_or([0; _])).collect();
        let mut index = Vec::new();
        let mut chunks = Vec::with_capacity(self.bits as usize / 7);
        let mut chunk = Chunk::EMPTY;
        if self.starts.len() > 1 {
            index.push(self.starts[0]);
        }
        for run in self.starts.windows(2) {
            let value = run[0].value();
            let symbol = Symbol::between(run[0], run[1]);
            let code_bits = usize::from(self.code_lengths[value][symbol.number()]);
            let run_bits = code_bits + symbol.extra_bits();
            if chunk.used_bits + run_bits > 8 * CHUNK_BYTES {
                chunks.extend(&chunk.bytes[..CHUNK_BYTES]);
                index.push(run[0]);
                chunk = Chunk::EMPTY;
            }
            let extra = (run[1].cell() - run[0].cell()) & ((1 << symbol.extra_bits()) - 1);
            chunk.put(u64::from(codes[value][symbol.number()]) | (extra as u64) << code_bits, run_bits);
        }
        if !index.is_empty() {
            chunks.extend(&chunk.bytes[..chunk.used_bits.div_ceil(8)]);
        }
        // The last run needs no length, so it has an entry of its own and no chunk.
        index.extend(self.starts.last());
        (index, chunks)
    }
}

/// A chunk that is being filled, lowest bit first.
struct Chunk {
    /// With room to store a whole word at the last byte.
    bytes: [u8; CHUNK_BYTES + 8],
    used_bits: usize,
    /// The bits of the byte that is not yet full.
    last_byte: u64,
}

impl Chunk {
    const EMPTY: Chunk = Chunk { bytes: [0; _], used_bits: 0, last_byte: 0 };

    #[inline]
    fn put(&mut self, bits: u64, count: usize) {
        let in_byte = self.used_bits % 8;
        let word = self.last_byte | bits << in_byte;
        self.bytes[self.used_bits / 8..][..8].copy_from_slice(&word.to_le_bytes());
        self.last_byte = word >> ((in_byte + count) / 8 * 8);
        self.used_bits += count;
    }
}
