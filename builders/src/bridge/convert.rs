//! Changes the form of finished shards, without solving anything again.

mod fit;

pub use fit::surplus;

use crate::{Build, Cost, units};
use fit::{Room, most_useful_first};
use rayon::prelude::*;
use setrograde_formats::bridge::{FlatWriter, Form, GAME, Layout, Level, SetWriter, Shape, Tables, Tally};
use setrograde_formats::bytes::Cursor;
use setrograde_formats::{Access, Cache, Digest, Directory, Draft, Error, Header, Manifest, Needs, Result, Section};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Which shards to put in which form.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The form wanted.
    pub form: Form,
    /// Tables of more tricks are left as they are.
    pub tricks: u8,
    /// The most bytes for the tables that it looks at, with their records. The shards that random deals use most for their size
    /// get the engine form, and the others are packed.
    pub fit: Option<u64>,
}

/// The shards of one form, after a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Converted {
    /// The form.
    pub form: Form,
    /// How many there are.
    pub shards: usize,
    /// Their size.
    pub bytes: u64,
}

/// A file that is there from before a conversion replaces a shard until it has written the directory's records.
pub(super) fn unrecorded_mark(directory: &Directory) -> PathBuf {
    directory.work(GAME).join("converting")
}

/// A shard as it is now.
struct Found {
    level: Level,
    header: Header,
    tally: Tally,
    form: Form,
}

/// A shard in a new form.
struct Encoded {
    sections: Vec<Section>,
    summary: Vec<u8>,
}

impl Found {
    /// The memory in which it is converted, on the safe side. In place, a shard takes about five times its packed
    /// length. The writer holds that, an index of it, and at the end a copy, and each of those may have spare capacity.
    fn memory(&self) -> u64 {
        let in_place = if self.form == Form::Engine { self.header.length } else { 6 * self.header.length };
        (4 << 20) + 5 * in_place + 128 * self.tally.shapes as u64
    }

    /// A reader for this shard alone, since one that stays mapped would keep its disk space.
    fn open(&self, build: &Build) -> Tables {
        // Only positioned reads of a shard in place come back to a block.
        let kept = if self.form == Form::Engine { 2 * self.header.length + (1 << 20) } else { 0 };
        Tables::new(build.store.directory().clone(), Cache::new(kept as usize))
    }

    /// The length of its file in a form, which is `encoded` unless it has that already.
    fn length(&self, form: Form, encoded: Option<&Encoded>) -> u64 {
        let Some(Encoded { sections, summary }) = encoded else { return self.header.length };
        let lengths = || sections.iter().flat_map(|section| &section.blocks).map(|block| block.len() as u64);
        let header = Header { summary: summary.clone(), ..self.header.clone() };
        let header = if form == Form::Engine { header.aligned(lengths().count()) } else { header };
        header.of_blocks(lengths().count(), lengths().sum()).length
    }

    /// The shard in a form, unless it has that already.
    fn in_form(&self, build: &Build, form: Form) -> Result<Option<Encoded>> {
        (self.form != form).then(|| self.encode(build, form)).transpose()
    }

    fn encode(&self, build: &Build, form: Form) -> Result<Encoded> {
        let tables = self.open(build);
        let shapes = self.level.shapes(self.header.id.number as usize);
        match form {
            Form::Engine => self.lay_out(&tables, &shapes),
            Form::Packed => self.pack(&tables, &shapes),
        }
    }

    fn lay_out(&self, tables: &Tables, shapes: &[Shape]) -> Result<Encoded> {
        let mut writer = FlatWriter::new(shapes)?;
        let mut wanted = shapes.iter();
        for block in 0..self.header.blocks {
            for solution in tables.set_block(self.level, self.header.id.number as usize, block)?.solutions() {
                if wanted.next() != Some(&solution.shape) {
                    return Err(differs(tables, &self.header));
                }
                writer.push(&solution)?;
            }
        }
        if wanted.next().is_some() {
            return Err(differs(tables, &self.header));
        }
        let (blocks, summary) = writer.finish(&self.tally);
        Ok(Encoded { sections: vec![Section { blocks, ..Section::default() }], summary })
    }

    fn pack(&self, tables: &Tables, shapes: &[Shape]) -> Result<Encoded> {
        let mut writer = SetWriter::new(None)?;
        let mut sections = Vec::new();
        for shape in shapes {
            sections.extend(tables.with_solution(shape, |solution| writer.push(&solution))??);
        }
        sections.extend(writer.end_block()?);
        if Digest::of(sections.iter().map(|section| section.content)) != self.header.content {
            return Err(differs(tables, &self.header));
        }
        Ok(Encoded { sections, summary: writer.summary() })
    }

    /// Puts the new form in the shard's place, and returns its length.
    fn replace(&self, build: &Build, form: Form, encoded: Encoded) -> Result<u64> {
        let old = &self.header;
        let mut draft = Draft::replacing(&build.store, old);
        encoded.sections.into_iter().for_each(|section| draft.push(section));
        let header = match form {
            Form::Engine => draft.publish_aligned(encoded.summary, old.content)?,
            Form::Packed => draft.publish(encoded.summary)?,
        };
        Ok(header.length)
    }
}

/// The first few shards, as many as the threads can use and the budget can hold.
fn next_group<'a>(build: &Build, shards: &'a [Found]) -> &'a [Found] {
    let mut memory = 0;
    let fits = |shard: &&Found| {
        memory += shard.memory();
        memory <= build.job_memory()
    };
    &shards[..shards.iter().take(2 * build.threads).take_while(fits).count().max(1)]
}

fn differs(tables: &Tables, header: &Header) -> Error {
    Error::damaged(&tables.directory().file(&header.id), None, "it does not hold what its header says")
}

impl Conversion {
    /// Every shard into one form.
    pub fn to(form: Form) -> Conversion {
        Conversion { form, tricks: 13, fit: None }
    }

    /// Converts a directory's shards, each atomically, and counts those of each form: the engine form first. `watch` is
    /// told the shards done and the shards in all, if there is any to change.
    ///
    /// # Errors
    /// If there are none, one is damaged or does not fit the memory budget, a build holds the lock, a file is of a newer
    /// format or cannot be written, or it is stopped.
    pub fn run(&self, build: &Build, mut watch: impl FnMut(usize, usize) + Send) -> Result<[Converted; 2]> {
        if build.store.directory().shards(GAME)?.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(GAME)));
        }
        let _lock = build.store.lock(GAME, false)?;
        let shards = self.find(build)?;
        build.sweep_asides(GAME)?;
        let pool = build.pool()?;
        let room = self.fit.map(|size| Room::new(build, &shards, self.tricks, size)).transpose()?;
        let mark = unrecorded_mark(build.store.directory());
        let has_work = shards.iter().any(|shard| self.may_change(shard));
        if has_work {
            build.store.publish_bytes(GAME, &mark, &[])?;
            watch(0, shards.len());
        }
        let mut tell = |done| {
            if has_work {
                watch(done, shards.len());
            }
        };
        let converted = pool.install(|| self.convert(build, &shards, room, &mut tell));
        // Whatever happened, the records must tell of the files that were replaced.
        let recorded = Manifest::update(&build.store, GAME, |_| false).inspect(|()| build.store.discard(&mark));
        converted.and_then(|converted| recorded.map(|()| converted))
    }

    fn may_change(&self, shard: &Found) -> bool {
        shard.form != self.form || self.fit.is_some()
    }

    /// The shards to look at, in order.
    fn find(&self, build: &Build) -> Result<Vec<Found>> {
        let directory = Directory::new(build.store.directory().root(), Access::Read);
        let tables = Tables::new(directory.clone(), Cache::new(0));
        let mut shards = Vec::new();
        for id in directory.shards(GAME)? {
            if let Some((level, Layout::Sets)) = Level::of_table(&id.table)
                && level.tricks <= self.tricks
            {
                let header = directory.header(&id)?;
                let tally = Tally::read(&mut Cursor(&header.summary)).map_err(|_| differs(&tables, &header))?;
                let form = tables.form(level, id.number as usize)?;
                shards.push(Found { level, header, tally, form });
            }
        }
        let may_change = shards.iter().filter(|shard| self.may_change(shard));
        if let Some(largest) = may_change.max_by_key(|shard| shard.memory())
            && largest.memory() > build.job_memory()
        {
            let least = Build::least_memory(&Cost { memory: largest.memory() as f64, ..Cost::default() });
            return Err(Error::Refused(format!(
                "converting {} needs an estimated {} of memory, and the budget is {}: raise --memory, or lower --tricks",
                largest.header.id,
                units::bytes(least),
                units::bytes(build.memory as f64)
            )));
        }
        if self.fit.is_some() {
            most_useful_first(&tables, &mut shards)?;
        }
        Ok(shards)
    }

    fn convert(
        &self,
        build: &Build,
        shards: &[Found],
        mut room: Option<Room>,
        watch: &mut dyn FnMut(usize),
    ) -> Result<[Converted; 2]> {
        let mut engine = Converted { form: Form::Engine, shards: 0, bytes: 0 };
        let mut packed = Converted { form: Form::Packed, shards: 0, bytes: 0 };
        let mut done = 0;
        while done < shards.len() {
            let group = next_group(build, &shards[done..]);
            let prepare = |shard: &Found| {
                let has_room = room.as_ref().is_none_or(|room| room.holds(&shard.header.id, shard.header.length));
                let wanted = if has_room { self.form } else { Form::Packed };
                Ok((wanted, shard.in_form(build, wanted)?))
            };
            let prepared: Vec<(Form, Option<Encoded>)> = group.par_iter().map(prepare).collect::<Result<_>>()?;
            for (shard, (mut form, mut encoded)) in group.iter().zip(prepared) {
                // Only now is it known what the shards before it have left.
                if form == Form::Engine
                    && let Some(room) = &mut room
                    && !room.take(&shard.header.id, shard.length(form, encoded.as_ref()))
                {
                    form = Form::Packed;
                    encoded = shard.in_form(build, form)?;
                }
                let length = match encoded {
                    Some(encoded) => shard.replace(build, form, encoded)?,
                    None => shard.header.length,
                };
                let converted = if form == Form::Engine { &mut engine } else { &mut packed };
                converted.shards += 1;
                converted.bytes += length;
            }
            done += group.len();
            watch(done);
            if build.stop.load(Relaxed) {
                return Err(Error::Interrupted);
            }
        }
        Ok([engine, packed])
    }
}
