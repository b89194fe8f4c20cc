//! Copies of the format's fixtures, and changes to them that no checksum shows.

use crate::damaging::overwrite;
use setrograde::builders::Build;
use setrograde::catalogue::{Catalogue, Findings, Level, VerifyRequest};
use setrograde::formats::ShardId;
use setrograde::formats::draughts::TableId;
use std::path::Path;

/// A copy of the finished tables of this shard's game.
pub fn fixtures_with(id: &ShardId) -> tempfile::TempDir {
    let game = id.game();
    let fixture = match &id.table {
        table if TableId::named(table).is_some() => "format-2/finished",
        table if table.starts_with("awari/dtw-") => "format-1/distances",
        _ => "format-1/finished",
    };
    let copy = tempfile::tempdir().unwrap();
    std::fs::create_dir(copy.path().join(game)).unwrap();
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(fixture).join(game);
    for entry in original.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), copy.path().join(game).join(entry.file_name())).unwrap();
    }
    copy
}

/// Proves one table as the command line does, but with no look at the directory's records.
pub fn proof_of(dir: &Path, table: &str, memory: u64) -> setrograde::Result<Findings> {
    let catalogue = Catalogue::standard();
    let mut request = VerifyRequest::default();
    request.game = Some(catalogue.named(table.split('/').next().unwrap())?.clone());
    request.level = Level::Full;
    request.only = Some(table.into());
    let mut build = Build::new(dir);
    build.memory = memory;
    // The receipts of a proof that failed would only be litter.
    let _ = std::fs::remove_dir_all(dir.join("work"));
    catalogue.verify(&build, &request, |_| ())
}

/// The little-endian number in some bytes.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Where the parts of a shard's file start, as docs/format.md has them.
#[derive(Clone, Copy)]
pub struct Parts {
    pub index: usize,
    pub blocks: usize,
}

impl Parts {
    pub const CONTENT_HASH: usize = 40;
    pub const NAME: usize = 104;

    pub fn of(file: &[u8]) -> Parts {
        let index = number(&file[12..16]);
        Parts { index, blocks: index + 10 * number(&file[24..32]) }
    }

    /// Makes every checksum right for the bytes that the file has now.
    pub fn reseal(self, file: &mut [u8]) {
        let header_crc = crc32fast::hash(&file[..self.index - 4]).to_le_bytes();
        file[self.index - 4..self.index].copy_from_slice(&header_crc);
        let mut start = self.blocks;
        for (block, entry) in (0u64..).zip((self.index..self.blocks).step_by(10)) {
            let end = self.blocks + number(&file[entry..entry + 6]);
            let Some(bytes) = file.get(start..end) else { return };
            let crc = crc32fast::hash(&[bytes, &header_crc, &block.to_le_bytes()].concat());
            file[entry + 6..entry + 10].copy_from_slice(&crc.to_le_bytes());
            start = end;
        }
    }
}

/// Changes a file, and mends its checksums.
pub fn forge(path: &Path, change: impl FnOnce(&mut [u8], Parts)) {
    let mut file = std::fs::read(path).unwrap();
    let parts = Parts::of(&file);
    change(&mut file, parts);
    parts.reseal(&mut file);
    overwrite(path, file);
}
