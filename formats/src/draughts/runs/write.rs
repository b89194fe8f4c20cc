//! Finding the runs of a block, and writing them.

use super::{CLASSES, Kind, MOST_WORDS, RunStart, SYMBOLS, Symbol, VALUES};
use crate::bytes::put_number;
use crate::draughts::Wdl;
use crate::draughts::huffman::{self, LONGEST_CODE};
use setrograde_games::draughts::squares;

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

/// One plane of some cells, read a word at a time.
#[derive(Default)]
pub(in crate::draughts) struct Trail {
    /// The bit of the last stored cell.
    pub last: u64,
}

impl Trail {
    /// The stored cells whose bit is not that of the stored cell before.
    #[inline(always)]
    pub fn changes(&mut self, bits: u64, stored: u64) -> u64 {
        // A one that is added just after a stored one is carried through the gap, into the next stored cell.
        let ones = bits & stored;
        let (sum, passes_on) = (!stored).overflowing_add(ones << 1 | self.last);
        self.last = ones >> 63 | u64::from(passes_on);
        (sum ^ bits) & stored
    }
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
        // At first the run in progress both wins and loses, as no cell does, so the first stored cell starts one.
        let mut of_wins = Trail { last: 1 };
        let mut of_holds = Trail { last: 0 };
        for (word, [wins, holds, stored]) in (0..MOST_WORDS as u32).zip(words) {
            for bit in squares(of_wins.changes(wins, stored) | of_holds.changes(holds, stored)) {
                let value = ((wins & holds) >> bit & 1) + (holds >> bit & 1);
                starts.push(RunStart::new(64 * word + bit as u32, value as u32));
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

    /// About how many runs [`find`](Self::find) would give.
    #[inline(always)]
    pub fn count(words: impl Iterator<Item = [u64; 3]>) -> u64 {
        let [mut of_wins, mut of_holds] = [Trail::default(), Trail::default()];
        let mut count = 0;
        for [wins, holds, stored] in words {
            count += u64::from((of_wins.changes(wins, stored) | of_holds.changes(holds, stored)).count_ones());
        }
        count.saturating_sub(1)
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
    #[inline(always)]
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
    #[inline(always)]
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
