//! Tables on a plain file host. It cannot list a folder, so their `SHA256SUMS` says which files there are.

use crate::boundary;
use setrograde_formats::{Filesystem, SUMS, Source, parse_sums};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Debug, Default)]
pub struct Hosted {
    /// It is set once the list has come, or is known not to be there.
    files: OnceLock<BTreeSet<PathBuf>>,
}

struct HostedFile {
    path: String,
    length: u64,
}

impl HostedFile {
    fn open(path: &Path) -> io::Result<HostedFile> {
        let path = path.to_string_lossy().into_owned();
        let length = boundary::length_of(&path)?;
        // Offsets within a file are reckoned in 32 bits here.
        if usize::try_from(length).is_err() {
            return Err(io::Error::other("it has over 4 GiB: build it with a smaller --shard-size"));
        }
        Ok(HostedFile { path, length })
    }
}

impl Source for HostedFile {
    fn length(&self) -> u64 {
        self.length
    }

    fn read_at(&self, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        boundary::read(&self.path, start, buffer)
    }
}

fn listed() -> io::Result<BTreeSet<PathBuf>> {
    let file = match HostedFile::open(Path::new(SUMS)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeSet::new()),
        file => file?,
    };
    let mut sums = vec![0; file.length as usize];
    file.read_at(0, &mut sums)?;
    Ok(parse_sums(&sums).keys().map(|id| id.to_string().into()).chain([SUMS.into()]).collect())
}

impl Hosted {
    fn files(&self) -> io::Result<&BTreeSet<PathBuf>> {
        match self.files.get() {
            Some(files) => Ok(files),
            None => listed().map(|files| self.files.get_or_init(|| files)),
        }
    }
}

impl Filesystem for Hosted {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source + '_>> {
        if !self.files()?.contains(path) {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(Box::new(HostedFile::open(path)?))
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        let inside = self.files()?.iter().filter(|file| file.parent() == Some(folder));
        Ok(inside.filter_map(|file| file.file_name()).map(|name| name.to_string_lossy().into_owned()).collect())
    }

    /// Without the list it says yes, so that an attempt to open the file reports why.
    fn has(&self, path: &Path) -> bool {
        self.files().map_or(true, |files| files.iter().any(|file| file.starts_with(path)))
    }
}
