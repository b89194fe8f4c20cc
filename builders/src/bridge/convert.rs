//! Changes the form of finished shards, without solving anything again.

use crate::Build;
use rayon::prelude::*;
use setrograde_formats::bridge::{Ending, FlatWriter, Form, GAME, Layout, Level, SetWriter, Tables, Tally};
use setrograde_formats::bytes::Cursor;
use setrograde_formats::{Access, Cache, Digest, Directory, Draft, Error, Header, Manifest, Needs, Result, Section};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

/// The random deals of each size that show which shards are used most.
const DEALS: usize = 100_000;

/// Which shards to put in which form.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The form wanted.
    pub form: Form,
    /// Tables of more tricks are left as they are.
    pub tricks: u8,
    /// The most bytes to have in place. The shards that random deals use most for their size are chosen, and the
    /// others are packed.
    pub fit: Option<u64>,
}

/// How many shards, and their bytes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Converted {
    pub packed: (usize, u64),
    pub in_place: (usize, u64),
}

struct Found {
    level: Level,
    header: Header,
    tally: Tally,
}

/// The sections and the summary of a shard in a new form.
type Encoded = (Vec<Section>, Vec<u8>);

fn encode(tables: &Tables, Found { level, header, tally }: &Found, form: Form) -> Result<Encoded> {
    let (number, mut sections) = (header.id.number as usize, Vec::new());
    let shapes = level.shapes(number);
    if form == Form::InPlace {
        let (mut writer, mut wanted) = (FlatWriter::new(&shapes)?, shapes.iter());
        for block in 0..header.blocks {
            for solution in tables.set_block(*level, number, block)?.solutions() {
                wanted.next().filter(|shape| **shape == solution.shape).ok_or_else(|| differs(tables, header))?;
                writer.push(&solution)?;
            }
        }
        let (blocks, summary) = writer.finish(tally);
        return if wanted.len() == 0 {
            Ok((vec![Section { blocks, ..Section::default() }], summary))
        } else {
            Err(differs(tables, header))
        };
    }
    let mut writer = SetWriter::new(None)?;
    for shape in &shapes {
        sections.extend(tables.with_solution(shape, |solution| writer.push(&solution))??);
    }
    sections.extend(writer.end_block()?);
    if Digest::of(sections.iter().map(|section| section.content)) != header.content {
        return Err(differs(tables, header));
    }
    Ok((sections, writer.summary()))
}

fn differs(tables: &Tables, header: &Header) -> Error {
    Error::damaged(&tables.directory().file(&header.id), None, "it does not hold what its header says")
}

/// Sorts shards by how often random deals fall in them, for each set that they hold.
fn most_useful_first(tables: &Tables, shards: &mut [Found]) -> Result<()> {
    let (mut random, mut pack) = (fastrand::Rng::with_seed(1), Cards::PACK.iter().collect::<Vec<Card>>());
    let mut uses = HashMap::new();
    for tricks in 1..=shards.iter().map(|shard| usize::from(shard.level.tricks)).max().unwrap_or(0) {
        for round in 0..DEALS {
            random.shuffle(&mut pack);
            let deal = Deal::new(std::array::from_fn(|seat| pack[13 * seat..][..tricks].iter().copied().collect()))?;
            let Some(ending) = Ending::of(&Position::new(deal, Strain::ALL[round % 5], Seat::North)?) else { continue };
            *uses.entry((Level::of(&ending.shape()), tables.shard_of(&ending.shape())?)).or_insert(0.0) += 1.0;
        }
    }
    let worth = |shard: &Found| {
        let uses: f64 = uses.get(&(shard.level, shard.header.id.number as usize)).unwrap_or(&0.0) + 0.1;
        uses / (shard.tally.sets as f64 + 64.0 * shard.tally.shapes as f64 + 1.0)
    };
    shards.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    Ok(())
}

impl Conversion {
    /// Every shard into one form.
    pub fn to(form: Form) -> Conversion {
        Conversion { form, tricks: 13, fit: None }
    }

    /// Converts a directory's shards, each atomically. `watch` is told the shards done and the shards in all.
    ///
    /// # Errors
    /// If there are none, one is damaged, a build holds the lock, a file cannot be written, or it is stopped.
    pub fn run(&self, build: &Build, watch: impl FnMut(usize, usize) + Send) -> Result<Converted> {
        let directory = Directory::new(build.store.directory().root(), Access::Read);
        if directory.shards(GAME)?.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(GAME)));
        }
        let _lock = build.store.lock(GAME, false)?;
        let converted = build.pool()?.install(|| self.convert(build, &directory, watch));
        // Whatever happened, the records must tell of the files that were replaced.
        let recorded = Manifest::update(&build.store, GAME, |_| false);
        converted.and_then(|converted| recorded.map(|()| converted))
    }

    fn convert(&self, build: &Build, directory: &Directory, mut watch: impl FnMut(usize, usize)) -> Result<Converted> {
        // A new reader for each shard, since one that stays mapped would keep its disk space.
        let open = || Tables::new(build.store.directory().clone(), Cache::new(0));
        let mut shards = Vec::new();
        for id in directory.shards(GAME)? {
            if let Some((level, Layout::Sets)) =
                Level::of_table(&id.table).filter(|table| table.0.tricks <= self.tricks)
            {
                let header = directory.header(&id)?;
                let tally = Tally::read(&mut Cursor(&header.summary)).map_err(|_| differs(&open(), &header))?;
                shards.push(Found { level, header, tally });
            }
        }
        if self.fit.is_some() {
            most_useful_first(&open(), &mut shards)?;
        }
        let mut room = if self.form == Form::InPlace { self.fit.unwrap_or(u64::MAX) } else { 0 };
        let mut converted = Converted::default();
        for group in shards.chunks(2 * build.threads) {
            let prepare = |shard: &Found| {
                let tables = open();
                let form = tables.form(shard.level, shard.header.id.number as usize)?;
                let wanted = if shard.header.length <= room { Form::InPlace } else { Form::Packed };
                Ok((wanted, (form != wanted).then(|| encode(&tables, shard, wanted)).transpose()?))
            };
            let prepared: Vec<(Form, Option<Encoded>)> = group.par_iter().map(prepare).collect::<Result<_>>()?;
            for (shard, (mut form, mut encoded)) in group.iter().zip(prepared) {
                let old = &shard.header;
                // With its index, and at most a kilobyte of header.
                let length = |(sections, _): &Encoded| {
                    sections.iter().flat_map(|s| &s.blocks).map(|b| b.len() as u64 + 10).sum::<u64>() + 1024
                };
                if form == Form::InPlace && encoded.as_ref().map_or(old.length, length) > room {
                    encoded = encoded.is_none().then(|| encode(&open(), shard, Form::Packed)).transpose()?;
                    form = Form::Packed;
                }
                let mut length = old.length;
                if let Some((sections, summary)) = encoded {
                    let mut draft =
                        Draft::new(&build.store, old.id.clone(), old.shards, old.inputs.clone(), old.inputs_content);
                    sections.into_iter().for_each(|section| draft.push(section));
                    length = if form == Form::InPlace {
                        draft.publish_aligned(summary, old.content)
                    } else {
                        draft.publish(summary)
                    }?
                    .length;
                }
                room = room.saturating_sub(if form == Form::InPlace { length } else { 0 });
                let total = if form == Form::InPlace { &mut converted.in_place } else { &mut converted.packed };
                *total = (total.0 + 1, total.1 + length);
            }
            watch(converted.packed.0 + converted.in_place.0, shards.len());
            if build.stop.load(Relaxed) {
                return Err(Error::Interrupted);
            }
        }
        Ok(converted)
    }
}
