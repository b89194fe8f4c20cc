//! The shards of one table, each opened on first use.

use crate::error::{Error, Malformed, Needs, Result};
use crate::{Directory, Shard, ShardId};
use std::sync::OnceLock;

/// An open shard, with what its layout makes of the header.
pub(crate) struct Opened<T> {
    pub shard: Shard,
    pub layout: T,
}

type Slot<T> = OnceLock<Result<Box<Opened<T>>>>;

pub(crate) struct Table<T> {
    directory: Directory,
    name: String,
    needs: Needs,
    shards: Box<[Slot<T>]>,
}

impl<T> Table<T> {
    pub fn new(directory: &Directory, name: String, shards: usize, needs: Needs) -> Table<T> {
        Table { directory: directory.clone(), name, needs, shards: (0..shards).map(|_| OnceLock::new()).collect() }
    }

    /// What [`shard`](Self::shard) would give, if that is known without a system call.
    #[inline(always)]
    pub fn known(&self, number: usize) -> Option<Option<&Opened<T>>> {
        self.shards.get(number).map_or(Some(None), |slot| slot.get().map(|result| result.as_deref().ok()))
    }

    /// The shard of this number. Absence and damage are remembered too, so asking again makes no system call.
    #[inline(always)]
    pub fn shard(&self, number: usize, parse: impl FnOnce(&Shard) -> Result<T, Malformed>) -> Result<&Opened<T>> {
        match self.known(number) {
            Some(Some(opened)) => Ok(opened),
            _ => self.find(number, parse),
        }
    }

    #[inline(never)]
    fn find(&self, number: usize, parse: impl FnOnce(&Shard) -> Result<T, Malformed>) -> Result<&Opened<T>> {
        let Some(slot) = self.shards.get(number) else { return Err(Error::NotCovered(self.needs)) };
        let result = match slot.get() {
            Some(result) => result,
            None => match self.open(number, parse) {
                // The system may answer differently next time.
                Err(error @ Error::Io(_)) => return Err(error),
                result => slot.get_or_init(|| result),
            },
        };
        result.as_deref().map_err(Error::clone)
    }

    #[cold]
    fn open(&self, number: usize, parse: impl FnOnce(&Shard) -> Result<T, Malformed>) -> Result<Box<Opened<T>>> {
        let shard = self.directory.open_or(&ShardId { table: self.name.clone(), number: number as u32 }, self.needs)?;
        if shard.header().shards as usize != self.shards.len() {
            return Err(Error::damaged(shard.path(), None, "it has the wrong number of shards"));
        }
        let layout = parse(&shard).map_err(shard.blame(None))?;
        Ok(Box::new(Opened { shard, layout }))
    }
}
