//! Blocks of values, and the count of each value.

use crate::bytes::{Cursor, put_number};
use crate::cache::Weigh;
use crate::compression::{self, Packer};
use crate::error::{Malformed, Result, ensure};
use crate::{Digest, Section};
use std::collections::BTreeMap;

/// The entries of every block but a table's last.
pub const BLOCK: usize = 1 << 15;
/// In place of a value: the entry is no position.
pub const ILLEGAL: i8 = i8::MIN;
pub(super) const ZSTD_LEVEL: i32 = 9;

/// One block, as a section.
///
/// # Errors
/// If there is no memory to compress it.
pub fn pack(values: &[i8]) -> Result<Section> {
    let mut bytes: Vec<u8> = values.iter().map(|&value| value as u8).collect();
    if bytes.contains(&(ILLEGAL as u8)) {
        let mut last = 0;
        for byte in &mut bytes {
            // No probe reads an illegal entry, so it repeats the one before.
            last = std::hint::select_unpredictable(*byte == ILLEGAL as u8, last, *byte);
            *byte = last;
        }
    }
    Ok(Section { blocks: vec![Packer::new(ZSTD_LEVEL)?.pack(&[&bytes])?], content: Digest::of([&bytes]) })
}

pub(super) struct Block(pub Vec<u8>);

impl Block {
    pub fn unpack(bytes: &[u8], entries: usize) -> Result<Block, Malformed> {
        let [values] = compression::unpack(bytes, BLOCK)?;
        ensure(values.len() == entries, "it has the wrong number of values")?;
        ensure(!values.contains(&(ILLEGAL as u8)), "a value is out of range")?;
        Ok(Block(values))
    }
}

impl Weigh for Block {
    fn bytes(&self) -> usize {
        self.0.len()
    }
}

/// How many entries of a table have each value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The entries that are no position.
    pub illegal: u64,
    /// The positions of each value that occurs.
    pub positions: BTreeMap<i8, u64>,
}

impl Tally {
    /// Counts some more entries.
    pub fn add(&mut self, values: &[i8]) {
        // Equal values often come in a row, and would wait for each other at one counter.
        let mut lanes = [[0u64; 256]; 4];
        let (fours, rest) = values.as_chunks::<4>();
        for four in fours {
            lanes.iter_mut().zip(four).for_each(|(counts, &value)| counts[usize::from(value as u8)] += 1);
        }
        rest.iter().for_each(|&value| lanes[0][usize::from(value as u8)] += 1);
        let counts = (0..256).map(|byte| lanes.iter().map(|counts| counts[byte]).sum::<u64>());
        for (byte, count) in (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0) {
            *if byte as i8 == ILLEGAL { &mut self.illegal } else { self.positions.entry(byte as i8).or_default() } +=
                count;
        }
    }

    /// All the entries.
    pub fn entries(&self) -> u128 {
        self.positions.values().chain([&self.illegal]).map(|&count| u128::from(count)).sum()
    }

    /// The stored form, which is a shard's summary.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_number(&mut bytes, self.illegal);
        for (&value, &count) in &self.positions {
            bytes.push(value as u8);
            put_number(&mut bytes, count);
        }
        bytes
    }

    /// From the stored form.
    ///
    /// # Errors
    /// If it ends too soon.
    pub fn read(bytes: &[u8]) -> Result<Tally, Malformed> {
        let mut cursor = Cursor(bytes);
        let mut tally = Tally { illegal: cursor.number()?, positions: BTreeMap::new() };
        while let Ok([value]) = cursor.array() {
            tally.positions.insert(value as i8, cursor.number()?);
        }
        Ok(tally)
    }
}
