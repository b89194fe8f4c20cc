//! The shards of one table, each opened on first use.

use crate::error::{Error, Malformed, Result};
use crate::needs::Needs;
use crate::{Directory, Shard, ShardId};
use std::sync::OnceLock;

/// An open shard, with what its layout makes of the header.
pub(crate) struct Opened<T> {
    pub shard: Shard,
    pub layout: T,
    /// The file that has taken this one's place. Other threads may still be reading this one, so it is kept.
    successor: OnceLock<Box<Opened<T>>>,
}

/// It is set once its shard has been opened, or to `None` once that is known not to be built.
type Slot<T> = OnceLock<Option<Box<Opened<T>>>>;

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
        let Some(slot) = self.shards.get(number) else { return Some(None) };
        let Some(mut opened) = slot.get()?.as_deref() else { return Some(None) };
        while opened.shard.is_replaced() {
            opened = opened.successor.get()?;
        }
        Some(Some(opened))
    }

    /// The shard of this number. That it is not built is remembered, so an engine's misses make no system call. A
    /// missing or damaged file is tried again each time, since someone may restore it.
    #[inline(always)]
    pub fn shard(&self, number: usize, parse: impl Fn(&Shard) -> Result<T, Malformed>) -> Result<&Opened<T>> {
        match self.known(number) {
            Some(Some(opened)) => Ok(opened),
            Some(None) => Err(Error::NotCovered(self.needs)),
            None => self.find(number, &parse),
        }
    }

    /// As [`shard`](Self::shard). Unless it `waits`, one that has not been opened is [`Error::NotInMemory`].
    #[inline(always)]
    pub fn shard_if(
        &self,
        waits: bool,
        number: usize,
        parse: impl Fn(&Shard) -> Result<T, Malformed>,
    ) -> Result<&Opened<T>> {
        match self.known(number) {
            Some(Some(opened)) => Ok(opened),
            None if !waits => Err(Error::NotInMemory),
            _ => self.find(number, &parse),
        }
    }

    #[cold]
    fn find(&self, number: usize, parse: &dyn Fn(&Shard) -> Result<T, Malformed>) -> Result<&Opened<T>> {
        let slot = self.shards.get(number).ok_or(Error::NotCovered(self.needs))?;
        let first = match slot.get() {
            Some(first) => first,
            None => match self.open(number, parse) {
                Ok(opened) => slot.get_or_init(|| Some(opened)),
                Err(Error::NotCovered(_)) => slot.get_or_init(|| None),
                Err(error) => return Err(error),
            },
        };
        let mut opened = first.as_deref().ok_or(Error::NotCovered(self.needs))?;
        while opened.shard.is_replaced() {
            opened = match opened.successor.get() {
                Some(successor) => successor,
                None => self.open(number, parse).map(|new| opened.successor.get_or_init(|| new))?,
            };
        }
        Ok(opened)
    }

    fn open(&self, number: usize, parse: &dyn Fn(&Shard) -> Result<T, Malformed>) -> Result<Box<Opened<T>>> {
        let shard = self.directory.open_or(&ShardId { table: self.name.clone(), number: number as u32 }, self.needs)?;
        if shard.header().shards as usize != self.shards.len() {
            return Err(Error::damaged(shard.path(), None, "it has the wrong number of shards"));
        }
        let layout = parse(&shard).map_err(shard.blame(None))?;
        Ok(Box::new(Opened { shard, layout, successor: OnceLock::new() }))
    }
}

/// Calls `read` again if it fails with [`Error::Replaced`], since that failure has moved a table on to the new file.
#[inline(always)]
pub fn following_replacements<R>(mut read: impl FnMut() -> Result<R>) -> Result<R> {
    match read() {
        Err(Error::Replaced(_)) => read_again(read),
        result => result,
    }
}

/// A loop around a probe would slow it, since the compiler then works out in advance what any branch might need.
#[cold]
#[inline(never)]
fn read_again<R>(mut read: impl FnMut() -> Result<R>) -> Result<R> {
    let mut tries_left = 99;
    loop {
        match read() {
            Err(Error::Replaced(_)) if tries_left > 0 => tries_left -= 1,
            result => return result,
        }
    }
}
