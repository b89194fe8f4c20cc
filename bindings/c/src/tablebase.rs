//! The handle.

use crate::boundary::{read, read_all, text, write};
use crate::catalogue::CATALOGUE;
use crate::status::{guard, sg_status};
use setrograde_catalogue::Valuers;
use setrograde_probe::{Access, Error, Options, Tablebase};
use std::{ffi::c_char, path::PathBuf, sync::Arc};

/// The tables of every game in some directories. Share one among all threads.
pub struct sg_tablebase {
    pub(crate) tables: Arc<Tablebase>,
    pub(crate) valuers: Valuers,
    pub(crate) directories: Vec<PathBuf>,
}

/// For sg_open: read files instead of mapping them, as suits a network file system.
pub const SG_NO_MMAP: u32 = 1;
/// For sg_open: count probes in sg_counters.
pub const SG_COUNT: u32 = 2;
/// For a probe: give SG_NOT_IN_MEMORY rather than read a file or unpack a block.
pub const SG_NO_WAIT: u32 = 4;

/// How probes have fared. The first four need SG_COUNT.
#[repr(C)]
pub struct sg_counters {
    /// Probes that gave an answer.
    pub hits: u64,
    /// Probes of positions that are not covered.
    pub misses: u64,
    /// Probes that would not wait.
    pub not_in_memory: u64,
    /// Probes that failed otherwise.
    pub errors: u64,
    /// How often a block had to be read or unpacked.
    pub loads: u64,
    /// The bytes kept now, of the memory limit.
    pub memory: u64,
}

/// Opens one or more directories as one. `memory` limits what is unpacked or preloaded; 0 means 1 GiB. No file is touched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_open(
    directories: *const *const c_char,
    count: usize,
    memory: usize,
    flags: u32,
    tables: *mut *mut sg_tablebase,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        write(tables, std::ptr::null_mut())?;
        let paths = read_all(directories, count)?.iter().map(|&path| text(path)).collect::<Result<Vec<_>, _>>()?;
        let (first, others) = paths.split_first().ok_or_else(|| Error::input("there is no directory: give one"))?;
        let mut options = Options::default();
        options.memory = if memory == 0 { options.memory } else { memory };
        options.access = if flags & SG_NO_MMAP == 0 { Access::Mapped } else { Access::Read };
        options.count = flags & SG_COUNT != 0;
        let opened = Arc::new(options.open_all(first, others));
        let directories = paths.iter().map(PathBuf::from).collect();
        let handle = sg_tablebase { tables: opened.clone(), valuers: Valuers::new(&CATALOGUE, opened), directories };
        write(tables, Box::into_raw(Box::new(handle)))
    })
}

/// Frees a handle that no thread is using. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_close(tables: *mut sg_tablebase) {
    guard(|| {
        // SAFETY: the caller passes what `sg_open` gave, once.
        drop((!tables.is_null()).then(|| unsafe { Box::from_raw(tables) }));
        Ok(())
    });
}

/// Reads the counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_read_counters(tables: *const sg_tablebase, counters: *mut sg_counters) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let setrograde_probe::Counters { hits, misses, not_in_memory, errors, loads, memory, .. } =
            read(tables)?.tables.counters();
        write(counters, sg_counters { hits, misses, not_in_memory, errors, loads, memory })
    })
}
