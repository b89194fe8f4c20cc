//! Unpacked blocks, kept within a memory limit. Finding one that is there takes no lock.

use crate::error::Result;
use arc_swap::ArcSwapOption;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Something whose memory is counted.
pub(crate) trait Weigh {
    /// The most that it will ever hold.
    fn bytes(&self) -> usize;
}

struct Slot<T> {
    block: ArcSwapOption<T>,
    used: AtomicBool,
}

/// A place for each block of a shard.
pub(crate) struct Slots<T>(Arc<[Slot<T>]>);

impl<T> Slots<T> {
    pub fn new(blocks: usize) -> Slots<T> {
        Slots((0..blocks).map(|_| Slot { block: ArcSwapOption::empty(), used: AtomicBool::new(false) }).collect())
    }

    /// Whether a block is there now.
    #[inline]
    pub fn holds(&self, number: usize) -> bool {
        self.0.get(number).is_some_and(|slot| slot.block.load().is_some())
    }
}

trait Evict: Send + Sync {
    /// Empties a slot, unless it was used since the last time and may be spared.
    fn evict(&self, number: usize, spare: bool) -> bool;
}

impl<T: Send + Sync> Evict for Slots<T> {
    fn evict(&self, number: usize, spare: bool) -> bool {
        let slot = &self.0[number];
        let stays = slot.used.swap(false, Relaxed) && spare;
        if !stays {
            slot.block.store(None);
        }
        !stays
    }
}

struct Resident {
    slots: Box<dyn Evict>,
    number: usize,
    bytes: usize,
}

/// The memory that all the tables of one reader share.
pub struct Cache {
    limit: usize,
    /// The bytes that are kept for good. It changes only under the lock.
    reserved: AtomicUsize,
    loads: AtomicU64,
    /// The blocks held, oldest first, and their bytes.
    residents: Mutex<(VecDeque<Resident>, usize)>,
}

impl Cache {
    /// A cache that keeps at most `limit` bytes.
    pub fn new(limit: usize) -> Arc<Cache> {
        Arc::new(Cache { limit, reserved: AtomicUsize::new(0), loads: AtomicU64::new(0), residents: Mutex::default() })
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    /// How often a block has had to be read or unpacked.
    pub fn loads(&self) -> u64 {
        self.loads.load(Relaxed)
    }

    pub(crate) fn count_load(&self) {
        self.loads.fetch_add(1, Relaxed);
    }

    /// Takes some of the limit for good, if there is so much.
    pub(crate) fn reserve(&self, bytes: usize) -> bool {
        let (residents, held) = &mut *self.residents.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = self.make_room(residents, held, bytes);
        self.reserved.fetch_add(if fits { bytes } else { 0 }, Relaxed);
        fits
    }

    #[inline(always)]
    pub(crate) fn has_reserved(&self) -> bool {
        self.reserved.load(Relaxed) > 0
    }

    fn unreserved(&self) -> usize {
        self.limit - self.reserved.load(Relaxed)
    }

    /// Gives back what was reserved and not used.
    pub(crate) fn release(&self, bytes: usize) {
        let _lock = self.residents.lock();
        self.reserved.fetch_sub(bytes, Relaxed);
    }

    fn make_room(&self, residents: &mut VecDeque<Resident>, held: &mut usize, bytes: usize) -> bool {
        let Some(most) = self.unreserved().checked_sub(bytes) else { return false };
        let mut second_chances = residents.len();
        while *held > most
            && let Some(oldest) = residents.pop_front()
        {
            if oldest.slots.evict(oldest.number, second_chances > 0) {
                *held -= oldest.bytes;
            } else {
                second_chances -= 1;
                residents.push_back(oldest);
            }
        }
        true
    }

    /// The bytes that it keeps now.
    pub fn bytes(&self) -> usize {
        self.residents.lock().unwrap_or_else(PoisonError::into_inner).1 + self.reserved.load(Relaxed)
    }

    /// Shows a block to `read`, after calling `load` if it is not there. `number` must be one of the slots.
    #[inline]
    pub(crate) fn with<T: Weigh + Send + Sync + 'static, R>(
        &self,
        slots: &Slots<T>,
        number: usize,
        load: impl FnOnce() -> Result<T>,
        read: impl FnOnce(&Arc<T>) -> R,
    ) -> Result<R> {
        let slot = &slots.0[number];
        if let Some(block) = &*slot.block.load() {
            // Writing only on a change lets threads share the cache line.
            if !slot.used.load(Relaxed) {
                slot.used.store(true, Relaxed);
            }
            return Ok(read(block));
        }
        let block = Arc::new(load()?);
        self.admit(slots, number, &block);
        Ok(read(&block))
    }

    #[cold]
    fn admit<T: Weigh + Send + Sync + 'static>(&self, slots: &Slots<T>, number: usize, block: &Arc<T>) {
        let bytes = block.bytes() + size_of::<T>() + 2 * size_of::<Resident>();
        let (residents, held) = &mut *self.residents.lock().unwrap_or_else(PoisonError::into_inner);
        self.count_load();
        if slots.holds(number) || !self.make_room(residents, held, bytes) {
            return;
        }
        slots.0[number].block.store(Some(block.clone()));
        residents.push_back(Resident { slots: Box::new(Slots(slots.0.clone())), number, bytes });
        *held += bytes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Weigh for usize {
        fn bytes(&self) -> usize {
            1000
        }
    }

    #[test]
    fn the_limit_is_kept_and_a_busy_block_stays() {
        let cache = Cache::new(5000);
        let slots = Slots::new(50);
        let mut loads_of_first = 0;
        for number in (1..50).flat_map(|number| [0, 0, number]) {
            let load = || {
                loads_of_first += usize::from(number == 0);
                Ok(number)
            };
            assert_eq!(cache.with(&slots, number, load, |block| **block).unwrap(), number);
            assert!(cache.bytes() <= 5000);
        }
        assert_eq!(loads_of_first, 1);
    }
}
