//! From errors and panics to status codes.

use crate::catalogue::CATALOGUE;
use setrograde_probe::{Error, Result};
use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. Treat a code that you do not know as a failure.
pub type sg_status = i32;
/// Success.
pub const SG_OK: sg_status = 0;
/// A table is damaged.
pub const SG_DAMAGED: sg_status = 1;
/// An argument is not a legal position or request.
pub const SG_BAD_INPUT: sg_status = 2;
/// The tables that would answer are not built.
pub const SG_NOT_COVERED: sg_status = 3;
/// The system refused a read, or the memory limit is too small.
pub const SG_REFUSED: sg_status = 4;
/// A file that the directory lists is gone.
pub const SG_MISSING: sg_status = 5;
/// The probe was told not to wait, and would have had to.
pub const SG_NOT_IN_MEMORY: sg_status = 6;
/// A fault in the library.
pub const SG_INTERNAL: sg_status = 7;
/// A table is of a later format than this library reads. It is not damaged.
pub const SG_NEWER_FORMAT: sg_status = 8;
/// A side has a capture, and the call reads only calm positions. It is no failure, and sg_last_error does not change.
pub const SG_NOT_CALM: sg_status = 9;
/// The tables leave a calm position out, to fit a size, and the call never searches. It is no failure either.
pub const SG_LEFT_OUT: sg_status = 10;

thread_local! {
    /// It is put into words only if asked for, so that a miss costs no allocation.
    static LAST_ERROR: RefCell<Option<Error>> = const { RefCell::new(None) };
}

pub fn status_of(error: Error) -> sg_status {
    let status = match error {
        Error::Damaged(_) => SG_DAMAGED,
        Error::Input(_) => SG_BAD_INPUT,
        Error::NotCovered(_) => SG_NOT_COVERED,
        Error::Missing(_) => SG_MISSING,
        Error::NotInMemory => SG_NOT_IN_MEMORY,
        Error::NewerFormat { .. } => SG_NEWER_FORMAT,
        _ => SG_REFUSED,
    };
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(error)));
    status
}

/// Runs the body of an entry point. No panic gets past it.
#[inline]
pub fn guard(body: impl FnOnce() -> Result<()>) -> sg_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(result) => result.map_or_else(status_of, |()| SG_OK),
        Err(_) => {
            status_of(Error::Refused("a fault in setrograde: please report it".into()));
            SG_INTERNAL
        }
    }
}

/// A few words for a status. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn sg_status_message(status: sg_status) -> *const c_char {
    match status {
        SG_OK => c"success",
        SG_DAMAGED => c"a table is damaged",
        SG_BAD_INPUT => c"bad input",
        SG_NOT_COVERED => c"not covered by the tables",
        SG_REFUSED => c"the system refused",
        SG_MISSING => c"a table is missing",
        SG_NOT_IN_MEMORY => c"not in memory",
        SG_INTERNAL => c"a fault in setrograde",
        SG_NEWER_FORMAT => c"a table is of a newer format",
        SG_NOT_CALM => c"a side has a capture",
        SG_LEFT_OUT => c"left out of the tables",
        _ => c"unknown status",
    }
    .as_ptr()
}

/// Writes the cause and remedy of this thread's latest failure, as snprintf would, and returns its whole length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_last_error(text: *mut c_char, room: usize) -> usize {
    let error = LAST_ERROR.try_with(|last| last.borrow().clone()).ok().flatten();
    let words = error.map(|error| CATALOGUE.message(&error)).unwrap_or_default();
    if !text.is_null() && room > 0 {
        let length = words.floor_char_boundary(room - 1);
        // SAFETY: the caller gives `room` bytes, and `length` is less.
        unsafe {
            text.copy_from_nonoverlapping(words.as_ptr().cast(), length);
            text.add(length).write(0);
        }
    }
    words.len()
}
