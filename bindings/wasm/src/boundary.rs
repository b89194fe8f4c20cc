//! The calls into JavaScript. It keeps what it has to give until that is asked for, so it never owns memory of ours.

use setrograde_api::Reply;
use std::io::{self, ErrorKind};
use std::time::Duration;

/// What JavaScript may hold.
#[derive(Clone, Copy)]
pub enum Part {
    Path,
    Parameters,
    Body,
    /// Why the last call about a file failed.
    Failure,
}

/// In place of a length.
const ABSENT: f64 = -1.0;
const FAILED: f64 = -2.0;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn part_length(part: u32) -> f64;
    fn copy_part(part: u32, buffer: *mut u8, length: usize);
    fn file_length(path: *const u8, path_length: usize) -> f64;
    fn read_file(path: *const u8, path_length: usize, start: f64, buffer: *mut u8, length: usize) -> f64;
    fn reply(status: u32, json: *const u8, length: usize);
}

pub fn clock() -> Duration {
    Duration::try_from_secs_f64(milliseconds() / 1000.0).unwrap_or_default()
}

pub fn length(part: Part) -> Option<usize> {
    Some(part_length(part as u32)).filter(|&length| length != ABSENT).map(|length| length as usize)
}

pub fn take(part: Part) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length(part)?];
    // SAFETY: it writes only within the buffer that it is given.
    unsafe { copy_part(part as u32, bytes.as_mut_ptr(), bytes.len()) };
    Some(bytes)
}

pub fn send(Reply { status, json }: &Reply) {
    // SAFETY: it reads only the text that it is given, and keeps no view of it.
    unsafe { reply((*status).into(), json.as_ptr(), json.len()) }
}

fn checked(length: f64) -> io::Result<u64> {
    match length {
        ABSENT => Err(ErrorKind::NotFound.into()),
        FAILED => Err(io::Error::other(String::from_utf8_lossy(&take(Part::Failure).unwrap_or_default()))),
        _ => Ok(length as u64),
    }
}

/// The length of a file of the tables.
pub fn length_of(path: &str) -> io::Result<u64> {
    // SAFETY: it reads only the text that it is given.
    checked(unsafe { file_length(path.as_ptr(), path.len()) })
}

/// Fills a buffer with a file's bytes from `start` on.
pub fn read(path: &str, start: u64, buffer: &mut [u8]) -> io::Result<()> {
    // SAFETY: it reads only the text, and writes only within the buffer, that it is given.
    let read =
        checked(unsafe { read_file(path.as_ptr(), path.len(), start as f64, buffer.as_mut_ptr(), buffer.len()) })?;
    if read < buffer.len() as u64 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}
