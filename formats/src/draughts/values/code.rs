//! The Huffman codes for the runs of one slice.
//!
//! A run is a *symbol* and some extra bits. The symbol gives the class of its length, and its *turn*: 0 if the next value is
//! one more than its own, modulo 3, and 1 if it is two more. Each [`State`] has a code of its own.

use crate::bytes::Cursor;
use crate::draughts::huffman;
use crate::error::{Malformed, ensure};

/// The most bits in a code. Each further bit doubles the tables that a probe must have in the processor's cache.
pub(super) const LONGEST_CODE: usize = 9;
/// Lengths 0 to 3 are classes of their own, and then there are two to each power of two. The last class is the *escape*,
/// which serves for any length whose own class has no code.
const CLASSES: usize = 51;
const ESCAPE: usize = CLASSES - 1;
/// No span has 2²⁵ cells.
const ESCAPE_BITS: usize = 25;
const SYMBOLS: usize = 2 * CLASSES;
const STATES: usize = 9;
/// A code for a symbol that is rarer than one in so many would take more from the others than it saves.
const RAREST: u32 = 6000;

/// A run's value and what came before it: twice the value plus the turn that led to it, or 6 plus the value for the first
/// run of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State(u8);

impl State {
    #[inline(always)]
    pub fn first(value: usize) -> State {
        State(6 + value as u8)
    }

    #[inline(always)]
    pub fn value(self) -> usize {
        usize::from(if self.0 < 6 { self.0 / 2 } else { self.0 - 6 })
    }

    /// The state of the next run, which has this other value.
    #[inline(always)]
    pub fn then(self, value: usize) -> State {
        State((2 * value + usize::from(value + 1 == self.value() || value == self.value() + 2)) as u8)
    }

    /// The turn that led to it.
    #[inline(always)]
    fn turn(self) -> usize {
        usize::from(self.0 & 1)
    }
}

#[inline(always)]
fn class_of(length: u32) -> usize {
    let extra_bits = (length | 2).ilog2() - 1;
    (2 * extra_bits + (length >> extra_bits)) as usize
}

#[inline(always)]
fn extra_bits(class: usize) -> usize {
    if class == ESCAPE { ESCAPE_BITS } else { (class / 2).saturating_sub(1) }
}

/// A length without its extra bits.
fn top_of_length(class: usize) -> usize {
    if class == ESCAPE { 0 } else { class - 2 * extra_bits(class) }
}

/// How often each symbol is met in each state.
#[derive(Clone, Debug)]
pub struct SymbolCounts([[u32; SYMBOLS]; STATES]);

impl Default for SymbolCounts {
    fn default() -> SymbolCounts {
        SymbolCounts([[0; SYMBOLS]; STATES])
    }
}

impl SymbolCounts {
    #[inline(always)]
    pub(super) fn add(&mut self, state: State, next: State, length: u32) {
        self.0[usize::from(state.0)][next.turn() * CLASSES + class_of(length)] += 1;
    }
}

/// How one symbol is written: by its own code, or by the escape.
#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    code: u16,
    code_bits: u8,
    run_bits: u8,
}

/// The codes of a slice.
#[derive(Clone, Debug)]
pub struct Code {
    lengths: [[u8; SYMBOLS]; STATES],
    spellings: Box<[[Spelling; SYMBOLS]; STATES]>,
}

impl Code {
    /// The best codes for these counts. Whatever was not counted can still be written.
    pub fn fitted(counts: &SymbolCounts) -> Code {
        let lengths = counts.0.map(|counts| {
            let total = counts.iter().fold(0u32, |total, &count| total.saturating_add(count));
            // One more symbol, which is never written, keeps the code of all ones free. Ones can then pad a span.
            let mut kept = [1; SYMBOLS + 1];
            for (symbol, count) in counts.into_iter().enumerate() {
                let escape = symbol - symbol % CLASSES + ESCAPE;
                if symbol != escape {
                    let is_rare = count < total / RAREST;
                    kept[symbol] = if is_rare { 0 } else { count };
                    kept[escape] += if is_rare { count } else { 0 };
                }
            }
            let lengths = huffman::lengths(&kept, LONGEST_CODE);
            std::array::from_fn(|symbol| lengths[symbol])
        });
        Code::with_lengths(lengths)
    }

    /// Codes to start from, in which short runs are the likelier.
    pub fn guessed() -> Code {
        Code::fitted(&SymbolCounts([std::array::from_fn(|symbol| 1 + (1024 >> (symbol % CLASSES / 4))); STATES]))
    }

    fn with_lengths(lengths: [[u8; SYMBOLS]; STATES]) -> Code {
        let spell = |lengths: [u8; SYMBOLS]| {
            let codes = huffman::codes(&lengths).unwrap_or([0; _]);
            std::array::from_fn(|symbol| {
                let written = if lengths[symbol] > 0 { symbol } else { symbol - symbol % CLASSES + ESCAPE };
                let run_bits = lengths[written] + extra_bits(written % CLASSES) as u8;
                Spelling { code: codes[written], code_bits: lengths[written], run_bits }
            })
        };
        Code { lengths, spellings: Box::new(lengths.map(spell)) }
    }

    /// The lengths, two to a byte.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.lengths.as_flattened().chunks(2).map(|pair| pair[0] | pair[1] << 4));
    }

    pub(in crate::draughts) fn read(cursor: &mut Cursor) -> Result<Code, Malformed> {
        let mut lengths = [[0; SYMBOLS]; STATES];
        for (pair, byte) in lengths.as_flattened_mut().chunks_mut(2).zip(cursor.take(STATES * SYMBOLS / 2)?) {
            pair.copy_from_slice(&[byte & 15, byte >> 4]);
        }
        for lengths in &lengths {
            ensure(lengths.iter().all(|&length| usize::from(length) <= LONGEST_CODE), "a code is too long")?;
            huffman::codes(lengths)?;
        }
        Ok(Code::with_lengths(lengths))
    }

    #[inline(always)]
    fn spelling(&self, state: State, next: State, length: u32) -> Spelling {
        self.spellings[usize::from(state.0)][next.turn() * CLASSES + class_of(length)]
    }

    /// The bits that a run takes.
    #[inline(always)]
    pub(super) fn cost(&self, state: State, next: State, length: u32) -> u32 {
        self.spelling(state, next, length).run_bits.into()
    }

    /// A run's bits, lowest first, and how many there are.
    #[inline(always)]
    pub(super) fn encode(&self, state: State, next: State, length: u32) -> (u64, usize) {
        let Spelling { code, code_bits, run_bits } = self.spelling(state, next, length);
        let extra = u64::from(length) & ((1 << (run_bits - code_bits)) - 1);
        (u64::from(code) | extra << code_bits, run_bits.into())
    }

    pub(super) fn decoder(&self) -> Box<Decoder> {
        let mut decoder = Box::new(Decoder([Step::TO_THE_END; _]));
        for (state, steps) in decoder.0.chunks_mut(1 << LONGEST_CODE).enumerate() {
            for symbol in (0..SYMBOLS).filter(|&symbol| self.lengths[state][symbol] > 0) {
                let Spelling { code, code_bits, run_bits } = self.spellings[state][symbol];
                let this = State(state as u8);
                let next = this.then((this.value() + 1 + symbol / CLASSES) % 3);
                let step = Step::new(run_bits, code_bits, top_of_length(symbol % CLASSES) as u8, next);
                // Every slot whose low bits are the code.
                steps[code.into()..].iter_mut().step_by(1 << code_bits).for_each(|slot| *slot = step);
            }
        }
        decoder
    }
}

/// All that decoding a run needs. From the lowest bit up: the bits of the whole run (6), the top of its length (3), the
/// next state (3), and the bits of its code (4). The state is placed so that masking alone gives the start of its table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step(u16);

impl Step {
    /// For bits that are no code, as padding is: a run longer than any span.
    const TO_THE_END: Step = Step::new(ESCAPE_BITS as u8, 0, 1, State(0));

    const fn new(run_bits: u8, code_bits: u8, top_of_length: u8, next: State) -> Step {
        Step(run_bits as u16 | (top_of_length as u16) << 6 | (next.0 as u16) << LONGEST_CODE | (code_bits as u16) << 12)
    }

    #[inline(always)]
    pub fn run_bits(self) -> usize {
        usize::from(self.0) & 63
    }

    /// The run's length, from the bits that start with its code.
    #[inline(always)]
    pub fn length(self, bits: u64) -> u64 {
        let top_of_length = u64::from(self.0) >> 6 & 7;
        let code_and_extra = bits & ((1 << self.run_bits()) - 1);
        (top_of_length << self.run_bits() | code_and_extra) >> (self.0 >> 12)
    }

    /// The [`Decoder::table`] of the next run.
    #[inline(always)]
    pub fn next_table(self) -> usize {
        usize::from(self.0) & 7 << LONGEST_CODE
    }
}

/// A [`Step`] for each state, and each way that the next bits can be.
#[repr(align(64))]
pub(super) struct Decoder([Step; STATES << LONGEST_CODE]);

impl Decoder {
    /// Where a state's steps start.
    #[inline(always)]
    pub fn table(state: State) -> usize {
        usize::from(state.0) << LONGEST_CODE
    }

    /// The value of a run that is read by this table.
    #[inline(always)]
    pub fn value(table: usize) -> usize {
        State((table >> LONGEST_CODE) as u8).value()
    }

    #[inline(always)]
    pub fn step(&self, table: usize, bits: u64) -> Step {
        self.0[table | bits as usize & ((1 << LONGEST_CODE) - 1)]
    }
}
