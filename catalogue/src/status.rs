//! How a game's builds and proofs stand.

use crate::game::Game;
use crate::verification::receipts_folder;
use setrograde_builders::Status;
use setrograde_formats::{Access, Directory, Result};
use std::path::Path;

impl Game {
    /// Its build, if the directory knows of one, and then each unfinished proof, under the name `GAME proof`.
    pub fn status(&self, dir: &Path) -> Result<Vec<Status>> {
        let read = |dir: &Path| Status::read(&Directory::new(dir, Access::Read), self.name());
        let mut all: Vec<Status> = read(dir)?.into_iter().collect();
        let proofs = Directory::new(receipts_folder(dir), Access::Read);
        for name in proofs.names("")? {
            if let Some(mut proof) = read(&proofs.root().join(name))? {
                proof.game += " proof";
                all.push(proof);
            }
        }
        Ok(all)
    }
}
