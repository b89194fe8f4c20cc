//! Finished faces that later tiles may need, kept within a memory limit.

use rustc_hash::FxHashMap;
use setrograde_formats::draughts::{Face, Metric};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

type Key = (Metric, Face);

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
}

/// Drops the least recently used. Each method keeps faces in its own form.
pub struct Shelf {
    limit: usize,
    items: Mutex<Items>,
}

impl Shelf {
    pub fn new(limit: usize) -> Shelf {
        Shelf { limit, items: Mutex::default() }
    }

    pub fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        let items = &mut *self.items.lock().unwrap_or_else(PoisonError::into_inner);
        let item = items.by_key.get_mut(&key)?;
        items.clock += 1;
        items.by_use.remove(&std::mem::replace(&mut item.used, items.clock));
        items.by_use.insert(items.clock, key);
        item.face.clone().downcast().ok()
    }

    pub fn put<T: Any + Send + Sync>(&self, key: Key, face: T, bytes: usize) -> Arc<T> {
        let (face, items) = (Arc::new(face), &mut *self.items.lock().unwrap_or_else(PoisonError::into_inner));
        if bytes > self.limit || items.by_key.contains_key(&key) {
            return face;
        }
        while items.bytes + bytes > self.limit
            && let Some((_, oldest)) = items.by_use.pop_first()
        {
            items.bytes -= items.by_key.remove(&oldest).map_or(0, |item| item.bytes);
        }
        (items.clock, items.bytes) = (items.clock + 1, items.bytes + bytes);
        items.by_use.insert(items.clock, key);
        items.by_key.insert(key, Item { face: face.clone(), bytes, used: items.clock });
        face
    }
}
