//! Reading a shard, from any [`Filesystem`].

use super::header::{Header, PREAMBLE};
use super::{ENTRY, seal};
use crate::error::{Error, Malformed, Result};
use crate::filesystem::{Filesystem, OpenFile};
use ::bytes::Bytes;
use bitvec::prelude::{BitBox, BitVec};
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How files are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// In place, which on a disk is through a memory map. A file that is changed in place or fails while mapped is beyond any check.
    #[default]
    Mapped,
    /// By positioned reads, each checked. Slower, but a failing disk or network gives an error.
    Read,
}

/// An open shard, with its header and length checked. It holds no file descriptor.
pub struct Shard {
    filesystem: Arc<dyn Filesystem>,
    path: Arc<Path>,
    header: Header,
    header_crc: u32,
    index_start: u64,
    map: Option<Bytes>,
    /// One bit for each mapped block whose checksum has been found right.
    checked: BitBox<AtomicUsize>,
    /// Set once a read has found another file at the path.
    replaced: AtomicBool,
}

/// The header of a file, its checksum, and where it ends.
struct Start {
    header: Header,
    crc: u32,
    end: u64,
}

impl std::fmt::Debug for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Shard").field(&self.path).finish()
    }
}

fn read_start(file: &OpenFile) -> Result<Start> {
    let path = file.path;
    let file_length = file.source.length();
    let preamble = file.read(0, PREAMBLE)?;
    let header_length = Header::length(path, &preamble, file_length)?;
    let bytes = file.read(0, header_length)?;
    let (header, crc) = Header::decode(&bytes).map_err(|cause| Error::damaged(path, None, cause))?;
    if header.length != file_length {
        return Err(Error::damaged(
            path,
            None,
            format!("it has {file_length} bytes, and should have {}", header.length),
        ));
    }
    Ok(Start { header, crc, end: header_length as u64 })
}

impl Shard {
    /// Opens a file, reading only its header.
    ///
    /// # Errors
    /// If it is missing, unreadable or of a newer format, or its header or length is wrong.
    pub fn open(filesystem: Arc<dyn Filesystem>, path: &Path, access: Access) -> Result<Shard> {
        let file = OpenFile::new(&*filesystem, path)?;
        let start = read_start(&file)?;
        let map = match access {
            Access::Mapped => file.source.in_place().map_err(Error::io("map", path))?,
            Access::Read => None,
        };
        drop(file);
        let mapped_blocks = if map.is_some() { start.header.blocks } else { 0 };
        Ok(Shard {
            filesystem,
            path: path.into(),
            header: start.header,
            header_crc: start.crc,
            index_start: start.end,
            map,
            checked: BitVec::repeat(false, mapped_blocks).into(),
            replaced: AtomicBool::new(false),
        })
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

    /// Whether a block is mapped, and its checksum has been found right.
    pub(crate) fn is_checked(&self, number: usize) -> bool {
        self.checked.get(number).is_some_and(|bit| *bit)
    }

    /// Whether a read has failed with [`Error::Replaced`].
    #[inline(always)]
    pub(crate) fn is_replaced(&self) -> bool {
        self.replaced.load(Relaxed)
    }

    /// All the blocks if they are mapped, and a bit for each that [`block`](Self::block) has checked.
    #[inline(always)]
    pub(crate) fn mapped_blocks(&self) -> (&[u8], &[AtomicUsize]) {
        (
            self.map.as_deref().and_then(|map| map.get(self.data_start() as usize..)).unwrap_or_default(),
            self.checked.as_raw_slice(),
        )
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
        let (bytes, crc) = self.locate(number, slice).map_err(|damage| self.unless_repaired(number, damage))?;
        if !self.checked[number] {
            self.check(number, bytes, crc).map_err(|damage| self.unless_repaired(number, damage))?;
            self.checked.set_aliased(number, true);
        }
        Ok(Cow::Borrowed(bytes))
    }

    /// A map keeps a damaged file even when a repair has put a sound one in its place.
    #[cold]
    fn unless_repaired(&self, number: usize, damage: Error) -> Error {
        if matches!(self.read_block(number), Ok(_) | Err(Error::Replaced(_))) {
            self.replaced.store(true, Relaxed);
            return Error::Replaced(self.path.clone());
        }
        damage
    }

    #[cold]
    fn read_block(&self, number: usize) -> Result<Vec<u8>> {
        self.with_file(|file| {
            let (bytes, crc) = self.locate(number, |start, length| file.read(start, length))?;
            self.check(number, &bytes, crc).map(|()| bytes)
        })
    }

    /// Opens the path again for `read`. No descriptor is kept between reads, so the path may lead to another file by now.
    /// That file's blocks fail our checksums, which are sealed with our header's, and its own header then tells that
    /// from damage.
    fn with_file<R>(&self, read: impl FnOnce(&OpenFile) -> Result<R>) -> Result<R> {
        let file = OpenFile::new(&*self.filesystem, &self.path)?;
        let result = read(&file);
        if let Err(Error::Damaged(_)) = result {
            match read_start(&file) {
                Ok(start) if start.crc != self.header_crc => {
                    self.replaced.store(true, Relaxed);
                    return Err(Error::Replaced(self.path.clone()));
                }
                Err(newer @ Error::NewerFormat { .. }) => return Err(newer),
                _ => {}
            }
        }
        result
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
        let start = if number == 0 { 0 } else { parse_entry(before).0 };
        let (end, crc) = parse_entry(entry);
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
        self.with_file(|file| self.scan_file(file, &mut visit))
    }

    fn scan_file(&self, file: &OpenFile, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let index = file.read(self.index_start, self.header.blocks * ENTRY)?;
        let mut reader = file.stream(self.data_start());
        let mut start = 0;
        let mut bytes = Vec::new();
        for (number, (end, crc)) in index.chunks_exact(ENTRY).map(parse_entry).enumerate() {
            self.check_range(number, start, end)?;
            bytes.resize((end - start) as usize, 0);
            reader.read_exact(&mut bytes).map_err(|error| file.failure(error))?;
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
