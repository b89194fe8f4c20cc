//! Brings tables from the layouts of [format 1](format_1) to today's, with nothing solved again.

use super::workplace::WORK_VERSION;
use super::{cost, recoding, values};
use crate::job::Origin;
use crate::{Builder, Cost, Job, Plan, Recipe, TablePlan};
use setrograde_formats::draughts::format_1::{self, EngineFile, PackedFile};
use setrograde_formats::draughts::{Lists, Metric, TableId};
use setrograde_formats::{Access, Contents, Digest, Directory, Error, Header, Result, Section, ShardId};
use setrograde_games::draughts::Variant;

/// The header of a file, once all of it has been checked.
fn read_through(directory: &Directory, id: &ShardId) -> Result<Header> {
    let shard = directory.open_with(id, Access::Read)?;
    shard.scan(|_| Ok(())).map(|()| shard.header().clone())
}

/// A table's `engine` file, if it has one with no damage.
pub(super) fn sound_engine_file(directory: &Directory, id: TableId) -> Result<Option<EngineFile>> {
    let checked = |file: EngineFile| file.shard.scan(|_| Ok(())).map(|()| file);
    match EngineFile::open(directory, id).and_then(|file| file.map(checked).transpose()) {
        Err(Error::Damaged(_)) => Ok(None),
        file => file,
    }
}

/// Writes a table with the pages of its `engine` file, and returns its summary.
pub(super) fn copy_pages(old: &EngineFile, job: &mut Job) -> Result<Vec<u8>> {
    let header = old.shard.header();
    job.finish.content = Some(header.content);
    job.finish.is_aligned = true;
    // A section is a panel where a table is written from its faces, so the two ways cannot go on from each other.
    if job.saved_state().is_some_and(|state| !state.is_empty()) {
        job.start_afresh();
    }
    for page in job.sections()..header.blocks {
        job.reached(page as f64 / header.blocks as f64)?;
        job.push(Section { blocks: vec![old.shard.block(page)?.into_owned()], ..Section::default() }, Vec::new())?;
    }
    Ok(old.summary.write())
}

/// One table to migrate.
#[derive(Clone, Debug)]
struct Old {
    id: TableId,
    /// Whether its `engine` file serves, which need only be copied.
    has_pages: bool,
    origin: Origin,
}

/// The recipe that migrates a game's tables. Each new file takes the place of the old ones only when it is whole.
#[derive(Clone, Debug)]
pub struct Migration {
    variant: Variant,
    source: Directory,
    tables: Vec<Old>,
    damage: Option<Error>,
    plan: Plan,
}

impl Migration {
    /// Reads the old files of `source` through, and plans the tables that `target` lacks. The two may be one directory. If
    /// not, the tables that are up to date must be copied before this runs.
    ///
    /// # Errors
    /// If a file cannot be read. [Damage](Self::damage) is no error yet.
    pub fn new(variant: Variant, source: &Directory, target: &Directory) -> Result<Migration> {
        let plan = Plan::new(variant.name(), Vec::new());
        let mut migration = Migration { variant, source: source.clone(), tables: Vec::new(), damage: None, plan };
        for id in format_1::tables(source, variant)? {
            match migration.add(id, target) {
                Err(damage @ (Error::Damaged(_) | Error::NotCovered(_))) => {
                    migration.damage.get_or_insert(damage);
                }
                added => added?,
            }
        }
        Ok(migration)
    }

    /// Why a table is left out of the plan, if one is: it is damaged, or it has distances whose captures lead to a table that
    /// is damaged or absent.
    pub fn damage(&self) -> Option<&Error> {
        self.damage.as_ref()
    }

    fn add(&mut self, id: TableId, target: &Directory) -> Result<()> {
        // An `engine` file was made from the packed one, and is out of date if that has other values.
        let packed = self.source.header(&id.shard(0)).ok();
        let is_current = |header: &Header| packed.as_ref().is_none_or(|packed| packed.content == header.content);
        let engine = if id == id.values() { sound_engine_file(&self.source, id)? } else { None };
        let engine = engine.map(|file| file.shard.header().clone()).filter(is_current);
        let has_pages = engine.is_some();
        let old = match engine {
            Some(header) => header,
            None if packed.is_some() => read_through(&self.source, &id.shard(0))?,
            None => {
                let damage =
                    read_through(&self.source, &format_1::engine_file(id)).and(EngineFile::open(&self.source, id));
                return damage.map(drop);
            }
        };
        let is_migrated = |header: Header| !format_1::is_packed(&header) && header.content == old.content;
        if read_through(target, &id.shard(0)).is_ok_and(is_migrated) && (!has_pages || !target.file(&old.id).exists()) {
            return Ok(());
        }

        let mut earlier = Vec::new();
        for needed in recoding::needs(id) {
            let has = |directory: &Directory| {
                directory.header(&needed.shard(0)).is_ok_and(|header| !format_1::is_packed(&header))
            };
            if self.tables.iter().any(|old| old.id == needed) {
                earlier.push(needed.name());
            } else if !has(target) && !has(&self.source) {
                return Err(Error::NotCovered(needed.needs()));
            }
        }

        let inputs: Vec<String> = id.inputs().iter().map(TableId::name).collect();
        let content = packed.map_or_else(|| self.content_of_inputs(id), |packed| packed.inputs_content);
        let writing = cost::of_writing(id, 1);
        // In place, the old file makes room for the next.
        let cost = Cost {
            cpu_seconds: match id.metric() {
                Metric::Wdl if has_pages => 1e-9 * old.length as f64,
                Metric::Wdl => writing.cpu_seconds,
                _ => 6e-8 * id.cells(),
            },
            bytes: if target.root() == self.source.root() { 0.0 } else { writing.bytes },
            checkpoints: 2.0 * writing.bytes,
            ..writing
        };
        self.plan
            .tables
            .push(TablePlan { version: TableId::VERSION, ..TablePlan::new(id.name(), earlier, vec![cost]) });
        self.tables.push(Old { id, has_pages, origin: Origin { inputs, content } });
        Ok(())
    }

    /// An `engine` file does not say what its table was built from, so the tables beside it are taken for that.
    fn content_of_inputs(&self, id: TableId) -> Digest {
        let mut contents = Contents::default();
        for input in id.inputs() {
            let header =
                self.source.header(&input.shard(0)).or_else(|_| self.source.header(&format_1::engine_file(input)));
            contents.insert(&input.name(), header.ok().map(|header| header.content));
        }
        contents.of_inputs(&id.inputs().iter().map(TableId::name).collect::<Vec<_>>()).unwrap_or_default()
    }

    fn write(&self, lists: &Lists, job: &mut Job) -> Result<Vec<u8>> {
        let Old { id, has_pages, origin } = self.tables[job.table()].clone();
        let gone = |file: ShardId| Error::Replaced(self.source.file(&file).into());
        job.finish.origin = Some(origin);
        if has_pages {
            return copy_pages(
                &EngineFile::open(&self.source, id)?.ok_or_else(|| gone(format_1::engine_file(id)))?,
                job,
            );
        }
        let packed = PackedFile::open(&self.source, id)?.ok_or_else(|| gone(id.shard(0)))?;
        if id != id.values() {
            return recoding::write(id, &packed, job);
        }
        values::write(id, lists, &packed.faces, packed.totals, job)
    }
}

impl Recipe for Migration {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn builder(&self, _: Directory, _: u64) -> Builder<'_> {
        let lists = Lists::new(self.variant.board());
        Box::new(move |job| self.write(&lists, job))
    }

    fn checkpoint_version(&self) -> u32 {
        WORK_VERSION
    }

    fn superseded_by(&self, table: usize) -> Option<ShardId> {
        let id = self.tables[table].id;
        (id == id.values()).then(|| format_1::engine_file(id))
    }
}
