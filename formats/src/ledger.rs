//! What each shard cost to build, and who built it: `build.log`. Nothing here decides a table's bytes.

use crate::error::{Error, Result};
use crate::names::{LEDGER_FILE, LEDGER_HEADING, LEDGER_SUFFIX};
use crate::{Directory, ShardId, Store, is_process_file};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

/// The cost of one shard.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    /// The version of setrograde.
    pub version: String,
    /// Seconds since 1970.
    pub finished: u64,
    /// Processor time.
    pub cpu_seconds: f64,
    /// The method's own count of its work.
    pub operations: u64,
}

impl Receipt {
    fn line(&self, id: &ShardId) -> String {
        format!("{id}\t{}\t{}\t{:.3}\t{}\n", self.version, self.finished, self.cpu_seconds, self.operations)
    }

    fn parse(line: &str) -> Option<(ShardId, Receipt)> {
        let [file, version, finished, seconds, operations] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let finished = finished.parse().ok()?;
        let cpu_seconds = seconds.parse().ok()?;
        let operations = operations.parse().ok()?;
        Some((ShardId::from_file(file)?, Receipt { version: version.into(), finished, cpu_seconds, operations }))
    }
}

/// One process's receipts. Each process has its own file, because appends from several machines can collide on NFS.
#[derive(Debug)]
pub struct Ledger(PathBuf);

impl Ledger {
    /// The ledger of the process with this number, which no other may have.
    pub fn new(store: &Store, game: &str, process: u64) -> Ledger {
        Ledger(store.directory().work(game).join(format!("{process:016x}{LEDGER_SUFFIX}")))
    }

    /// Adds a receipt.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn add(&self, id: &ShardId, receipt: &Receipt) -> Result<()> {
        let file = File::options().append(true).create(true).open(&self.0);
        file.and_then(|mut file| file.write_all(receipt.line(id).as_bytes())).map_err(Error::io("write", &self.0))
    }

    fn loose_files(directory: &Directory, game: &str) -> Vec<PathBuf> {
        let work = directory.work(game);
        let names = directory.work_names(game).unwrap_or_default();
        names.iter().filter(|name| is_process_file(name, LEDGER_SUFFIX)).map(|name| work.join(name)).collect()
    }

    fn read_files(files: &[PathBuf]) -> BTreeMap<ShardId, Receipt> {
        let mut receipts: Vec<(ShardId, Receipt)> = Vec::new();
        for text in files.iter().filter_map(|path| std::fs::read_to_string(path).ok()) {
            // A line that a kill cut short has no end.
            receipts.extend(text.split_inclusive('\n').filter_map(|line| Receipt::parse(line.strip_suffix('\n')?)));
        }
        receipts.sort_by_key(|(_, receipt)| receipt.finished);
        receipts.into_iter().collect()
    }

    /// The shards that builds have written since a build of the game last ended.
    pub fn ungathered(directory: &Directory, game: &str) -> Vec<ShardId> {
        Self::read_files(&Self::loose_files(directory, game)).into_keys().collect()
    }

    /// The latest receipt of each shard, with those of a game's running builds. Unreadable lines are passed over.
    pub fn read(directory: &Directory, game: &str) -> BTreeMap<ShardId, Receipt> {
        Self::read_files(&[vec![directory.root().join(LEDGER_FILE)], Self::loose_files(directory, game)].concat())
    }

    /// Moves the receipts of a game's builds into `build.log`, and returns the shards that they were for.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn gather(store: &Store, game: &str) -> Result<Vec<ShardId>> {
        let _lock = store.lock_records()?;
        let path = store.directory().root().join(LEDGER_FILE);
        let loose = Self::loose_files(store.directory(), game);
        let new = Self::read_files(&loose);
        if !new.is_empty() {
            let mut all = Self::read_files(std::slice::from_ref(&path));
            all.extend(new.clone());
            let lines: String = all.iter().map(|(id, receipt)| receipt.line(id)).collect();
            store.publish_bytes(game, &path, format!("{LEDGER_HEADING}{lines}").as_bytes())?;
        }
        loose.iter().for_each(|path| store.discard(path));
        Ok(new.into_keys().collect())
    }
}
