//! Reading the `sets` tables, in whichever form each shard has.

use super::flat::{Reader, Record};
use super::set_shard::{NO_SUCH_ENDING, SetShard};
use super::{Ending, Form, Level, SetBlock, Shape, Solution, Tables};
use crate::error::{Error, Result};
use crate::pages::{Kept, PAGE, Pages};
use crate::table::Opened;

/// How many probes of a batch wait for memory at a time.
pub const BATCH: usize = 16;

#[inline]
fn block_of(firsts: &[u64], shape: &Shape) -> Option<usize> {
    firsts.partition_point(|&first| first <= shape.key()).checked_sub(1)
}

impl Tables {
    #[inline(always)]
    pub(super) fn shard_with(&self, shape: &Shape) -> Result<&Opened<SetShard>> {
        self.set_shard(Level::of(shape), self.shard_of(shape)?)
    }

    #[inline(always)]
    pub(super) fn reader<'a>(&'a self, opened: &'a Opened<SetShard>, waits: bool) -> Option<Reader<'a>> {
        let SetShard::Engine { hash, kept } = &opened.layout else { return None };
        Some(Reader { pages: Pages::new(&opened.shard, &self.cache, kept, waits), hash: *hash })
    }

    /// The form of a shard.
    pub fn form(&self, level: Level, shard: usize) -> Result<Form> {
        let is_packed = matches!(self.set_shard(level, shard)?.layout, SetShard::Packed { .. });
        Ok(if is_packed { Form::Packed } else { Form::Engine })
    }

    fn restore(reader: &Reader, shapes: &[Shape]) -> Result<SetBlock> {
        let mut block = SetBlock::default();
        shapes
            .iter()
            .try_for_each(|shape| reader.restore(shape, |solution| block.push(&solution)))
            .ok_or_else(|| reader.pages.error())?;
        Ok(block)
    }

    /// Shows `read` the solution of a shape, from the `sets` tables.
    #[inline]
    pub fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R> {
        let opened @ Opened { shard, layout, .. } = self.shard_with(shape)?;
        let found = match (layout, self.reader(opened, true)) {
            (SetShard::Packed { firsts, blocks }, _) => {
                let number = block_of(firsts, shape).ok_or(NO_SUCH_ENDING).map_err(shard.blame(None))?;
                let load =
                    || SetBlock::unpack(&shard.block(number)?, shape.tricks()).map_err(shard.blame(Some(number)));
                self.cache.with(blocks, number, load, |block| block.find(shape).map(read))?
            }
            (_, Some(reader)) => Some(reader.restore(shape, read).ok_or_else(|| reader.pages.error())?),
            (_, None) => None,
        };
        found.ok_or(NO_SUCH_ENDING).map_err(shard.blame(None))
    }

    /// Unpacks one block of a `sets` table, without keeping it. In place, each block stands for a share of the shapes.
    pub fn set_block(&self, level: Level, shard: usize, number: usize) -> Result<SetBlock> {
        let opened = self.set_shard(level, shard)?;
        let Some(reader) = self.reader(opened, true) else {
            return SetBlock::unpack(&opened.shard.block(number)?, level.tricks)
                .map_err(opened.shard.blame(Some(number)));
        };
        let shapes = level.shapes(shard);
        let share = shapes.len().div_ceil(opened.shard.header().blocks.max(1)).max(1);
        Self::restore(&reader, shapes.chunks(share).nth(number).unwrap_or_default())
    }

    /// The block that holds a shape, or its record.
    pub(super) fn set_block_of(&self, shape: &Shape) -> Result<Option<usize>> {
        let opened = self.shard_with(shape)?;
        Ok(match &opened.layout {
            SetShard::Packed { firsts, .. } => block_of(firsts, shape),
            _ => self.reader(opened, true).and_then(|reader| reader.find(shape)).map(|at| at / PAGE),
        })
    }

    #[inline(always)]
    pub(super) fn leader_tricks_of(&self, opened: &Opened<SetShard>, ending: &Ending) -> Result<u8> {
        let shape = ending.shape();
        match self.reader(opened, true) {
            Some(reader) => reader
                .leader_tricks(ending)
                .filter(|&value| value <= shape.tricks())
                .ok_or_else(|| reader.pages.error()),
            None => self.packed_leader_tricks(ending),
        }
    }

    #[inline(never)]
    fn packed_leader_tricks(&self, ending: &Ending) -> Result<u8> {
        let value = self.with_solution(&ending.shape(), |solution| solution.leader_tricks(ending.words()))?;
        value.ok_or_else(|| Error::input(format!("the ending is not of the shape {}", ending.shape())))
    }

    /// Whether [`leader_tricks`](Self::leader_tricks) would read only what has been read before and is still kept.
    pub(super) fn sets_are_in_memory(&self, opened: &Opened<SetShard>, ending: &Ending) -> bool {
        match (&opened.layout, self.reader(opened, false)) {
            (SetShard::Packed { firsts, blocks }, _) => {
                block_of(firsts, &ending.shape()).is_none_or(|number| blocks.holds(number))
            }
            (_, reader) => reader
                .is_some_and(|r| r.leader_tricks(ending).is_some() || !matches!(r.pages.error(), Error::NotInMemory)),
        }
    }

    /// Whether an ending's shard is built and in the engine form.
    #[inline]
    pub fn is_in_engine_form(&self, ending: &Ending) -> Result<bool> {
        match self.shard_with(&ending.shape()) {
            Err(Error::NotCovered(_) | Error::Input(_)) => Ok(false),
            opened => Ok(matches!(opened?.layout, SetShard::Engine { .. })),
        }
    }

    /// The tricks that the leader's side takes in those of some endings that are in place and in memory. Each step is
    /// taken for all of them before the next, so that they wait for memory together.
    pub fn leader_tricks_at_once(&self, endings: &[Option<Ending>; BATCH]) -> [Option<u8>; BATCH] {
        let mut probes = [const { None }; BATCH];
        for (probe, ending) in probes.iter_mut().zip(endings) {
            let Some(ending) = ending else { continue };
            if let Some(reader) = self.open_sets(&ending.shape()).and_then(|opened| self.reader(opened, false))
                && let Some(at) = reader.find(&ending.shape())
            {
                reader.pages.prefetch(at);
                *probe = Some((reader, ending, at, Record::default(), None));
            }
        }
        for probe in &mut probes {
            let Some((reader, _, at, record, _)) = probe else { continue };
            match reader.record(*at) {
                Some(found) => *record = found,
                None => *probe = None,
            }
            probe.iter().for_each(|(reader, _, _, record, _)| reader.prefetch_classifiers(record));
        }
        for (reader, ending, _, record, classes) in probes.iter_mut().flatten() {
            *classes = reader.classes(record, ending).inspect(|&classes| reader.prefetch_cell(record, classes));
        }
        std::array::from_fn(|number| {
            let (reader, ending, _, record, classes) = probes[number].as_ref()?;
            reader.cell(record, (*classes)?).filter(|&value| value <= ending.shape().tricks())
        })
    }

    /// Reads every `sets` shard of up to so many tricks into memory. With trumps, that is as far as they are built.
    ///
    /// # Errors
    /// Also [`Error::Refused`] if the memory limit does not hold them all.
    pub fn preload(&self, tricks: u8) -> Result<()> {
        let with_trumps = self.covered_tricks(true)?;
        let mut packed = Vec::new();
        let mut in_place = Vec::new();
        for level in Level::up_to(tricks).filter(|level| !level.trumps || level.tricks <= with_trumps) {
            for number in 0..level.prefixes().len() {
                match self.set_shard(level, number)? {
                    Opened { shard, layout: SetShard::Engine { kept, .. }, .. } => in_place.push((shard, kept)),
                    Opened { layout: SetShard::Packed { firsts, blocks }, .. } => {
                        packed.extend((0..firsts.len()).map(|block| (level, number, blocks, block)));
                    }
                }
            }
        }
        for (shard, _) in in_place.iter().filter(|(shard, _)| shard.is_mapped()) {
            (0..shard.header().blocks).try_for_each(|page| shard.block(page).map(drop))?;
        }
        let mut fits = Kept::copy_all(in_place, &self.cache)?;
        for &(level, shard, blocks, block) in &packed {
            self.cache.with(blocks, block, || self.set_block(level, shard, block), |_| ())?;
            // Once the first is pushed out, the rest would be unpacked for nothing.
            fits &= packed[0].2.holds(packed[0].3);
            if !fits {
                break;
            }
        }
        if fits && packed.iter().all(|&(_, _, blocks, block)| blocks.holds(block)) {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "the tables of {tricks} tricks pass the memory limit: raise it, or map them in the engine form"
        )))
    }
}
