//! What a file says about itself.

use super::ENTRY;
use crate::Digest;
use crate::bytes::{Cursor, put_number, put_string};
use crate::error::{Error, Malformed, ensure};
use crate::names::WORK;
use crate::version::{MAGIC, check_version};
use std::fmt;
use std::path::Path;

/// The magic, the version and the header's length.
pub(super) const PREAMBLE: usize = 16;
pub(crate) const MOST_SHARDS: u32 = 1 << 20;
/// How the name of a scratch table starts, after the game's.
pub const SCRATCH: &str = "scratch-";

/// Whether a table is *scratch*: only a step towards other tables. Its files lie in the work folder, and no record lists them.
pub fn is_scratch(table: &str) -> bool {
    table.split_once('/').is_some_and(|(_, contents)| contents.starts_with(SCRATCH))
}

/// One file of a table. It displays as the file's path inside the directory.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShardId {
    /// The game, a slash, and the contents, such as `bridge/sets-4-trumps`.
    pub table: String,
    /// From 0.
    pub number: u32,
}

impl ShardId {
    /// The shard that belongs at this path inside a directory, if any does.
    pub fn from_file(file: &str) -> Option<ShardId> {
        let (table, number) = file.strip_suffix(".sgt")?.rsplit_once('.')?;
        let table = table
            .strip_prefix(WORK)
            .and_then(|rest| rest.strip_prefix('/'))
            .filter(|rest| is_scratch(rest))
            .unwrap_or(table);
        let id = ShardId { table: table.into(), number: number.parse().ok()? };
        (is_table_name(table) && id.to_string() == file).then_some(id)
    }

    /// The game's name, which is also its folder.
    pub fn game(&self) -> &str {
        self.table.split('/').next().unwrap_or_default()
    }

    /// The name of its file, without the folders.
    pub fn file_name(&self) -> String {
        format!("{}.{:04}.sgt", self.table.rsplit('/').next().unwrap_or_default(), self.number)
    }
}

impl fmt::Display for ShardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_scratch(&self.table) {
            write!(f, "{WORK}/")?;
        }
        write!(f, "{}.{:04}.sgt", self.table, self.number)
    }
}

/// Names become paths, so they may hold nothing that leads out of the directory.
fn is_table_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    name.split_once('/').is_some_and(|(game, contents)| is_word(game) && is_word(contents))
}

/// The header of a shard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The first format version whose programs read the file rightly.
    pub version: u32,
    /// Which shard of which table this is.
    pub id: ShardId,
    /// How many shards the table has.
    pub shards: u32,
    /// The exact length of the file.
    pub length: u64,
    /// How many blocks follow.
    pub blocks: usize,
    /// The hash of the decoded content, whatever compressed it.
    pub content: Digest,
    /// The tables that it was built from.
    pub inputs: Vec<String>,
    /// The hash of their content at the time.
    pub inputs_content: Digest,
    /// The layout's own facts about the shard.
    pub summary: Vec<u8>,
}

impl Header {
    /// Whether this is a checkpoint or an interim file of that draft, made from the very same inputs.
    pub(super) fn is_work_on(&self, draft: &Header) -> bool {
        self.id == draft.id
            && self.version == draft.version
            && self.shards == draft.shards
            && self.inputs_content == draft.inputs_content
    }

    /// The stored form, and the checksum that ends it.
    pub(super) fn encode(&self) -> (Vec<u8>, u32) {
        let mut out = Vec::from(MAGIC);
        out.extend(self.version.to_le_bytes());
        out.extend([0; 4]);
        out.extend(self.length.to_le_bytes());
        out.extend((self.blocks as u64).to_le_bytes());
        out.extend(self.id.number.to_le_bytes());
        out.extend(self.shards.to_le_bytes());
        out.extend(self.content.0);
        out.extend(self.inputs_content.0);
        put_string(&mut out, self.id.table.as_bytes());
        put_number(&mut out, self.inputs.len() as u64);
        self.inputs.iter().for_each(|name| put_string(&mut out, name.as_bytes()));
        put_string(&mut out, &self.summary);
        let length = out.len() as u32 + 4;
        out[12..PREAMBLE].copy_from_slice(&length.to_le_bytes());
        let crc = crc32fast::hash(&out);
        out.extend(crc.to_le_bytes());
        (out, crc)
    }

    /// This header, for a file of so many blocks with so many bytes in all.
    #[must_use]
    pub fn of_blocks(mut self, blocks: usize, bytes: u64) -> Header {
        self.blocks = blocks;
        self.length = (self.encode().0.len() + blocks * ENTRY) as u64 + bytes;
        self
    }

    /// This header, with zeros after its summary so that so many blocks start on a cache line.
    #[must_use]
    pub fn aligned(mut self, blocks: usize) -> Header {
        while (self.encode().0.len() + blocks * ENTRY) % 64 != 0 {
            self.summary.push(0);
        }
        self
    }

    /// The header's length, from the start of a file of `file_length` bytes.
    pub(super) fn length(path: &Path, preamble: &[u8], file_length: u64) -> Result<usize, Error> {
        let damaged = |cause: Malformed| Error::damaged(path, None, cause);
        let mut cursor = Cursor(preamble);
        ensure(cursor.array() == Ok(MAGIC), "it is not a setrograde table").map_err(damaged)?;
        let version = u32::from_le_bytes(cursor.array().map_err(damaged)?);
        check_version(path, version.into())?;
        let length = u32::from_le_bytes(cursor.array().map_err(damaged)?);
        ensure(u64::from(length) <= file_length, "its header is longer than the file").map_err(damaged)?;
        Ok(length as usize)
    }

    /// The header and its checksum, from exactly its bytes.
    pub(super) fn decode(bytes: &[u8]) -> Result<(Header, u32), Malformed> {
        let (body, crc) = bytes.split_last_chunk().ok_or(Malformed("its header is too short"))?;
        let crc = u32::from_le_bytes(*crc);
        ensure(crc32fast::hash(body) == crc, "the checksum of its header is wrong")?;
        let mut cursor = Cursor(body);
        cursor.take(MAGIC.len())?;
        let version = u32::from_le_bytes(cursor.array()?);
        cursor.take(size_of::<u32>())?;
        let length = u64::from_le_bytes(cursor.array()?);
        let blocks = u64::from_le_bytes(cursor.array()?);
        let number = u32::from_le_bytes(cursor.array()?);
        let shards = u32::from_le_bytes(cursor.array()?);
        let content = Digest(cursor.array()?);
        let inputs_content = Digest(cursor.array()?);
        let id = ShardId { table: cursor.text()?.into(), number };
        let inputs: Vec<String> =
            (0..cursor.count()?).map(|_| cursor.text().map(Into::into)).collect::<Result<_, _>>()?;
        let summary = cursor.string()?.into();
        cursor.end()?;
        ensure(inputs.iter().chain([&id.table]).all(|name| is_table_name(name)), "it names an impossible table")?;
        ensure(number < shards && shards <= MOST_SHARDS, "its shard number is out of range")?;
        ensure(
            blocks <= length.saturating_sub(bytes.len() as u64) / ENTRY as u64,
            "its index is longer than the file",
        )?;
        Ok((
            Header { version, id, shards, length, blocks: blocks as usize, content, inputs, inputs_content, summary },
            crc,
        ))
    }
}
