//! From an ending to its value, in whichever layout is built.

use super::flat::InPlace;
use super::widen::at_least;
use super::{Ending, Layout, Level, STATES_A_BLOCK, Tables, state_index};
use crate::table::Opened;
use crate::{Error, Result, ShardId};
use std::sync::OnceLock;

fn block_of_state(state: u64) -> usize {
    (state / STATES_A_BLOCK as u64) as usize
}

impl Tables {
    /// The tricks that the leader's side takes, from whichever layout is built.
    #[inline]
    pub fn leader_tricks(&self, ending: &Ending) -> Result<u8> {
        match self.open_sets(&ending.shape()) {
            Some(opened) => self.leader_tricks_of(opened, ending),
            None => self.find_leader_tricks(ending),
        }
    }

    #[inline(never)]
    fn find_leader_tricks(&self, ending: &Ending) -> Result<u8> {
        match self.leader_tricks_in(Layout::Sets, ending) {
            Err(Error::NotCovered(_)) => self.leader_tricks_in(Layout::States, ending),
            result => result,
        }
    }

    /// The tricks that the leader's side takes, from the tables of one layout.
    #[inline]
    pub fn leader_tricks_in(&self, layout: Layout, ending: &Ending) -> Result<u8> {
        let shape = ending.shape();
        match layout {
            _ if shape.tricks() == 0 => Ok(0),
            Layout::Sets => self.leader_tricks_of(self.set_shard(Level::of(&shape), self.shard_of(&shape)?)?, ending),
            Layout::States if shape.tricks() > layout.most_tricks() => {
                Err(Error::NotCovered(Level::of(&shape).needs()))
            }
            Layout::States => {
                let mut value = [0];
                self.read_states(&shape, state_index(&shape, ending.words()), &mut value).map(|()| value[0])
            }
        }
    }

    /// Whether the leader's side takes at least so many tricks, and how many top cards of each of the shape's suits
    /// decide that. Unless it `waits`, a shard in place that has not been read is [`Error::NotInMemory`].
    pub fn leader_takes(&self, ending: &Ending, tricks: u8, waits: bool) -> Result<(bool, [u8; 4])> {
        let shape = ending.shape();
        let words = ending.words();
        let exactly = || Ok((self.leader_tricks(ending)? >= tricks, shape.suits().map(|suit| suit.total())));
        let opened = match self.shard_with(&shape) {
            _ if shape.tricks() == 0 => return exactly(),
            Err(Error::NotCovered(_)) => return exactly(),
            opened => opened?,
        };
        let Some(reader) = self.reader(opened, waits) else {
            return self.with_solution(&shape, |solution| at_least(&solution, words, tricks))?.map_or_else(exactly, Ok);
        };
        InPlace::new(&reader, shape).and_then(|sets| at_least(&sets, words, tricks)).ok_or_else(|| reader.pages.error())
    }

    /// Whether [`leader_tricks`](Self::leader_tricks) would read only what has been read before and is still kept.
    pub fn is_in_memory(&self, ending: &Ending) -> bool {
        let shape = ending.shape();
        let Some(tables) = self.slot(Level::of(&shape)).and_then(OnceLock::get) else { return shape.tricks() == 0 };
        match (tables.sets.known(tables.shard_of(&shape)), tables.states.known(tables.shard_of(&shape))) {
            (Some(Some(sets)), _) => self.sets_are_in_memory(sets, ending),
            (Some(None), Some(Some(Opened { layout, .. }))) => layout
                .start_of(&shape)
                .is_none_or(|start| layout.blocks.holds(block_of_state(start + state_index(&shape, ending.words())))),
            (sets, states) => sets.is_some() && states.is_some(),
        }
    }

    /// The file and block that hold an ending.
    pub fn locate(&self, layout: Layout, ending: &Ending) -> Result<(ShardId, usize)> {
        let shape = ending.shape();
        let level = Level::of(&ending.shape());
        let shard = self.shard_of(&shape)?;
        let block = match layout {
            Layout::Sets => self.set_block_of(&shape)?,
            Layout::States => {
                let start = self.state_shard(level, shard)?.layout.start_of(&shape);
                start.map(|start| block_of_state(start + state_index(&shape, ending.words())))
            }
        };
        Ok((ShardId { table: level.table(layout), number: shard as u32 }, block.unwrap_or(0)))
    }
}
