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
/// In place of a distance: the entry is illegal, or has the value of endless play.
pub const NO_PLIES: u16 = u16::MAX;

/// One block, as a section.
///
/// # Errors
/// If there is no memory to compress it.
pub fn pack_distances(distances: &[u16]) -> Result<Section> {
    let mut low = vec![0; distances.len()];
    let mut high = vec![0; distances.len()];
    let mut last = 0;
    for ((&plies, low), high) in distances.iter().zip(&mut low).zip(&mut high) {
        // No probe reads an entry that has none, so it repeats the one before.
        last = std::hint::select_unpredictable(plies == NO_PLIES, last, plies);
        [*low, *high] = last.to_le_bytes();
    }
    Ok(Section { blocks: vec![Packer::new(ZSTD_LEVEL)?.pack(&[&low, &high])?], content: Digest::of([&low, &high]) })
}

/// The plies of a block of so many entries. Those of an entry that has none mean nothing.
///
/// # Errors
/// If it is no such block.
pub fn unpack_distances(block: &[u8], entries: usize) -> Result<Vec<u16>, Malformed> {
    DistanceBlock::unpack(block, entries).map(|block| block.0)
}

pub(super) struct DistanceBlock(pub Vec<u16>);

impl DistanceBlock {
    pub fn unpack(bytes: &[u8], entries: usize) -> Result<DistanceBlock, Malformed> {
        let [low, high] = compression::unpack(bytes, BLOCK)?;
        ensure(low.len() == entries && high.len() == entries, "it has the wrong number of distances")?;
        let plies: Vec<u16> = low.into_iter().zip(high).map(|(low, high)| u16::from_le_bytes([low, high])).collect();
        ensure(plies.iter().copied().fold(0, u16::max) <= MOST_PLIES, "a distance is out of range")?;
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
    /// That of some entries: the plies of each, or [`NO_PLIES`], and whether it is a win.
    #[inline]
    pub fn of(distances: &[u16], wins: impl IntoIterator<Item = bool>) -> Histogram {
        // Those with no distance wrap round to the first place.
        let place = |plies: u16| usize::from(plies.wrapping_add(1));
        let mut counts = vec![[0; 2]; 1 + distances.iter().copied().map(place).fold(0, usize::max)];
        for (&plies, wins) in distances.iter().zip(wins) {
            counts[place(plies)][usize::from(wins)] += 1;
        }
        let bins = counts[1..].iter().zip(0..).filter(|&(&counts, _)| counts != [0; 2]);
        let bins = bins.map(|(&[losses, wins], plies)| (plies, Bin { wins, losses })).collect();
        Histogram { others: counts[0].iter().sum(), bins }
    }

    /// Counts the entries of another too.
    pub fn add(&mut self, other: &Histogram) {
        self.others += other.others;
        for (&plies, bin) in &other.bins {
            let sum = self.bins.entry(plies).or_default();
            sum.wins += bin.wins;
            sum.losses += bin.losses;
        }
    }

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
