//! Scratch in a plan: which is needed, for how long, and how much disk that takes.

use crate::plan::Place;
use crate::{Cost, Plan, ScratchPlan, TablePlan};
use setrograde_formats::{Result, Store, refuse_newer};
use std::collections::BTreeSet;
use std::ops::Range;

/// What to add to a plan as a [`ScratchPlan`].
pub struct NewScratch {
    /// How the names of its tables start, and no other table's.
    pub prefix: String,
    /// Its tables in order, with only those inputs that are no scratch.
    pub tables: Vec<TablePlan>,
    /// The prefixes of the scratch that they read. It must be in the plan already.
    pub reads: Vec<String>,
}

/// The most disk that the rest of a plan takes at one time, if its tables are built in order.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Peak {
    /// For scratch, with what there is already.
    pub scratch: f64,
    /// For scratch and tables together, beyond what there is already.
    pub total: f64,
}

impl Plan {
    /// What it should all cost, with its scratch at the peak.
    pub fn cost(&self) -> Cost {
        let cost: Cost = self.tables.iter().flat_map(|table| &table.shards).sum();
        Cost { scratch: (self.peak(&|_| false).total - cost.bytes).max(0.0), ..cost }
    }

    /// Adds some scratch, and then any table that is made from it.
    pub fn add_scratch(&mut self, scratch: NewScratch, user: Option<TablePlan>) {
        let NewScratch { prefix, tables, reads } = scratch;
        let reads: Vec<usize> =
            (0..self.scratch.len()).filter(|&other| reads.contains(&self.scratch[other].prefix)).collect();
        let last_table = |&other: &usize| self.tables[self.scratch[other].tables.end - 1].name.clone();
        let mut before: Vec<String> = reads.iter().map(last_table).collect();
        let places = self.tables.len()..self.tables.len() + tables.len();
        self.scratch.push(ScratchPlan { prefix, user: user.as_ref().map(|_| places.end), tables: places, reads });
        for mut table in tables.into_iter().chain(user) {
            table.inputs.extend(std::mem::replace(&mut before, vec![table.name.clone()]));
            self.tables.push(table);
        }
    }

    /// The scratch that the table at this place is part of, or is made from.
    fn scratch_of(&self, table: usize) -> Option<&ScratchPlan> {
        let own = self.scratch[..self.scratch.partition_point(|scratch| scratch.tables.start <= table)].last();
        own.filter(|own| own.tables.contains(&table) || own.user == Some(table))
    }

    /// The places of the tables that are of the same scratch as this one, or else only its own.
    pub(crate) fn fellows(&self, table: usize) -> Range<usize> {
        let tables = self.scratch_of(table).map(|own| own.tables.clone());
        tables.filter(|tables| tables.contains(&table)).unwrap_or(table..table + 1)
    }

    /// Whether all the scratch that a shard reads is there. `first_missing` gives the first shard of a table that is not.
    pub(crate) fn has_scratch(&self, (table, shard): Place, first_missing: &dyn Fn(usize) -> Option<usize>) -> bool {
        let fellows = self.fellows(table);
        let stripe = self.tables[table].stripe(shard);
        self.scratch_read_by(table).all(|other| {
            first_missing(other)
                .is_none_or(|first| fellows.contains(&other) && self.tables[other].stripe(first) > stripe)
        })
    }

    /// The scratch tables that the table at this place reads.
    fn scratch_read_by(&self, table: usize) -> impl Iterator<Item = usize> {
        self.scratch_of(table).into_iter().flat_map(move |own| {
            let others = own.reads.iter().filter(move |_| own.user != Some(table));
            (own.tables.start..table).rev().chain(others.flat_map(|&other| self.scratch[other].tables.clone()))
        })
    }

    /// For each of [`scratch`](Self::scratch), whether it is needed. `is_whole` is asked about places of tables.
    pub(crate) fn needed_scratch(&self, is_whole: &dyn Fn(usize) -> bool) -> Vec<bool> {
        let mut needed = vec![false; self.scratch.len()];
        for (number, scratch) in self.scratch.iter().enumerate().rev() {
            needed[number] |= scratch.user.is_some_and(|user| !is_whole(user));
            if needed[number] && !scratch.tables.clone().all(is_whole) {
                scratch.reads.iter().for_each(|&other| needed[other] = true);
            }
        }
        needed
    }

    /// The places of the scratch tables that are not `needed`.
    pub(crate) fn spent_tables(&self, needed: &[bool]) -> impl Iterator<Item = usize> {
        self.scratch
            .iter()
            .zip(needed)
            .filter(|(_, is_needed)| !**is_needed)
            .flat_map(|(scratch, _)| scratch.tables.clone())
    }

    /// Adds to some shards the unfinished scratch that the unfinished ones read, and what that reads in turn.
    pub(crate) fn add_missing_scratch(&self, shards: &mut BTreeSet<Place>, is_finished: &dyn Fn(Place) -> bool) {
        let mut is_read = vec![false; self.tables.len()];
        for (place, table) in self.tables.iter().enumerate().rev() {
            let mut unfinished =
                (0..table.shards.len()).map(|shard| (place, shard)).filter(|&shard| !is_finished(shard));
            if is_read[place] {
                shards.extend(unfinished.clone());
            }
            if unfinished.any(|shard| shards.contains(&shard)) {
                self.scratch_read_by(place).for_each(|other| is_read[other] = true);
            }
        }
    }

    /// Deletes the files of the scratch that is `spent`, which is asked about places in [`scratch`](Self::scratch).
    pub(crate) fn discard_scratch(&self, store: &Store, is_spent: &dyn Fn(usize) -> bool) -> Result<()> {
        let spent: Vec<&str> = (0..self.scratch.len())
            .filter(|&number| is_spent(number))
            .map(|number| &*self.scratch[number].prefix)
            .collect();
        if spent.is_empty() {
            return Ok(());
        }
        for name in store.directory().work_names(&self.game)? {
            let table = format!("{}/{name}", self.game);
            if spent.iter().any(|prefix| table.starts_with(prefix)) {
                let path = store.directory().work(&self.game).join(name);
                refuse_newer(&path)?;
                store.discard(&path);
            }
        }
        Ok(())
    }

    /// The peak of the work that is left, where scratch that is not needed counts as finished.
    pub(crate) fn peak(&self, is_finished: &dyn Fn(Place) -> bool) -> Peak {
        let shards = |table: usize| (0..self.tables[table].shards.len()).map(move |shard| (table, shard));
        let cost = |(table, shard): Place| self.tables[table].shards[shard];
        let mut is_whole: Vec<bool> = (0..self.tables.len()).map(|table| shards(table).all(is_finished)).collect();
        let mut needed = self.needed_scratch(&|table| is_whole[table]);
        // What each table has on the disk of scratch.
        let mut held: Vec<f64> = (0..self.tables.len())
            .map(|table| shards(table).filter(|&shard| is_finished(shard)).map(|shard| cost(shard).scratch).sum())
            .collect();
        self.spent_tables(&needed).for_each(|table| held[table] = 0.0);
        let at_first: f64 = held.iter().sum();
        let mut scratch = at_first;
        let mut bytes = 0.0;
        let mut peak = Peak::default();
        for (place, table) in self.tables.iter().enumerate() {
            for shard in shards(place).filter(|&shard| !is_finished(shard)) {
                held[place] += cost(shard).scratch;
                scratch += cost(shard).scratch;
                bytes += cost(shard).bytes;
            }
            peak.scratch = peak.scratch.max(scratch);
            peak.total = peak.total.max(bytes + scratch - at_first);
            is_whole[place] = true;
            if !table.is_scratch() && !self.scratch.is_empty() {
                needed = self.needed_scratch(&|table| is_whole[table]);
                self.spent_tables(&needed).for_each(|table| scratch -= std::mem::take(&mut held[table]));
            }
        }
        peak
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cost;

    /// Three tables of one byte, each from two batches of ten bytes of scratch that read the scratch of the table before.
    /// Table n has the places 3n and 3n + 1 for its scratch, and 3n + 2.
    fn chain() -> Plan {
        let mut plan = Plan::new("game", Vec::new());
        let prefix = |table: i32| format!("game/scratch-{table}-");
        for table in 0..3 {
            let cost = Cost { scratch: 5.0, ..Cost::default() };
            let tables =
                ["a", "b"].map(|batch| TablePlan::new(prefix(table) + batch, Vec::new(), vec![cost; 2])).into();
            let user =
                TablePlan::new(format!("game/{table}"), Vec::new(), vec![Cost { bytes: 1.0, ..Cost::default() }]);
            plan.add_scratch(NewScratch { prefix: prefix(table), tables, reads: vec![prefix(table - 1)] }, Some(user));
        }
        plan
    }

    #[test]
    fn scratch_is_needed_until_its_table_and_its_readers_are_whole() {
        let needed = |whole: &[usize]| chain().needed_scratch(&|table| whole.contains(&table));
        assert_eq!(needed(&[0, 1, 2]), [true, true, true]);
        assert_eq!(needed(&[0, 1, 2, 3, 4]), [false, true, true]);
        assert_eq!(needed(&[2, 5, 6, 7]), [false, false, true]);
        // With the last table lost and no scratch left, all is solved again. With the first, only that is.
        assert_eq!(needed(&[2, 5]), [true, true, true]);
        assert_eq!(needed(&[5, 8]), [true, false, false]);
    }

    #[test]
    fn a_shard_brings_the_scratch_that_it_lacks_but_not_its_neighbours() {
        let mut shards = BTreeSet::from([(4, 1)]);
        chain().add_missing_scratch(&mut shards, &|(table, shard)| table == 0 || (table, shard) == (3, 0));
        assert_eq!(Vec::from_iter(shards), [(1, 0), (1, 1), (3, 1), (4, 1)]);
    }

    #[test]
    fn the_peak_has_only_the_scratch_that_is_needed_at_once() {
        let peak = chain().peak(&|_| false);
        assert_eq!((peak.scratch, peak.total), (40.0, 43.0));
        assert_eq!(chain().peak(&|(table, _)| table < 6).total, 21.0);
    }
}
