//! One shard's turn: it is checked, and built if need be.

use crate::job::{Finish, Meter};
use crate::plan::Place;
use crate::{Build, Builder, Job, Recipe};
use setrograde_formats::{Access, Digest, Draft, Error, Header, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// A shard whose inputs are whole.
pub struct Task {
    pub place: Place,
    /// The hash of those that are no scratch.
    pub inputs: Digest,
    /// If so, it is only checked: what a build of it would read may not be there.
    pub looks_finished: bool,
    pub memory: u64,
    pub meter: Arc<Meter>,
}

pub enum Finished {
    Kept(Header),
    Built(Header),
    /// It looked finished, and is damaged, stale or gone.
    Unsound,
}

impl Task {
    pub fn run(&self, build: &Build, recipe: &dyn Recipe, builder: &Builder, stop: &AtomicBool) -> Result<Finished> {
        let table = &recipe.plan().tables[self.place.0];
        let id = table.shard(self.place.1);
        let go_on = |_: &[u8]| if stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) };
        let current = || {
            let found = build.store.directory().open_with(&id, Access::Read).and_then(|shard| {
                let header = shard.header().clone();
                let is_current = table.is_laid_out_as(&header) && header.inputs_content == self.inputs;
                is_current.then(|| shard.scan(go_on).map(|()| header)).transpose()
            });
            match found {
                Err(Error::Missing(_) | Error::Damaged(_) | Error::Replaced(_)) => Ok(None),
                found => found,
            }
        };
        if let Some(header) = current()? {
            return Ok(Finished::Kept(header));
        } else if self.looks_finished {
            return Ok(Finished::Unsound);
        }
        let draft =
            Draft::new(&build.store, id.clone(), table.shards.len() as u32, table.lasting_inputs(), self.inputs);
        let mut job = Job {
            store: &build.store,
            draft: draft.in_version(recipe.checkpoint_version()).resumed(),
            table: self.place.0,
            cpu: build.cpu,
            memory: self.memory,
            meter: &self.meter,
            stop,
            checkpoint_every: build.checkpoint_every,
            saved_at: Instant::now(),
            state: Vec::new(),
            finish: Finish::default(),
        };
        let built = builder(&mut job);
        // Another process may have finished the shard meanwhile. On NFS, to replace the file would pull it from its readers.
        if let Ok(Some(header)) = current() {
            job.draft.discard_checkpoints();
            return Ok(Finished::Kept(header));
        }
        let published = match built {
            Ok(summary) => job.publish(table.version, summary),
            Err(Error::Interrupted) => return job.checkpoint().and(Err(Error::Interrupted)),
            Err(error) => return Err(error),
        };
        match published {
            // The other removes every checkpoint when it finishes, and that may be while ours are being copied.
            Err(gone @ Error::Missing(_)) => current()?.map(Finished::Kept).ok_or(gone),
            published => published.map(Finished::Built),
        }
    }
}
