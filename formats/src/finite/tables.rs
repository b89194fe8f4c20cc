//! One game's tables in a directory: from a table and an index to a value or a distance.

use super::distances::{DistanceBlock, Histogram};
use super::values::{BLOCK, Block, Tally};
use crate::cache::Slots;
use crate::draughts::Metric;
use crate::error::{Error, Malformed, Result, ensure};
use crate::memory::room_in_huge_pages;
use crate::needs::{Limit, Needs};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Shard, ShardId};
use setrograde_games::finite::Game;
use std::sync::Arc;

/// The name of a game's table, with its folder.
pub fn table_name<G: Game>(game: &G, table: usize) -> String {
    format!("{}/{}", G::NAME, game.table_name(table))
}

/// The name of the table that has its distances.
pub fn distances_name<G: Game>(game: &G, table: usize) -> String {
    format!("{}/dtw-{}", G::NAME, game.table_name(table))
}

/// The build that makes a table's file, unless none is possible.
fn needs<G: Game>(game: &G, table: usize, build: Needs) -> Needs {
    // A build holds two bytes an entry in memory. Without `unmoves`, it also numbers the entries in 32 bits.
    let most_entries = if G::UNMOVES { 1 << 40 } else { u32::MAX.into() };
    if game.size(table) > most_entries {
        return Needs::OutOfReach { game: G::NAME, limit: Limit::Entries(most_entries) };
    }
    build
}

struct Values {
    tally: Tally,
    blocks: Slots<Block>,
}

struct Distances {
    histogram: Histogram,
    blocks: Slots<DistanceBlock>,
}

/// The files of one table.
struct Files {
    name: String,
    distances_name: String,
    size: u64,
    values: Table<Values>,
    distances: Table<Distances>,
}

impl Files {
    /// Checks the entries that a file says it has, and returns its blocks.
    fn blocks_of(&self, shard: &Shard, entries: u128) -> Result<usize, Malformed> {
        let blocks = shard.header().blocks;
        let fits = entries == self.size.into() && self.size.div_ceil(BLOCK as u64) == blocks as u64;
        let cause = "it has not as many entries as the game gives it: a game with other parameters may have built it";
        ensure(fits, cause).map(|()| blocks)
    }

    #[inline]
    fn values(&self) -> Result<&Opened<Values>> {
        self.values.shard(0, |shard| {
            let tally = Tally::read(&shard.header().summary)?;
            Ok(Values { blocks: Slots::new(self.blocks_of(shard, tally.entries())?), tally })
        })
    }

    #[inline]
    fn distances(&self) -> Result<&Opened<Distances>> {
        self.distances.shard(0, |shard| {
            let histogram = Histogram::read(&shard.header().summary)?;
            Ok(Distances { blocks: Slots::new(self.blocks_of(shard, histogram.entries())?), histogram })
        })
    }

    /// The block of an entry, and its place there.
    #[inline]
    fn place(&self, index: u64) -> Result<(usize, usize)> {
        if index >= self.size {
            return Err(Error::input(format!("{} has no entry {index}: check the game's index", self.name)));
        }
        Ok(((index / BLOCK as u64) as usize, (index % BLOCK as u64) as usize))
    }

    fn unpack<B>(&self, shard: &Shard, number: usize, read: fn(&[u8], usize) -> Result<B, Malformed>) -> Result<B> {
        let entries = (self.size - number as u64 * BLOCK as u64).min(BLOCK as u64) as usize;
        read(&shard.block(number)?, entries).map_err(shard.blame(Some(number)))
    }

    fn room<T>(&self) -> Result<Vec<T>> {
        let bytes = u128::from(self.size) * size_of::<T>() as u128;
        let refused = || Error::Refused(format!("cannot get {bytes} bytes of memory for {}", self.name));
        room_in_huge_pages(self.size as usize).ok_or_else(refused)
    }
}

/// Reads the tables of one game, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    directory: Directory,
    cache: Arc<Cache>,
    game: &'static str,
    tables: Vec<Files>,
}

impl Tables {
    /// Touches no file.
    pub fn new<G: Game>(game: &G, directory: Directory, cache: Arc<Cache>) -> Tables {
        let files = |table| {
            let name = table_name(game, table);
            let distances_name = distances_name(game, table);
            let values_need = needs(game, table, Needs::Table { game: G::NAME, table, metric: Metric::Wdl });
            let distances_need = needs(game, table, Needs::Table { game: G::NAME, table, metric: Metric::Dtw });
            Files {
                size: game.size(table),
                values: Table::new(&directory, name.clone(), 1, values_need),
                distances: Table::new(&directory, distances_name.clone(), 1, distances_need),
                name,
                distances_name,
            }
        };
        Tables { tables: (0..game.tables()).map(files).collect(), directory, cache, game: G::NAME }
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    /// The file of a table.
    pub fn shard(&self, table: usize) -> ShardId {
        ShardId { table: self.tables.get(table).map(|files| files.name.clone()).unwrap_or_default(), number: 0 }
    }

    /// The file of its distances.
    pub fn distances_shard(&self, table: usize) -> ShardId {
        let name = self.tables.get(table).map(|files| files.distances_name.clone());
        ShardId { table: name.unwrap_or_default(), number: 0 }
    }

    /// The tables that have a file.
    pub fn present(&self) -> Result<Vec<usize>> {
        self.with_file(Self::shard)
    }

    /// The tables that have a file of distances.
    pub fn with_distances(&self) -> Result<Vec<usize>> {
        self.with_file(Self::distances_shard)
    }

    fn with_file(&self, file: fn(&Tables, usize) -> ShardId) -> Result<Vec<usize>> {
        let files = self.directory.shards_anywhere(self.game)?;
        Ok((0..self.tables.len()).filter(|&table| files.contains(&file(self, table))).collect())
    }

    #[inline]
    fn files(&self, table: usize) -> Result<&Files> {
        let absent = || Error::input(format!("{} has no table {table}: its tables are numbered from 0", self.game));
        self.tables.get(table).ok_or_else(absent)
    }

    /// How many entries of a table have each value, and the length of its file.
    pub fn tally(&self, table: usize) -> Result<(Tally, u64)> {
        self.files(table)?.values().map(|opened| (opened.layout.tally.clone(), opened.shard.header().length))
    }

    /// How many have each distance.
    pub fn histogram(&self, table: usize) -> Result<&Histogram> {
        Ok(&self.files(table)?.distances()?.layout.histogram)
    }

    /// The value at an entry. That of an illegal one means nothing.
    #[inline]
    pub fn value(&self, table: usize, index: u64) -> Result<i8> {
        let files = self.files(table)?;
        let Opened { shard, layout, .. } = files.values()?;
        let (number, place) = files.place(index)?;
        let read = |block: &Arc<Block>| block.0[place] as i8;
        self.cache.with(&layout.blocks, number, || files.unpack(shard, number, Block::unpack), read)
    }

    /// The plies at an entry. They mean nothing where it is illegal, or has the value of endless play.
    #[inline]
    pub fn distance(&self, table: usize, index: u64) -> Result<u16> {
        let files = self.files(table)?;
        let Opened { shard, layout, .. } = files.distances()?;
        let (number, place) = files.place(index)?;
        let read = |block: &Arc<DistanceBlock>| block.0[place];
        self.cache.with(&layout.blocks, number, || files.unpack(shard, number, DistanceBlock::unpack), read)
    }

    /// A whole table, unpacked. It does not count towards the memory limit. `go_on` is asked before each block.
    pub fn values(&self, table: usize, go_on: impl Fn() -> Result<()>) -> Result<Vec<i8>> {
        let files = self.files(table)?;
        let shard = &files.values()?.shard;
        let mut values = files.room()?;
        for number in 0..shard.header().blocks {
            go_on()?;
            values.extend(files.unpack(shard, number, Block::unpack)?.0.iter().map(|&byte| byte as i8));
        }
        Ok(values)
    }

    /// The same for its distances.
    pub fn distances(&self, table: usize, go_on: impl Fn() -> Result<()>) -> Result<Vec<u16>> {
        let files = self.files(table)?;
        let shard = &files.distances()?.shard;
        let mut plies = files.room()?;
        for number in 0..shard.header().blocks {
            go_on()?;
            plies.extend(files.unpack(shard, number, DistanceBlock::unpack)?.0);
        }
        Ok(plies)
    }
}
