//! Threads, memory and tables for the calls that take no context. They belong to the process.

use crate::codes::{Out, answer};
use crate::layouts::{Info, c_text};
use setrograde_probe::Tablebase;
use setrograde_solver::{Options, Pool};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;

/// As a number of threads, this and any less ask for those that were set, or else one for each core.
pub const USUAL_THREADS: i32 = 0;
pub const ONE_THREAD: i32 = 1;

struct Resources {
    options: Options,
    threads: usize,
    /// Each with the thread that last used it, whose next position is likely to gain from what it has learnt.
    idle: Vec<(ThreadId, Pool)>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Resources {
    fn new(megabytes: i32, threads: i32) -> Resources {
        let dir = std::env::var_os("SETROGRADE_DIR").filter(|dir| !dir.is_empty());
        let mut options = dir.map(|dir| Options::with_tables(Arc::new(Tablebase::open(dir)))).unwrap_or_default();
        let threads = if threads > 0 { (threads as usize).min(Pool::MOST_THREADS) } else { cores() };
        // Single calls and batches each keep a solver a thread.
        options.memory = if megabytes > 0 { ((megabytes as usize) << 20) / (2 * threads) } else { options.memory };
        Resources { options, threads, idle: Vec::new() }
    }
}

/// It is held only to take a solver or to give one back.
fn resources() -> MutexGuard<'static, Resources> {
    static RESOURCES: LazyLock<Mutex<Resources>> = LazyLock::new(|| Mutex::new(Resources::new(0, 0)));
    RESOURCES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Those of a new solver.
pub fn options() -> Options {
    resources().options.clone()
}

/// Lends `work` a solver for each of so many threads. Any number of calls may run at once.
pub fn with_pool<T>(threads: i32, work: impl FnOnce(&mut Pool) -> T) -> T {
    let caller = std::thread::current().id();
    let mut pool = {
        let Resources { options, threads: usual, idle } = &mut *resources();
        let threads = if threads > 0 { (threads as usize).min(Pool::MOST_THREADS) } else { *usual };
        let suited = (0..idle.len()).filter(|&place| idle[place].1.threads() == threads);
        match suited.max_by_key(|&place| idle[place].0 == caller) {
            Some(place) => idle.swap_remove(place).1,
            None => Pool::new(options, threads),
        }
    };
    let result = work(&mut pool);
    let idle = &mut resources().idle;
    // Batches of many sizes must not each keep their memory.
    idle.retain(|(_, other)| other.threads() == 1 || pool.threads() == 1);
    idle.push((caller, pool));
    result
}

/// Nothing needs to be made in advance.
#[unsafe(no_mangle)]
extern "system" fn InitializeStaticMemory() {}

#[unsafe(no_mangle)]
extern "system" fn SetMaxThreads(threads: i32) {
    SetResources(0, threads);
}

#[unsafe(no_mangle)]
extern "system" fn SetResources(megabytes: i32, threads: i32) {
    *resources() = Resources::new(megabytes, threads);
}

/// DDS has nine ways of running threads, of which 0 is none. Here the others are all one.
#[unsafe(no_mangle)]
extern "system" fn SetThreading(code: i32) -> i32 {
    if code == 0 {
        SetMaxThreads(1);
    }
    if (0..9).contains(&code) { 1 } else { -104 }
}

#[unsafe(no_mangle)]
extern "system" fn FreeMemory() {
    resources().idle.clear();
}

#[unsafe(no_mangle)]
pub extern "system" fn GetDDSInfo(info: Out<Info>) {
    let threads = resources().threads as i32;
    let system = ["", "windows", "cygwin", "linux", "macos"].iter().position(|&name| name == std::env::consts::OS);
    answer(info, || {
        Ok(Info {
            version: [3, 1, 0],
            version_text: c_text("3.1.0"),
            system: system.unwrap_or(0) as i32,
            bits: usize::BITS as i32,
            compiler: 0,
            constructor: 0,
            cores: cores() as i32,
            threading: 5,
            threads,
            thread_sizes: c_text(&format!("0 S, {threads} L")),
            description: c_text(&format!("setrograde {}, with {threads} threads\n", env!("CARGO_PKG_VERSION"))),
        })
    });
}
