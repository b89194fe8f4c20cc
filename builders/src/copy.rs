//! Copies finished shards from one directory to another, as safely as a build writes them. No values are ever replaced.

use crate::draughts::Omissions;
use crate::{Build, Outcome, Progress, machine, units};
use setrograde_formats::{Access, Directory, Error, Header, Ledger, Manifest, Result, Shard, ShardId, in_the_way};
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// A copy sees whether it should stop after so many bytes.
const CHUNK: u64 = 16 << 20;

impl Build {
    /// Copies some of a game's shards into this build's directory in the order given, and then records them. One that is
    /// there already, in any form, is left as it is, but for the `omissions`. Each other must have right checksums and pass `check`. In the outcome,
    /// the shards that it copied count as built.
    ///
    /// # Errors
    /// If one is damaged, something else has its place, the disk is too small, a build holds the lock, a file is of a newer
    /// format or cannot be written, or it is stopped. The same call goes on from there.
    pub fn copy_from(
        &self,
        source: &Directory,
        game: &str,
        shards: &[ShardId],
        omissions: &Omissions,
        check: impl Fn(&Shard) -> Result<()>,
        mut watch: impl FnMut(&Progress),
    ) -> Result<Outcome> {
        let started = Instant::now();
        let originals: Vec<Header> = shards.iter().map(|id| source.header(id)).collect::<Result<_>>()?;
        self.store.check_is_ours()?;
        self.check_room(game, &originals, |original| omissions.length(source, original))?;
        let _lock = self.store.lock(game, false)?;
        self.sweep_asides(game)?;

        let receipts = Ledger::read(source, game);
        let ledger = Ledger::new(&self.store, game, machine::new_process_number());
        let all_bytes: u64 = originals.iter().map(|original| original.length).sum();
        let mut progress = Progress { shards: shards.len(), ..Progress::default() };
        let mut outcome = Outcome::default();
        for original in &originals {
            let id = &original.id;
            if self.has(original, |directory| Ok(self.read_through(directory, id)?.header().clone()))? {
                outcome.kept += 1;
            } else {
                let shard = self.read_through(source, id)?;
                check(&shard)?;
                if !omissions.write(source, &shard, self)? {
                    self.copy_file(shard.path(), id)?;
                }
                receipts.get(id).into_iter().try_for_each(|receipt| ledger.add(id, receipt))?;
                outcome.built += 1;
            }
            progress.shards_done += 1;
            progress.fraction += original.length as f64 / all_bytes as f64;
            progress.seconds = started.elapsed().as_secs_f64();
            watch(&progress);
        }
        omissions.apply(self, game, &ledger)?;
        outcome.bytes = self.record_copies(game, shards)?;
        outcome.seconds = started.elapsed().as_secs_f64();
        Ok(outcome)
    }

    /// Refuses, before anything is written, what the headers show to be in the way or too large.
    fn check_room(&self, game: &str, originals: &[Header], length: impl Fn(&Header) -> Result<u64>) -> Result<()> {
        let mut needed = 0;
        for original in originals {
            if !self.has(original, |directory| directory.header(&original.id))? {
                needed += length(original)?;
            }
        }
        match self.free_disk_for(game).filter(|&free| free < needed) {
            Some(free) => Err(Error::Refused(format!(
                "the copy needs {} of disk, and only {} is free: free some, or copy a smaller part",
                units::bytes(needed as f64),
                units::bytes(free as f64)
            ))),
            None => Ok(()),
        }
    }

    /// Whether this directory has a shard's values already, by the header that `look` finds. Anything else in its place is
    /// an error.
    fn has(&self, original: &Header, look: impl FnOnce(&Directory) -> Result<Header>) -> Result<bool> {
        let path = self.store.directory().file(&original.id);
        match look(self.store.directory()) {
            Ok(ours) if ours.content == original.content && ours.inputs_content == original.inputs_content => Ok(true),
            Ok(_) => Err(in_the_way(&path, "differs from the original")),
            Err(Error::Damaged(damage)) => Err(in_the_way(&path, &damage.cause)),
            Err(Error::Missing(_)) if path.is_symlink() => Err(in_the_way(&path, "is a link to nothing")),
            Err(Error::Missing(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn go_on_copying(&self) -> Result<()> {
        if self.stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// A shard, once all of it has been checked.
    fn read_through(&self, directory: &Directory, id: &ShardId) -> Result<Shard> {
        let shard = directory.open_with(id, Access::Read)?;
        shard.scan(|_| self.go_on_copying())?;
        Ok(shard)
    }

    fn copy_file(&self, from: &Path, id: &ShardId) -> Result<()> {
        let to = self.store.directory().file(id);
        let file = File::open(from).map_err(Error::io("open", from))?;
        self.store.publish(id.game(), &to, |out| {
            while std::io::copy(&mut (&file).take(CHUNK), out).map_err(Error::io("write", &to))? > 0 {
                self.go_on_copying()?;
            }
            Ok(())
        })
    }

    /// Writes the directory's records, which reads the copies back. Returns their size.
    fn record_copies(&self, game: &str, shards: &[ShardId]) -> Result<u64> {
        let directory = self.store.directory();
        let written: HashSet<ShardId> = Ledger::gather(&self.store, game)?.into_iter().collect();
        Manifest::update(&self.store, game, |id| written.contains(id))?;
        let manifest = Manifest::read(directory)?;
        // A file with a wrong checksum gets no record.
        let length = |id: &ShardId| match manifest.as_ref().and_then(|manifest| manifest.file(id)) {
            Some(file) => Ok(file.bytes),
            None => Err(Error::damaged(&directory.file(id), None, "it did not read back as it was written")),
        };
        shards.iter().map(length).sum()
    }
}
