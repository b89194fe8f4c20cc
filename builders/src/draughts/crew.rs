//! Some threads that take numbered items of work in order, and can pause between any two.

use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic ends the build, so a lock that it has poisoned need not be refused.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// At most so many of the pool's threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crew {
    workers: usize,
}

impl Crew {
    pub fn of(workers: usize) -> Crew {
        Crew { workers }
    }

    /// Shows `work` each item, until one fails.
    pub fn run<E: Send>(
        self,
        mut items: Range<usize>,
        work: &(dyn Fn(usize) -> Result<(), E> + Sync),
    ) -> Result<(), E> {
        self.run_until(&mut items, &|| false, work)
    }

    /// As [`run`](Self::run), but a worker takes no further item once `pause` says so. Unless it fails, the items that it
    /// takes off the front of the range are all done, and they are at least one.
    pub fn run_until<E: Send>(
        self,
        items: &mut Range<usize>,
        pause: &(dyn Fn() -> bool + Sync),
        work: &(dyn Fn(usize) -> Result<(), E> + Sync),
    ) -> Result<(), E> {
        let workers = self.workers.min(items.len());
        let items = Mutex::new(items);
        let next = || lock(&items).next();
        let worker = |_| {
            while let Some(item) = next() {
                // The others must stop too, so a failure takes all that is left.
                work(item).inspect_err(|_| while next().is_some() {})?;
                if pause() {
                    break;
                }
            }
            Ok(())
        };
        (0..workers).into_par_iter().with_max_len(1).try_for_each(worker)
    }
}
