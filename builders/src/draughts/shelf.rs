//! Finished faces that later tiles may need, kept within a memory limit.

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
    /// The memory that running jobs have no use for, less what they need beyond their own.
    lent: isize,
    /// What has been dropped since memory was last handed back.
    dropped: usize,
}

/// Memory that a job lends to the shelf until this is dropped.
pub struct Loan<'a> {
    shelf: &'a Shelf,
    bytes: isize,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.shelf.items().lent -= self.bytes;
    }
}

/// Drops the least recently used. Each method keeps faces in its own form.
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

    /// The memory that it has with no loans.
    pub fn own(&self) -> usize {
        self.own
    }

    fn items(&self) -> MutexGuard<'_, Items> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every job starts with this, since the shelf may still fill what the last one lent. A job that holds on to more
    /// finished faces than it has room for lends less than nothing, and the shelf shrinks.
    pub fn borrow(&self, bytes: isize) -> Loan<'_> {
        let items = &mut *self.items();
        items.lent += bytes;
        self.make_room(items, 0);
        Loan { shelf: self, bytes }
    }

    fn capacity(&self, items: &Items) -> usize {
        self.useful.min(self.own.saturating_add_signed(items.lent))
    }

    /// Whether a face of this size would be kept.
    pub fn could_hold(&self, bytes: usize) -> bool {
        bytes <= self.capacity(&self.items())
    }

    fn make_room(&self, items: &mut Items, bytes: usize) -> bool {
        let Some(most) = self.capacity(items).checked_sub(bytes) else { return false };
        while items.bytes > most
            && let Some((_, oldest)) = items.by_use.pop_first()
        {
            let bytes = items.by_key.remove(&oldest).map_or(0, |item| item.bytes);
            items.bytes -= bytes;
            items.dropped += bytes;
        }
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
