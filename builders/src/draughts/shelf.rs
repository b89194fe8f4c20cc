//! Finished faces that later tiles may need, kept within a memory limit.

use crate::Build;
use rustc_hash::FxHashMap;
use setrograde_formats::draughts::{Face, Metric};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is kept of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kept {
    /// Its values, for retrograde analysis.
    Values(Metric),
    /// The scores of moves into it, for setrograde.
    Reply(Metric),
    /// The same without distances, where a cursed win or loss is a draw.
    Ruled,
    /// That, with the needs of a material count as distances.
    Needs,
    /// That, with distances of 0, since the move into it starts a material count again.
    Restarted,
}

type Key = (Kept, Face);

/// The share of the jobs' memory that is planned with. The rest is left for blocks that are not yet saved, and for what the
/// allocator holds back.
pub const PLANNED_SHARE: f64 = 0.75;

/// Less than this is not worth a walk through the heap.
const LEAST_RELEASE: usize = 16 << 20;

struct Item {
    face: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    used: u64,
}

#[derive(Default)]
struct Items {
    by_key: FxHashMap<Key, Item>,
    by_use: BTreeMap<u64, Key>,
    clock: u64,
    bytes: usize,
    /// The memory that work in hand has taken for itself.
    reserved: usize,
    /// What has been dropped since memory was last handed back.
    dropped: usize,
}

/// Memory that the shelf leaves free until this is dropped.
pub struct Reservation<'a> {
    shelf: &'a Shelf,
    bytes: usize,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.shelf.items().reserved -= self.bytes;
    }
}

/// Drops the least recently used. Each method keeps faces in its own form.
///
/// It has a part of the budget of its own, and also whatever the jobs have not reserved of theirs. So it stays full from one job
/// to the next.
pub struct Shelf {
    own: usize,
    useful: usize,
    items: Mutex<Items>,
}

impl Shelf {
    /// A shelf with some memory of its own, which never grows past what is `useful`.
    pub fn new(own: usize, useful: usize) -> Shelf {
        Shelf { own, useful, items: Mutex::default() }
    }

    /// Its own [share](Build::JOB_SHARES) of the budget.
    pub fn own(&self) -> usize {
        self.own
    }

    fn items(&self) -> MutexGuard<'_, Items> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All work starts with this, since the shelf may fill its memory.
    pub fn reserve(&self, bytes: usize) -> Reservation<'_> {
        let items = &mut *self.items();
        items.reserved += bytes;
        self.make_room(items, 0);
        Reservation { shelf: self, bytes }
    }

    fn capacity(&self, items: &Items) -> usize {
        let all = self.own as f64 * (1.0 + Build::JOB_SHARES as f64 * PLANNED_SHARE);
        self.useful.min((all as usize).saturating_sub(items.reserved))
    }

    /// Whether a face of this size would be kept.
    pub fn could_hold(&self, bytes: usize) -> bool {
        bytes <= self.capacity(&self.items())
    }

    fn make_room(&self, items: &mut Items, bytes: usize) -> bool {
        let Some(most) = self.capacity(items).checked_sub(bytes) else { return false };
        // To drop a face that a tile holds would free nothing.
        let mut held = Vec::new();
        while items.bytes > most
            && let Some((used, oldest)) = items.by_use.pop_first()
        {
            if items.by_key.get(&oldest).is_some_and(|item| Arc::strong_count(&item.face) > 1) {
                held.push((used, oldest));
            } else if let Some(item) = items.by_key.remove(&oldest) {
                items.bytes -= item.bytes;
                items.dropped += item.bytes;
            }
        }
        items.by_use.extend(held);
        if items.dropped > (self.own / 8).max(LEAST_RELEASE) {
            items.dropped = 0;
            crate::machine::release_freed_memory();
        }
        true
    }

    pub fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        let items = &mut *self.items();
        let item = items.by_key.get_mut(&key)?;
        items.clock += 1;
        items.by_use.remove(&std::mem::replace(&mut item.used, items.clock));
        items.by_use.insert(items.clock, key);
        item.face.clone().downcast().ok()
    }

    pub fn put<T: Any + Send + Sync>(&self, key: Key, face: T, bytes: usize) -> Arc<T> {
        let face = Arc::new(face);
        let items = &mut *self.items();
        if items.by_key.contains_key(&key) || !self.make_room(items, bytes) {
            return face;
        }
        items.clock += 1;
        items.bytes += bytes;
        items.by_use.insert(items.clock, key);
        items.by_key.insert(key, Item { face: face.clone(), bytes, used: items.clock });
        face
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(band: usize) -> Key {
        (Kept::Ruled, Face { slice: "2m2k-0m1k".parse().unwrap(), bands: [band, 0] })
    }

    fn bands_on(shelf: &Shelf) -> Vec<usize> {
        (0..20).filter(|&band| shelf.items().by_key.contains_key(&key(band))).collect()
    }

    #[test]
    fn it_fills_what_is_not_reserved_and_keeps_what_tiles_hold() {
        // With the planned share of the jobs' 1,200 bytes, that is room for 13 faces.
        let shelf = Shelf::new(400, usize::MAX);
        let job = shelf.reserve(300);
        let held = shelf.put(key(0), (), 100);
        (1..12).for_each(|band| drop(shelf.put(key(band), (), 100)));
        assert_eq!(bands_on(&shelf), [0, 3, 4, 5, 6, 7, 8, 9, 10, 11]);

        // The end of a job costs it nothing.
        drop((job, held));
        shelf.put(key(12), (), 100);
        assert_eq!(bands_on(&shelf).len(), 11);

        let _large_job = shelf.reserve(1100);
        assert_eq!(bands_on(&shelf), [11, 12]);
    }
}
