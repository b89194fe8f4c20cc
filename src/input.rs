//! Files that people save, or standard input for `-`.

use encoding_rs_io::DecodeReaderBytesBuilder;
use setrograde_probe::{Error, Result};
use std::io::{self, Read};
use std::path::Path;

pub fn unreadable(path: &Path, error: io::Error) -> Error {
    let is_slip = matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::IsADirectory);
    let error = Error::io("read", path)(error);
    if is_slip { Error::input(error.to_string()) } else { error }
}

pub fn open_bytes(path: &Path) -> Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin().lock()),
        _ => Box::new(std::fs::File::open(path).map_err(|error| unreadable(path, error))?),
    })
}

/// Spreadsheets and Windows shells save text as UTF-16, with a byte-order mark. This gives UTF-8.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    Ok(decode(open_bytes(path)?, true))
}

/// As [`open`], for text that is to be written back with every byte that it has.
pub fn open_unchanged(path: &Path) -> Result<impl Read + use<>> {
    Ok(decode(open_bytes(path)?, false))
}

/// Turns UTF-16 into UTF-8, and leaves any other bytes as they are.
pub fn decode<R: Read>(source: R, strips_mark: bool) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(strips_mark).build(source)
}

/// A whole file of at most so many bytes.
pub fn read_all(path: &Path, most: usize) -> Result<Vec<u8>> {
    let (mut bytes, is_long) = (Vec::new(), path.metadata().is_ok_and(|file| file.len() > most as u64));
    if !is_long {
        open(path)?.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    }
    if is_long || bytes.len() > most {
        return Err(Error::input(format!(
            "{} has more than the limit of {most} bytes: check the path",
            path.display()
        )));
    }
    Ok(bytes)
}
