//! Blocks of distances, and the count of each distance.

use super::values::{BLOCK, ZSTD_LEVEL};
use crate::bytes::{Cursor, put_number};
use crate::cache::Weigh;
use crate::compression::{self, Packer};
use crate::error::{Malformed, Result, ensure};
use crate::{Digest, Section};
use std::collections::BTreeMap;

/// The longest distance that a table can hold.
pub const MOST_PLIES: u16 = 65_000;

/// One block, as a section. An entry has no distance if it is illegal, or has the value of endless play.
///
/// # Errors
/// If there is no memory to compress it.
pub fn pack_distances(distances: impl Iterator<Item = Option<u16>>) -> Result<Section> {
    // No probe reads an entry that has none, so it repeats the one before.
    let fill = |last: &mut u16, plies: Option<u16>| {
        *last = plies.unwrap_or(*last);
        Some((*last as u8, (*last >> 8) as u8))
    };
    let (low, high): (Vec<u8>, Vec<u8>) = distances.scan(0, fill).unzip();
    Ok(Section { blocks: vec![Packer::new(ZSTD_LEVEL)?.pack(&[&low, &high])?], content: Digest::of([&low, &high]) })
}

pub(super) struct DistanceBlock(pub Vec<u16>);

impl DistanceBlock {
    pub fn unpack(bytes: &[u8], entries: usize) -> Result<DistanceBlock, Malformed> {
        let [low, high] = compression::unpack(bytes, BLOCK)?;
        ensure(low.len() == entries && high.len() == entries, "it has the wrong number of distances")?;
        let plies: Vec<u16> = low.into_iter().zip(high).map(|(low, high)| u16::from_le_bytes([low, high])).collect();
        ensure(plies.iter().all(|&plies| plies <= MOST_PLIES), "a distance is out of range")?;
        Ok(DistanceBlock(plies))
    }
}

impl Weigh for DistanceBlock {
    fn bytes(&self) -> usize {
        2 * self.0.len()
    }
}

/// The positions at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bin {
    /// Those in which the side to move does better than by endless play.
    pub wins: u64,
    /// Those in which it does worse.
    pub losses: u64,
}

/// How many entries of a table have each distance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// The entries that have none.
    pub others: u64,
    /// By plies, for each distance that occurs.
    pub bins: BTreeMap<u16, Bin>,
}

impl Histogram {
    /// All the entries.
    pub(super) fn entries(&self) -> u128 {
        self.bins.values().flat_map(|bin| [bin.wins, bin.losses]).chain([self.others]).map(u128::from).sum()
    }

    /// The stored form, which is a shard's summary.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_number(&mut bytes, self.others);
        for (&plies, bin) in &self.bins {
            [plies.into(), bin.wins, bin.losses].into_iter().for_each(|number| put_number(&mut bytes, number));
        }
        bytes
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Histogram, Malformed> {
        let mut cursor = Cursor(bytes);
        let mut histogram = Histogram { others: cursor.number()?, bins: BTreeMap::new() };
        while !cursor.0.is_empty() {
            let plies = cursor.at_most(MOST_PLIES.into())? as u16;
            histogram.bins.insert(plies, Bin { wins: cursor.number()?, losses: cursor.number()? });
        }
        Ok(histogram)
    }
}
