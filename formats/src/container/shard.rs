//! Reading a shard. This is the only code that maps a file.

use super::header::{Header, PREAMBLE};
use super::{ENTRY, seal};
use crate::error::{Error, Malformed, Result};
use memmap2::Mmap;
use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How files are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// Through a memory map. A file that is changed in place or fails while mapped is beyond any check.
    #[default]
    Mapped,
    /// By positioned reads, each checked. Slower, but a failing disk or network gives an error.
    Read,
}

/// An open shard, with its header and length checked. It holds no file descriptor.
#[derive(Debug)]
pub struct Shard {
    path: Arc<Path>,
    header: Header,
    header_crc: u32,
    index_start: u64,
    map: Option<Mmap>,
    /// One bit for each mapped block whose checksum has been found right.
    checked: Box<[AtomicU64]>,
}

fn read_at(mut file: &File, path: &Path, start: u64, length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    match file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)) {
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Err(Error::damaged(path, None, "it ends too soon"))
        }
        result => result.map(|()| bytes).map_err(Error::io("read", path)),
    }
}

fn open_file(path: &Path) -> Result<(File, u64)> {
    let fail = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Error::Missing(path.into()),
        _ => Error::io("open", path)(error),
    };
    // Opening a named pipe would wait for ever.
    if !path.metadata().map_err(fail)?.is_file() {
        return Err(Error::damaged(path, None, "it is not a plain file"));
    }
    let file = File::open(path).map_err(fail)?;
    let length = file.metadata().map_err(fail)?.len();
    Ok((file, length))
}

impl Shard {
    /// Opens a file, reading only its header.
    ///
    /// # Errors
    /// If it is missing or unreadable, or its header or length is wrong.
    pub fn open(path: &Path, access: Access) -> Result<Shard> {
        let (file, length) = open_file(path)?;
        let damaged = |cause: String| Error::damaged(path, None, cause);
        let header_length = Header::length(&read_at(&file, path, 0, PREAMBLE)?, length).map_err(damaged)?;
        let (header, header_crc) =
            Header::decode(&read_at(&file, path, 0, header_length)?).map_err(|cause| damaged(cause.to_string()))?;
        if header.length != length {
            return Err(damaged(format!("it has {length} bytes, and should have {}", header.length)));
        }
        let map = match access {
            // SAFETY: builders publish by renaming and never write to a published file, so the mapped bytes do not
            // change. `Access::Mapped` tells the user that other programs must not change them either.
            Access::Mapped => Some(unsafe { Mmap::map(&file) }.map_err(Error::io("map", path))?),
            Access::Read => None,
        };
        let checked = (0..map.as_ref().map_or(0, |_| header.blocks.div_ceil(64))).map(|_| AtomicU64::new(0)).collect();
        Ok(Shard { path: path.into(), header, header_crc, index_start: header_length as u64, map, checked })
    }

    /// What the file says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_mapped(&self) -> bool {
        self.map.is_some()
    }

    /// All the blocks if they are mapped, and a bit for each that [`block`](Self::block) has checked.
    #[inline(always)]
    pub(crate) fn mapped_blocks(&self) -> (&[u8], &[AtomicU64]) {
        (self.map.as_deref().and_then(|map| map.get(self.data_start() as usize..)).unwrap_or_default(), &self.checked)
    }

    /// For `map_err`: blames this file, or one block of it.
    pub fn blame(&self, block: Option<usize>) -> impl Fn(Malformed) -> Error {
        move |cause| Error::damaged(&self.path, block, cause)
    }

    /// The bytes of one block, with their checksum checked.
    ///
    /// # Errors
    /// If the block is damaged, absent or unreadable.
    #[inline]
    pub fn block(&self, number: usize) -> Result<Cow<'_, [u8]>> {
        let Some(map) = &self.map else { return self.read_block(number).map(Cow::Owned) };
        let slice = |start: u64, length: usize| {
            let bytes = map.get(start as usize..start as usize + length);
            bytes.ok_or_else(|| Error::damaged(&self.path, Some(number), "it ends too soon"))
        };
        let (bytes, crc) = self.locate(number, slice)?;
        let (word, bit) = (&self.checked[number / 64], 1 << (number % 64));
        if word.load(Relaxed) & bit == 0 {
            self.check(number, bytes, crc)?;
            word.fetch_or(bit, Relaxed);
        }
        Ok(Cow::Borrowed(bytes))
    }

    #[cold]
    fn read_block(&self, number: usize) -> Result<Vec<u8>> {
        let (file, _) = open_file(&self.path)?;
        let (bytes, crc) = self.locate(number, |start, length| read_at(&file, &self.path, start, length))?;
        self.check(number, &bytes, crc).map(|()| bytes)
    }

    #[inline]
    fn data_start(&self) -> u64 {
        self.index_start + (self.header.blocks * ENTRY) as u64
    }

    /// A block and its stored checksum. The index has no checksum of its own: a wrong offset fails the block's.
    #[inline]
    fn locate<B: AsRef<[u8]>>(&self, number: usize, read: impl Fn(u64, usize) -> Result<B>) -> Result<(B, u32)> {
        if number >= self.header.blocks {
            return Err(Error::damaged(&self.path, Some(number), "there is no such block"));
        }
        // Before the first entry stands the header, which is longer than an entry.
        let entries = read(self.index_start + (number * ENTRY) as u64 - ENTRY as u64, 2 * ENTRY)?;
        let (before, entry) = entries.as_ref().split_at(ENTRY);
        let (start, (end, crc)) = (if number == 0 { 0 } else { parse_entry(before).0 }, parse_entry(entry));
        self.check_range(number, start, end)?;
        Ok((read(self.data_start() + start, (end - start) as usize)?, crc))
    }

    #[inline]
    fn check_range(&self, number: usize, start: u64, end: u64) -> Result<()> {
        if start > end || self.data_start() + end > self.header.length {
            return Err(Error::damaged(&self.path, Some(number), "its index entry is out of range"));
        }
        Ok(())
    }

    fn check(&self, number: usize, bytes: &[u8], crc: u32) -> Result<()> {
        if seal(crc32fast::hash(bytes), self.header_crc, number) != crc {
            return Err(Error::damaged(&self.path, Some(number), "its checksum is wrong"));
        }
        Ok(())
    }

    /// Reads the file from end to end without mapping it, checks every block, and shows each to `visit`.
    ///
    /// # Errors
    /// At the first damage, or the first error of `visit`.
    pub fn scan(&self, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (file, _) = open_file(&self.path)?;
        let index = read_at(&file, &self.path, self.index_start, self.header.blocks * ENTRY)?;
        let mut reader = std::io::BufReader::with_capacity((self.header.length as usize).min(1 << 18), file);
        let (mut start, mut bytes) = (0, Vec::new());
        for (number, (end, crc)) in index.chunks_exact(ENTRY).map(parse_entry).enumerate() {
            self.check_range(number, start, end)?;
            bytes.resize((end - start) as usize, 0);
            reader.read_exact(&mut bytes).map_err(Error::io("read", &self.path))?;
            self.check(number, &bytes, crc)?;
            visit(&bytes)?;
            start = end;
        }
        if self.data_start() + start != self.header.length {
            return Err(Error::damaged(&self.path, None, "there are bytes after its last block"));
        }
        Ok(())
    }
}

#[inline]
fn parse_entry(entry: &[u8]) -> (u64, u32) {
    let end = u64::from_le_bytes([entry[0], entry[1], entry[2], entry[3], entry[4], entry[5], 0, 0]);
    (end, u32::from_le_bytes([entry[6], entry[7], entry[8], entry[9]]))
}
