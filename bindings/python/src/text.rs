//! Files that people save. UTF-16 is turned into UTF-8, and any other bytes are left as they are.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use setrograde_probe::{Error, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub type Text = DecodeReaderBytes<File, Vec<u8>>;

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::input(Error::io("read", path)(error).to_string())
}

pub fn open(path: &Path) -> Result<Text> {
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(File::open(path).map_err(unreadable(path))?))
}

pub fn text_of(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    open(path)?.read_to_end(&mut text).map_err(unreadable(path))?;
    Ok(text)
}
