//! The whole working state of a table that is half solved.
//!
//! No block of such a table is final until all are, so it cannot use a draft's checkpoints. A snapshot is replaced whole,
//! and one that is torn, or is of another shard or other inputs, is simply not used.

use crate::error::{Error, Result};
use crate::version::SNAPSHOT_MAGIC;
use crate::{FIRST_VERSION, Header, Store};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

/// The place for the state of one shard.
pub struct Snapshot<'a> {
    store: &'a Store,
    game: String,
    path: PathBuf,
    /// What a snapshot of this shard, from these inputs, starts with.
    start: Vec<u8>,
    /// The shard's name, which follows the checksum. Two tables may have the same inputs and size.
    name: Vec<u8>,
}

/// The cells that are read or written at a time.
const PIECE: usize = 1 << 16;

impl<'a> Snapshot<'a> {
    /// For the shard of this header, whose state has so many cells.
    pub fn new(store: &'a Store, header: &Header, cells: u64) -> Snapshot<'a> {
        let start = [&SNAPSHOT_MAGIC[..], &FIRST_VERSION.to_le_bytes(), &header.inputs_content.0, &cells.to_le_bytes()]
            .concat();
        let path = store.directory().part_file(&header.id, "snapshot");
        Snapshot { store, game: header.id.game().into(), path, start, name: header.id.to_string().into() }
    }

    /// Saves a number that says how far the work has come, and the cells.
    ///
    /// # Errors
    /// If the file cannot be written. The snapshot before is then kept.
    pub fn save(&self, stage: u64, mut cells: impl Iterator<Item = u16>) -> Result<()> {
        self.store.publish(&self.game, &self.path, |out| {
            let mut bytes = [&self.start[..], &stage.to_le_bytes()].concat();
            let mut crc = crc32fast::Hasher::new();
            while !bytes.is_empty() {
                crc.update(&bytes);
                out.write_all(&bytes).map_err(Error::io("write", &self.path))?;
                bytes.clear();
                cells.by_ref().take(PIECE).for_each(|cell| bytes.extend(cell.to_le_bytes()));
            }
            let end = [&crc.finalize().to_le_bytes()[..], &self.name].concat();
            out.write_all(&end).map_err(Error::io("write", &self.path))
        })
    }

    /// Gives each cell to `put` with its number, and returns the stage. After `None`, what `put` got means nothing.
    pub fn load(&self, cells: usize, mut put: impl FnMut(usize, u16)) -> Option<u64> {
        let mut file = self.path.is_file().then(|| File::open(&self.path).ok())??;
        let mut crc = crc32fast::Hasher::new();
        let mut read = |length: usize| {
            let mut bytes = vec![0; length];
            file.read_exact(&mut bytes).ok().map(|()| bytes)
        };
        let start = read(self.start.len() + 8)?;
        let stage = u64::from_le_bytes(start.strip_prefix(&self.start[..])?.try_into().ok()?);
        crc.update(&start);
        for first in (0..cells).step_by(PIECE) {
            let bytes = read(2 * PIECE.min(cells - first))?;
            crc.update(&bytes);
            (first..).zip(bytes.as_chunks().0).for_each(|(number, &cell)| put(number, u16::from_le_bytes(cell)));
        }
        let is_whole = read(4)? == crc.finalize().to_le_bytes();
        // A snapshot without a name is valid too.
        let mut name = Vec::new();
        file.take(self.name.len() as u64 + 1).read_to_end(&mut name).ok()?;
        (is_whole && (name.is_empty() || name == self.name)).then_some(stage)
    }

    /// Removes it.
    pub fn discard(&self) {
        self.store.discard(&self.path);
    }
}
