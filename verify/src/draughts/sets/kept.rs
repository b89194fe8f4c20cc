//! What the proofs of one game's tables remember for each other: in scratch, and within a budget in memory, from which the
//! least recently used goes first.

use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::scratch::Scratch;
use setrograde_formats::draughts::{Face, Material, Metric};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Which values of a face are meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sense {
    /// Those of a table.
    Stored(Metric),
    /// The results of its fresh positions under the draw rules.
    Ruled,
    /// Those, with the needs of a material count as distances.
    Needs,
    /// Those, with distances of 0, where such a count starts again.
    Restarted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// By material and band.
    Band(Material, usize),
    Steps(Material, usize),
    /// By material, band and the first offset of a strip.
    Capturers(Material, usize, usize),
    /// A face's values, with a line for each placement of the waiter.
    ByWaiter(Sense, Face),
    /// The same, but right only in the lines that a crowning leads to.
    AfterCrowning(Sense, Face),
    /// With a line for each placement of the mover.
    ByMover(Sense, Face),
}

type Slot = Mutex<Option<Arc<dyn Any + Send + Sync>>>;

struct Entry {
    slot: Arc<Slot>,
    bytes: usize,
    last_use: u64,
}

#[derive(Default)]
struct Entries {
    by_key: FxHashMap<Key, Entry>,
    by_last_use: BTreeMap<u64, Key>,
    uses: u64,
    bytes: usize,
    /// What work in hand has taken of the shared memory.
    reserved: usize,
}

/// Shared memory that is left free until this is dropped.
pub struct Reservation<'a> {
    kept: &'a Kept,
    bytes: usize,
    has_made_room: bool,
}

impl Reservation<'_> {
    /// Whether anything was dropped for it.
    pub fn has_made_room(&self) -> bool {
        self.has_made_room
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        lock(&self.kept.entries).reserved -= self.bytes;
    }
}

/// What the proofs of one game's tables in one directory remember for each other.
pub struct Kept {
    scratch: Scratch,
    own_bytes: usize,
    shared_bytes: usize,
    entries: Mutex<Entries>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Kept {
    /// It keeps nothing yet.
    pub fn new(scratch: Scratch, own_bytes: usize) -> Kept {
        Kept { scratch, own_bytes, shared_bytes: 0, entries: Mutex::default() }
    }

    /// It may also fill so many bytes more, as far as they are not [reserved](Self::reserve).
    #[must_use]
    pub fn sharing(self, shared_bytes: usize) -> Kept {
        Kept { shared_bytes, ..self }
    }

    /// Takes some of the shared memory for other work.
    pub fn reserve(&self, bytes: usize) -> Reservation<'_> {
        let entries = &mut *lock(&self.entries);
        let before = entries.bytes;
        entries.reserved += bytes;
        self.make_room(entries);
        Reservation { kept: self, bytes, has_made_room: entries.bytes < before }
    }

    /// Where the proved faces are.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn slot(&self, key: Key) -> Arc<Slot> {
        let entries = &mut *lock(&self.entries);
        entries.uses += 1;
        let entry = entries.by_key.entry(key).or_insert_with(|| Entry { slot: Arc::default(), bytes: 0, last_use: 0 });
        entries.by_last_use.remove(&entry.last_use);
        entry.last_use = entries.uses;
        entries.by_last_use.insert(entry.last_use, key);
        entry.slot.clone()
    }

    fn weigh(&self, key: Key, bytes: usize) {
        let entries = &mut *lock(&self.entries);
        if let Some(entry) = entries.by_key.get_mut(&key) {
            entries.bytes = entries.bytes - entry.bytes + bytes;
            entry.bytes = bytes;
        }
        self.make_room(entries);
    }

    fn make_room(&self, entries: &mut Entries) {
        while entries.bytes > self.own_bytes + self.shared_bytes.saturating_sub(entries.reserved)
            && let Some((_, oldest)) = entries.by_last_use.pop_first()
        {
            entries.bytes -= entries.by_key.remove(&oldest).map_or(0, |entry| entry.bytes);
        }
    }

    /// What is kept under a key, if anything is.
    pub(super) fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        let is_known = lock(&self.entries).by_key.contains_key(&key);
        let slot = is_known.then(|| self.slot(key))?;
        lock(&slot).clone()?.downcast().ok()
    }

    /// What is kept under a key, or else what `make` gives, which is weighed by `bytes`. Other threads wait for it.
    ///
    /// `make` must keep to its own thread. While it waited for others, that thread might take up work that waits for this key.
    pub(super) fn get_or_make<T: Any + Send + Sync>(
        &self,
        key: Key,
        bytes: fn(&T) -> usize,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let slot = self.slot(key);
        let mut held = lock(&slot);
        if let Some(known) = held.clone().and_then(|known| known.downcast().ok()) {
            return Ok(known);
        }
        let made = Arc::new(make()?);
        *held = Some(made.clone());
        self.weigh(key, bytes(&made));
        Ok(made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use setrograde_formats::draughts::ShardSize;
    use setrograde_formats::{Access, Directory};

    #[test]
    fn the_least_recently_used_goes_first() {
        let kept = Kept::new(Scratch::new(Directory::new("unused", Access::Read), ShardSize::default()), 25);
        let key = |band| Key::Band(Material { men: 1, kings: 0 }, band);
        let made = [0, 1, 0, 2].map(|band| kept.get_or_make(key(band), |_| 10, || Ok(band)).unwrap());
        assert!(Arc::ptr_eq(&made[0], &made[2]));
        assert_eq!([0, 1, 2].map(|band| kept.get::<usize>(key(band)).map(|kept| *kept)), [Some(0), None, Some(2)]);
    }

    #[test]
    fn shared_memory_is_filled_until_it_is_reserved() {
        let scratch = Scratch::new(Directory::new("unused", Access::Read), ShardSize::default());
        let kept = Kept::new(scratch, 10).sharing(20);
        let key = |band| Key::Band(Material { men: 1, kings: 0 }, band);
        let bands = || [0, 1, 2].map(|band| kept.get::<usize>(key(band)).is_some());
        (0..3).for_each(|band| drop(kept.get_or_make(key(band), |_| 10, || Ok(band))));
        assert_eq!(bands(), [true; 3]);
        assert!(kept.reserve(100).has_made_room());
        assert_eq!(bands(), [false, false, true]);
    }
}
