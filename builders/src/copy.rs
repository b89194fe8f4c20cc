//! Copies finished shards from one directory to another, as safely as a build writes them.

use crate::Build;
use setrograde_formats::{Access, Directory, Error, Header, Manifest, Result, ShardId};
use std::fs::File;
use std::sync::atomic::Ordering::Relaxed;

impl Build {
    /// Copies some of a game's shards into this build's directory, and records them. One that is there already, in any
    /// form, is left as it is.
    ///
    /// # Errors
    /// If one is damaged, a build holds the lock, a file is of a newer format or cannot be written, or it is stopped.
    pub fn copy_from(&self, source: &Directory, game: &str, shards: &[ShardId]) -> Result<()> {
        self.refuse_newer_manifest()?;
        let _lock = self.store.lock(game, false)?;
        let copied = shards.iter().try_for_each(|id| self.copy_shard(source, id));
        let recorded = Manifest::update(&self.store, game, |_| false);
        copied.and(recorded)
    }

    /// The header of a shard, once all of it has been checked.
    fn read_through(&self, directory: &Directory, id: &ShardId) -> Result<Header> {
        let shard = directory.open_with(id, Access::Read)?;
        shard.scan(|_| if self.stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) })?;
        Ok(shard.header().clone())
    }

    fn copy_shard(&self, source: &Directory, id: &ShardId) -> Result<()> {
        let original = self.read_through(source, id)?;
        match self.read_through(self.store.directory(), id) {
            Ok(ours) if ours.content == original.content && ours.inputs_content == original.inputs_content => {
                return Ok(());
            }
            Ok(_) | Err(Error::Missing(_) | Error::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
        let from = source.file(id);
        let to = self.store.directory().file(id);
        let mut file = File::open(&from).map_err(Error::io("open", &from))?;
        self.store
            .publish(id.game(), &to, |out| std::io::copy(&mut file, out).map(drop).map_err(Error::io("write", &to)))
    }
}
