//! The Bridge tables of a directory: which there are, and the shard that holds each shape.

use super::set_shard::{NO_SUCH_ENDING, SetShard};
use super::states::{StateBlock, starts};
use super::{GAME, Layout, Level, STATES_A_BLOCK, Shape, Tally};
use crate::bytes::Cursor;
use crate::cache::Slots;
use crate::error::{Error, Result, ensure};
use crate::table::{Opened, Table};
use crate::{Cache, Directory, Header, ShardId};
use std::sync::{Arc, OnceLock};

pub(super) struct StateShard {
    starts: Vec<(Shape, u64)>,
    pub(super) blocks: Slots<StateBlock>,
}

impl StateShard {
    pub(super) fn start_of(&self, shape: &Shape) -> Option<u64> {
        self.starts.binary_search_by_key(&shape.key(), |(shape, _)| shape.key()).ok().map(|place| self.starts[place].1)
    }
}

pub(super) struct LevelTables {
    /// The shard of each prefix.
    shards: Vec<u16>,
    pub(super) sets: Table<SetShard>,
    pub(super) states: Table<StateShard>,
}

impl LevelTables {
    #[inline(always)]
    pub(super) fn shard_of(&self, shape: &Shape) -> usize {
        self.shards.get(Level::of(shape).prefix(shape.suits()[0]) as usize).map_or(usize::MAX, |&shard| shard.into())
    }
}

/// Reads the Bridge tables of a directory, each opened on first use.
///
/// Every method fails with [`Error::NotCovered`] where the table is not built, and with another error where it
/// cannot be read.
pub struct Tables {
    directory: Directory,
    pub(super) cache: Arc<Cache>,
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

    #[inline(always)]
    pub(super) fn slot(&self, level: Level) -> Option<&OnceLock<LevelTables>> {
        self.levels.get((2 * usize::from(level.tricks) + usize::from(level.trumps)).wrapping_sub(2))
    }

    #[inline(always)]
    fn level(&self, level: Level) -> Result<&LevelTables> {
        Ok(self.slot(level).ok_or_else(|| Error::input("a table has from 1 to 13 tricks"))?.get_or_init(|| {
            let prefixes = level.prefixes();
            let shards = |layout: Layout| if level.tricks <= layout.most_tricks() { prefixes.len() } else { 0 };
            LevelTables {
                sets: Table::new(&self.directory, level.table(Layout::Sets), shards(Layout::Sets), level.needs()),
                states: Table::new(&self.directory, level.table(Layout::States), shards(Layout::States), level.needs()),
                shards: (0..=prefixes.last().copied().unwrap_or(0))
                    .map(|prefix| prefixes.partition_point(|&before| before < prefix) as u16)
                    .collect(),
            }
        }))
    }

    /// The number of the shard that holds a shape.
    #[inline(always)]
    pub fn shard_of(&self, shape: &Shape) -> Result<usize> {
        Ok(self.level(Level::of(shape))?.shard_of(shape))
    }

    #[inline(always)]
    pub(super) fn set_shard(&self, level: Level, shard: usize) -> Result<&Opened<SetShard>> {
        self.level(level)?.sets.shard(shard, SetShard::new)
    }

    /// The `sets` shard of a shape, if it is open.
    #[inline(always)]
    pub(super) fn open_sets(&self, shape: &Shape) -> Option<&Opened<SetShard>> {
        let tables = self.slot(Level::of(shape))?.get()?;
        tables.sets.known(tables.shard_of(shape))?
    }

    /// The most tricks up to which every shard has a file: with trumps, or in no-trump.
    pub fn covered_tricks(&self, trumps: bool) -> Result<u8> {
        let present = self.directory.shards_anywhere(GAME)?;
        let is_whole = |level: Level| {
            let has = |layout, number| present.contains(&ShardId { table: level.table(layout), number });
            (0..level.prefixes().len() as u32).all(|number| has(Layout::Sets, number) || has(Layout::States, number))
        };
        let is_covered = |&tricks: &u8| is_whole(Level { tricks, trumps: false }) && is_whole(Level { tricks, trumps });
        Ok((1..=13).take_while(is_covered).count() as u8)
    }

    #[inline]
    pub(super) fn state_shard(&self, level: Level, shard: usize) -> Result<&Opened<StateShard>> {
        self.level(level)?.states.shard(shard, |file| {
            let header = file.header();
            let starts = starts(level, shard);
            let states = starts.last().map_or(0, |(shape, start)| start + shape.states() as u64);
            ensure(
                states.div_ceil(STATES_A_BLOCK as u64) == header.blocks as u64,
                "it has the wrong number of blocks",
            )?;
            Ok(StateShard { starts, blocks: Slots::new(header.blocks) })
        })
    }

    /// Fills `values` from the `states` tables, starting at this [`state_index`](super::state_index) of the shape.
    pub fn read_states(&self, shape: &Shape, index: u64, mut values: &mut [u8]) -> Result<()> {
        let level = Level::of(shape);
        let Opened { shard, layout, .. } = self.state_shard(level, self.shard_of(shape)?)?;
        let fits = |_: &u64| u128::from(index) + values.len() as u128 <= shape.states();
        let start =
            layout.start_of(shape).filter(fits).ok_or_else(|| Error::input(format!("{shape} has no such ending")))?;
        let mut at = start + index;
        while !values.is_empty() {
            let number = (at / STATES_A_BLOCK as u64) as usize;
            let offset = (at % STATES_A_BLOCK as u64) as usize;
            let (part, rest) = values.split_at_mut(values.len().min(STATES_A_BLOCK - offset));
            let load = || StateBlock::unpack(&shard.block(number)?, level.tricks).map_err(shard.blame(Some(number)));
            let copy =
                |block: &Arc<StateBlock>| block.0.get(offset..offset + part.len()).map(|run| part.copy_from_slice(run));
            self.cache
                .with(&layout.blocks, number, load, copy)?
                .ok_or(NO_SUCH_ENDING)
                .map_err(shard.blame(Some(number)))?;
            at += part.len() as u64;
            values = rest;
        }
        Ok(())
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
