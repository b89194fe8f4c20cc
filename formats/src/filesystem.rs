//! Where a reader's bytes come from: the disk, or anything else that has files by name.

use crate::error::{Error, Result};
use ::bytes::Bytes;
use std::fmt::Debug;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

/// Files by path. Every byte that comes from here is checked, so one need not be trusted.
pub trait Filesystem: Debug + Send + Sync {
    /// Opens a file. With positioned reads it is opened again for each block, so this should be cheap.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`] if there is nothing at the path, and [`ErrorKind::IsADirectory`] if that is no plain file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source + '_>>;

    /// The names in a folder, in any order.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`] if there is no such folder.
    fn names(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Whether there is a file, a folder or anything else at a path.
    fn has(&self, path: &Path) -> bool;
}

/// The bytes of one file.
pub trait Source {
    /// How many there are.
    fn length(&self) -> u64;

    /// Fills a buffer with those from `start` on.
    ///
    /// # Errors
    /// [`ErrorKind::UnexpectedEof`] if there are too few.
    fn read_at(&self, start: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// All of them, if they can be read in place. They must never change.
    ///
    /// # Errors
    /// If that should be possible, and fails.
    fn in_place(&self) -> io::Result<Option<Bytes>> {
        Ok(None)
    }
}

/// A file that is in memory.
impl Source for Bytes {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        usize::try_from(start).ok().and_then(|start| self.get(start..)).unwrap_or_default().read_exact(buffer)
    }

    fn in_place(&self) -> io::Result<Option<Bytes>> {
        Ok(Some(self.clone()))
    }
}

/// The system's own files. This is the only code that maps one.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

struct DiskFile {
    file: File,
    length: u64,
}

impl Filesystem for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source + '_>> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(ErrorKind::IsADirectory.into());
        }
        let file = File::open(path)?;
        Ok(Box::new(DiskFile { length: file.metadata()?.len(), file }))
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        folder.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn has(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }
}

impl Source for DiskFile {
    fn length(&self) -> u64 {
        self.length
    }

    fn read_at(&self, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = &self.file;
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(buffer)
    }

    fn in_place(&self) -> io::Result<Option<Bytes>> {
        // SAFETY: builders publish by renaming and never write to a published file, so the mapped bytes do not change.
        // `Access::Mapped` tells the user that other programs must not change them either.
        let map = unsafe { memmap2::Mmap::map(&self.file) }?;
        Ok(Some(Bytes::from_owner(map)))
    }
}

/// An open file, whose failures name its path.
pub(crate) struct OpenFile<'a> {
    pub source: Box<dyn Source + 'a>,
    pub path: &'a Path,
}

impl<'a> OpenFile<'a> {
    pub fn new(filesystem: &'a dyn Filesystem, path: &'a Path) -> Result<OpenFile<'a>> {
        let source = filesystem.open(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Error::Missing(path.into()),
            ErrorKind::IsADirectory => Error::something_else(path, "it is not a plain file".into()),
            _ => Error::io("open", path)(error),
        })?;
        Ok(OpenFile { source, path })
    }

    pub fn read(&self, start: u64, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.source.read_at(start, &mut bytes).map_err(|error| self.failure(error))?;
        Ok(bytes)
    }

    /// Reads from `start` to the end, in large pieces.
    pub fn stream(&self, start: u64) -> impl Read + '_ {
        let capacity = self.source.length().min(1 << 18) as usize;
        io::BufReader::with_capacity(capacity, Stream { source: &*self.source, next: start })
    }

    pub fn failure(&self, error: io::Error) -> Error {
        match error.kind() {
            ErrorKind::UnexpectedEof => Error::damaged(self.path, None, "it ends too soon"),
            _ => Error::io("read", self.path)(error),
        }
    }
}

struct Stream<'a> {
    source: &'a dyn Source,
    next: u64,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.length().saturating_sub(self.next).min(buffer.len() as u64) as usize;
        self.source.read_at(self.next, &mut buffer[..length])?;
        self.next += length as u64;
        Ok(length)
    }
}
