//! Threads, memory and tables. DDS's calls take no handle, so these belong to the process.

use crate::codes::{Fault, Out, Result, answer, ensure};
use crate::layouts::{Info, c_text};
use setrograde_probe::Tablebase;
use setrograde_solver::{Options, Pool, Solver};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

struct Resources {
    options: Options,
    threads: usize,
    /// Idle solvers: by the caller's thread index, and for batches.
    solvers: HashMap<i32, Solver>,
    pool: Option<Pool>,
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
        Resources { options, threads, solvers: HashMap::new(), pool: None }
    }
}

/// It is held only to take a solver or to give one back.
fn resources() -> MutexGuard<'static, Resources> {
    static RESOURCES: LazyLock<Mutex<Resources>> = LazyLock::new(|| Mutex::new(Resources::new(0, 0)));
    RESOURCES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn with_solver<T>(index: i32, work: impl FnOnce(&mut Solver) -> Result<T>) -> Result<T> {
    let mut solver = {
        let mut resources = resources();
        ensure((0..resources.threads as i32).contains(&index), Fault::ThreadIndex)?;
        resources.solvers.remove(&index).unwrap_or_else(|| resources.options.solver())
    };
    let result = work(&mut solver);
    resources().solvers.insert(index, solver);
    result
}

/// What `work` gives for each item, on all threads.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&mut Solver, &T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let mut pool = {
        let mut resources = resources();
        resources.pool.take().unwrap_or_else(|| Pool::new(&resources.options, resources.threads))
    };
    let results = pool.map(items, work);
    let mut resources = resources();
    resources.pool = Some(pool).filter(|pool| pool.threads() == resources.threads);
    results.into_iter().collect()
}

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
    let mut resources = resources();
    (resources.solvers, resources.pool) = Default::default();
}

#[unsafe(no_mangle)]
extern "system" fn GetDDSInfo(info: Out<Info>) {
    let threads = resources().threads as i32;
    let system = ["", "windows", "cygwin", "linux", "macos"].iter().position(|&name| name == std::env::consts::OS);
    answer(info, || {
        Ok(Info {
            version: [2, 9, 0],
            version_text: c_text("2.9.0"),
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
