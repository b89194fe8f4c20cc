//! Return codes, and their messages.

use crate::layouts::c_text;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy)]
pub enum Fault {
    /// Also a null pointer, and a table that is damaged or missing.
    Unknown = -1,
    NoCards = -2,
    TargetAboveTricks = -3,
    DuplicateCards = -4,
    TargetLow = -5,
    TargetHigh = -7,
    SolutionsLow = -8,
    SolutionsHigh = -9,
    TooManyCards = -10,
    SuitOrRank = -12,
    PlayedCard = -13,
    CardCount = -14,
    ModeLow = -16,
    ModeHigh = -17,
    Trump = -18,
    First = -19,
    Play = -98,
    Pbn = -99,
    TooManyBoards = -101,
    NoStrain = -201,
    TooManyTables = -202,
    ChunkSize = -301,
    ParTable = -401,
}

impl From<setrograde_probe::Error> for Fault {
    fn from(_: setrograde_probe::Error) -> Fault {
        Fault::Unknown
    }
}

pub type Result<T> = std::result::Result<T, Fault>;
/// A pointer to a result, which the caller need not have initialised.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn ensure(holds: bool, fault: Fault) -> Result<()> {
    if holds { Ok(()) } else { Err(fault) }
}

pub fn given<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or(Fault::Unknown)
}

/// Runs the body of an entry point. No panic gets past it.
pub fn guard(body: impl FnOnce() -> Result<()>) -> i32 {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Fault::Unknown)).map_or_else(|fault| fault as i32, |()| 1)
}

/// As [`guard`], for a body that gives one result.
pub fn answer<T>(out: Out<T>, body: impl FnOnce() -> Result<T>) -> i32 {
    guard(|| {
        given(out)?.write(body()?);
        Ok(())
    })
}

pub fn message(code: i32) -> &'static str {
    match code {
        1 => "Success",
        -1 => "A null pointer, a bad seat or vulnerability, or a damaged table: run verify",
        -2 => "The deal has no cards",
        -3 => "The target is more than the tricks left",
        -4 => "A card is in two hands",
        -5 | -7 => "The target must be from -1 to 13",
        -8 | -9 => "The solutions parameter must be from 1 to 3",
        -10 => "The deal has more than 52 cards",
        -12 => "A suit or a rank is out of range",
        -13 => "A card of the current trick is also in a hand",
        -14 => "The hands have unequal numbers of cards",
        -15 => "The thread index is out of range",
        -16 | -17 => "The mode must be from 0 to 2",
        -18 => "The trump must be from 0 to 4",
        -19 => "The first seat must be from 0 to 3",
        -98 => "The play has a card that its player does not hold or may not play",
        -99 => "The PBN text is not a deal",
        -101 => "A call takes at most 200 boards",
        -102 | -103 => "A thread failed",
        -104 => "That way of running threads is not present",
        -201 => "The filter leaves no strain",
        -202 => "A call takes at most 200 strains of tables",
        -301 => "The chunk size must be at least 1",
        -401 => "The table for par is missing, or has a count outside 0 to 13",
        _ => "Not a DDS error code",
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn ErrorMessage(code: i32, line: Out<[u8; 80]>) {
    answer(line, || Ok(c_text(message(code))));
}
