//! Chooses the tables and the forms that keep Bridge within a size.

use super::{Conversion, Found, next_group};
use crate::Build;
use crate::fit::{self, Group, RECORD_BYTES};
use rayon::prelude::*;
use setrograde_formats::bridge::{Ending, Form, GAME, Level, Tables};
use setrograde_formats::{Directory, Error, Result, ShardId};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::Ordering::Relaxed;

/// The random deals of each size that show which shards are used most.
const DEALS: usize = 100_000;

/// Sorts shards by how often random deals fall in them, for each set that they hold.
pub(super) fn most_useful_first(tables: &Tables, shards: &mut [Found]) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pack: Vec<Card> = Cards::PACK.iter().collect();
    let mut uses = HashMap::new();
    for tricks in 1..=shards.iter().map(|shard| usize::from(shard.level.tricks)).max().unwrap_or(0) {
        for round in 0..DEALS {
            random.shuffle(&mut pack);
            let deal = Deal::new(std::array::from_fn(|seat| pack[13 * seat..][..tricks].iter().copied().collect()))?;
            let Some(ending) = Ending::of(&Position::new(deal, Strain::ALL[round % 5], Seat::North)?) else { continue };
            *uses.entry((Level::of(&ending.shape()), tables.shard_of(&ending.shape())?)).or_insert(0.0) += 1.0;
        }
    }
    let worth = |shard: &Found| {
        let uses: f64 = uses.get(&(shard.level, shard.header.id.number as usize)).unwrap_or(&0.0) + 0.1;
        uses / (shard.tally.sets as f64 + 64.0 * shard.tally.shapes as f64 + 1.0)
    };
    shards.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    Ok(())
}

fn present_lengths(directory: &Directory, shards: &[ShardId]) -> Result<HashMap<ShardId, u64>> {
    shards.iter().map(|id| Ok((id.clone(), directory.header(id)?.length))).collect()
}

/// Some present lengths, with those of the shards `found` changed to what they are when packed.
fn once_packed(build: &Build, found: &[Found], mut lengths: HashMap<ShardId, u64>) -> Result<HashMap<ShardId, u64>> {
    let packed = |shard: &Found| {
        let encoded = shard.in_form(build, Form::Packed)?;
        Ok((shard.header.id.clone(), shard.length(Form::Packed, encoded.as_ref())))
    };
    let pool = build.pool()?;
    let mut left = found;
    while !left.is_empty() {
        if build.stop.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        let group = next_group(build, left);
        lengths.extend(pool.install(|| group.par_iter().map(packed).collect::<Result<Vec<_>>>())?);
        left = &left[group.len()..];
    }
    Ok(lengths)
}

/// The tables of some shards that must be left out for the others to fit a size when they are packed. Those of most tricks go
/// first, since a search reaches them last, and trumps before no-trump, which they need.
///
/// # Errors
/// If none would be left, one is damaged or does not fit the memory budget, or it is stopped.
pub fn surplus(build: &Build, shards: &[ShardId], size: u64) -> Result<Vec<String>> {
    let as_they_are = present_lengths(build.store.directory(), shards)?;
    if as_they_are.values().map(|length| length + RECORD_BYTES).sum::<u64>() <= size {
        return Ok(Vec::new());
    }
    let tricks = shards.iter().filter_map(|id| Some(Level::of_table(&id.table)?.0.tricks)).max().unwrap_or(0);
    let mut found = Conversion { tricks, ..Conversion::to(Form::Packed) }.find(build)?;
    found.retain(|shard| as_they_are.contains_key(&shard.header.id));
    let mut groups = BTreeMap::new();
    for (id, length) in once_packed(build, &found, as_they_are)? {
        let Some((level, layout)) = Level::of_table(&id.table) else { continue };
        let empty = || Group { tables: vec![id.table.clone()], least_bytes: 0 };
        groups.entry((level.tricks, level.trumps, layout as u8)).or_insert_with(empty).least_bytes +=
            length + RECORD_BYTES;
    }
    fit::surplus(groups.into_values().collect(), size)
}

/// The bytes that shards may still take beyond their packed lengths.
pub(super) struct Room {
    left: u64,
    packed: HashMap<ShardId, u64>,
}

impl Room {
    /// For the tables of up to so many tricks in a build's directory, of which those `found` have two forms.
    pub fn new(build: &Build, found: &[Found], tricks: u8, size: u64) -> Result<Room> {
        let directory = build.store.directory();
        let mut shards = directory.shards(GAME)?;
        shards.retain(|id| Level::of_table(&id.table).is_some_and(|(level, _)| level.tricks <= tricks));
        let packed = once_packed(build, found, present_lengths(directory, &shards)?)?;
        let least_bytes = packed.values().map(|length| length + RECORD_BYTES).sum();
        let left = size.checked_sub(least_bytes).ok_or_else(|| fit::too_many_tables(GAME, least_bytes, size))?;
        Ok(Room { left, packed })
    }

    fn packed(&self, id: &ShardId) -> u64 {
        self.packed.get(id).copied().unwrap_or(0)
    }

    /// Whether a shard may have this length in the engine form. That is over twice the packed one, so a packed shard's own length
    /// tells when it is not worth encoding.
    pub fn holds(&self, id: &ShardId, length: u64) -> bool {
        length.max(2 * self.packed(id)) <= self.left + self.packed(id)
    }

    /// The same, and if so it has it from now on.
    pub fn take(&mut self, id: &ShardId, length: u64) -> bool {
        let holds = self.holds(id, length);
        if holds {
            self.left -= length.saturating_sub(self.packed(id));
        }
        holds
    }
}
