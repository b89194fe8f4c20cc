//! Writing a shard, in pieces that survive a kill.

use super::checkpoint::{self, Checkpoint};
use super::{Access, Header, Shard, ShardId, seal};
use crate::error::{Error, Result};
use crate::filesystem::Disk;
use crate::{Digest, Directory, FIRST_VERSION, Store};
use std::path::Path;
use std::sync::Arc;

/// Some blocks, and the hash of what they decode to.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// The blocks as they are stored.
    pub blocks: Vec<Vec<u8>>,
    /// The hash of their decoded content.
    pub content: Digest,
}

/// What the index needs to know of a block.
#[derive(Clone, Copy, Debug)]
struct Entry {
    length: u64,
    /// The checksum of its bytes alone, before it is sealed.
    crc: u32,
}

impl Entry {
    fn of(block: &[u8]) -> Entry {
        Entry { length: block.len() as u64, crc: crc32fast::hash(block) }
    }
}

/// A shard that is being written.
#[derive(Debug)]
pub struct Draft<'a> {
    store: &'a Store,
    header: Header,
    /// The content hash of every section so far.
    digests: Vec<Digest>,
    /// One for every block so far.
    entries: Vec<Entry>,
    checkpoints: Vec<Shard>,
    saved_sections: usize,
    unsaved: Vec<Vec<u8>>,
    unsaved_bytes: usize,
    state: Option<Vec<u8>>,
}

impl<'a> Draft<'a> {
    /// Starts a shard afresh, in the first format version.
    pub fn new(store: &'a Store, id: ShardId, shards: u32, inputs: Vec<String>, inputs_content: Digest) -> Draft<'a> {
        let content = Digest::default();
        let header = Header {
            version: FIRST_VERSION,
            id,
            shards,
            length: 0,
            blocks: 0,
            content,
            inputs,
            inputs_content,
            summary: Vec::new(),
        };
        Draft {
            store,
            header,
            digests: Vec::new(),
            entries: Vec::new(),
            checkpoints: Vec::new(),
            saved_sections: 0,
            unsaved: Vec::new(),
            unsaved_bytes: 0,
            state: None,
        }
    }

    /// Starts a shard that is to take the place of one with the same values.
    pub fn replacing(store: &'a Store, old: &Header) -> Draft<'a> {
        Draft::new(store, old.id.clone(), old.shards, old.inputs.clone(), old.inputs_content).in_version(old.version)
    }

    /// The same draft, whose files claim this format version from now on.
    #[must_use]
    pub fn in_version(mut self, version: u32) -> Draft<'a> {
        self.header.version = version;
        self
    }

    /// The same draft, for a shard that was built from other inputs than its checkpoints say.
    #[must_use]
    pub fn built_from(mut self, inputs: Vec<String>, inputs_content: Digest) -> Draft<'a> {
        self.header.inputs = inputs;
        self.header.inputs_content = inputs_content;
        self
    }

    /// The same draft, taken up from the checkpoints that were made from these very inputs.
    #[must_use]
    pub fn resumed(mut self) -> Draft<'a> {
        for checkpoint in Checkpoint::all_in_order(self.store.directory(), &self.header) {
            if checkpoint.first_section == self.saved_sections {
                self.resume_from(checkpoint);
            }
        }
        self
    }

    /// Adds the sections of a checkpoint, unless it is damaged.
    fn resume_from(&mut self, checkpoint: Checkpoint) {
        let mut entries = Vec::new();
        let note = |block: &[u8]| {
            entries.push(Entry::of(block));
            Ok(())
        };
        if checkpoint.file.scan(note).is_ok() {
            self.digests.extend(checkpoint.digests);
            self.entries.extend(entries);
            self.checkpoints.push(checkpoint.file);
            self.saved_sections = self.digests.len();
            self.state = Some(checkpoint.state);
        }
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
        let absent =
            || Error::damaged(&self.store.directory().file(&self.header.id), Some(number), "there is no such block");
        self.unsaved.get(place).cloned().ok_or_else(absent)
    }

    /// Adds a section.
    pub fn push(&mut self, section: Section) {
        self.digests.push(section.content);
        self.entries.extend(section.blocks.iter().map(|block| Entry::of(block)));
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
        let sections = self.saved_sections..self.digests.len();
        let summary = checkpoint::summary(sections.start, state, &self.digests[sections.clone()]);
        let path = checkpoint::path(self.store.directory(), &self.header.id, sections);
        let entries = &self.entries[self.entries.len() - self.unsaved.len()..];
        let header = self.write(&path, Header { summary, ..self.header.clone() }, entries, &[])?;
        // A builder of other inputs may have replaced the file already. Then these sections stay in memory.
        let checkpoint = Shard::open(Arc::new(Disk), &path, Access::Read)?;
        if *checkpoint.header() == header {
            self.checkpoints.push(checkpoint);
            self.saved_sections = self.digests.len();
            self.unsaved = Vec::new();
            self.unsaved_bytes = 0;
        }
        Ok(())
    }

    /// Removes the shard's checkpoints and interim files, whoever wrote them.
    pub fn discard_checkpoints(&self) {
        let checkpoints = checkpoint::paths(self.directory(), &self.header.id);
        let interim_files = checkpoint::paths_labelled(self.directory(), &self.header.id, checkpoint::INTERIM_LABEL);
        checkpoints.iter().chain(&interim_files).for_each(|path| self.discard(path));
    }

    pub(super) fn directory(&self) -> &Directory {
        self.store.directory()
    }

    pub(super) fn discard(&self, path: &Path) {
        self.store.discard(path);
    }

    /// Writes a file that names this shard and its inputs, but has blocks of its own.
    pub(super) fn write_beside(&self, path: &Path, summary: Vec<u8>, blocks: Vec<Vec<u8>>) -> Result<()> {
        let Header { version, id, shards, inputs, inputs_content, .. } = self.header.clone();
        let mut other = Draft::new(self.store, id, shards, inputs, inputs_content).in_version(version);
        other.push(Section { blocks, ..Section::default() });
        other.write(path, Header { summary, ..other.header.clone() }, &other.entries, &[]).map(drop)
    }

    /// Writes the finished shard to its place, and removes its checkpoints.
    ///
    /// # Errors
    /// If the file cannot be written, or a checkpoint can no longer be read.
    pub fn publish(self, summary: Vec<u8>) -> Result<Header> {
        let content = Digest::of(&self.digests);
        self.publish_with_content(summary, content)
    }

    /// As [`publish`](Self::publish), for a shard whose content was hashed before it was put in this form.
    ///
    /// # Errors
    /// As [`publish`](Self::publish).
    pub fn publish_with_content(self, summary: Vec<u8>, content: Digest) -> Result<Header> {
        let header = Header { content, summary, ..self.header.clone() };
        let header = self.write(&self.store.directory().file(&header.id), header, &self.entries, &self.checkpoints)?;
        self.discard_checkpoints();
        Ok(header)
    }

    /// As [`publish_with_content`](Self::publish_with_content), with the summary padded with zeros so that the blocks start
    /// on a cache line.
    ///
    /// # Errors
    /// As [`publish`](Self::publish).
    pub fn publish_aligned(self, summary: Vec<u8>, content: Digest) -> Result<Header> {
        let header = Header { summary, ..self.header.clone() }.aligned(self.entries.len());
        self.publish_with_content(header.summary, content)
    }

    /// Writes the blocks of `saved`, then the unsaved ones.
    fn write(&self, path: &Path, header: Header, entries: &[Entry], saved: &[Shard]) -> Result<Header> {
        let header = header.of_blocks(entries.len(), entries.iter().map(|entry| entry.length).sum());
        let (mut start, header_crc) = header.encode();
        let mut end = 0u64;
        for (number, &Entry { length, crc }) in entries.iter().enumerate() {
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
