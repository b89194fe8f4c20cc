//! The Bridge tables of a directory: from an ending to its shard, its block and its value.

use super::states::{StateBlock, starts};
use super::{Ending, Layout, Level, STATES_A_BLOCK, SetBlock, SetWriter, Shape, Solution, Tally, state_index};
use crate::bytes::Cursor;
use crate::cache::Slots;
use crate::error::{Error, Malformed, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, ShardId};
use std::sync::{Arc, OnceLock};

const NO_SUCH_ENDING: Malformed = Malformed("it lacks an ending that it should hold");

struct SetShard {
    firsts: Vec<u64>,
    blocks: Slots<SetBlock>,
}

struct StateShard {
    starts: Vec<(Shape, u64)>,
    blocks: Slots<StateBlock>,
}

impl SetShard {
    #[inline]
    fn block_of(&self, shape: &Shape) -> Option<usize> {
        self.firsts.partition_point(|&first| first <= shape.key()).checked_sub(1)
    }
}

impl StateShard {
    fn start_of(&self, shape: &Shape) -> Option<u64> {
        self.starts.binary_search_by_key(&shape.key(), |(shape, _)| shape.key()).ok().map(|place| self.starts[place].1)
    }
}

struct LevelTables {
    prefixes: Vec<u32>,
    sets: Table<SetShard>,
    states: Table<StateShard>,
}

/// Reads the Bridge tables of a directory, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    directory: Directory,
    cache: Arc<Cache>,
    levels: [OnceLock<LevelTables>; 26],
}

impl Tables {
    /// Touches no file.
    pub fn new(directory: Directory, cache: Arc<Cache>) -> Tables {
        Tables { directory, cache, levels: Default::default() }
    }

    /// The directory.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    #[inline]
    fn level(&self, level: Level) -> Result<&LevelTables> {
        let slot = self.levels.get((2 * usize::from(level.tricks) + usize::from(level.trumps)).wrapping_sub(2));
        Ok(slot.ok_or_else(|| Error::input("a table has from 1 to 13 tricks"))?.get_or_init(|| {
            let prefixes = level.prefixes();
            let shards = |layout: Layout| if level.tricks <= layout.most_tricks() { prefixes.len() } else { 0 };
            LevelTables {
                sets: Table::new(&self.directory, level.table(Layout::Sets), shards(Layout::Sets), level.needs()),
                states: Table::new(&self.directory, level.table(Layout::States), shards(Layout::States), level.needs()),
                prefixes,
            }
        }))
    }

    /// The number of the shard that holds a shape.
    #[inline]
    pub fn shard_of(&self, shape: &Shape) -> Result<usize> {
        let level = Level::of(shape);
        Ok(self.level(level)?.prefixes.partition_point(|&prefix| prefix < level.prefix(shape.suits()[0])))
    }

    #[inline]
    fn set_shard(&self, level: Level, shard: usize) -> Result<&Opened<SetShard>> {
        self.level(level)?.sets.shard(shard, |header| {
            let (_, firsts) = SetWriter::read_summary(&header.summary)?;
            ensure(firsts.len() == header.blocks && firsts.is_sorted(), "its list of blocks is wrong")?;
            Ok(SetShard { blocks: Slots::new(firsts.len()), firsts })
        })
    }

    #[inline]
    fn state_shard(&self, level: Level, shard: usize) -> Result<&Opened<StateShard>> {
        self.level(level)?.states.shard(shard, |header| {
            let starts = starts(level, shard);
            let states = starts.last().map_or(0, |(shape, start)| start + shape.states() as u64);
            ensure(
                states.div_ceil(STATES_A_BLOCK as u64) == header.blocks as u64,
                "it has the wrong number of blocks",
            )?;
            Ok(StateShard { starts, blocks: Slots::new(header.blocks) })
        })
    }

    /// Shows `read` the solution of a shape, from the `sets` tables.
    #[inline]
    pub fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R> {
        let level = Level::of(shape);
        let Opened { shard, layout } = self.set_shard(level, self.shard_of(shape)?)?;
        let number = layout.block_of(shape).ok_or(NO_SUCH_ENDING).map_err(shard.blame(None))?;
        let load = || SetBlock::unpack(&shard.block(number)?, level.tricks).map_err(shard.blame(Some(number)));
        let found = self.cache.with(&layout.blocks, number, load, |block| block.find(shape).map(read))?;
        found.ok_or(NO_SUCH_ENDING).map_err(shard.blame(Some(number)))
    }

    /// Unpacks one block of a `sets` table, without keeping it.
    pub fn set_block(&self, level: Level, shard: usize, number: usize) -> Result<SetBlock> {
        let shard = &self.set_shard(level, shard)?.shard;
        SetBlock::unpack(&shard.block(number)?, level.tricks).map_err(shard.blame(Some(number)))
    }

    /// The file and block that hold an ending.
    pub fn locate(&self, layout: Layout, ending: &Ending) -> Result<(ShardId, usize)> {
        let (shape, level) = (ending.shape(), Level::of(&ending.shape()));
        let shard = self.shard_of(&shape)?;
        let block = match layout {
            Layout::Sets => self.set_shard(level, shard)?.layout.block_of(&shape),
            Layout::States => {
                let start = self.state_shard(level, shard)?.layout.start_of(&shape);
                start.map(|start| (start + state_index(&shape, ending.words())) as usize / STATES_A_BLOCK)
            }
        };
        Ok((ShardId { table: level.table(layout), number: shard as u32 }, block.unwrap_or(0)))
    }

    /// Fills `values` from the `states` tables, starting at this [`state_index`] of the shape.
    pub fn read_states(&self, shape: &Shape, index: u64, mut values: &mut [u8]) -> Result<()> {
        let level = Level::of(shape);
        let Opened { shard, layout } = self.state_shard(level, self.shard_of(shape)?)?;
        let fits = |_: &u64| u128::from(index) + values.len() as u128 <= shape.states();
        let start =
            layout.start_of(shape).filter(fits).ok_or_else(|| Error::input(format!("{shape} has no such ending")))?;
        let mut at = (start + index) as usize;
        while !values.is_empty() {
            let (number, offset) = (at / STATES_A_BLOCK, at % STATES_A_BLOCK);
            let (part, rest) = values.split_at_mut(values.len().min(STATES_A_BLOCK - offset));
            let load = || StateBlock::unpack(&shard.block(number)?, level.tricks).map_err(shard.blame(Some(number)));
            let copy =
                |block: &Arc<StateBlock>| block.0.get(offset..offset + part.len()).map(|run| part.copy_from_slice(run));
            self.cache
                .with(&layout.blocks, number, load, copy)?
                .ok_or(NO_SUCH_ENDING)
                .map_err(shard.blame(Some(number)))?;
            (at, values) = (at + part.len(), rest);
        }
        Ok(())
    }

    /// The tricks that the leader's side takes, from the tables of one layout.
    #[inline]
    pub fn leader_tricks_in(&self, layout: Layout, ending: &Ending) -> Result<u8> {
        let shape = ending.shape();
        match layout {
            _ if shape.tricks() == 0 => Ok(0),
            Layout::Sets => self
                .with_solution(&shape, |solution| solution.leader_tricks(ending.words()))?
                .ok_or_else(|| Error::input(format!("the ending is not of the shape {shape}"))),
            Layout::States if shape.tricks() > layout.most_tricks() => {
                Err(Error::NotCovered(Level::of(&shape).needs()))
            }
            Layout::States => {
                let mut value = [0];
                self.read_states(&shape, state_index(&shape, ending.words()), &mut value).map(|()| value[0])
            }
        }
    }

    /// The tricks that the leader's side takes, from whichever layout is built.
    #[inline]
    pub fn leader_tricks(&self, ending: &Ending) -> Result<u8> {
        match self.leader_tricks_in(Layout::Sets, ending) {
            Err(Error::NotCovered(_)) => self.leader_tricks_in(Layout::States, ending),
            result => result,
        }
    }

    /// The headers and the total tally of a table, or `None` if it is not finished.
    pub fn census(&self, level: Level, layout: Layout) -> Result<Option<(Vec<Header>, Tally)>> {
        let Some(headers) = self.directory.headers(&level.table(layout))? else { return Ok(None) };
        let mut total = Tally::default();
        for header in &headers {
            let blame = |cause| Error::damaged(&self.directory.file(&header.id), None, cause);
            total.add(&Tally::read(&mut Cursor(&header.summary)).map_err(blame)?);
        }
        Ok(Some((headers, total)))
    }
}
