//! Finding the runs of a block, and writing them.

use super::{CLASSES, Kind, MOST_WORDS, RunStart, STRETCH, SYMBOLS, Symbol, VALUES, state};
use crate::bytes::put_number;
use crate::draughts::Wdl;
use crate::draughts::huffman::{self, LONGEST_CODE};

/// The runs of a block, ready to be written.
#[derive(Debug)]
pub struct Runs {
    pub(super) starts: Vec<RunStart>,
    /// The stored cells in each stretch, if it is tight.
    stretches: Vec<u16>,
    /// For each state, the length of each symbol's code.
    code_lengths: Vec<[u8; SYMBOLS]>,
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
    pub fn find(words: impl Iterator<Item = [u64; 3]>, tight: bool) -> Runs {
        let mut starts = Vec::new();
        let mut stretches = Vec::new();
        // The value of the run in progress, in all 64 places, so that one XOR finds the cells that differ from it. At first
        // it both wins and loses, as no cell does, so the first stored cell starts a run.
        let mut run_wins = u64::MAX;
        let mut run_holds = 0;
        let mut cells_before = 0;
        for (word, [wins, holds, stored]) in (0..MOST_WORDS).zip(words) {
            let mut unread = stored;
            while let differing @ 1.. = (wins ^ run_wins | holds ^ run_holds) & unread {
                let bit = differing.trailing_zeros();
                run_wins = broadcast(wins, bit);
                run_holds = broadcast(holds, bit);
                unread &= u64::MAX << bit;
                let before_in_word = if tight { (stored ^ unread).count_ones() } else { bit };
                let value = (run_wins & run_holds & 1) + (run_holds & 1);
                starts.push(RunStart::new(cells_before + before_in_word, value as u32));
            }
            if tight {
                cells_before += stored.count_ones();
                stretches.resize(word / STRETCH + 1, 0);
                stretches[word / STRETCH] += stored.count_ones() as u16;
            } else {
                cells_before += 64;
            }
        }
        // The first run takes in any cells before it, and a block with no stored cell is one run of draws.
        match starts.first_mut() {
            Some(first) => *first = RunStart::new(0, first.value() as u32),
            None => starts.push(RunStart::new(0, Wdl::Draw as u32)),
        }
        let mut runs = Runs { starts, stretches, code_lengths: Vec::new(), bits: 0 };
        runs.choose_codes();
        runs
    }

    #[inline(always)]
    fn kind(&self) -> Kind {
        if self.stretches.is_empty() { Kind::Plain } else { Kind::Tight }
    }

    #[inline(always)]
    fn choose_codes(&mut self) {
        let kind = self.kind();
        let mut counts = [[0; SYMBOLS]; Kind::Tight.states()];
        let mut context = 0;
        for run in self.starts.windows(2) {
            let symbol = Symbol::between(run[0], run[1]);
            counts[state(run[0].value(), context)][symbol.number()] += 1;
            context = kind.context_after(symbol);
        }
        for counts in &counts[..kind.states()] {
            let lengths = huffman::lengths(counts, LONGEST_CODE);
            for (number, (&count, &length)) in counts.iter().zip(&lengths).enumerate() {
                let run_bits = usize::from(length) + Symbol::from_number(number).extra_bits();
                self.bits += u64::from(count) * run_bits as u64;
            }
            self.code_lengths.push(lengths);
        }
    }

    /// The size of the coded runs, and of what a tight block adds.
    pub fn bits(&self) -> u64 {
        let further_codes = self.code_lengths[VALUES..].as_flattened().chunks(CLASSES);
        let code_bytes: usize = further_codes.map(|lengths| 1 + listed(lengths).len()).sum();
        self.bits + 8 * (size_of_val(&self.stretches[..]) + code_bytes) as u64
    }

    /// The block. `by_columns` says that the cells were given column by column.
    pub fn write(&self, by_columns: bool) -> Vec<u8> {
        let (index, chunks) = self.encode();
        let mut block = Vec::new();
        put_number(&mut block, 2 * index.len() as u64 + u64::from(by_columns));
        put_number(&mut block, self.stretches.len() as u64);
        block.extend(self.stretches.iter().flat_map(|count| count.to_le_bytes()));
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
        let kind = self.kind();
        let codes: Vec<_> = self.code_lengths.iter().map(|lengths| huffman::codes(lengths).unwrap_or([0; _])).collect();
        let mut index = Vec::new();
        let mut chunks = Vec::with_capacity(self.bits as usize / 7);
        let mut chunk = Chunk::new(kind, 0);
        let mut context = 0;
        if self.starts.len() > 1 {
            index.push(self.starts[0]);
        }
        for run in self.starts.windows(2) {
            let state = state(run[0].value(), context);
            let symbol = Symbol::between(run[0], run[1]);
            let code_bits = usize::from(self.code_lengths[state][symbol.number()]);
            let run_bits = code_bits + symbol.extra_bits();
            if chunk.used_bits + run_bits > 8 * kind.chunk_bytes() {
                chunks.extend(&chunk.bytes[..kind.chunk_bytes()]);
                index.push(run[0]);
                chunk = Chunk::new(kind, context);
            }
            let extra = (run[1].cell() - run[0].cell()) & ((1 << symbol.extra_bits()) - 1);
            chunk.put(u64::from(codes[state][symbol.number()]) | (extra as u64) << code_bits, run_bits);
            context = kind.context_after(symbol);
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
    bytes: [u8; Kind::Tight.chunk_bytes() + 8],
    used_bits: usize,
    /// The bits of the byte that is not yet full.
    last_byte: u64,
}

impl Chunk {
    #[inline]
    fn new(kind: Kind, context: usize) -> Chunk {
        Chunk { bytes: [0; _], used_bits: kind.context_bits(), last_byte: context as u64 }
    }

    #[inline]
    fn put(&mut self, bits: u64, count: usize) {
        let in_byte = self.used_bits % 8;
        let word = self.last_byte | bits << in_byte;
        self.bytes[self.used_bits / 8..][..8].copy_from_slice(&word.to_le_bytes());
        self.last_byte = word >> ((in_byte + count) / 8 * 8);
        self.used_bits += count;
    }
}
