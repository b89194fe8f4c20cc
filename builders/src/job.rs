//! The building of one shard, as its builder sees it.

use crate::Cpu;
use setrograde_formats::{Digest, Draft, Error, Header, Interim, Malformed, Result, Section, Store};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How far a job has come. Any thread may add to it or read it.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    fraction: AtomicU64,
    states: AtomicU64,
    operations: AtomicU64,
}

impl Meter {
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    pub fn states(&self) -> f64 {
        f64::from_bits(self.states.load(Relaxed))
    }

    pub fn operations(&self) -> u64 {
        self.operations.load(Relaxed)
    }
}

/// What a builder has to say of the finished file, beyond its summary.
#[derive(Default)]
pub(crate) struct Finish {
    /// The content hash, if the values were hashed before they were put in this form.
    pub content: Option<Digest>,
    /// Whether the blocks of such a file must start on a cache line.
    pub is_aligned: bool,
    /// The tables that it was first built from, if those are not its inputs in this plan.
    pub origin: Option<Origin>,
}

/// The inputs that a header names, and the hash of their content.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub inputs: Vec<String>,
    pub content: Digest,
}

/// One shard being built: where its blocks go, what it may use, and whether it should stop.
pub struct Job<'a> {
    pub(crate) store: &'a Store,
    pub(crate) draft: Draft<'a>,
    pub(crate) table: usize,
    pub(crate) cpu: Cpu,
    pub(crate) memory: u64,
    pub(crate) meter: &'a Meter,
    pub(crate) stop: &'a AtomicBool,
    pub(crate) checkpoint_every: Duration,
    pub(crate) saved_at: Instant,
    /// What the builder needs to go on after the last section.
    pub(crate) state: Vec<u8>,
    pub(crate) finish: Finish,
}

impl Job<'_> {
    /// The table's place in the plan.
    pub fn table(&self) -> usize {
        self.table
    }

    /// The shard's number.
    pub fn shard(&self) -> usize {
        self.draft.header().id.number as usize
    }

    /// The instructions that it may use.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The bytes that it may use: at least what the plan asked for.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// How many sections the shard has, with those from an earlier run.
    pub fn sections(&self) -> usize {
        self.draft.sections()
    }

    /// One of the blocks that the shard has so far.
    ///
    /// # Errors
    /// If it cannot be read back.
    pub fn block(&self, number: usize) -> Result<Vec<u8>> {
        self.draft.block(number)
    }

    /// The state that was pushed with the last section that an earlier run saved.
    pub fn saved_state(&self) -> Option<&[u8]> {
        self.draft.state()
    }

    /// The error for a saved state that makes no sense. The checkpoints are removed, so the next run starts afresh.
    pub fn blame_checkpoint(&self, cause: Malformed) -> Error {
        self.draft.discard_checkpoints();
        let folder = self.store.directory().work(self.draft.header().id.game());
        Error::damaged(&folder, None, format!("a checkpoint of {} made no sense ({cause})", self.draft.header().id))
    }

    /// Forgets the sections that an earlier run saved, and removes its checkpoints.
    pub(crate) fn start_afresh(&mut self) {
        self.draft.discard_checkpoints();
        let Header { version, id, shards, inputs, inputs_content, .. } = self.draft.header().clone();
        self.draft = Draft::new(self.store, id, shards, inputs, inputs_content).in_version(version);
    }

    /// The header as far as it is known: the shard's name, their number, and the inputs.
    pub(crate) fn header(&self) -> &Header {
        self.draft.header()
    }

    /// Writes the finished shard to its place.
    pub(crate) fn publish(self, version: u32, summary: Vec<u8>) -> Result<Header> {
        let Finish { content, is_aligned, origin } = self.finish;
        let mut draft = self.draft.in_version(version);
        if let Some(origin) = origin {
            draft = draft.built_from(origin.inputs, origin.content);
        }
        match content {
            Some(content) if is_aligned => draft.publish_aligned(summary, content),
            Some(content) => draft.publish_with_content(summary, content),
            None => draft.publish(summary),
        }
    }

    /// Counts states solved and operations done.
    pub fn count(&self, states: f64, operations: u64) {
        let add = |old| Some((f64::from_bits(old) + states).to_bits());
        let _ = self.meter.states.fetch_update(Relaxed, Relaxed, add);
        self.meter.operations.fetch_add(operations, Relaxed);
    }

    /// Adds a section, with the state from which a later run could go on after it.
    ///
    /// # Errors
    /// If a checkpoint is due and cannot be written.
    pub fn push(&mut self, section: Section, state: Vec<u8>) -> Result<()> {
        self.push_all([section], state)
    }

    /// As [`push`](Self::push), for sections that must be saved together.
    ///
    /// # Errors
    /// As [`push`](Self::push).
    pub fn push_all(&mut self, sections: impl IntoIterator<Item = Section>, state: Vec<u8>) -> Result<()> {
        sections.into_iter().for_each(|section| self.draft.push(section));
        self.state = state;
        if self.saved_at.elapsed() >= self.checkpoint_every || self.draft.unsaved_bytes() as u64 > self.memory / 8 {
            self.checkpoint()?;
        }
        Ok(())
    }

    /// Adds the shard's last section, which needs no checkpoint.
    pub fn push_last(&mut self, section: Section) {
        self.draft.push(section);
    }

    pub(crate) fn checkpoint(&mut self) -> Result<()> {
        self.draft.checkpoint(&self.state)?;
        self.saved_at = Instant::now();
        Ok(())
    }

    /// Where the section in hand may be saved half done.
    pub(crate) fn interim(&self) -> Interim<'_> {
        Interim::of(&self.draft)
    }

    /// Reports the share of the shard that is done.
    ///
    /// # Errors
    /// As [`go_on`](Self::go_on).
    pub fn reached(&self, fraction: f64) -> Result<()> {
        self.meter.fraction.store(fraction.to_bits(), Relaxed);
        self.go_on()
    }

    /// A builder asks this every second or sooner.
    ///
    /// # Errors
    /// [`Error::Interrupted`] if it should stop. What it has pushed is then saved.
    pub fn go_on(&self) -> Result<()> {
        if self.stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}
