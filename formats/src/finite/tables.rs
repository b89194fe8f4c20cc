//! One game's tables in a directory: from a table and an index to a value.

use super::values::{BLOCK, Block, Tally};
use crate::cache::Slots;
use crate::error::{Error, Needs, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, ShardId};
use setrograde_games::finite::Game;
use std::sync::Arc;

/// The name of a game's table, with its folder.
pub fn table_name<G: Game>(game: &G, table: usize) -> String {
    format!("{}/{}", G::NAME, game.table_name(table))
}

/// The build that makes a table, if one is possible.
fn needs<G: Game>(game: &G, table: usize) -> Needs {
    // A build holds two bytes an entry in memory. Without `unmoves`, it also numbers the entries in 32 bits.
    let most_entries = if G::UNMOVES { 1 << 40 } else { u32::MAX.into() };
    if game.size(table) > most_entries {
        return Needs::OutOfReach {
            game: G::NAME,
            cause: "its table is too large to build",
            remedy: "try a smaller game",
        };
    }
    Needs::Table { game: G::NAME, table }
}

struct Values {
    tally: Tally,
    blocks: Slots<Block>,
}

/// Reads the tables of one game, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    directory: Directory,
    cache: Arc<Cache>,
    game: &'static str,
    /// Each table's name and size.
    tables: Vec<(String, u64, Table<Values>)>,
}

impl Tables {
    /// Touches no file.
    pub fn new<G: Game>(game: &G, directory: Directory, cache: Arc<Cache>) -> Tables {
        let table = |table| {
            let name = table_name(game, table);
            (name.clone(), game.size(table), Table::new(&directory, name, 1, needs(game, table)))
        };
        Tables { tables: (0..game.tables()).map(table).collect(), directory, cache, game: G::NAME }
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    /// The file of a table.
    pub fn shard(&self, table: usize) -> ShardId {
        ShardId { table: self.tables.get(table).map(|table| table.0.clone()).unwrap_or_default(), number: 0 }
    }

    /// The tables that have a file.
    pub fn present(&self) -> Result<Vec<usize>> {
        let files = self.directory.shards_anywhere(self.game)?;
        Ok((0..self.tables.len()).filter(|&table| files.contains(&self.shard(table))).collect())
    }

    #[inline]
    fn open(&self, table: usize) -> Result<(u64, &Opened<Values>)> {
        let absent = || Error::input(format!("{} has no table {table}: its tables are numbered from 0", self.game));
        let (_, size, table) = self.tables.get(table).ok_or_else(absent)?;
        let opened = table.shard(0, |shard| {
            let (tally, blocks) = (Tally::read(&shard.header().summary)?, shard.header().blocks);
            let fits = tally.entries() == (*size).into() && size.div_ceil(BLOCK as u64) == blocks as u64;
            ensure(
                fits,
                "it has not as many entries as the game gives it: a game with other parameters may have built it",
            )?;
            Ok(Values { tally, blocks: Slots::new(blocks) })
        });
        Ok((*size, opened?))
    }

    /// How many entries of a table have each value, and the length of its file.
    pub fn tally(&self, table: usize) -> Result<(Tally, u64)> {
        self.open(table).map(|(_, opened)| (opened.layout.tally.clone(), opened.shard.header().length))
    }

    fn unpack(size: u64, opened: &Opened<Values>, number: usize) -> Result<Block> {
        let entries = (size - (number * BLOCK) as u64).min(BLOCK as u64) as usize;
        Block::unpack(&opened.shard.block(number)?, entries).map_err(opened.shard.blame(Some(number)))
    }

    /// The value at an entry. That of an illegal one means nothing.
    #[inline]
    pub fn value(&self, table: usize, index: u64) -> Result<i8> {
        let (size, opened) = self.open(table)?;
        if index >= size {
            return Err(Error::input(format!(
                "{} has no entry {index}: check the game's index",
                self.shard(table).table
            )));
        }
        let number = (index / BLOCK as u64) as usize;
        let read = |block: &Arc<Block>| block.0[(index % BLOCK as u64) as usize] as i8;
        self.cache.with(&opened.layout.blocks, number, || Self::unpack(size, opened, number), read)
    }

    /// A whole table, unpacked. It does not count towards the memory limit. `go_on` is asked before each block.
    pub fn values(&self, table: usize, go_on: impl Fn() -> Result<()>) -> Result<Vec<i8>> {
        let ((size, opened), mut values) = (self.open(table)?, Vec::new());
        let refused = |_| Error::Refused(format!("cannot get {size} bytes of memory for {}", self.shard(table).table));
        values.try_reserve_exact(size as usize).map_err(refused)?;
        for number in 0..opened.shard.header().blocks {
            go_on()?;
            values.extend(Self::unpack(size, opened, number)?.0.iter().map(|&byte| byte as i8));
        }
        Ok(values)
    }
}
