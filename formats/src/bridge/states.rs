//! The layout of `states` tables: a byte for every ending of a shard's shapes, by a dense index.

use super::{Lengths, Level, Shape, Tally, Word};
use crate::cache::Weigh;
use crate::compression::{Packer, unpack};
use crate::error::{Malformed, Result, ensure};
use crate::{Digest, Section};

/// How many values each block but the last holds.
pub const STATES_A_BLOCK: usize = 1 << 16;
const ZSTD_LEVEL: i32 = 3;

/// A word's place in the alphabetical list of the words of its lengths.
pub fn word_rank(lengths: Lengths, word: impl Iterator<Item = usize>) -> u32 {
    let mut left = lengths.seats().map(u32::from);
    let mut words = lengths.words();
    let mut rank = 0;
    for (seat, cards) in word.zip((1..=u32::from(lengths.total())).rev()) {
        rank += words * left[..seat].iter().sum::<u32>() / cards;
        words = words * left[seat] / cards;
        left[seat] = left[seat].saturating_sub(1);
    }
    rank
}

/// An ending's place among those of its shape. The longest suit's word changes fastest.
pub fn state_index(shape: &Shape, words: [Word; 4]) -> u64 {
    let suits = shape.suits().into_iter().zip(words).rev();
    suits.fold(0, |index, (lengths, word)| index * u64::from(lengths.words()) + u64::from(word_rank(lengths, word)))
}

/// Each shape of a shard with the place of its first ending.
pub(super) fn starts(level: Level, shard: usize) -> Vec<(Shape, u64)> {
    let mut next = 0;
    let start = |shape: Shape| {
        next += shape.states() as u64;
        (shape, next - shape.states() as u64)
    };
    level.shapes(shard).into_iter().map(start).collect()
}

/// Packs the values of a shard, given in order.
pub struct StateWriter {
    tally: Tally,
    packer: Packer,
}

impl StateWriter {
    /// Starts a shard of so many shapes, or goes on from an earlier tally.
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn new(shapes: usize, tally: Option<Tally>) -> Result<StateWriter> {
        let tally = tally.unwrap_or(Tally { shapes: shapes as u128, ..Tally::default() });
        Ok(StateWriter { tally, packer: Packer::new(ZSTD_LEVEL)? })
    }

    /// Packs the next block.
    ///
    /// # Errors
    /// If zstd has no memory.
    pub fn block(&mut self, values: &[u8]) -> Result<Section> {
        let mut counts = [0u32; 256];
        values.iter().for_each(|&value| counts[usize::from(value)] += 1);
        self.tally.by_value.iter_mut().zip(counts).for_each(|(sum, count)| *sum += u128::from(count));
        self.tally.sets += values.len() as u128;
        Ok(Section { blocks: vec![self.packer.pack(&[values])?], content: Digest::of([values]) })
    }

    /// The summary of the blocks so far, which is their tally.
    pub fn summary(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.tally.write(&mut out);
        out
    }
}

/// An unpacked block.
pub(super) struct StateBlock(pub Vec<u8>);

impl StateBlock {
    pub fn unpack(stored: &[u8], tricks: u8) -> Result<StateBlock, Malformed> {
        let [values] = unpack(stored, STATES_A_BLOCK)?;
        ensure(values.iter().fold(0, |most, &value| value.max(most)) <= tricks, "a value is out of range")?;
        Ok(StateBlock(values))
    }
}

impl Weigh for StateBlock {
    fn bytes(&self) -> usize {
        self.0.len()
    }
}
