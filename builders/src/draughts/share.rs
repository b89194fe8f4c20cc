//! How a job shares out its memory between tiles, threads and the shelf.

use super::cost;
use super::crew::Crew;
use super::shelf::PLANNED_SHARE;
use crate::{Build, Method};
use setrograde_formats::draughts::TableId;

/// The tiles in hand for each thread. More would leave more work unsaved, and fewer would leave threads waiting.
const TILES_A_THREAD: usize = 2;

/// What a job has, in bytes.
#[derive(Clone, Copy)]
pub struct Memory {
    pub job: f64,
    /// The shelf's own [share](Build::JOB_SHARES), which serves all jobs.
    pub shelf: f64,
}

pub struct Share {
    /// The tiles in hand.
    pub at_a_time: usize,
    pub crew: Crew,
    /// What the shelf must leave free for that many. That may be some of the shelf's own memory.
    pub reserved: f64,
}

/// How many small tiles fit in a job's memory, if the shelf has so much for the large faces that each one reads.
fn small_tiles_fitting(id: TableId, method: Method, memory: f64, on_the_shelf: f64) -> f64 {
    memory / (cost::of_small_tile(id, method) + (cost::of_large_reading(id) - on_the_shelf).max(0.0))
}

impl Share {
    pub fn of(id: TableId, method: Method, is_large: bool, memory: Memory, threads: usize) -> Share {
        let a_tile = if is_large {
            cost::of_large_tile(id)
        } else {
            cost::of_small_tile(id, method) + cost::of_large_reading(id)
        };
        let fitting = small_tiles_fitting(id, method, memory.job, memory.shelf / 2.0 / threads as f64);
        // All the threads share a large tile.
        let at_a_time = if is_large { 1 } else { (fitting as usize).clamp(1, TILES_A_THREAD * threads) };
        let tiles = at_a_time as f64 * a_tile;

        // A tile's figure has room for one worker. Large tiles leave a quarter of the shelf, and if that holds a worker
        // for every thread, no jobs can use more. Otherwise a job has only what is left of its own part of the budget.
        let a_worker = if is_large || cost::of_large_reading(id) > 0.0 { cost::of_worker(id) } else { 0.0 };
        let helpers = if threads as f64 * a_worker <= memory.shelf / 4.0 {
            threads - 1
        } else {
            let with_shelf = memory.job + memory.job / Build::JOB_SHARES as f64;
            (((with_shelf - tiles) / a_worker) as usize).min(threads - 1)
        };

        // The large faces that small tiles hold stay on the shelf, and are counted there.
        let shelved = if is_large { 0.0 } else { at_a_time as f64 * cost::of_large_replies(id) };
        let in_use = tiles - shelved + helpers as f64 * a_worker;
        let reserved = in_use.min(PLANNED_SHARE * memory.job) + (in_use - memory.job).max(0.0);
        Share { at_a_time, crew: Crew::of(1 + helpers), reserved }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use setrograde_formats::draughts::Metric;
    use setrograde_games::draughts::Variant;

    #[test]
    fn the_largest_tiles_of_kings_fit_their_budgets_with_as_many_threads_as_there_is_room_for() {
        for (variant, slice, metric, gigabytes) in [
            (Variant::English, "0m5k-0m4k", Metric::Wdl, 7.0),
            (Variant::English, "0m5k-0m5k", Metric::Wdl, 20.0),
            (Variant::International, "0m4k-0m3k", Metric::Wdl, 5.0),
            (Variant::International, "0m5k-0m3k", Metric::Dtc, 60.0),
        ] {
            let id = TableId::new(variant, metric, slice.parse().unwrap());
            let cost = cost::of_solving(id, Method::Setrograde, 1.0);
            assert!(Build::least_memory(&cost) < gigabytes * 1e9, "{slice}");
            // With many threads, a job gets only what its plan asks for, however large the budget.
            let share = |shelf| Share::of(id, Method::Setrograde, true, Memory { job: cost.memory, shelf }, 64);
            let tight = share(cost.memory / 3.0);
            assert!(
                tight.reserved <= cost.memory * (PLANNED_SHARE + 1.0 / 3.0) && tight.crew != Crew::of(64),
                "{slice}"
            );
            assert_eq!(share(1e12).crew, Crew::of(64), "{slice}");
        }
    }

    #[test]
    fn small_tiles_that_read_large_faces_leave_most_of_their_memory_to_the_shelf() {
        let id = TableId::new(Variant::English, Metric::Wdl, "1m4k-2m2k".parse().unwrap());
        let share = Share::of(id, Method::Setrograde, false, Memory { job: 7e9, shelf: 4.7e9 }, 2);
        assert!(share.at_a_time >= 2 && share.reserved < 2.5e9, "{}", share.reserved);
    }
}
