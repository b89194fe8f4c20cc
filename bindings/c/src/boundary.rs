//! Pointers from C, checked for null.
//!
//! Every entry point is `unsafe`, and its caller promises that a pointer that is not null is valid for what the call
//! reads or writes.

use setrograde_probe::{Error, Result};
use std::ffi::{CStr, c_char, c_void};

fn null() -> Error {
    Error::input("a pointer is null: pass the address of a real value")
}

/// # Safety
/// The pointer is null or valid to read.
pub unsafe fn read<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(null)
}

/// # Safety
/// The pointer is null or valid to read for `count` items.
pub unsafe fn read_all<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null()),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// # Safety
/// The pointer is null or leads to a string that ends in a zero.
pub unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(null());
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Error::input("a string is not UTF-8: convert it"))
}

/// # Safety
/// The pointer is null or valid to write.
pub unsafe fn write<T>(pointer: *mut T, value: T) -> Result<()> {
    if pointer.is_null() {
        return Err(null());
    }
    // SAFETY: the caller's promise.
    unsafe { pointer.write(value) };
    Ok(())
}

/// Writes as many items as there is room for, and how many there are.
///
/// # Safety
/// `items` is null or valid to write for `room` items, and `count` null or valid to write.
pub unsafe fn write_all<T>(all: Vec<T>, items: *mut T, room: usize, count: *mut usize) -> Result<()> {
    // SAFETY: the caller's promise; `take` keeps within the room.
    unsafe {
        write(count, all.len())?;
        all.into_iter()
            .take(room)
            .enumerate()
            .try_for_each(|(number, item)| write(if items.is_null() { items } else { items.add(number) }, item))
    }
}

/// Some items, and then zeros.
pub fn padded<T: Default, const N: usize>(items: impl IntoIterator<Item = T>) -> [T; N] {
    let mut items = items.into_iter().fuse();
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

/// Takes a piece of text of `length` bytes, with a zero after them. It is valid only during the call. `context` is the
/// caller's own. To return false ends the work, which then gives SG_OK.
pub type sg_text_handler =
    Option<unsafe extern "C" fn(context: *mut c_void, text: *const c_char, length: usize) -> bool>;

/// Runs some work that gives out text, and passes that to a handler.
///
/// # Safety
/// The handler is null, or may be called with this context.
pub unsafe fn handing_out(
    handler: sg_text_handler,
    context: *mut c_void,
    work: impl FnOnce(&mut dyn FnMut(Vec<u8>) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let handler = handler.ok_or_else(null)?;
    let result = work(&mut |mut text| {
        let length = text.len();
        text.push(0);
        // SAFETY: the caller's promise; the text outlives the call.
        if unsafe { handler(context, text.as_ptr().cast(), length) } { Ok(()) } else { Err(Error::Interrupted) }
    });
    if matches!(result, Err(Error::Interrupted)) { Ok(()) } else { result }
}
