//! A coder of symbols by their frequencies: Duda's range variant of asymmetric numeral systems.
//!
//! Its *state* is one number, which each symbol makes larger by as many bits as it is worth. A reader takes them off again, so
//! a writer goes backward. The state starts at 0, and once it is full its low words are set aside.

use super::model::{Model, PRECISION};
use super::symbols::{Bin, CONTEXTS, SYMBOLS, Token, bin};
use std::hint::select_unpredictable as select;

/// Once a word has been set aside, the state is at least this, and less than 2³² times as much.
const LEAST_STATE: u64 = 1 << 31;

/// What writing one symbol takes.
#[derive(Clone, Copy, Default)]
struct Step {
    /// From this state on, a word must be set aside first.
    full: u64,
    /// To divide by the frequency is to multiply by this, and shift.
    reciprocal: u64,
    shift: u32,
    /// What the quotient is worth in the new state, beyond what it was in the old.
    gain: u32,
    /// The symbol's start, less the least amount of its bin in the place of the extra bits.
    offset: i64,
}

/// A [`Step`] for each [slot](Token::slot).
pub struct Steps([Step; Token::SLOTS]);

impl Steps {
    /// For the symbols that have a count.
    pub fn new(model: &Model, counts: &[u32; Token::SLOTS]) -> Box<Steps> {
        let mut steps = Box::new(Steps([Step::default(); _]));
        for slot in (0..CONTEXTS * SYMBOLS).filter(|&slot| counts[slot] > 0) {
            let context = slot / SYMBOLS;
            let symbol = slot % SYMBOLS;
            let start = model.0[context][symbol];
            let frequency = u32::from(model.0[context][symbol + 1] - start);
            let Bin { least, extra_bits } = bin(context, symbol);
            let shift = frequency.next_power_of_two().ilog2();
            steps.0[slot] = Step {
                full: u64::from(frequency) << (63 - PRECISION - extra_bits),
                reciprocal: (1u128 << (63 + shift)).div_ceil(frequency.into()) as u64,
                shift,
                gain: (1 << (PRECISION + extra_bits)) - frequency,
                offset: i64::from(start) - i64::from(least << PRECISION),
            };
        }
        steps
    }
}

/// Writes the tokens of one plot, the last first.
pub struct Writer<'a> {
    state: u64,
    /// With room for one more than there are tokens.
    words: &'a mut [u32],
    set_aside: usize,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(words: &'a mut [u32]) -> Writer<'a> {
        Writer { state: 0, words, set_aside: 0 }
    }

    #[inline(always)]
    pub fn put(&mut self, steps: &Steps, token: Token) {
        let step = &steps.0[token.slot()];
        // Whether the state is full cannot be predicted, so the word is always written, and kept only if so.
        let is_full = self.state >= step.full;
        self.words[self.set_aside] = self.state as u32;
        self.set_aside += usize::from(is_full);
        let state = select(is_full, self.state >> 32, self.state);
        let quotient = ((u128::from(2 * state) * u128::from(step.reciprocal)) >> 64) as u64 >> step.shift;
        let rest = u64::from(token.amount() << PRECISION).wrapping_add_signed(step.offset);
        self.state = state + rest + quotient * u64::from(step.gain);
    }

    /// The words, and then the state. It takes five bytes or more if there are words, so the length tells where it starts.
    #[inline(always)]
    pub fn finish(self, out: &mut Vec<u8>) {
        let least_bytes = if self.set_aside > 0 { 5 } else { 0 };
        let state_bytes = (8 - self.state.leading_zeros() as usize / 8).max(least_bytes);
        crate::bytes::put_number(out, (4 * self.set_aside + state_bytes) as u64);
        out.extend(self.words[..self.set_aside].iter().flat_map(|word| word.to_le_bytes()));
        out.extend(&self.state.to_le_bytes()[..state_bytes]);
    }
}

/// Reads the symbols of one plot. Any bytes give some: only checksums can tell damage.
pub struct Reader<'a> {
    model: &'a Model,
    state: u64,
    words: &'a [[u8; 4]],
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(model: &'a Model, bytes: &'a [u8]) -> Reader<'a> {
        let (words, state) = bytes.split_at(bytes.len().saturating_sub(5) / 4 * 4);
        let state = state.iter().rev().fold(0, |state, &byte| state << 8 | u64::from(byte));
        Reader { model, state, words: words.as_chunks().0 }
    }

    /// A symbol, and its amount less one.
    #[inline(always)]
    pub fn take(&mut self, context: usize) -> (usize, u32) {
        let starts = &self.model.0[context];
        let share = self.state as u16 % (1 << PRECISION);
        // A search by quarters, with no branch.
        let passed = |symbol: usize| usize::from(starts[symbol % SYMBOLS] <= share);
        let first = 4 * (passed(4) + passed(8) + passed(12));
        let symbol = (first + passed(first + 1) + passed(first + 2) + passed(first + 3)) % SYMBOLS;
        let Bin { least, extra_bits } = bin(context, symbol);
        let rest = self.state >> PRECISION;
        let state = (rest >> extra_bits) * u64::from(starts[symbol + 1] - starts[symbol]);
        let state = state + u64::from(share - starts[symbol]);
        self.state = state;
        if let Some(&word) = self.words.last() {
            let is_low = state < LEAST_STATE;
            self.state = select(is_low, state << 32 | u64::from(u32::from_le_bytes(word)), state);
            self.words = &self.words[..self.words.len() - usize::from(is_low)];
        }
        (symbol, least + (rest as u32 & ((1 << extra_bits) - 1)))
    }
}
