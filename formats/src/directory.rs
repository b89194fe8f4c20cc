//! A directory of tables, as a reader sees it.

use crate::error::{Error, Result};
use crate::filesystem::{Disk, Filesystem, OpenFile};
use crate::names::WORK;
use crate::needs::Needs;
use crate::records::parse_sums;
use crate::{Access, Digest, Header, SUMS, Shard, ShardId};
use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Where tables are, and how to read them. Making one touches no file.
#[derive(Clone, Debug)]
pub struct Directory {
    filesystem: Arc<dyn Filesystem>,
    root: Arc<Path>,
    access: Access,
    listed: Arc<OnceLock<HashSet<ShardId>>>,
    /// Where a probe looks for a shard that is not here.
    next: Option<Arc<Directory>>,
}

impl Directory {
    /// The directory at this path.
    pub fn new(root: impl AsRef<Path>, access: Access) -> Directory {
        Directory::on(Arc::new(Disk), root, access)
    }

    /// The same, on another file system than the disk.
    pub fn on(filesystem: Arc<dyn Filesystem>, root: impl AsRef<Path>, access: Access) -> Directory {
        Directory { filesystem, root: root.as_ref().into(), access, listed: Arc::default(), next: None }
    }

    /// This directory, with another behind it in which probes look for what this one lacks.
    #[must_use]
    pub fn or(self, next: Directory) -> Directory {
        let next = match &self.next {
            Some(ours) => Directory::clone(ours).or(next),
            None => next,
        };
        Directory { next: Some(Arc::new(next)), ..self }
    }

    /// The shards of a game that have a file here or in a directory behind this one.
    ///
    /// # Errors
    /// If a folder cannot be listed.
    pub fn shards_anywhere(&self, game: &str) -> Result<HashSet<ShardId>> {
        let mut ids = self.next.as_ref().map_or_else(|| Ok(HashSet::new()), |next| next.shards_anywhere(game))?;
        ids.extend(self.shards(game)?);
        Ok(ids)
    }

    /// Its path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn filesystem(&self) -> &dyn Filesystem {
        &*self.filesystem
    }

    /// How its files are read.
    pub fn access(&self) -> Access {
        self.access
    }

    /// The same directory and those behind it, read in another way.
    pub(crate) fn with_access(&self, access: Access) -> Directory {
        let next = self.next.as_ref().map(|next| Arc::new(next.with_access(access)));
        Directory { next, ..Directory::on(self.filesystem.clone(), &self.root, access) }
    }

    /// The first of this directory and those behind it that has a file for a shard.
    pub(crate) fn holding(&self, id: &ShardId) -> Option<&Directory> {
        if self.filesystem.has(&self.file(id)) { Some(self) } else { self.next.as_ref()?.holding(id) }
    }

    /// The path of a shard.
    pub fn file(&self, id: &ShardId) -> PathBuf {
        self.root.join(id.to_string())
    }

    /// The folder of a game's unfinished work.
    pub fn work(&self, game: &str) -> PathBuf {
        self.root.join(WORK).join(game)
    }

    /// The path of some unfinished work on a shard.
    pub fn part_file(&self, id: &ShardId, label: &str) -> PathBuf {
        self.work(id.game()).join(format!("{}.{label}.part", id.file_name()))
    }

    /// Opens a shard, and checks that the file is the one that belongs there.
    ///
    /// # Errors
    /// As [`Shard::open`], and if it is another shard's file.
    pub fn open(&self, id: &ShardId) -> Result<Shard> {
        self.open_with(id, self.access)
    }

    /// As [`open`](Self::open), with a choice of access.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_with(&self, id: &ShardId, access: Access) -> Result<Shard> {
        let shard = Shard::open(self.filesystem.clone(), &self.file(id), access)?;
        if shard.header().id != *id {
            return Err(Error::something_else(shard.path(), format!("it is a copy of {}", shard.header().id)));
        }
        Ok(shard)
    }

    /// The header of a shard.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn header(&self, id: &ShardId) -> Result<Header> {
        Ok(self.open_with(id, Access::Read)?.header().clone())
    }

    /// The headers of a whole table, or `None` if some of its shards are not built yet.
    ///
    /// # Errors
    /// If a shard is damaged, or was built and is gone.
    pub fn headers(&self, table: &str) -> Result<Option<Vec<Header>>> {
        let mut headers: Vec<Header> = Vec::new();
        while headers.first().is_none_or(|first| headers.len() < first.shards as usize) {
            let id = ShardId { table: table.into(), number: headers.len() as u32 };
            match self.header(&id) {
                Err(Error::Missing(_)) if !self.has_lost(&id) => return Ok(None),
                header => headers.push(header?),
            }
        }
        Ok(Some(headers))
    }

    /// Whether a build has recorded this shard as finished.
    pub fn lists(&self, id: &ShardId) -> bool {
        let read = || {
            let sums = read_record(self, SUMS).unwrap_or_default();
            parse_sums(&sums).into_keys().collect()
        };
        self.listed.get_or_init(read).contains(id)
    }

    /// Whether a game has a folder here, or anything else under its name. Records that came with a copy of some folders also
    /// list games that have none.
    pub fn has_game(&self, game: &str) -> bool {
        self.filesystem.has(&self.root.join(game))
    }

    /// Whether a shard that has no file should have one.
    fn has_lost(&self, id: &ShardId) -> bool {
        self.lists(id) && self.has_game(id.game())
    }

    /// As [`open`](Self::open), but a shard that was never built is [`Error::NotCovered`].
    pub(crate) fn open_or(&self, id: &ShardId, needs: Needs) -> Result<Shard> {
        match self.open(id) {
            Err(Error::Missing(path)) => {
                match self.next.as_ref().map_or(Err(Error::NotCovered(needs)), |next| next.open_or(id, needs)) {
                    Err(Error::NotCovered(_)) if self.has_lost(id) => Err(Error::Missing(path)),
                    shard => shard,
                }
            }
            shard => shard,
        }
    }

    /// The names in a folder of the directory, sorted; none if there is no such folder.
    ///
    /// # Errors
    /// If it cannot be listed.
    pub fn names(&self, folder: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = self.root.join(folder);
        let mut names = match self.filesystem.names(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            names => names.map_err(Error::io("list", &path))?,
        };
        names.sort();
        Ok(names)
    }

    /// The names in a game's [`work`](Self::work) folder.
    ///
    /// # Errors
    /// If it cannot be listed.
    pub fn work_names(&self, game: &str) -> Result<Vec<String>> {
        self.names(Path::new(WORK).join(game))
    }

    /// The shards of a game that have a file, sorted.
    ///
    /// # Errors
    /// If its folder cannot be listed.
    pub fn shards(&self, game: &str) -> Result<Vec<ShardId>> {
        let mut ids: Vec<_> =
            self.names(game)?.iter().filter_map(|name| ShardId::from_file(&format!("{game}/{name}"))).collect();
        ids.sort();
        Ok(ids)
    }
}

/// The content hashes of whole tables, from which the hash of a shard's inputs follows.
#[derive(Clone, Debug, Default)]
pub struct Contents(BTreeMap<String, Digest>);

impl Contents {
    /// Records a table, given the content hash of each of its shards in order. Where all are the same, each shard has that of
    /// the whole table, and it counts once: how such a table is cut then makes no difference to those built from it.
    pub fn insert(&mut self, table: &str, shards: impl IntoIterator<Item = Digest>) {
        let mut shards: Vec<Digest> = shards.into_iter().collect();
        if shards.windows(2).all(|pair| pair[0] == pair[1]) {
            shards.truncate(1);
        }
        self.0.insert(table.into(), Digest::of(shards));
    }

    /// Records a table as others do, if they have it.
    pub fn copy_from(&mut self, others: &Contents, table: &str) {
        self.0.extend(others.table(table).map(|content| (table.into(), content)));
    }

    /// Forgets a table.
    pub fn remove(&mut self, table: &str) {
        self.0.remove(table);
    }

    /// The hash of one table, if it is recorded.
    pub fn table(&self, table: &str) -> Option<Digest> {
        self.0.get(table).copied()
    }

    /// What [`Header::inputs_content`] must be for these inputs, if all are recorded.
    pub fn of_inputs(&self, inputs: &[String]) -> Option<Digest> {
        inputs.iter().map(|table| self.table(table)).collect::<Option<Vec<_>>>().map(Digest::of)
    }
}

/// The bytes of a file at the top of a directory.
///
/// # Errors
/// If it is missing or unreadable, or is no plain file.
pub fn read_record(directory: &Directory, name: &str) -> Result<Vec<u8>> {
    let path = directory.root().join(name);
    let file = OpenFile::new(directory.filesystem(), &path)?;
    let mut bytes = Vec::new();
    file.stream(0).read_to_end(&mut bytes).map_err(|error| file.failure(error))?;
    Ok(bytes)
}
