//! Writing a shard, in pieces that survive a kill.
//!
//! A checkpoint is a file of the same container, published like any other and never changed. So two builders of one
//! shard cannot hurt each other, and a torn or stale checkpoint is simply not used.

use super::{Access, ENTRY, Header, Shard, ShardId, seal};
use crate::bytes::{Cursor, put_number, put_string};
use crate::error::{Error, Result};
use crate::{Digest, Store};
use std::path::{Path, PathBuf};

/// Some blocks, and the hash of what they decode to.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// The blocks as they are stored.
    pub blocks: Vec<Vec<u8>>,
    /// The hash of their decoded content.
    pub content: Digest,
}

/// A shard that is being written.
#[derive(Debug)]
pub struct Draft<'a> {
    store: &'a Store,
    header: Header,
    /// The content hash of every section so far.
    digests: Vec<Digest>,
    /// The length and plain checksum of every block so far.
    entries: Vec<(u64, u32)>,
    checkpoints: Vec<Shard>,
    saved_sections: usize,
    unsaved: Vec<Vec<u8>>,
    unsaved_bytes: usize,
    state: Option<Vec<u8>>,
}

impl<'a> Draft<'a> {
    /// Starts a shard, or takes it up from the checkpoints that were made from these very inputs.
    pub fn open(store: &'a Store, id: ShardId, shards: u32, inputs: Vec<String>, inputs_content: Digest) -> Draft<'a> {
        let mut draft = Draft::new(store, id, shards, inputs, inputs_content);
        while draft.resume_next().is_some() {}
        draft
    }

    /// Starts a shard afresh.
    pub fn new(store: &'a Store, id: ShardId, shards: u32, inputs: Vec<String>, inputs_content: Digest) -> Draft<'a> {
        let content = Digest::default();
        let header = Header { id, shards, length: 0, blocks: 0, content, inputs, inputs_content, summary: Vec::new() };
        let (digests, entries, checkpoints, unsaved) = Default::default();
        Draft {
            store,
            header,
            digests,
            entries,
            checkpoints,
            saved_sections: 0,
            unsaved,
            unsaved_bytes: 0,
            state: None,
        }
    }

    /// A checkpoint is named for the sections before it, so any builder's checkpoints link into a chain.
    fn next_checkpoint(&self) -> PathBuf {
        self.store.directory().scratch_file(&self.header.id, &format!("from-{}", self.saved_sections))
    }

    fn resume_next(&mut self) -> Option<()> {
        let checkpoint = Shard::open(&self.next_checkpoint(), Access::Read).ok()?;
        let header = checkpoint.header();
        let mut cursor = Cursor(&header.summary);
        let is_ours = header.id == self.header.id && header.inputs_content == self.header.inputs_content;
        if !is_ours || cursor.number().ok()? != self.saved_sections as u64 {
            return None;
        }
        let state = cursor.string().ok()?.to_vec();
        let (digests @ [_, ..], []) = cursor.0.as_chunks() else { return None };
        let mut entries = Vec::new();
        let note = |block: &[u8]| {
            entries.push(entry(block));
            Ok(())
        };
        checkpoint.scan(note).ok()?;
        self.digests.extend(digests.iter().copied().map(Digest));
        self.entries.extend(entries);
        self.checkpoints.push(checkpoint);
        (self.saved_sections, self.state) = (self.digests.len(), Some(state));
        Some(())
    }

    /// The header as far as it is known: the shard's name and inputs.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How many sections the shard has so far.
    pub fn sections(&self) -> usize {
        self.digests.len()
    }

    /// What the builder saved with the last checkpoint.
    pub fn state(&self) -> Option<&[u8]> {
        self.state.as_deref()
    }

    /// The memory held by sections that no checkpoint has yet.
    pub fn unsaved_bytes(&self) -> usize {
        self.unsaved_bytes
    }

    /// One of the blocks so far.
    ///
    /// # Errors
    /// If there is no such block, or its checkpoint can no longer be read.
    pub fn block(&self, number: usize) -> Result<Vec<u8>> {
        let mut place = number;
        for checkpoint in &self.checkpoints {
            match place.checked_sub(checkpoint.header().blocks) {
                Some(later) => place = later,
                None => return checkpoint.block(place).map(Into::into),
            }
        }
        let absent = || Error::damaged(&self.next_checkpoint(), Some(number), "there is no such block");
        self.unsaved.get(place).cloned().ok_or_else(absent)
    }

    /// Adds a section.
    pub fn push(&mut self, section: Section) {
        self.digests.push(section.content);
        self.entries.extend(section.blocks.iter().map(|block| entry(block)));
        self.unsaved_bytes += section.blocks.iter().map(|block| block.len() + size_of_val(block)).sum::<usize>();
        self.unsaved.extend(section.blocks);
    }

    /// Saves the new sections, if there are any, with whatever the builder needs to go on after them.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn checkpoint(&mut self, state: &[u8]) -> Result<()> {
        if self.saved_sections == self.digests.len() {
            return Ok(());
        }
        let mut summary = Vec::new();
        put_number(&mut summary, self.saved_sections as u64);
        put_string(&mut summary, state);
        summary.extend(self.digests[self.saved_sections..].iter().flat_map(|digest| digest.0));
        let path = self.next_checkpoint();
        let entries = &self.entries[self.entries.len() - self.unsaved.len()..];
        let header = self.write(&path, Header { summary, ..self.header.clone() }, entries, &[])?;
        // Another builder of this shard may have replaced the file already; then its checksums will not fit ours.
        let checkpoint = Shard::open(&path, Access::Read)?;
        if *checkpoint.header() == header {
            self.checkpoints.push(checkpoint);
            (self.saved_sections, self.unsaved, self.unsaved_bytes) = (self.digests.len(), Vec::new(), 0);
        }
        Ok(())
    }

    /// Writes the finished shard to its place, and removes its checkpoints.
    ///
    /// # Errors
    /// If the file cannot be written, or a checkpoint can no longer be read.
    pub fn publish(self, summary: Vec<u8>) -> Result<Header> {
        let header = Header { content: Digest::of(&self.digests), summary, ..self.header.clone() };
        let header = self.write(&self.store.directory().file(&header.id), header, &self.entries, &self.checkpoints)?;
        self.checkpoints.iter().for_each(|checkpoint| self.store.discard(checkpoint.path()));
        Ok(header)
    }

    /// As [`publish`](Self::publish), for another form of a shard with this content. The summary is padded with zeros so
    /// that the blocks start on a cache line.
    ///
    /// # Errors
    /// As [`publish`](Self::publish).
    pub fn publish_aligned(self, summary: Vec<u8>, content: Digest) -> Result<Header> {
        let mut header = Header { content, summary, ..self.header.clone() };
        while (header.encode().0.len() + self.entries.len() * ENTRY) % 64 != 0 {
            header.summary.push(0);
        }
        self.write(&self.store.directory().file(&header.id), header, &self.entries, &self.checkpoints)
    }

    /// Writes the blocks of `saved`, then the unsaved ones.
    fn write(&self, path: &Path, mut header: Header, entries: &[(u64, u32)], saved: &[Shard]) -> Result<Header> {
        header.blocks = entries.len();
        let data: u64 = entries.iter().map(|entry| entry.0).sum();
        header.length = (header.encode().0.len() + entries.len() * ENTRY) as u64 + data;
        let (mut start, header_crc) = header.encode();
        let mut end = 0u64;
        for (number, &(length, crc)) in entries.iter().enumerate() {
            end += length;
            start.extend(&end.to_le_bytes()[..6]);
            start.extend(seal(crc, header_crc, number).to_le_bytes());
        }
        self.store.publish(header.id.game(), path, |out| {
            let mut write = |bytes: &[u8]| out.write_all(bytes).map_err(Error::io("write", path));
            write(&start)?;
            saved.iter().try_for_each(|checkpoint| checkpoint.scan(&mut write))?;
            self.unsaved.iter().try_for_each(|block| write(block))
        })?;
        Ok(header)
    }
}

fn entry(block: &[u8]) -> (u64, u32) {
    (block.len() as u64, crc32fast::hash(block))
}
