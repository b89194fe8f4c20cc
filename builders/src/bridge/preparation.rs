//! Putting packed tables in the engine form for a command that only came to read them. Nobody has asked for that, so it
//! gives way wherever it might do harm.

use super::convert::{Conversion, Converted, unrecorded_mark};
use super::cost::growth;
use crate::{Build, Status, units};
use setrograde_formats::bridge::{ENGINE_TRICKS, Form, GAME, Layout, Level, Tables};
use setrograde_formats::{Access, Cache, Directory, Error, Result, ShardId};

/// The `sets` shards of up to so many tricks, in the order in which they are converted.
fn shards_up_to(directory: &Directory, tricks: u8) -> Result<Vec<(ShardId, Level)>> {
    let with_level = |id: ShardId| match Level::of_table(&id.table)? {
        (level, Layout::Sets) if level.tricks <= tricks => Some((id, level)),
        _ => None,
    };
    Ok(directory.shards(GAME)?.into_iter().filter_map(with_level).collect())
}

fn reader(directory: &Directory) -> Tables {
    Tables::new(Directory::new(directory.root(), Access::Read), Cache::new(0))
}

/// About how many more bytes the packed shards of up to so many tricks will take in the engine form. One that cannot be
/// read counts for nothing.
///
/// # Errors
/// If the folder cannot be listed.
pub fn bytes_to_grow(directory: &Directory, tricks: u8) -> Result<f64> {
    let tables = reader(directory);
    let more = |(id, level): (ShardId, Level)| {
        let is_packed = tables.form(level, id.number as usize).ok()? == Form::Packed;
        let length = directory.header(&id).ok()?.length;
        is_packed.then(|| length as f64 * (growth(level) - 1.0))
    };
    Ok(shards_up_to(directory, tricks)?.into_iter().filter_map(more).sum())
}

/// Whether [`prepare`] has work to do. Where it has none, this reads one header.
///
/// A conversion goes through the shards in order, so one that is yet to start or to end leaves a run of packed shards at
/// the end and none before. Any other mix is a choice that someone has made, as with [`Conversion::fit`], and it stands.
///
/// # Errors
/// If a header cannot be read.
pub fn needs_preparing(directory: &Directory) -> Result<bool> {
    let tables = reader(directory);
    let form = |(id, level): &(ShardId, Level)| tables.form(*level, id.number as usize);
    let shards = shards_up_to(directory, ENGINE_TRICKS)?;
    let Some(last) = shards.last() else { return Ok(false) };
    if unrecorded_mark(directory).exists() {
        return Ok(true);
    } else if form(last)? == Form::Engine {
        return Ok(false);
    }
    let forms: Vec<Form> = shards.iter().map(form).collect::<Result<_>>()?;
    Ok(forms.is_sorted_by_key(|&form| form == Form::Packed))
}

/// Puts the tables of up to [`ENGINE_TRICKS`] in the engine form, as a plain build would have.
///
/// # Errors
/// As [`Conversion::run`]. Also, before it changes anything: if the directory is read-only, has files of someone else's
/// under the names of our records, has a build that is unfinished, or would be left short of room.
pub fn prepare(build: &Build, watch: impl FnMut(usize, usize) + Send) -> Result<[Converted; 2]> {
    let directory = build.store.directory();
    build.store.check_writable(GAME)?;
    // Between the tasks of a build on a cluster nobody holds the lock, and the next task would fail on ours.
    if Status::read(directory, GAME)?.is_some_and(|status| !status.finished) {
        return Err(Error::Refused("a build of bridge is unfinished here".into()));
    }
    let needed = bytes_to_grow(directory, ENGINE_TRICKS)?;
    if let Some(free) = build.free_disk_for(GAME).filter(|&free| needed > free as f64 / 2.0) {
        let free = units::bytes(free as f64);
        return Err(Error::Refused(format!("they would grow by {}, and only {free} is free", units::bytes(needed))));
    }
    Conversion { tricks: ENGINE_TRICKS, ..Conversion::to(Form::Engine) }.run(build, watch)
}
