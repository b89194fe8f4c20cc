//! Finding the files of a table, which only they can count.

use super::{Material, Slice, TableId, format_1};
use crate::error::{Error, Result};
use crate::{Directory, Header, Shard};
use std::sync::OnceLock;

/// The header of a table's first shard, if it has all of them and is of today's format.
pub(super) fn first_header(directory: &Directory, id: TableId) -> Result<Header> {
    let first = directory.open_or(&id.shard(0), id.needs());
    format_1::refuse(directory, id, first.as_ref().ok().map(Shard::header))?;
    let header = first?.header().clone();
    for shard in (1..header.shards as usize).map(|number| id.shard(number)) {
        if directory.holding(&shard).is_none() {
            directory.open_or(&shard, id.needs())?;
        }
    }
    Ok(header)
}

/// What is known of each table of one metric. That one is not built is remembered, so an engine's misses make no system
/// call. One that is missing or damaged is tried again each time, since someone may restore it.
pub(super) struct Found<T>(Box<[OnceLock<Option<Box<T>>>]>);

impl<T> Found<T> {
    pub fn new() -> Found<T> {
        Found((0..Material::COUNT * Material::COUNT).map(|_| OnceLock::new()).collect())
    }

    /// The table must fit.
    #[inline(always)]
    fn slot(&self, id: TableId) -> &OnceLock<Option<Box<T>>> {
        let Slice { mover, opponent } = id.first();
        &self.0[mover.number() * Material::COUNT + opponent.number()]
    }

    /// A table, which `open` makes from its first header. Unless it `waits`, one that has not been looked for is
    /// [`Error::NotInMemory`].
    #[inline(always)]
    pub fn get(
        &self,
        directory: &Directory,
        id: TableId,
        waits: bool,
        open: impl Fn(Header) -> Result<T>,
    ) -> Result<&T> {
        if !id.fits() {
            return Err(Error::NotCovered(id.needs()));
        }
        match self.slot(id).get() {
            Some(Some(table)) => Ok(table),
            Some(None) => Err(Error::NotCovered(id.needs())),
            None if waits => self.look_for(directory, id, &open),
            None => Err(Error::NotInMemory),
        }
    }

    #[cold]
    fn look_for(&self, directory: &Directory, id: TableId, open: &dyn Fn(Header) -> Result<T>) -> Result<&T> {
        let table = match first_header(directory, id) {
            Err(Error::NotCovered(_)) => None,
            header => Some(Box::new(open(header?)?)),
        };
        self.slot(id).get_or_init(|| table).as_deref().ok_or(Error::NotCovered(id.needs()))
    }
}
