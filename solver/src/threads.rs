//! Sharing work among solvers, a thread for each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const MOST: usize = 1024;

/// How many threads to use, where 0 asks for one for each core.
pub fn count(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if asked == 0 { cores() } else { asked }.min(MOST)
}

/// How many positions are worth gathering for one call of a pool with so many threads, or with one for each core for 0:
/// enough to keep them busy, and few enough to answer soon.
pub fn batch_size(threads: usize) -> usize {
    8 * count(threads)
}

/// What `work` gives for each item, in order. The first solver works on the calling thread.
pub fn share_out<S: Send, T: Sync, R: Send>(
    solvers: &mut [S],
    items: &[T],
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = |solver: &mut S| {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < items.len());
        taken.map(|number| (number, work(solver, &items[number]))).collect::<Vec<_>>()
    };
    let (own, others) = solvers.split_at_mut(1);
    let mut results = std::thread::scope(|scope| {
        // If the system gives no more threads, those that it gave do all the work.
        let others = others.iter_mut().take(items.len().saturating_sub(1));
        let threads: Vec<_> =
            others.map_while(|solver| std::thread::Builder::new().spawn_scoped(scope, || share(solver)).ok()).collect();
        let mut results = share(&mut own[0]);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
